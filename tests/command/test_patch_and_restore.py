import ctypes
import json
import resource
import shutil
import signal
import struct

import pytest

from support.command import info, refusal, rglight
from support.paths import GAME, LIBRARY, contents

MAP, INI = "maps/TOWN.RGM", "WORLD.INI"
BACKUP = ".rglight-backup"
RADIUS_AT = (GAME / MAP).read_bytes().index(b"MPSL") + 12 + 3 * 42 + 20


@pytest.fixture
def patch(tmp_path):
    """Gives light 3 of world 1 a radius of 7, and the world an ambient of 1, 2, 3."""
    path = tmp_path / "mod.json"
    library, world = ctypes.CDLL(str(LIBRARY)), ctypes.c_void_p()
    light = struct.pack("=3d4I4i", 33181, -153, 32747, 3, 0, 0, 1, 7, -229, -229, -229)
    environment = struct.pack("=8i", 1, 2, 3, 255, 255, 255, 256, 512)
    assert library.rgl_world_open(bytes(GAME / MAP), None, ctypes.byref(world), None) == 0
    assert library.rgl_world_set_light(world, light, None) == 0
    assert library.rgl_world_set_environment(world, environment, None) == 0
    assert library.rgl_world_write_patch(world, bytes(path), None) == 0
    library.rgl_world_close(world)
    return path


def with_radius(data, radius):
    return data[:RADIUS_AT] + struct.pack("<h", radius) + data[RADIUS_AT + 2 :]


@pytest.mark.parametrize("source", ["", MAP])
def test_patch_changes_only_its_values_and_keeps_backups(game, patch, source):
    before = contents(game)
    assert rglight("patch", game / source, patch).stdout.count(": patched") == 2
    assert contents(game) == before | {
        MAP: with_radius(before[MAP], 7),
        INI: before[INI].replace(b"=64,64,64", b"=1,2,3"),
        MAP + BACKUP: before[MAP],
        INI + BACKUP: before[INI],
    }


def test_second_application_changes_nothing_and_says_so(game, patch):
    rglight("patch", game, patch)
    once = contents(game)
    assert "already" in rglight("patch", game, patch).stdout
    assert contents(game) == once


def test_value_changed_by_hand_is_refused_at_once_or_applies_twice(game, patch):
    edited = json.loads(patch.read_text())
    edited["map_lights"]["edits"][0]["radius"] = 8
    patch.write_text(json.dumps(edited))
    try:
        rglight("patch", game, patch)
    except AssertionError:
        assert contents(game) == contents(GAME)
    else:
        assert "already" in rglight("patch", game, patch).stdout


def test_files_keep_the_spelling_that_they_have(game, patch):
    (game / MAP).rename(game / "maps/Town.rgm")
    (game / INI).rename(game / "world.ini")
    names = set(contents(game))
    rglight("patch", game, patch)
    assert set(contents(game)) == names | {"maps/Town.rgm" + BACKUP, "world.ini" + BACKUP}


def test_map_outside_the_game_is_patched_where_it_is(game, patch, tmp_path):
    outside = shutil.copy(game / MAP, tmp_path / "TOWN.RGM")
    rglight("patch", outside, patch, "--root", game)
    assert outside.read_bytes() == with_radius((GAME / MAP).read_bytes(), 7)
    assert (game / MAP).read_bytes() == (GAME / MAP).read_bytes()


def test_patch_that_does_not_fit_is_refused_and_writes_nothing(game, patch):
    (game / MAP).write_bytes(with_radius((game / MAP).read_bytes(), 8))
    before = contents(game)
    assert str(patch) in refusal("patch", game, patch)
    assert "is for world 1" in refusal("patch", game, patch, "--world", 27)
    assert contents(game) == before


@pytest.mark.parametrize("text", [None, "", "{", "[]", '{"format": "rglight-colors"}'])
def test_missing_or_damaged_patch_is_named(game, tmp_path, text):
    path = tmp_path / "bad.json"
    if text is not None:
        path.write_text(text)
    assert str(path) in refusal("patch", game, path)
    assert contents(game) == contents(GAME)


def test_full_disk_at_the_second_file_leaves_both_as_they_were(game, patch):
    def allow_only_the_map():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    for name in (MAP, INI):
        shutil.copy(game / name, game / (name + BACKUP))
    (game / INI).write_bytes((game / INI).read_bytes() + b"; padding\r\n" * 2000)
    before = contents(game)
    assert INI in refusal("patch", game, patch, preexec_fn=allow_only_the_map)
    assert contents(game) == before


def test_restore_brings_back_one_file_and_keeps_its_backup_and_what_it_replaces(game, patch):
    rglight("patch", game, patch)
    patched = contents(game)
    assert "restored" in rglight("restore", game / MAP).stdout
    assert contents(game) == patched | {
        MAP: (GAME / MAP).read_bytes(),
        MAP + ".rglight-before-restore": patched[MAP],
    }
    (game / INI).unlink()
    rglight("restore", game / INI)
    assert info(game, "--world", 1)["ambient"] == [64, 64, 64]


def test_restore_without_a_backup_fails_and_says_so(game):
    assert "no backup" in refusal("restore", game / MAP)


@pytest.mark.parametrize("arguments", [["patch"], ["patch", "a"], ["restore"], ["restore", 1, 2]])
def test_wrong_number_of_operands_is_bad_usage(arguments):
    rglight(*arguments, status=2)
