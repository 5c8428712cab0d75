import re

import pytest

from support.command import bake, info, refusal, rglight
from support.paths import GAME
from support.tables import expected_table, required_part

TEXT = (GAME / "WORLD.INI").read_bytes().replace(b"\r\n", b"\n")

SAVED = {
    "LF": TEXT,
    "CRLF": TEXT.replace(b"\n", b"\r\n"),
    "CR": TEXT.replace(b"\n", b"\r"),
    "no final newline": TEXT.rstrip(),
    "DOS end mark": TEXT.rstrip() + b"\x1a",
    "UTF-8 mark": b"\xef\xbb\xbf" + TEXT[TEXT.index(b"[world]") :],
    "code page comment": b"; caf\xe9\n" + TEXT,
    "upper case": TEXT.upper(),
    "blanks": TEXT.replace(b"=", b"\t= ").replace(b",", b" ,\t").replace(b"\n", b" \n\n  "),
    "comments": TEXT.replace(b"\n", b";world_sunskew[23]=9\n"),
    "hash comments": TEXT.replace(b"\n", b" # C:\\old, 1\n"),
    "slash comments": TEXT.replace(b"\n", b"\t// as in maps/old\n"),
    "hash in a folder's name": TEXT.replace(b"MAPS\\", b"MODS#2//"),
    "quotes": re.sub(rb"=([^;\n]*)\n", rb'="\1"\n', TEXT),
    "forward slashes": TEXT.replace(b"\\", b"/"),
    "whole paths": TEXT.replace(b"MAPS\\", b"C:\\GOG Games\\Redguard\\MAPS\\"),
    "stray lines": TEXT + b"no equals sign\nworld_sunskew=5\nworld_sunskew[x]=5\n=\n",
    "similar keys": TEXT + b"world_ambient[23]=9\nworld_sunskew1[23]=9\nworld_sunskew[230]=9\n",
    "empty value": TEXT + b"world_sunrgb[23]=\n",
    "slip in another world": TEXT + b"world_sunskew[20]=steep\n",
}


@pytest.mark.parametrize("form", SAVED)
def test_file_gives_the_same_colours_however_it_was_saved(game, form):
    (game / "WORLD.INI").write_bytes(SAVED[form])
    assert required_part(bake(game, "--world", 23)) == expected_table(23)


def test_absent_keys_take_the_engines_defaults():
    world = info(GAME, "--world", 20)
    assert (world["ambient"], world["sun"]) == ([128, 128, 128], [128, 128, 100])
    assert (world["sun_angle"], world["sun_skew"]) == (0, 0)


def test_misspelt_key_is_not_repaired():
    assert info(GAME, "--world", 23)["sun_angle"] == 0


def test_last_of_a_repeated_key_counts_with_a_warning(game):
    (game / "WORLD.INI").write_bytes(TEXT + b"world_sunskew[23]=7\n")
    world = info(game, "--world", 23)
    assert world["sun_skew"] == 7
    assert any("world_sunskew[23]" in warning for warning in world["warnings"])


@pytest.mark.parametrize("slip", ["[23]=", "[23] 7", "[23]", "[l]=7", "[23=7", "=7", "[23]x=7"])
def test_malformed_line_is_ignored_with_a_warning_that_gives_its_number(game, slip):
    (game / "WORLD.INI").write_bytes(f"\nworld_sunangle{slip}\n".encode() + TEXT)
    world = info(game, "--world", 23)
    assert world["sun_angle"] == 0
    assert any("line 2 is ignored" in warning for warning in world["warnings"])


def test_world_exists_only_if_it_has_a_map(game):
    (game / "WORLD.INI").write_bytes(TEXT + b"world_palette[99]=3DART\\day.COL\n")
    assert "99" not in rglight("worlds", game).stdout


@pytest.mark.parametrize("value", ["32,32", "32 32 32", "32.5,32,32", "grey", "1,2,99999999999"])
def test_bad_number_is_refused_with_its_line(game, value):
    (game / "WORLD.INI").write_bytes(f"world_ambientrgb[20]={value}\n".encode() + TEXT)
    assert "WORLD.INI: line 1:" in refusal("info", game, "--world", 20)


def test_utf16_is_refused_with_the_way_out(game):
    (game / "WORLD.INI").write_bytes(TEXT.decode().encode("utf-16"))
    assert "save it again" in refusal("worlds", game)
