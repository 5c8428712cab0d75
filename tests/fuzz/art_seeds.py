"""Seeds that hold models: mods, the packs in a .blend, and the own art within both."""

import json
import re
import shutil
import tempfile
from pathlib import Path

import numpy as np
from containers import ROOM, counted, enveloped, past, with_payload, written
from mutants import binary_mutants

from rglight import native
from support.command import rglight
from support.paths import GAME

STATIC = native.InstanceKind.STATIC
TOWN = 1
PACK_OF_OWN_MODEL = 2
PALETTE_IN_PACK = 8 + 4 * 256
MOD = b"RGLMOD\r\n"
MOD_TEXTS = 4

ODD_TEXTS = (
    " \t\u00e9\u202e\u2067\x85\x7f\U0001f600\r\n ".encode(),
    b"\xe2(\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80\xe2",
    b"a" * 9000,
    b"",
    b"a\nb",
    b"a" * 60,
    b"a\r",
)


def _place(world, model):
    placement = world.instances[2].placement
    world.put_props([native.Prop(world.info().unused_prop_id, STATIC, model, placement)])


def _mod_of(world):
    return written(lambda path: native.write_mod(world, path), "seed.rgmod")


def _own_packs(world):
    return [world.pack_model(STATIC, model.name) for model in world.models() if model.is_own]


def _trial(number):
    with tempfile.TemporaryDirectory() as folder:
        rglight("trial", GAME, "--world", number, "--folder", Path(folder, "trial"))
        paths = sorted(Path(folder).rglob("*.rgmod"))
        world = native.World.open(GAME, number)
        for path in paths:
            native.Patch(path).apply(world)
        return [path.read_bytes() for path in paths], _own_packs(world)


def _lit_copies(number, own_pack):
    """Of two models of the game's, and of one that is not; the last is placed twice."""
    world, copies = native.World.open(GAME, number), []
    for model in "POOL", "FENCE", world.take_model(own_pack):
        _place(world, model)
        corners = next(each for each in world.instances if each.model == model).corner_count
        copies.append(world.copy_model(model, np.full((corners, 3), 0.5)))
    for copy in *copies, copies[-1]:
        _place(world, copy)
    return [_mod_of(world)], [world.pack_model(STATIC, copy) for copy in copies[1:]]


def _cut_copy(number):
    world = native.World.open(GAME, number)
    tracer = native.Tracer()
    tracer.add_world(world)
    tracer.refine(20, native.TraceOptions(rays=2))
    native.take_cuts(world, tracer)
    before = {each.model for each in native.World.open(GAME, number).instances}
    cut = min({each.model for each in world.instances} - before)
    return [_mod_of(world)], [world.pack_model(STATIC, cut)]


def _made_in(number):
    trial = _trial(number)
    parts = trial, _lit_copies(number, min(trial[1], key=len)), _cut_copy(number)
    return ([each for part in lists for each in part] for lists in zip(*parts, strict=True))


def mods_and_packs():
    """They are tried in the room, whose archive has the same models as the town's."""
    (mods, packs), (_, foreign) = _made_in(ROOM), _made_in(TOWN)
    borrowing = with_payload(mods[-2])[1].replace(counted(b"ROOM"), counted(b"TOWN"))
    room = native.World.open(GAME, ROOM)
    games = room.pack_model(STATIC, "FENCE"), room.pack_model(native.InstanceKind.SPRITE, "D02000")
    mods += enveloped(MOD, borrowing), _borrowed()
    return mods, [*games, _misshapen(games[0]), *packs, *foreign]


def _borrowed():
    """A model of the town's, taken into a room whose own one differs."""
    with tempfile.TemporaryDirectory() as folder:
        game = shutil.copytree(GAME, Path(folder, "game"))
        archive = bytearray((game / "fxart/ROOM.ROB").read_bytes())
        archive[archive.index(b"FENCE\0") + 12] ^= 1
        (game / "fxart/ROOM.ROB").write_bytes(archive)
        room, town = native.World.open(game, ROOM), native.World.open(game, TOWN)
        _place(room, room.take_model(town.pack_model(STATIC, "FENCE")))
        return _mod_of(room)


def _misshapen(pack):
    """One of the game's models, whose size is misstated so that it must be mended."""
    payload = with_payload(pack)[1]
    size = past(payload, 4, 2) + 4
    return enveloped(b"RGLMPACK", payload[:size] + b"\0" + payload[size + 1 :])


def own_art(packs):
    payloads = [with_payload(pack)[1] for pack in packs]
    own = [payload for payload in payloads if payload[0] == PACK_OF_OWN_MODEL]
    return [payload[past(payload, 4, 2) + PALETTE_IN_PACK :] for payload in own]


def damaged_packs(packs):
    """The first is damaged all through."""
    first, *others = (with_payload(pack)[1] for pack in packs)
    return [
        *packs,
        *binary_mutants(first, 600),
        *(each for other in others for each in binary_mutants(other, 26)),
    ]


def with_patch(mod, patch):
    at = past(mod, 0, MOD_TEXTS)
    return enveloped(MOD, mod[:at] + counted(patch) + mod[past(mod, at, 1) :])


def damaged_mods(mods):
    payloads = [with_payload(mod)[1] for mod in mods]
    first, small = payloads[0], payloads[2]
    name = re.search(rb'"model":\s*"(.{8})"', small)[1]
    world = {"map": "ROOM", "world": ROOM, "edits": [{"light": 0, "radius": 1}] * 50_001}
    many_edits = json.dumps({"format": "rglight-patch", "version": 2, "worlds": [world]}).encode()
    return [
        *mods,
        *(with_patch(first, patch) for patch in (many_edits, b" " * (9 << 20))),
        *(counted(text) * MOD_TEXTS + first[past(first, 0, MOD_TEXTS) :] for text in ODD_TEXTS),
        *(each for payload in payloads for each in binary_mutants(payload, 80)),
        *binary_mutants(small, len(small)),
        payloads[-2].replace(counted(b"POOL"), counted(b"POOH")),
        *(small.replace(name, other) for other in (name.lower(), name[:7] + b"\0")),
    ]
