"""Writes each fuzz target's first inputs, made from the conformance game, into the given folder."""

import json
import re
import struct
import sys
from pathlib import Path
from random import Random

import art_seeds
import game_seeds as made
import typed_seeds as typed
from containers import ROOM, enveloped, with_payload, written
from mutants import (
    binary_mutants,
    byte_mutants,
    hash_mutants,
    header_mutants,
    json_mutants,
    starved,
)

from rglight import native
from support.paths import GAME, STORED
from support.software import CLEAR, WIDE, software_bank

WORLD_FILES = re.findall(r'"Redguard/(.+?)"', Path(__file__).with_name("worlds.c").read_text())
STARVED_FILES = re.findall(r'{"(.+?)", \w+}', Path(__file__).with_name("starved.c").read_text())
# For settling.c: a save that stopped after its first file, and one that stopped before.
HALF_SAVED = b"\2\0\1\2\1\2\1\0\1\0\0", b"\1\2\1\2\1\2\1\0\1\0\0"


def seeds():
    saved_snapshot, ledgers = made.saved_game()
    mods, packs = art_seeds.mods_and_packs()
    own_art = art_seeds.own_art(packs)
    world = native.World.open(GAME, ROOM)
    table = world.table()
    archives = made.game_files("*.ROB")
    replaced = [(GAME / name).read_bytes() for name in WORLD_FILES]
    json_table, rgc_table = (written(table.write, f"table.{form}") for form in ("json", "rgc"))
    snapshot, small_snapshot = world.snapshot(), made.snapshot_of_steam()
    surfaces = written(native.Surfaces.from_world(world).write, "surfaces.json")
    patches = (
        made.patch_of_many_edits(world),
        typed.TYPED_PATCH,
        (STORED / "0.1.0/patch.json").read_bytes(),
    )
    labels, chance = made.labels_of_a_fit_a_patch_and(mods[2]), Random(1)
    fitted = made.labels_of_fitted_normals()
    stamped = json.dumps(json.loads(made.small_table(json_table)) | {"stamp": 7}).encode()
    bank = software_bank([7, ([[1, 2]], 0), ([[1], [2]], WIDE), ([[[0, 1]], [[2, 0]]], CLEAR)])
    delta = b"\x10" + b"abcdefgh" * 2 + b"xabcdefghy"
    to_starve = {
        "table.json": (200, [stamped]),
        "table.rgc": (60, [rgc_table]),
        "surfaces.json": (150, [typed.SURFACES]),
        "patch.json": (550, patches),
        "mod.rgmod": (700, [mods[3], *mods[-4:-1]]),
        "snapshot": (500, [small_snapshot, snapshot]),
        "labels": (200, [typed.OLD_FITS, labels, fitted]),
        "pack": (150, [*packs[:4], *packs[-5:]]),
        "art": (100, own_art[::2]),
        "pvo": (40, [made.pvo()]),
        "bank": (10, [bank]),
        "installed.json": (200, [typed.REGISTRY]),
        "installed.rgmod": (
            1200,
            [art_seeds.with_patch(with_payload(mods[0])[1], typed.TWO_WORLDS)],
        ),
    }
    return {
        "col": made.game_files("*.COL"),
        "model": made.game_files("*.3D*")
        + [b"v" + part for part in archives[0].split(b"v")[1:] if part[1:3] == b".0"]
        + made.software_models(),
        "software_bank": [bank, *binary_mutants(bank)],
        "fog_ini": [b"0, 0, ; near\r\n33,1,\n48,255,63"],
        "rgm": made.game_files("*.RGM"),
        "rob": archives,
        "system_ini": [typed.SYSTEM_INI],
        "texbsi": made.game_files("TEXBSI.*"),
        "wld": made.game_files("*.WLD"),
        "world_ini": made.game_files("WORLD.INI"),
        "json_table": [json_table, typed.MANY_INSTANCES, *json_mutants(stamped)],
        "rgc_table": [
            b"RGL",
            enveloped(b"RGLCOLOR", with_payload(rgc_table)[1].replace(b"MPSO", b"MPSX")),
            rgc_table,
            made.table_of_many_lights(),
            *header_mutants(rgc_table),
            *binary_mutants(with_payload(rgc_table)[1], 60),
        ],
        "surfaces": [surfaces, *json_mutants(typed.SURFACES)],
        "snapshot": [
            *with_payload(snapshot),
            *with_payload(saved_snapshot),
            made.as_first_release(with_payload(snapshot)[1]),
            made.as_first_release(with_payload(small_snapshot)[1]),
            small_snapshot,
            made.cut_within_the_art(with_payload(small_snapshot)[1]),
            *byte_mutants(with_payload(snapshot)[1], 4),
            *made.with_a_record_twice(with_payload(small_snapshot)[1]),
            *made.without_a_path(with_payload(small_snapshot)[1]),
            *binary_mutants(with_payload(small_snapshot)[1], 900),
        ],
        "labels": [
            *json_mutants(typed.OLD_FITS),
            typed.MANY_FITS,
            fitted,
            *binary_mutants(with_payload(fitted)[1], 80),
            *byte_mutants(with_payload(labels)[1], 4),
            b"{" + b" " * 64,
            labels,
            *binary_mutants(with_payload(labels)[1], 700),
        ],
        "ledger": ledgers,
        "journal": [
            made.journal(),
            made.journal() + bytes(24 * 32_769),
            *binary_mutants(made.journal()),
            *header_mutants(enveloped(b"RGLJOURN", made.journal())),
        ],
        "settling": [HALF_SAVED[0][:-1] + b"\1"]
        + [chance.randbytes(10) for _ in range(300)]
        + [states + bytes([place]) for states in HALF_SAVED for place in range(200)]
        + [b"\2\0" + chance.randbytes(8) for _ in range(300)],
        "delta": [
            delta,
            b"\xff" + bytes(255) + struct.pack("<3I", 0, 0, 255) * 4,
            *binary_mutants(b"\4abcd" + struct.pack("<3I", 0, 0, 4)),
        ],
        "starved": [
            each
            for name, (places, files) in to_starve.items()
            for file in files
            for each in starved(STARVED_FILES.index(name), file, places)
        ],
        "pvo": [made.pvo(), *binary_mutants(made.pvo())],
        "mod": art_seeds.damaged_mods(mods),
        "pack": art_seeds.damaged_packs(packs),
        "own_art": own_art
        + [each for art in own_art for each in binary_mutants(art, 1500 if art[0] else 80)],
        "registry": [*json_mutants(typed.REGISTRY), *typed.LONG_REGISTRIES],
        "world": [
            bytes([choice]) + replaced[choice % len(replaced)]
            for choice in range(6 * len(replaced))
        ],
        "patch": [
            *json_mutants(*patches, typed.OLD_PATCH),
            *typed.REFUSED_PATCHES,
            made.already_applied(patches[2]),
            *hash_mutants(patches[0]),
            typed.MANY_WORLDS,
            typed.MANY_EDITS,
            mods[0],
        ],
    }


for target, inputs in seeds().items():
    folder = Path(sys.argv[1], target)
    folder.mkdir(parents=True, exist_ok=True)
    for number, contents in enumerate(inputs):
        (folder / f"seed-{number}").write_bytes(contents)
