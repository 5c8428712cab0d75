"""Seeds that are made of the conformance game's files, or written by rglight from them."""

import json
import re
import shutil
import struct
import tempfile
from pathlib import Path

from containers import ROOM, counted, enveloped, past, with_payload, written
from typed_seeds import OLD_FITS

from rglight import native
from support.paths import GAME, STORED
from support.software import software_model, write_steam_stage


def game_files(pattern):
    return [path.read_bytes() for path in sorted(GAME.rglob(pattern))]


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


def labels_of_a_fit_a_patch_and(mod):
    world = native.World.open(GAME, ROOM)
    world.set_light(native.Light(500, (99, 0, 99), 9, (1, 2, 3)))
    world.load_labels(OLD_FITS)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "seed.rgmod").write_bytes(mod)
        for path in STORED / "0.1.0/patch.json", Path(folder, "seed.rgmod"):
            native.Patch(path).apply(world, native.PatchAction.KEEP)
    return world.save_labels()


def labels_of_fitted_normals():
    world = native.World.open(GAME, ROOM)
    for index in range(2, 6):
        world.place(index, native.Placement((900, 0, 900), (1, 0, 0, 0, 1, 0, 0, 0, 1)))
    target = world.table()
    world.set_environment(native.Environment((1, 2, 3), (4, 5, 6), 7, 8))
    siblings = [
        native.FitSibling(world.open_sibling(each.id))
        for each in world.siblings()
        if each.id != ROOM
    ]
    native.fit(world, target, native.FitOptions(normals=True, instances=[2], siblings=siblings))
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


def small_table(text):
    table = json.loads(text)
    entries = [table["instances"][0] | {"colors": [1, 2]}]
    return json.dumps(table | {"instances": entries, "light_order": [1]}).encode()


def table_of_many_lights():
    lights = 100_001
    head = counted(b"ROOM") + struct.pack("<4I", ROOM, 0, 0, lights)
    return enveloped(b"RGLCOLOR", head + bytes(4 * lights + 4))


def already_applied(old_patch):
    """As if the game had been shipped with its edits."""
    return re.sub(
        rb'"(before|after)"',
        lambda key: b'"after"' if key[1] == b"before" else b'"before"',
        old_patch,
    )


def without_a_path(snapshot):
    """That of its map, and that of its WORLD.INI."""
    for path in 8, past(snapshot, 8, 2):
        yield snapshot[:path] + counted(b"") + snapshot[past(snapshot, path, 1) :]


def snapshot_of_steam():
    """It is small, and has the flags that the conformance game's lack."""
    with tempfile.TemporaryDirectory() as folder:
        game = write_steam_stage(Path(folder))
        return native.World.open(game, as_stored=True, npl=True).snapshot()


def _past_the_art(snapshot):
    art = past(snapshot, 8, 8)
    return past(snapshot, art + 4, 3 * int.from_bytes(snapshot[art : art + 4], "little"))


def as_first_release(snapshot):
    """With no lineage, and ending after the art."""
    return snapshot[:4] + bytes([snapshot[4] & 3]) + snapshot[5 : _past_the_art(snapshot)]


def cut_within_the_art(snapshot):
    return snapshot[: past(snapshot, 8, 8) + 6]


def with_a_record_twice(snapshot):
    """One of these sizes is that of the lineage's first record."""
    first = past(snapshot, _past_the_art(snapshot), 1) + 4
    return [snapshot[: first + size] + snapshot[first:] for size in range(80, 200)]
