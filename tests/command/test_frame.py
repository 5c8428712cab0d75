"""Fog, sky, sun, waves, sprites and animation, against the published arithmetic."""

import json
import math
import struct
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from support.command import refusal, rglight
from support.editing import native
from support.paths import game_files
from support.stage import (
    BANK,
    BLUE,
    BROWN,
    FOG,
    GREEN,
    RED,
    SHOWN,
    WHITE,
    picture,
    wall,
    write_stage,
)
from support.tiny_game import PLACE
from worldgen.formats.col import encode_col
from worldgen.formats.ini import encode_fog_ini
from worldgen.formats.model import Corner, Face, Model, encode_model, solid, textured
from worldgen.formats.rgm import MapObject, ObjectKind, Sprite, SpriteStyle
from worldgen.formats.texbsi import Image, encode_bsi, encode_texbsi
from worldgen.formats.wld import encode_wld

SHIPPED = dict(enumerate((1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 22, 38, 76, 136, 196, 255), 33))
TICK = 65536 / 1193182
#: Each texel of this sky tells where it is: red rises along a row, and green down the image.
PLACES = np.arange(256, dtype=np.uint8).reshape(16, 16)
SKY = {
    "fxart/SKY.BSI": encode_bsi(Image(0, PLACES)),
    "fxart/SKY.COL": encode_col([(17 * (i % 16), 17 * (i // 16), 3) for i in range(256)]),
}


def fogged(color, density):
    return color + ((np.subtract(FOG, color) * (density + 1)) >> 8)


def at(ticks):
    return "--time", (ticks + 0.5) * TICK


def foggy(root, depth, **parts):
    files = {"fxart/FOG.INI": encode_fog_ini(SHIPPED)} | parts.pop("files", {})
    return write_stage(root, wall(depth=depth), [[BROWN]], files=files, **parts)


@pytest.mark.parametrize(("depth", "density"), [(256, 0), (1000, 13), (3000, 168), (3799, 236)])
def test_fog_has_the_published_density_all_over_a_wall_at_one_depth(tmp_path, depth, density):
    assert (picture(foggy(tmp_path, depth), fog=True) == fogged(SHOWN[BROWN], density)).all()


def test_far_plane_is_the_worlds_or_else_the_systems_unless_one_is_given(tmp_path):
    thin = {"fxart/FOG.INI": b"0,127,63"}
    seen = fogged(SHOWN[BROWN], 127)
    assert (picture(foggy(tmp_path, 3900, files=thin), fog=True) == FOG).all()
    assert (picture(tmp_path, "--far", 4000, fog=True) == seen).all()
    assert (
        picture(foggy(tmp_path, 3900, files=thin, keys={"back_plane": "4000"}), fog=True) == seen
    ).all()


def test_fog_does_not_clear_again_in_a_very_long_view(tmp_path):
    assert (picture(foggy(tmp_path, 60_000), "--far", 1e5, fog=True) == FOG).all()


@pytest.mark.parametrize(
    "text",
    [
        b"0,40,63",
        b"\xef\xbb\xbf; thick\r\n 0 , 40 , ; all over\r\n\r\n63\x1a",
        b"0,40\n63,\n",
        "# épais\n0,40, # all over\n// 9,0,\n63".encode(),
        b"0, 40,\r63\r",
    ],
)
def test_worlds_own_fog_file_wins_however_it_is_typed(tmp_path, text):
    foggy(tmp_path, 100, files={"fxart/fog1.ini": text})
    assert (picture(tmp_path, fog=True) == fogged(SHOWN[BROWN], 40)).all()


@pytest.mark.parametrize(
    "text", [b"", b"0,40", b"9,1,8,2,63", b"0,256,63", b"0,thick,63", b"0,1,64"]
)
def test_malformed_fog_file_is_named_and_gives_no_fog(tmp_path, text):
    foggy(tmp_path, 3000, files={"fxart/FOG.INI": text})
    assert "FOG.INI" in rglight("info", tmp_path).stderr
    assert (picture(tmp_path, fog=True) == fogged(SHOWN[BROWN], 0)).all()


def sky_pixel(root, ticks=0, wind=0):
    """Along the ray (1, -1, 4), from the published check's eye."""
    camera = native.Camera((32000, -500, 30000), (32000, -500, 31000), vertical_fov=90)
    pixels = native.render(
        native.World.open(root), native.Picture(4, 4, camera, ticks=ticks, wind=wind)
    )
    return np.array(list(int(pixels[1, 2]).to_bytes(3, "big")))


def sky_at(u, v):
    def ramp(place):
        texel, weight = divmod(math.floor(place * 16) - 8, 16)
        return 17 * (texel % 16 * (16 - weight) + (texel + 1) % 16 * weight) // 16

    return fogged((ramp(u), ramp(v), 3), 167)


def test_sky_has_the_published_place_and_fog_and_drifts_with_the_wind(tmp_path):
    write_stage(tmp_path, statics=[], files=SKY, keys={"skyfx": "3DART\\Sky.bsi", "skyspeed": "6"})
    assert_array_equal(sky_pixel(tmp_path), sky_at(359.28, -555.88))
    assert_array_equal(sky_pixel(tmp_path, 100, 256), sky_at(359.28 + 26.5165, -555.88 + 26.5165))
    (tmp_path / "SYSTEM.INI").write_text("[xngine]\nsky_move=0\n")
    assert_array_equal(sky_pixel(tmp_path, 100, 256), sky_at(359.28, -555.88))
    (tmp_path / "SYSTEM.INI").write_text("[xngine]\nsky_disable=1\n")
    assert_array_equal(sky_pixel(tmp_path), FOG)


def test_sky_dips_below_the_horizon_and_can_be_left_out(tmp_path):
    write_stage(tmp_path, statics=[], files=SKY, keys={"skyfx": "SKY.BSI", "skylevel": "-100"})
    rows = (picture(tmp_path) != FOG).any(axis=(1, 2))
    assert rows[:34].all()
    assert not rows[35:].any()
    assert (picture(tmp_path, "--no-sky") == FOG).all()


@pytest.mark.parametrize("lacking", list(SKY))
def test_sky_that_lacks_a_file_is_one_warning(tmp_path, lacking):
    write_stage(tmp_path, statics=[], files=SKY, keys={"skyfx": "SKY.BSI"})
    (tmp_path / lacking).unlink()
    [warning] = rglight("info", tmp_path).stderr.splitlines()
    assert "SKY.BSI" in warning
    assert (picture(tmp_path) == FOG).all()


def test_keys_that_only_start_like_those_of_the_sky_are_passed_over(tmp_path):
    keys = dict.fromkeys(("sky", "sun", "ambient", "sky_xrotate", "background", "waves"), "x,1")
    assert not rglight("info", write_stage(tmp_path, keys=keys)).stderr


def test_sun_disc_has_the_published_place_size_and_blend_with_its_top_row_up(tmp_path):
    opacities = np.repeat([128, 0], 128 * 256).reshape(256, 256)
    keys = {
        "sunimg": "SUN.BSI",
        "sunscale": "4000",
        "sunangle": "256",
        "sunskew": "512",
        "fogrgb": "200,190,250",
    }
    write_stage(
        tmp_path, statics=[], files={"fxart/SUN.BSI": encode_bsi(Image(0, opacities))}, keys=keys
    )
    pixels = picture(tmp_path, toward=(-11313, -11313, -16000))
    # Its half-width of 5,120 is 7.2 pixels at that depth.
    expected = np.full((64, 64, 3), (200, 190, 250))
    expected[25:32, 25:39] = 228, 223, 225
    assert_array_equal(pixels, expected)


def sea(root, dry=(), **keys):
    tiles = np.zeros((256, 256), np.uint8)
    for column, row, image in dry:
        tiles[row, column] = image
    files = {
        "maps/SEA.WLD": encode_wld(np.ones_like(tiles), tiles),
        "fxart/TEXBSI.302": encode_texbsi(
            302, [Image(n, np.full((2, 2), WHITE)) for n in (0, 1, 5)]
        ),
    }
    return write_stage(root, statics=[], files=files, keys={"world": "SEA.WLD"} | keys)


def grid_at(root, ticks):
    """The Y and the colour of each point, by row and column."""
    world = native.World.open(root)
    world.set_environment(native.Environment((0, 0, 0), (200, 200, 200), 300, 100))
    world.shade()
    vertices = world.mesh(0).corner_vertices
    colors, positions = np.empty(len(vertices), np.uint32), np.empty((len(vertices), 3), np.float32)
    native.frames.pose_corners(world, [0], ticks, colors, positions)
    grid = np.empty((2, 256 * 256))
    grid[:, vertices] = positions[:, 1], colors
    return grid.reshape(2, 256, 256)


def test_point_bobs_by_the_published_amount_unless_it_or_a_neighbour_is_dry(tmp_path):
    heights, _ = grid_at(sea(tmp_path, [(50, 60, 1), (70, 80, 5)], wave="24,28,16"), 10)
    assert heights[125, 130] == pytest.approx(-50.2344, abs=1e-4)
    resting = np.argwhere(heights[1:, 1:] == -40) + 1
    assert resting.tolist() == [[60, 50], [60, 51], [61, 50], [61, 51], [80, 70]]


def test_one_bobbing_point_renews_the_light_of_six_but_not_of_the_one_to_its_south_east(tmp_path):
    pond = {(9, 9), (10, 9), (9, 10), (10, 10)}
    land = [
        (column, row, 1) for column in range(256) for row in range(256) if (column, row) not in pond
    ]
    still, moving = (
        grid_at(sea(tmp_path, land, wave=f"{height},0,0"), 0)[1] for height in (0, 400)
    )
    assert np.argwhere(still != moving).tolist() == [
        [9, 9],
        [9, 10],
        [10, 9],
        [10, 10],
        [10, 11],
        [11, 10],
    ]


def test_game_draws_only_32_points_of_terrain_each_way(tmp_path):
    above = {"eye": (32768, -8232, 32768), "toward": (0, 1, 0), "fog": True}
    drawn = (picture(sea(tmp_path, back_plane="9000"), **above) != FOG).any(axis=2)
    assert np.argwhere(drawn)[[0, -1]].tolist() == [[17, 16], [47, 46]]
    assert (picture(tmp_path, "--far", 9000, **above) != FOG).all()


@pytest.mark.parametrize(("milliseconds", "delay"), [(0, 1), (71, 1), (100, 1), (500, 9)])
def test_animated_texture_steps_after_its_delay_and_loops(tmp_path, milliseconds, delay):
    frames = [RED, GREEN, BLUE]
    bank = encode_texbsi(BANK, [Image(0, np.reshape(frames, (3, 1, 1)), 256, milliseconds)])
    write_stage(tmp_path, files={"fxart/TEXBSI.005": bank})
    for ticks in delay - 1, delay, 3 * delay - 1, 3 * delay:
        assert (picture(tmp_path, *at(ticks)) == SHOWN[frames[ticks // delay % 3]]).all()


def sprite_color(root, style=None, toward=(0, 0, 1), **keys):
    sprite = Sprite(PLACE + 32 * np.array(toward), BANK, 0)
    keys = {"sunrgb": "50,50,50", "sunangle": "0", "sunskew": "512"} | keys
    write_stage(
        root,
        ambient=64,
        tex_scale=4096,
        statics=[],
        sprites=[sprite],
        sprite_styles=[style] if style else [],
        keys=keys,
    )
    return picture(root, toward=toward)[32, 32]


def test_opaque_sprite_takes_the_sun_by_the_way_that_the_camera_looks(tmp_path):
    sun = round(50 / math.sqrt(2))
    assert (sprite_color(tmp_path) == 252 * (64 + 128 + sun + 1) // 256).all()
    assert (sprite_color(tmp_path, toward=(0, 0, -1)) == 252 * (64 + 128 + 1) // 256).all()
    assert (sprite_color(tmp_path, ambientfx="20") == 252 * (64 + 20 + sun + 1) // 256).all()


def test_translucent_sprite_is_fully_lit_and_a_constant_one_is_grey(tmp_path):
    blended = (252 * 182 >> 8) + (np.array(FOG) * (256 - 181) >> 8)
    assert_array_equal(sprite_color(tmp_path, SpriteStyle(BANK, 0, 0, 180)), blended)
    assert (sprite_color(tmp_path, SpriteStyle(BANK, 0, 0x80, 180)) == 200).all()


def test_sprite_is_selected_by_its_coarse_radius(tmp_path):
    write_stage(
        tmp_path,
        pixels=np.ones((26, 9)),
        tex_scale=128,
        statics=[],
        sprites=[Sprite(PLACE, BANK, 0)],
    )
    assert native.World.open(tmp_path).mesh(0).radius == 6.84375


FIRST = np.array([(0, 0, 0), (0, 20, 0), (20, 0, 0)])
STEPS = np.array([(1, -2, 3), (-4, 5, -6), (7, 8, -9)])


@pytest.mark.parametrize(
    ("kind", "stored", "second"),
    [
        (1, STEPS.astype("i1"), FIRST - STEPS),
        (2, STEPS.astype("<i2"), FIRST - STEPS / 256),
        (0x12, STEPS.astype("<i2"), FIRST - STEPS),
        (4, (STEPS * 256).astype("<i4"), STEPS),
        (8, STEPS.astype("<i4"), FIRST),
        (4, np.zeros(0), FIRST),
    ],
)
def test_every_encoding_of_a_frame_is_posed_and_lit(tmp_path, kind, stored, second):
    face = Face([Corner(i) for i in range(3)], solid(WHITE))
    data = bytearray(encode_model(Model(FIRST.tolist(), [face], "v4.0", frames=[FIRST.tolist()])))
    [table] = struct.unpack_from("<I", data, 0x14)
    struct.pack_into("<3I", data, table + 12, kind, len(data) + 4, len(data))
    upward = struct.pack("<I", 3 << 30 | (-256 & 1023) << 10)
    actor = MapObject(ObjectKind.ACTOR, PLACE, "ACTOR", "WAVER", frames=2)
    files = {"fxart/WAVER.3DC": data + upward + stored.tobytes()}
    world = native.World.open(
        write_stage(
            tmp_path,
            ambient=0,
            statics=[],
            objects=[actor],
            files=files,
            keys={"sunrgb": "128,128,128"},
        )
    )
    world.shade()
    colors, positions = np.empty(3, np.uint32), np.empty((3, 3), np.float32)
    native.frames.pose_corners(world, [0], 3, colors, positions)
    assert_array_equal(positions, second)
    assert (colors == (0 if second is FIRST else 0x7E7E7E)).all()


def test_actor_plays_its_frames_in_the_picture_and_a_static_does_not(tmp_path):
    away = [(x + 1000, y, z) for x, y, z in wall().vertices]
    model = replace(wall(), frames=[away])
    write_stage(tmp_path, model)
    assert (picture(tmp_path, *at(1)) == SHOWN[WHITE]).all()
    write_stage(
        tmp_path,
        model,
        statics=[],
        objects=[MapObject(ObjectKind.ACTOR, PLACE, "ACTOR", "TILE", frames=2)],
    )
    assert (picture(tmp_path, *at(1)) == FOG).all()
    assert (picture(tmp_path, *at(2)) == SHOWN[WHITE]).all()


@pytest.mark.parametrize("options", ["--time -1", "--time soon", "--wind 2048"])
def test_impossible_time_or_wind_is_bad_usage(tmp_path, options):
    assert (
        options.split()[0]
        in rglight(
            "render", write_stage(tmp_path), "-o", tmp_path / "a.png", *options.split(), status=2
        ).stderr
    )


def test_missing_bank_is_one_warning_and_so_is_art_with_none(tmp_path):
    faces = [
        replace(wall().faces[0], material=textured(bank, image))
        for bank in (7, 8)
        for image in range(9)
    ]
    write_stage(tmp_path, replace(wall(), faces=faces))
    assert [line.split(": ")[2] for line in rglight("info", tmp_path).stderr.splitlines()] == [
        "TEXBSI.007",
        "TEXBSI.008",
    ]
    (tmp_path / "fxart/TEXBSI.005").unlink()
    [warning] = rglight("info", tmp_path).stderr.splitlines()
    assert "no texture banks" in warning


EDITED = native.Atmosphere((1, 2, 3), 5000, (4, 5, 6), "SKY.BSI", "", -900, 700, 9, (7, 8, 9), 300)
KEYS = {"skyfx": "3DART\\OLD.BSI ; clouds", "sunimg": "SUN.BSI"}


def test_settings_are_saved_with_the_rest_of_their_lines_kept_and_come_back(tmp_path):
    before = game_files(write_stage(tmp_path, files=SKY, keys=KEYS))
    world = native.World.open(tmp_path)
    stamp = world.stamp()
    world.set_atmosphere(EDITED)
    assert world.stamp() == stamp
    native.save_world(world)
    assert native.World.open(tmp_path).atmosphere() == EDITED
    text = (tmp_path / "WORLD.INI").read_bytes()
    assert b"world_skyfx[1]=3DART\\SKY.BSI ; clouds\r\n" in text
    assert b"\nworld_sunimg[" not in text
    assert (tmp_path / "maps/TINY.RGM").read_bytes() in before.values()
    rglight("restore", tmp_path / "WORLD.INI")
    assert before.items() <= game_files(tmp_path).items()


def test_two_editors_settings_merge_by_field_and_conflict_on_one(tmp_path):
    write_stage(tmp_path)
    worlds = [native.World.open(tmp_path) for _ in range(3)]
    for world, change in zip(
        worlds, ({"sky_speed": 3}, {"sky_level": -9}, {"sky_speed": 4}), strict=True
    ):
        world.set_atmosphere(world.atmosphere()._replace(**change))
    native.save_world(worlds[0])
    native.save_world(worlds[1])
    with pytest.raises(native.RglightError, match="the sky of world 1"):
        native.save_world(worlds[2])
    saved = native.World.open(tmp_path).atmosphere()
    assert (saved.sky_speed, saved.sky_level) == (3, -9)


@pytest.mark.parametrize("name", ["sky.json", "sky.rgmod"])
def test_settings_travel_in_a_patch_or_a_mod_and_can_be_taken_out(tmp_path, name):
    game = write_stage(tmp_path / "game", files=SKY, keys=KEYS)
    world = native.World.open(game)
    original = world.atmosphere()
    world.set_atmosphere(EDITED)
    if name.endswith("json"):
        native.write_patch(world, tmp_path / name)
        install, remove = (
            ("patch", game, tmp_path / name),
            ("patch", game, tmp_path / name, "--remove"),
        )
    else:
        native.write_mod(world, tmp_path / name, native.ModTexts("Sky"))
        install, remove = ("mod", "install", game, tmp_path / name), ("mod", "remove", game, "Sky")
    rglight(*install)
    assert native.World.open(game).atmosphere() == EDITED
    rglight(*remove)
    assert native.World.open(game).atmosphere() == original


@pytest.mark.parametrize(
    ("sky", "cause"),
    [
        ({"image": "A.BSI\nworld_map[1]=X"}, ".BSI"),
        ({"image": "..\\A.BSI"}, ".BSI"),
        ({"speed": 256}, "0..255"),
        ({"tint": 1}, "tint"),
    ],
)
def test_patch_cannot_put_anything_else_into_the_ini(tmp_path, sky, cause):
    before = game_files(write_stage(tmp_path / "game"))
    patch = {
        "format": "rglight-patch",
        "version": 2,
        "worlds": [{"map": "TINY", "world": 1, "sky": sky}],
    }
    (tmp_path / "sky.json").write_text(json.dumps(patch))
    assert cause in refusal("patch", tmp_path / "game", tmp_path / "sky.json")
    assert game_files(tmp_path / "game") == before
