"""Writes each fuzz target's first inputs, made from the conformance game, into the given folder."""

import json
import re
import shutil
import struct
import sys
import tempfile
import zlib
from pathlib import Path
from random import Random

from mutants import binary_mutants, json_mutants, starved

from rglight import native
from support.command import rglight
from support.paths import GAME, STORED
from support.software import CLEAR, WIDE, software_bank, software_model, write_steam_stage

ROOM = 15
CONTAINER_HEADER = 20
PALETTE_IN_PACK = 8 + 4 * 256
WORLD_FILES = re.findall(r'"Redguard/(.+?)"', Path(__file__).with_name("worlds.c").read_text())
SYSTEM_INI = b"[system]\r\nstatics_load=1\r\nropes_load=off;\n[xngine]\nfront_plane=7\nback_plane=9"

SURFACES = b"""{"format": "rglight-surfaces", "version": 1, "surfaces": [
    {"texture": "a", "color": [1, 0.5, 0], "shine": null}, {"texture": "b", "color": null}]}"""

OLD_FITS = b"""{"fits": [{"selection": [2], "added": ["500"], "retuned": {"ambient": [1, 2, 3]},
    "error_before": 9.5, "error_after": 2, "most_on_one_object": 3}],
    "left": {"500": [1, 2, 3, 99, 0, 99, 9, 1], "ambient": [40, 32, 24]}}"""


TYPED_PATCH = b"""{"format": "rglight-patch", "version": 2, "id": "a", "worlds": [
    {"map": "ROOM", "world": 15, "edits": [{"light": 0, "active": false, "position": [1, null, 3]},
    {"reshape": "POOL", "model": "FENCE"}, {"object_light": 0, "remove": false},
    {"static": "new", "like": 2, "model": "POOL", "position": [900, 0, 900]}]},
    {"map": "ROOM", "world": 20, "sun_angle": 4}]}"""

ODD_TEXTS = (
    " \t\u00e9\u202e\u2067\x85\x7f\U0001f600\r\n ".encode(),
    b"\xe2(\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80\xe2",
    b"a" * 9000,
    b"",
    b"a\nb",
)

REGISTRY = b"""{"format": "rglight-mods", "version": 1, "mods": [
    {"name": "a", "copy": "0123456789abcdef", "overwrites": true, "maps": ["ROOM", "TOWN"]}]}"""


def game_files(pattern):
    return [path.read_bytes() for path in sorted(GAME.rglob(pattern))]


def written(write, name):
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, name))
        return Path(folder, name).read_bytes()


def with_payload(container):
    return [container, zlib.decompress(container[CONTAINER_HEADER:])]


def patch_of_many_edits(world):
    lights = world.lights()
    for light in lights[0], lights[-1]:
        world.set_light(light._replace(radius=77))
    world.remove_light(lights[1].id)
    world.set_light(lights[2]._replace(id=world.info().unused_light_id))
    world.set_environment(native.Environment((1, 2, 3), (4, 5, 6), 7, 8))
    world.set_atmosphere(world.atmosphere()._replace(fog=(1, 2, 3), sky="A.BSI", disc_scale=9))
    for section in "MPSO", "MPOB":
        index = next(
            i for i, item in enumerate(world.instances) if item.prelit and item.section == section
        )
        world.place(index, native.Placement((900, 0, 900), (1, 0, 0, 0, 1, 0, 0, 0, 1)))
    barrel, floor, sprite = world.instances[3], world.instances[2], world.instances[32]
    world.put_props(
        [
            native.Prop(world.info().unused_prop_id, barrel.kind, "FENCE", barrel.placement),
            native.Prop(world.info().unused_prop_id + 1, sprite.kind, "D02000"),
            native.Prop(barrel.prop, barrel.kind, None),
            native.Prop(floor.prop, floor.kind, "POOL", floor.placement),
        ]
    )
    return written(lambda path: native.write_patch(world, path), "patch.json")


def trial_mods():
    """Each of the trial's, and the own art of each."""
    with tempfile.TemporaryDirectory() as folder:
        rglight("trial", GAME, "--world", ROOM, "--folder", Path(folder, "trial"))
        paths = sorted(Path(folder).rglob("*.rgmod"))
        world = native.World.open(GAME, ROOM)
        for path in paths:
            native.Patch(path).apply(world)
        own = [model.name for model in world.models() if model.is_own]
        packs = [world.pack_model(native.InstanceKind.STATIC, name) for name in own]
        art = [with_payload(pack)[1][PALETTE_IN_PACK:] for pack in packs]
        return [form for path in paths for form in with_payload(path.read_bytes())], art


def pvo():
    """A root with two children, which have three runs and one more id."""
    sections = {
        b"OCTH": struct.pack("<13I", 10, 3, 2, 4, 0, 32768, 0, 0, 0, 0, 0, 0, 0),
        b"OCTR": struct.pack("<B3IBIBI", 0x11, 0xFFFFFFFF, 13, 18, 0, 0, 0, 7),
        b"PLST": struct.pack("<BHIBHIHI", 1, 2, 0, 2, 1, 1, 2, 2),
        b"MLST": struct.pack("<4H", 0, 1, 2, 3),
        b"PTCH": struct.pack("<IH", 0, 1),
        b"END ": b"",
    }
    return b"".join(tag + struct.pack(">I", len(part)) + part for tag, part in sections.items())


def labels_of_a_fit_and_a_patch():
    world = native.World.open(GAME, ROOM)
    world.set_light(native.Light(500, (99, 0, 99), 9, (1, 2, 3)))
    world.load_labels(OLD_FITS)
    native.Patch(STORED / "0.1.0/patch.json").apply(world, native.PatchAction.KEEP)
    return world.save_labels()


def saved_game():
    """A snapshot and the ledgers, after a patch, a fit and a save."""
    with tempfile.TemporaryDirectory() as folder:
        game = shutil.copytree(GAME, Path(folder, "game"))
        target = native.World.open(game, ROOM).table()
        native.Patch(STORED / "0.1.0/patch.json").install(game)
        world = native.World.open(game, ROOM)
        native.fit(world, target, native.FitOptions(lights=1, daylight=True))
        world.remove_light(world.lights()[1].id)
        native.save_world(world)
        ledgers = [
            bytes([choice]) + form
            for choice, history in enumerate(["maps/ROOM.RGM.rglight", "WORLD.INI.rglight"])
            for path in sorted((game / history).glob("*.ledger"))
            for form in with_payload(path.read_bytes())
        ]
        return native.World.open(game, ROOM).snapshot(), ledgers


def software_models():
    points = [(0, 0, 0), (0, 4, 0), (0, 8, 0), (8, 8, 0), (8, 0, 0)]
    orders = {9: (0, 1, 2, 3, 4), 700: (0, 2, 3, 4)}
    faces = [(word, 1, (0, 0, -1), [(i, 16, 8) for i in order]) for word, order in orders.items()]
    kinds = (None, None), ([points] * 2, None), ([points] * 2, 1)
    return [software_model(points, faces, *kind) for kind in kinds]


def journal():
    def path(steps, name):
        return struct.pack("<2I", steps, len(name)) + name

    entries = path(0, b"WORLD.INI") + bytes(16) + path(1, b"maps/ROOM.RGM") + bytes(16)
    return struct.pack("<2I", 7, 1) + path(0xFFFFFFFF, b"WORLD.INI") + entries


def with_texts(mod, text):
    """In place of its name, version, author and description."""
    for _ in range(4):
        mod = mod[4 + int.from_bytes(mod[:4], "little") :]
    return (struct.pack("<I", len(text)) + text) * 4 + mod


def small_table(text):
    table = json.loads(text)
    entries = [table["instances"][0] | {"colors": [1, 2]}]
    return json.dumps(table | {"instances": entries}).encode()


def snapshot_of_steam():
    """It is small, and has the flags that the conformance game's lack."""
    with tempfile.TemporaryDirectory() as folder:
        game = write_steam_stage(Path(folder))
        return native.World.open(game, as_stored=True, npl=True).snapshot()


def as_first_release(payload):
    """Of a snapshot: with no lineage, and ending after the art."""

    def past(at, blocks):
        for _ in range(blocks):
            at += 4 + int.from_bytes(payload[at : at + 4], "little")
        return at

    art = past(8, 8)
    end = past(art + 4, 3 * int.from_bytes(payload[art : art + 4], "little"))
    return payload[:4] + bytes([payload[4] & 3]) + payload[5:end]


def mod_of_borrowed_models():
    """Models from another map's archive, one of them placed twice; and the art of one."""
    town, room, static = (
        native.World.open(GAME, 1),
        native.World.open(GAME, ROOM),
        native.InstanceKind.STATIC,
    )
    names = sorted({item.model for item in town.instances if item.prelit and item.kind == static})
    packs = [town.pack_model(static, name) for name in (*names[:4], names[0])]
    for pack in packs:
        prop = native.Prop(
            room.info().unused_prop_id, static, room.take_model(pack), room.instances[2].placement
        )
        room.put_props([prop])
    mod = written(lambda path: native.write_mod(room, path), "borrowed.rgmod")
    return with_payload(mod), with_payload(packs[0])[1][PALETTE_IN_PACK:]


def seeds():
    saved_snapshot, ledgers = saved_game()
    mods, own_art = trial_mods()
    borrowing, borrowed = mod_of_borrowed_models()
    mods, own_art = borrowing + mods, [borrowed, *own_art]
    world = native.World.open(GAME, ROOM)
    table = world.table()
    archives = game_files("*.ROB")
    replaced = [(GAME / name).read_bytes() for name in WORLD_FILES]
    json_table, rgc_table = (written(table.write, f"table.{form}") for form in ("json", "rgc"))
    snapshot, small_snapshot = world.snapshot(), snapshot_of_steam()
    surfaces = written(native.Surfaces.from_world(world).write, "surfaces.json")
    patches = patch_of_many_edits(world), TYPED_PATCH, (STORED / "0.1.0/patch.json").read_bytes()
    labels, chance = labels_of_a_fit_and_a_patch(), Random(1)
    to_starve = [(0, small_table(json_table)), (1, rgc_table), (2, SURFACES), (5, small_snapshot)]
    to_starve += [(6, OLD_FITS), (6, labels), (5, snapshot), *((3, each) for each in patches)]
    to_starve += [(4, each) for each in mods[::2]]
    return {
        "col": game_files("*.COL"),
        "model": game_files("*.3D*")
        + [b"v" + part for part in archives[0].split(b"v")[1:] if part[1:3] == b".0"]
        + software_models(),
        "software_bank": [
            software_bank([7, ([[1, 2]], 0), ([[1], [2]], WIDE), ([[[0, 1]], [[2, 0]]], CLEAR)])
        ],
        "fog_ini": [b"0, 0, ; near\r\n33,1,\n48,255,63"],
        "rgm": game_files("*.RGM"),
        "rob": archives,
        "system_ini": [SYSTEM_INI],
        "texbsi": game_files("TEXBSI.*"),
        "wld": game_files("*.WLD"),
        "world_ini": game_files("WORLD.INI"),
        "json_table": [json_table, *json_mutants(small_table(json_table))],
        "rgc_table": [b"RGL", rgc_table, *binary_mutants(with_payload(rgc_table)[1], 60)],
        "surfaces": [surfaces, *json_mutants(SURFACES)],
        "snapshot": [
            *with_payload(snapshot),
            *with_payload(saved_snapshot),
            as_first_release(with_payload(snapshot)[1]),
            as_first_release(with_payload(small_snapshot)[1]),
            small_snapshot,
            *binary_mutants(with_payload(small_snapshot)[1]),
        ],
        "labels": [*json_mutants(OLD_FITS), labels, *binary_mutants(with_payload(labels)[1])],
        "ledger": ledgers,
        "journal": [journal(), *binary_mutants(journal())],
        "settling": [chance.randbytes(8) for _ in range(300)]
        + [b"\2\0\1\2\1\2\1\0" + bytes([victim]) for victim in range(60)]
        + [b"\2\0" + chance.randbytes(6) for _ in range(300)],
        "delta": [
            b"\x10" + b"abcdefgh" * 2 + b"xabcdefghy",
            *binary_mutants(b"\4abcd" + struct.pack("<3I", 0, 0, 4)),
        ],
        "starved": [each for pair in to_starve for each in starved(*pair, 400)],
        "pvo": [pvo()],
        "mod": mods
        + [with_texts(mods[1], text) for text in ODD_TEXTS]
        + [each for mod in mods[1::2] for each in binary_mutants(mod)],
        "own_art": own_art + binary_mutants(own_art[-1]) + binary_mutants(borrowed),
        "registry": json_mutants(REGISTRY),
        "world": [
            bytes([choice]) + replaced[choice % len(replaced)]
            for choice in range(6 * len(replaced))
        ],
        "patch": json_mutants(*patches),
    }


for target, inputs in seeds().items():
    folder = Path(sys.argv[1], target)
    folder.mkdir(parents=True, exist_ok=True)
    for number, contents in enumerate(inputs):
        (folder / f"seed-{number}").write_bytes(contents)
