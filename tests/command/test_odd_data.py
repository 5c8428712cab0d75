"""Cases of the formats that the conformance worlds lack."""

import struct

import pytest

from support.command import bake, info
from support.tiny_game import BLACK_LIGHT, PLACE, TILE, triangle, write_tiny_game
from worldgen.formats.fields import END_TAG, chunk
from worldgen.formats.model import encode_model, solid, textured
from worldgen.formats.rgm import ActorDefinition, MapLight, MapObject, ObjectKind, Static
from worldgen.formats.rob import Segment

# The ambient of 64 times white, which the engine's palette holds as 252, over 256.
GREY = 0x3F3F3F
UNTINTED = 0x404040


def first_color(root, *arguments):
    return bake(root, *arguments)["instances"][0]["colors"][0]


def game_of(root, model, **records):
    return write_tiny_game(root, [Segment("TILE", model)], **records)


def rewrite_map(root, change):
    path = root / "maps/TINY.RGM"
    path.write_bytes(change(path.read_bytes()))


def put(data, tag, offset, replacement):
    """Overwrite bytes at an offset into a section's payload."""
    at = data.index(tag) + 8 + offset
    return data[:at] + replacement + data[at + len(replacement) :]


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data + bytes(4),
        lambda data: data + b"a tail of any length",
        lambda data: chunk("RAVC", b"MPSL") + data,
        lambda data: data[data.index(b"MPSO") : data.index(b"MPSF")] + END_TAG,
        lambda data: data.replace(chunk("MPOB", bytes(4)), chunk("MPOB", b"")),
        lambda data: put(data, b"MPSO", 4 + 4, b"tile\0JUNK"),
        lambda data: put(data, b"MPSO", 4 + 4, b"3dart\\tile.x"),
    ],
    ids=["END with a length", "tail", "RAVC", "absent sections", "empty section", "junk", "folder"],
)
def test_map_may_be_framed_and_named_in_other_ways(tmp_path, change):
    rewrite_map(write_tiny_game(tmp_path), change)
    assert first_color(tmp_path) == GREY


def test_fourth_byte_of_a_position_and_the_word_after_a_radius_are_ignored(tmp_path):
    lamp = MapLight(1, (1030, -140, 1000), 512, (200, 100, -50))
    statics = [Static("TILE", (1000, -100, 1000))]
    game_of(tmp_path, triangle(textured(1, 1)), statics=statics, lights=[lamp])
    rewrite_map(
        tmp_path, lambda data: put(put(data, b"MPSO", 4 + 23, b"\0"), b"MPSL", 4 + 22, b"\7")
    )
    assert first_color(tmp_path) == 126 << 16 | 95 << 8 | 49


@pytest.mark.parametrize(
    ("material", "brightness", "converted", "as_stored"),
    [
        (solid(2), 0, 0x04070B, 0x05080C),
        (solid(0), 0, 0x000000, 0x0A141E),
        (textured(1, 1), 10, 0x686868, 0x4A4A4A),
        (textured(1, 1), 65, 0x444444, 0x818181),
    ],
    ids=["low bits", "entry 0", "brightness", "brightness past 63"],
)
def test_palette_and_brightness_are_converted_unless_as_stored(
    tmp_path, material, brightness, converted, as_stored
):
    game_of(tmp_path, triangle(material, brightness))
    assert (first_color(tmp_path), first_color(tmp_path, "--as-stored")) == (converted, as_stored)


def test_unpublished_material_is_baked_untinted_and_marked_inexact(tmp_path):
    game_of(tmp_path, triangle(40**6))
    assert first_color(tmp_path) == UNTINTED
    assert [bake(tmp_path, suffix=suffix)["exact"] for suffix in (".json", ".rgc")] == [False] * 2
    assert "TILE" in info(tmp_path)["warnings"][0]


@pytest.mark.parametrize("material", [0, textured(77, 1)])
def test_missing_texture_warns_and_leaves_the_bake_exact(tmp_path, material):
    game_of(tmp_path, triangle(material))
    assert (first_color(tmp_path), bake(tmp_path)["exact"]) == (UNTINTED, True)
    assert "placeholder" in info(tmp_path)["warnings"][0]


@pytest.mark.parametrize(
    "model", [triangle(corners=(0, 1, 3)), None], ids=["bad vertex", "no .3DC"]
)
def test_unusable_model_warns_once_and_its_records_keep_their_numbers(tmp_path, model):
    broken = Static("BROKEN", PLACE)
    segments = [Segment("BROKEN", model), Segment("TILE", triangle())]
    write_tiny_game(tmp_path, segments, statics=[broken, broken, TILE])
    assert [item["index"] for item in bake(tmp_path)["instances"]] == [2]
    [warning] = info(tmp_path)["warnings"]
    assert "BROKEN" in warning


def test_static_is_not_looked_for_outside_its_archive(tmp_path):
    loose = {f"fxart/LOOSE.{extension}": encode_model(triangle()) for extension in ("3D", "3DC")}
    write_tiny_game(tmp_path, files=loose, statics=[Static("LOOSE", PLACE)])
    assert bake(tmp_path)["instances"] == []


def test_fingerprint_follows_the_geometry_and_not_the_lights(tmp_path):
    def fingerprint(model, **records):
        return bake(game_of(tmp_path, model, **records))["instances"][0]["geometry"]

    assert fingerprint(triangle()) == fingerprint(triangle(), lights=[BLACK_LIGHT] * 2)
    assert fingerprint(triangle()) != fingerprint(triangle(corners=(1, 2, 0)))


def prelit_actors(root):
    return [item["model"] for item in bake(root)["instances"] if item["section"] == "MPOB"]


def game_with_actor(root, definitions, kind=ObjectKind.ACTOR, frames=1, **records):
    segments = [Segment(name, triangle()) for name in ("TILE", "LISTED", "OWN")]
    actor = MapObject(kind, PLACE, script="prop", model="OWN.3", frames=frames)
    return write_tiny_game(root, segments, objects=[actor], definitions=definitions, **records)


def fixed(*models, **options):
    return ActorDefinition("PROP", models, non_moving=True, **options)


@pytest.mark.parametrize(
    ("definitions", "options", "models"),
    [
        pytest.param([fixed("LISTED")], {"frames": 5}, ["LISTED"], id="definition wins"),
        pytest.param([fixed()], {}, ["OWN"], id="no list"),
        pytest.param([fixed(), fixed("LISTED")], {}, ["OWN"], id="first definition wins"),
        pytest.param([fixed()], {"frames": 0}, [], id="not marked static"),
        pytest.param([fixed("LISTED", "OWN")], {}, [], id="two models"),
        pytest.param([fixed("LISTED", animated=True)], {}, [], id="animation group"),
        pytest.param([ActorDefinition("PROP", ["LISTED"])], {}, [], id="moving"),
        pytest.param([], {}, [], id="no definition"),
        pytest.param([fixed("LISTED")], {"kind": ObjectKind.TORCH}, [], id="torch"),
        pytest.param([fixed("LISTED")], {"kind": 99}, [], id="unknown kind"),
        pytest.param([fixed("LISTED")], {"statics": []}, [], id="no statics"),
        pytest.param([fixed("LISTED")], {"statics": [Static("", PLACE)]}, ["LISTED"], id="bare"),
    ],
)
def test_only_a_non_moving_static_actor_is_prelit(tmp_path, definitions, options, models):
    assert prelit_actors(game_with_actor(tmp_path, definitions, **options)) == models


def test_actor_with_two_frames_in_all_is_not_prelit(tmp_path):
    game_with_actor(tmp_path, [fixed("LISTED")])
    rewrite_map(tmp_path, lambda data: put(data, b"RAHD", 8 + 0x85, struct.pack("<i", 2)))
    assert prelit_actors(tmp_path) == []


def test_object_light_is_listed_but_never_baked(tmp_path):
    lamps = [
        MapObject(ObjectKind.LIGHT, (1000.5, -40, 1000), world=world, radius=512, rgb=(200, 0, -9))
        for world in (-1, 1, 257)
    ]
    write_tiny_game(tmp_path, objects=lamps)
    listed = [light for light in info(tmp_path)["lights"] if light["section"] == "MPOB"]
    assert [light["world"] for light in listed] == [-1, 1, 257]
    [light] = [light for light in listed if light["in_this_world"]]
    assert (light["index"], light["position"]) == (1, [1000.5, -40, 1000])
    assert first_color(tmp_path) == GREY
