import json
import os
import pty

import pytest

from support import stage
from support.command import bake, refusal, rglight
from support.paths import GAME
from support.tiny_game import PLACE, TILE, write_tiny_game
from worldgen.formats.model import Corner, Face, Model, solid
from worldgen.formats.rgm import MapLight, Static
from worldgen.formats.rob import Segment

ROOF_HEIGHT = 60
QUICK = ("--traced", "--rays", 4)


def roof(material):
    """It faces the tile below."""
    points = [(x, 0, z) for x, z in ((-4000, -4000), (4000, -4000), (4000, 4000), (-4000, 4000))]
    corners = [Corner(0, 0, 0), Corner(1, 1, 0), Corner(2, 1, 1), Corner(3, 0, 1)]
    return Model(points, [Face(corners, material, normal=(0, 1, 0))])


def above(height):
    return PLACE[0], PLACE[1] - height, PLACE[2]


def roofed_game(root, material=None, attributes=0, pixel=stage.WHITE, lamp=None):
    tile = Model(
        [(0, 0, 0), (2, 0, 0), (0, 0, 2)],
        [Face([Corner(0), Corner(1), Corner(2)], solid(1), normal=(0, -1, 0))],
    )
    parts = {
        "segments": [
            Segment("TILE", tile),
            Segment("ROOF", roof(material or solid(1)), attributes),
        ],
        "statics": [TILE, Static("ROOF", above(ROOF_HEIGHT))],
    } | ({"lights": [lamp]} if lamp else {})
    return stage.write_stage(root, pixels=((pixel,),), ambient=100, **parts)


def tile_red(root, *arguments):
    return bake(root, "--world", 1, *arguments)["instances"][0]["colors"][0] >> 16


def test_traced_table_fits_the_world_and_is_the_same_at_any_thread_count(tmp_path):
    one, three = (bake(GAME, "--world", 1, *QUICK, "--threads", count) for count in (1, 3))
    engine = bake(GAME, "--world", 1)
    assert one == three
    assert one["origin"] == "traced"
    assert [item["geometry"] for item in one["instances"]] == [
        item["geometry"] for item in engine["instances"]
    ]
    table = tmp_path / "traced.rgc"
    assert "keeps no colours" in rglight("bake", GAME, "-w", 1, *QUICK, "-o", table).stderr
    for command, suffix in ("render", ".png"), ("export", ".glb"):
        plain, traced = tmp_path / f"plain{suffix}", tmp_path / f"traced{suffix}"
        rglight(command, GAME, "-w", 1, "-o", plain)
        rglight(command, GAME, "-w", 1, "-o", traced, "--colors", table)
        assert plain.read_bytes() != traced.read_bytes()


def test_indoors_the_sky_has_a_range(tmp_path):
    root = roofed_game(tmp_path)
    full = tile_red(root)
    sky = ("--traced", "--passes", "SKY")
    assert tile_red(root, *sky) == pytest.approx(full * (ROOF_HEIGHT / 256) ** 2, abs=2)
    assert tile_red(root, *sky, "--sky-range", 50) == full
    assert tile_red(root, *sky, "--sky-range", 0) == 0
    assert tile_red(root, *sky, "--without", "statics") == full


@pytest.mark.parametrize(
    ("attributes", "pixel", "is_open"),
    [(2, stage.ZERO, True), (0, stage.ZERO, False), (2, stage.WHITE, False)],
)
def test_only_keyed_texels_are_holes(tmp_path, attributes, pixel, is_open):
    root = roofed_game(tmp_path, stage.TEXTURE, attributes, pixel)
    assert (tile_red(root, "--traced", "--passes", "sky") == tile_red(root)) == is_open


def test_roof_shades_a_map_light_unless_it_is_within_its_clearance(tmp_path):
    root = roofed_game(tmp_path, lamp=MapLight(1, above(ROOF_HEIGHT + 30), 1000, (100, 0, 0)))
    direct = ("--traced", "--passes", "direct")
    assert tile_red(root, *direct) == 0
    lamp_alone = tile_red(root) - tile_red(roofed_game(tmp_path / "dark"))
    assert lamp_alone > 30
    assert tile_red(root, *direct, "--clearance", 40) == pytest.approx(lamp_alone, abs=1)


def surface_file(path, *entries, encoding="utf-8"):
    table = {"format": "rglight-surfaces", "version": 1, "surfaces": entries}
    path.write_text(json.dumps(table, indent=1), encoding, newline="\r\n")
    return path


def test_surface_table_lists_average_colours_and_its_edits_change_the_bounce(tmp_path):
    root = roofed_game(
        tmp_path, stage.TEXTURE, pixel=stage.BROWN, lamp=MapLight(1, above(30), 1000, (0, 0, 0))
    )
    path = tmp_path / "surfaces.json"
    rglight("surfaces", root, "-w", 1, "-o", path)
    listed = {entry["texture"]: entry for entry in json.loads(path.read_text())["surfaces"]}
    assert listed["A05000"]["color"] == pytest.approx([200 / 255, 100 / 255, 52 / 255], abs=1e-4)
    assert listed["Solid FCFCFC"]["roughness"] == 0.5

    def bounced(*arguments):
        return tile_red(root, "--traced", "--passes", "cloudy", "--sky-range", 1e9, *arguments)

    assert bounced() == bounced("--surfaces", path) == pytest.approx(100 * 0.5 * 200 / 255, abs=2)
    surface_file(path, {"Texture": " a05000 ", "roughness": 0}, encoding="utf-8-sig")
    assert bounced("--surfaces", path) == pytest.approx(100 * 200 / 255, abs=2)
    surface_file(path, {"texture": "A05000", "color": [0, 1, 1]})
    assert bounced("--surfaces", path) == 0


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([{"texture": "A", "roughness": 50}], "roughness is 50"),
        ([{"texture": "A", "shine": "0.5"}], '"shine" must be a number'),
        ([{"texture": "A", "color": [1, 1]}], "three numbers"),
        ([{"texture": "A", "colour": [1, 1, 1]}], "colour"),
        ([{"texture": "A"}, {"texture": "a"}], "listed twice"),
        ([{"roughness": 1}], '"texture"'),
        ([7], '"texture"'),
    ],
)
def test_bad_surface_table_is_named_and_nothing_is_written(tmp_path, entries, cause):
    path, out = surface_file(tmp_path / "bad.json", *entries), tmp_path / "out.rgc"
    message = refusal("bake", GAME, "-w", 15, *QUICK, "--surfaces", path, "-o", out)
    assert str(path) in message
    assert cause in message
    assert not out.exists()


def test_texture_that_the_world_lacks_is_a_warning(tmp_path):
    path = surface_file(tmp_path / "typo.json", {"texture": "Z99999"})
    result = rglight("bake", GAME, "-w", 15, *QUICK, "--surfaces", path, "-o", tmp_path / "o.rgc")
    assert "Z99999" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        "--rays 4",
        "--traced --rays 0",
        "--traced --rays 99999",
        "--traced --passes fog",
        "--traced --sampling area,point",
        "--traced --passes diffuse --bounces 0",
        "--traced --sky-range -1",
    ],
)
def test_bad_options_are_bad_usage(tmp_path, arguments):
    rglight("bake", GAME, "-w", 15, *arguments.split(), "-o", tmp_path / "o.rgc", status=2)
    assert not list(tmp_path.iterdir())


def test_progress_bar_shows_only_on_a_terminal(tmp_path):
    command = ("bake", write_tiny_game(tmp_path), "-w", 1, *QUICK, "-o", tmp_path / "o.rgc")
    assert rglight(*command).stderr == ""
    screen, terminal = pty.openpty()
    rglight(*command, stderr=terminal)
    os.close(terminal)
    assert b"] 100%" in os.read(screen, 1 << 16)
    os.close(screen)


@pytest.mark.parametrize(("name", "status"), [("out.txt", 2), ("absent/out.rgc", 1)])
def test_bad_output_is_refused_before_the_trace(tmp_path, name, status):
    slow = ("--traced", "--rays", 16384, "--bounces", 64)
    assert name in refusal("bake", GAME, "-w", 1, *slow, "-o", tmp_path / name, status=status)
