import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from support.command import info
from support.glb import ENGINE_AXES, export
from support.stage import BLUE, GREEN, RED, WHITE, ZERO, enlarged, picture, write_stage
from support.tiny_game import triangle
from worldgen.formats.ini import World, encode_world_ini
from worldgen.formats.rgm import MapLight, MapObject, ObjectKind, Static
from worldgen.formats.texbsi import Image, encode_texbsi
from worldgen.formats.wld import LEVEL_HEIGHTS, encode_wld

PEAK = (2560, -1120, 60416)
QUARTERS = np.array([[RED, GREEN], [BLUE, ZERO]])


def grid(values=()):
    """Zero but for the values given by (column, row)."""
    points = np.zeros((256, 256), np.uint8)
    for (column, row), value in dict(values).items():
        points[row, column] = value
    return points


def write_land(root, levels=(), tiles=(), settings=b"", ambient=255, sun=0, **parts):
    world = World(1, "TINY", "TINY", "TINY", (ambient,) * 3, (sun,) * 3, 256, 512)
    images = [Image(0, np.array([[WHITE]])), Image(1, QUARTERS.repeat(32, 0).repeat(32, 1))]
    files = {
        "WORLD.INI": encode_world_ini([world]) + settings,
        "maps/TINY.WLD": encode_wld(grid(levels), grid(tiles)),
        "fxart/TEXBSI.302": encode_texbsi(302, images),
    }
    return write_stage(root, triangle(), files=files, **parts)


class Land:
    """An export's terrain, corner by corner."""

    def __init__(self, root):
        self.glb = export(root)
        [self.node] = self.glb.nodes("terrain")
        self.points = self.glb.points(self.node)

    def at(self, column, row, attribute=None):
        values = self.glb.attribute(self.node, attribute) if attribute else self.points
        here = (self.points[:, 0] == 256 * column) & (self.points[:, 2] == 65536 - 256 * row)
        [value] = np.unique(values[here], axis=0)
        return value


@pytest.fixture(scope="module")
def land(tmp_path_factory):
    levels = {(10, 20): 64, (200, 20): 1, (10, 200): 127, (255, 255): 0x80 | 64}
    levels |= {(64 + level, 100): level for level in range(128)}
    lamp = {"position": (256, -50, 256), "world": 1, "radius": 9000, "rgb": (99, 99, 99)}
    return Land(
        write_land(
            tmp_path_factory.mktemp("land"),
            levels,
            ambient=64,
            sun=255,
            statics=[Static("TILE", PEAK)],
            lights=[MapLight(**lamp)],
            objects=[MapObject(ObjectKind.LIGHT, **lamp)],
        )
    )


def test_heights_come_from_all_four_quarters_with_bit_7_masked(land):
    heights = [land.at(*point)[1] for point in ((10, 20), (200, 20), (10, 200), (255, 255))]
    assert heights == [-1120, -40, -7760, -1120]


def test_every_level_has_the_engines_height(land):
    row = np.unique(land.points[land.points[:, 2] == 65536 - 256 * 100], axis=0)[64:192, 1]
    assert row.sum() == -40 * 5039
    assert_array_equal(row, -LEVEL_HEIGHTS)


def test_static_on_a_raised_point_touches_it(land):
    [static] = land.glb.nodes("static")
    assert_array_equal(land.glb.points(static)[0], land.at(10, 20))


def test_cells_are_split_from_north_west_to_south_east_and_face_up(land):
    [primitive] = land.glb.primitives(land.node)
    triangles = land.points[land.glb.array(primitive["indices"]).reshape(-1, 3)]
    a, b, c = triangles.swapaxes(0, 1)
    assert len(triangles) == 2 * 255 * 255
    assert (np.cross(b - a, c - a)[:, 1] < 0).all()
    assert (abs(b - a)[:, 0] == 256).all()
    assert_array_equal((b - a)[:, 0], (a - b)[:, 2])
    assert "rgpre_lighting" not in primitive.get("extras", {})


def test_level_ground_gets_ambient_and_sun_and_no_lamp(land):
    assert land.at(1, 255, "_RGLIGHT_BYTES").tolist() == [191, 191, 191, 255]


def test_normal_is_the_unweighted_sum_of_six_triangles(land):
    # West of the peak, which is a corner of two of the six.
    crosses = np.array([(0, -256, 0)] * 4 + [(-1120, -256, 0), (-1120, -256, -1120)])
    total = (crosses / np.linalg.norm(crosses, axis=1, keepdims=True)).sum(axis=0)
    normal = total / np.linalg.norm(total)
    assert_allclose(land.at(9, 20, "NORMAL") * ENGINE_AXES, normal, atol=0.01)
    light = 64 - 255 * normal @ (0.5, 0.5, 0.7071)
    assert_allclose(land.at(9, 20, "_RGLIGHT_BYTES")[:3], min(light, 255), atol=2)


def test_shift_is_cut_to_sixteen_bits(tmp_path):
    write_land(tmp_path, settings=b"world_scapeshift[1]=65436\r\n")
    assert (Land(tmp_path).points[:, 1] == -100).all()


@pytest.mark.parametrize("turns", range(4))
def test_tile_of_the_north_west_point_is_turned_counter_clockwise(tmp_path, turns):
    write_land(tmp_path, tiles={(10, 20): 1 + 64 * turns})
    pixels = picture(tmp_path, eye=(2560 + 128, -128, 60416 - 128), toward=(0, 1, 0))
    assert_array_equal(pixels[16::32, 16::32], enlarged(np.rot90(QUARTERS, turns), 1))


def test_tile_stays_a_little_inside_its_image(land):
    assert np.unique(land.glb.attribute(land.node, "TEXCOORD_0")).tolist() == [1 / 256, 254 / 256]


@pytest.mark.parametrize(
    "damage",
    [None, lambda data: b"", lambda data: data[:200000], lambda data: bytes(len(data))],
    ids=["missing", "empty", "short", "zeros"],
)
def test_missing_or_damaged_terrain_only_warns(tmp_path, damage):
    path = write_land(tmp_path) / "maps/TINY.WLD"
    if damage:
        path.write_bytes(damage(path.read_bytes()))
    else:
        path.unlink()
    [warning] = info(tmp_path)["warnings"]
    assert "TINY.WLD" in warning
    glb = export(tmp_path)
    assert (len(glb.nodes("static")), glb.nodes("terrain")) == (1, [])
