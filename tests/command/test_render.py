"""Pixels of the reference picture, against values worked out from the engine's rules."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from support.command import bake, refusal, rglight
from support.paths import GAME
from support.png import read_png
from support.stage import (
    BANK,
    BLUE,
    BROWN,
    FOG,
    GREEN,
    NEARLY_BLACK,
    RED,
    SHOWN,
    WHITE,
    ZERO,
    enlarged,
    picture,
    quad,
    wall,
    write_stage,
)
from support.tiny_game import PLACE, TILE
from worldgen.formats.model import solid
from worldgen.formats.rgm import MapLight, MapObject, ObjectKind, Sprite, SpriteStyle, Static
from worldgen.formats.rob import COLOR_KEYED, POINT_SAMPLED, Segment

QUARTERS = [[RED, GREEN], [BLUE, WHITE]]
CENTRES = np.arange(64) + 0.5 - 32


def assert_filled(pixels, color):
    assert_array_equal(pixels, np.broadcast_to(color, pixels.shape))


def painted(root, colors):
    """The options that give the static these corner colours."""
    table = bake(root)
    table["instances"][0]["colors"] = colors
    (root / "painted.json").write_text(json.dumps(table))
    return "--colors", root / "painted.json"


def floor(below, near, far, **options):
    """Narrow, since clipping at the sides of the view would make corners of its own."""
    points = [(-4, below, far), (-4, below, near), (4, below, near), (4, below, far)]
    return quad(points, **options)


def test_colour_is_linear_on_the_screen_across_a_receding_face(tmp_path):
    write_stage(tmp_path, floor(16, 16, 64, material=solid(WHITE)))
    pixels = picture(tmp_path, *painted(tmp_path, [0, 0xF00000, 0xF00000, 0]))
    assert_filled(pixels[:40], FOG)
    assert_allclose(pixels[40:, 32, 0], 240 * (CENTRES[40:] - 8) / 24, atol=1)


def test_texture_is_perspective_correct_across_a_receding_face(tmp_path):
    stripes = [RED, GREEN, BLUE, WHITE]
    write_stage(tmp_path, floor(16, 16, 64, texels=(1, 4)), np.c_[stripes], POINT_SAMPLED)
    depths = 16 * 32 / CENTRES[40:]
    assert_array_equal(
        picture(tmp_path)[40:, 32], SHOWN[stripes][((64 - depths) // 12).astype(int)]
    )


def test_colour_is_clipped_with_position_at_the_near_plane(tmp_path):
    write_stage(tmp_path, floor(4, -18, 32, material=solid(WHITE)))
    pixels = picture(tmp_path, *painted(tmp_path, [0, 0xF00000, 0xF00000, 0]))
    # The near plane, at 7, halves the face. What is left spans 4 to 18.3 pixels below the middle.
    assert_filled(pixels[:36], FOG)
    assert_filled(pixels[50:], FOG)
    assert_allclose(pixels[36:50, 32, 0], 120 * (CENTRES[36:50] - 4) / (128 / 7 - 4), atol=1)


def test_nothing_is_drawn_beyond_the_far_plane(tmp_path):
    write_stage(tmp_path)
    assert_filled(picture(tmp_path, "--far", 33), SHOWN[WHITE])
    assert_filled(picture(tmp_path, "--far", 31), FOG)


def test_point_sampled_texture_is_upright_and_not_mirrored(tmp_path):
    write_stage(tmp_path, wall(texels=(2, 2)), QUARTERS, POINT_SAMPLED)
    assert_array_equal(picture(tmp_path), enlarged(QUARTERS, 32))


def test_looking_north_east_is_right_and_negative_y_is_up(tmp_path):
    write_stage(tmp_path, statics=[Static("TILE", (1040, -48, 1000))])
    expected = np.full((64, 64, 3), FOG)
    expected[:16, 40:] = SHOWN[WHITE]
    assert_array_equal(picture(tmp_path), expected)


def test_bilinear_filter_has_four_bit_weights_and_rounds_down_after_each_direction(tmp_path):
    indices = np.array([[BROWN, GREEN], [BLUE, WHITE]])
    write_stage(tmp_path, wall(texels=(2, 2)), indices)
    texel, weight = np.divmod(np.arange(64) // 2 - 8, 16)
    first, second, colors = texel % 2, (texel + 1) % 2, SHOWN[indices]
    weight = weight[:, None]
    rows = (colors[:, first] * (16 - weight) + colors[:, second] * weight) // 16
    weight = weight[:, None]
    assert_array_equal(
        picture(tmp_path), (rows[first] * (16 - weight) + rows[second] * weight) // 16
    )


@pytest.mark.parametrize("index", [ZERO, NEARLY_BLACK])
def test_key_drops_only_pixels_whose_filtered_colour_is_the_key(tmp_path, index):
    write_stage(tmp_path, wall(texels=(4, 1)), [[index, index, WHITE, WHITE]], COLOR_KEYED)
    row = picture(tmp_path)[32]
    assert_filled(row[8:25], FOG)
    assert_array_equal(row[25:40, 0], 252 * np.arange(1, 16) // 16)


def test_index_zero_is_opaque_black_without_the_key_bit(tmp_path):
    assert_filled(picture(write_stage(tmp_path, pixels=[[ZERO]])), 0)


def test_key_is_tested_before_the_light_makes_a_texel_black(tmp_path):
    assert_filled(picture(write_stage(tmp_path, attributes=COLOR_KEYED, ambient=0)), 0)


def test_texel_is_multiplied_by_the_light_plus_one(tmp_path):
    assert_filled(picture(write_stage(tmp_path, pixels=[[BROWN]], ambient=127)), (100, 50, 26))


def test_solid_face_is_tinted_once(tmp_path):
    write_stage(tmp_path, wall(solid(BROWN), brightness=16), ambient=64)
    assert_filled(picture(tmp_path), (100, 50, 26))


def test_face_is_culled_by_its_stored_normal_and_not_by_its_winding(tmp_path):
    write_stage(tmp_path, wall(normal=(0, 0, 1)))
    assert_filled(picture(tmp_path), FOG)
    assert_filled(picture(tmp_path, eye=(1000, 0, 1064), toward=(0, 0, -1)), SHOWN[WHITE])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("opacity", "share"), [(85, 1 / 3), (0, 1)])
def test_nearer_face_covers_by_its_opacity_in_any_order(tmp_path, order, opacity, share):
    segments = [
        Segment("GLASS", wall(solid(RED)), opacity=opacity),
        Segment("TILE", wall(depth=64)),
    ]
    write_stage(tmp_path, segments=segments, statics=[Static("GLASS", PLACE), TILE][::order])
    mixed = SHOWN[RED] * share + SHOWN[WHITE] * (1 - share)
    assert abs(picture(tmp_path) - mixed).max() <= 1.001


def test_odd_sized_texture_repeats_with_its_padding(tmp_path):
    write_stage(tmp_path, wall(texels=(8, 8)), np.full((3, 3), RED), POINT_SAMPLED)
    padded = np.pad(np.full((3, 3), RED), (0, 1))
    assert_array_equal(picture(tmp_path), enlarged(np.tile(padded, (2, 2)), 8))


# Every corner of the wall is at (32, 32, 32) from the light: q = 3072, root 55.25, and an inverse
# of 147/8192.
LAMP = {"position": PLACE, "radius": 1024, "rgb": (100, 50, -25)}
LAMP_ADDS = np.array(LAMP["rgb"]) * 32 * 147 / 8192 * (1024 * 1027 / 256) / (3072 + 3 * 55.25)


def test_object_light_adds_to_the_retained_colour_with_no_second_tint(tmp_path):
    lamp = MapObject(ObjectKind.LIGHT, world=1, **LAMP)
    write_stage(tmp_path, wall(solid(BROWN)), ambient=128, objects=[lamp])
    assert_filled(picture(tmp_path), np.rint(np.add((100, 50, 26), LAMP_ADDS)))
    assert_filled(picture(tmp_path, "--editor-mode"), (100, 50, 26))


def test_editor_mode_adds_the_map_lights_once_more(tmp_path):
    write_stage(tmp_path, wall(solid(WHITE)), lights=[MapLight(1, **LAMP)])
    grey = painted(tmp_path, [0x404040] * 4)
    assert_filled(picture(tmp_path, *grey), 64)
    assert_filled(picture(tmp_path, *grey, "--editor-mode"), np.rint(64 + LAMP_ADDS))


def test_object_light_outside_the_cameras_region_shines_only_if_all_are_asked_for(tmp_path):
    lamp = MapObject(ObjectKind.LIGHT, (1000, 0, 9216), world=1, radius=30000, rgb=(9999,) * 3)
    write_stage(tmp_path, wall(solid(BROWN), normal=(0, 0, 1)), ambient=128, objects=[lamp])
    behind = {"eye": (1000, 0, 1064), "toward": (0, 0, -1)}
    assert_filled(picture(tmp_path, **behind), (100, 50, 26))
    assert_filled(picture(tmp_path, "--all-lights", **behind), 255)


@pytest.mark.parametrize("toward", [(0, 0, 1), (-1, 0, 0)])
@pytest.mark.parametrize(("flags", "axes"), [(0, ()), (0x20, 1), (0x40, 0), (0x60, (0, 1))])
def test_sprite_is_centred_scaled_keyed_and_mirrored_by_its_style(tmp_path, toward, flags, axes):
    indices = np.array([[RED, GREEN, ZERO], [BLUE, WHITE, BROWN]])
    sprite = Sprite(PLACE + 32 * np.array(toward), BANK, 0)
    styles = [SpriteStyle(BANK, 0, flags)]
    write_stage(
        tmp_path, pixels=indices, tex_scale=1024, statics=[], sprites=[sprite], sprite_styles=styles
    )
    image = enlarged(indices, 4)
    image[:4, 8:] = FOG
    expected = np.full((64, 64, 3), FOG)
    expected[28:36, 26:38] = np.flip(image, axes)
    assert_array_equal(picture(tmp_path, toward=toward), expected)


def test_sprite_style_can_key_out_the_first_texel_instead_of_black(tmp_path):
    sprites, styles = [Sprite((1000, 0, 1032), BANK, 0)], [SpriteStyle(BANK, 0, 0x02)]
    write_stage(
        tmp_path, pixels=[[RED, ZERO]] * 2, statics=[], sprites=sprites, sprite_styles=styles
    )
    assert_array_equal(picture(tmp_path)[32, 31:33], [FOG, (0, 0, 0)])


def test_default_view_is_640_by_480_and_shows_the_model(tmp_path):
    rglight("render", write_stage(tmp_path), "-o", tmp_path / "view.png")
    pixels = read_png((tmp_path / "view.png").read_bytes())
    assert pixels.shape == (480, 640, 3)
    assert_filled(pixels[240, 320], SHOWN[WHITE])


@pytest.mark.parametrize(
    "options", ["--size 0x4", "--size 99999x1", "--eye 1,2,3", "--fov 0", "--fov 180"]
)
def test_impossible_view_is_bad_usage_and_writes_nothing(tmp_path, options):
    rglight(
        "render", write_stage(tmp_path), "-o", tmp_path / "view.png", *options.split(), status=2
    )
    assert not (tmp_path / "view.png").exists()


def test_colours_of_another_model_are_refused(tmp_path):
    colors = painted(write_stage(tmp_path), [0] * 3)
    assert "TILE" in refusal("render", tmp_path, "-o", tmp_path / "view.png", *colors)


def test_empty_view_is_warned_of(tmp_path):
    command = "render", GAME, "--world", 15, "-o", tmp_path / "view.png"
    assert "nothing is in view" in rglight(*command, "--far", 20).stderr
    assert "nothing is in view" not in rglight(*command, "--far", 1e6).stderr
