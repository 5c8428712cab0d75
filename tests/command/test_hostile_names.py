"""Names from game files lead nowhere outside the game, and stay text."""

import json
import shutil

import pytest

from support.command import bake, info, refusal, rglight
from support.glb import Glb
from support.paths import GAME
from support.tiny_game import PLACE, TILE, triangle, write_tiny_game
from worldgen.formats.rgm import Static
from worldgen.formats.rob import Segment


@pytest.mark.parametrize("way", ["..\\..\\", "../../", "{outside}/"])
@pytest.mark.parametrize(
    ("key", "name"), [("world_map", "maps/TINY.RGM"), ("world_palette", "fxart/TINY.COL")]
)
def test_path_in_world_ini_cannot_leave_the_game(tmp_path, way, key, name):
    root = write_tiny_game(tmp_path / "game")
    outside = (root / name).rename(tmp_path / f"OUT{name[-4:]}")
    with (root / "WORLD.INI").open("a") as ini:
        ini.write(f"\n{key}[1]={way.format(outside=tmp_path)}{outside.name}\n")
    assert outside.name in refusal("bake", root, "-w", 1, "-o", tmp_path / "out.rgc")


@pytest.mark.parametrize("name", ["../X", "..\\X"])
def test_model_name_cannot_leave_the_art(tmp_path, name):
    segments = [Segment("TILE", triangle()), Segment(name, None)]
    root = write_tiny_game(tmp_path, segments, statics=[TILE, Static(name, PLACE)])
    shutil.copy(GAME / "fxart/FLAGA001.3DC", root / "X.3DC")
    assert [item["index"] for item in bake(root, "-w", 1)["instances"]] == [0]


def test_odd_bytes_in_a_name_stay_text(tmp_path):
    root = write_tiny_game(
        tmp_path, [Segment("ODDNAME!", triangle())], statics=[Static("ODDNAME!", PLACE)]
    )
    for path in root / "maps/TINY.RGM", root / "fxart/TINY.ROB":
        path.write_bytes(path.read_bytes().replace(b"ODDNAME!", b'"\xff\n%s\x1b<\xc3'))
    [entry] = bake(root, "-w", 1)["instances"]
    assert entry["model"].isascii()
    assert entry["model"].isprintable()
    assert "%FF%0A" in entry["model"]
    assert info(root, "-w", 1)
    rglight("export", root, "-w", 1, "-o", tmp_path / "odd.glb")
    assert json.dumps(entry["model"])[1:-1] in json.dumps(
        Glb((tmp_path / "odd.glb").read_bytes()).json
    )
