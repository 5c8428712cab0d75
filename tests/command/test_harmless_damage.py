"""Damage that no baked colour depends on gives a warning, and the same table."""

import pytest

from support.command import WARNING, rglight
from support.tables import expected_table, read_table, required_part
from support.tiny_game import PLACE, triangle, write_tiny_game
from worldgen.formats.model import encode_model
from worldgen.formats.rgm import ActorDefinition, MapObject, ObjectKind


def bake_with_warning(root, words):
    output = root / "table.json"
    lines = rglight("bake", root, "--world", 1, "-o", output).stderr.splitlines()
    assert any(line.startswith(WARNING) and words.lower() in line.lower() for line in lines), lines
    return required_part(read_table(output))


def test_damaged_image_in_a_whole_bank(game):
    bank = game / "fxart/TEXBSI.134"
    bank.write_bytes(bank.read_bytes().replace(b"BHDR", b"XXXX", 1))
    assert bake_with_warning(game, "texture B34013") == expected_table(1)


@pytest.mark.parametrize("kept", [0, 10, 100])
def test_damaged_loose_model_of_an_animated_actor(tmp_path, kept):
    write_tiny_game(
        tmp_path,
        files={"fxart/WALKER.3DC": encode_model(triangle())[:kept]},
        objects=[MapObject(ObjectKind.ACTOR, PLACE, script="WALK")],
        definitions=[ActorDefinition("WALK", ["WALKER"], animated=True)],
    )
    [tile] = bake_with_warning(tmp_path, "WALKER.3DC")["instances"]
    # The ambient of 64 times white, which the engine's palette holds as 252, over 256.
    assert tile["colors"] == [0x3F3F3F] * 3


@pytest.mark.parametrize(
    ("line", "key"),
    [("world_fogrgb[1]=grey", "world_fogrgb"), ("world_back_plane[1]=far", "world_back_plane")],
)
def test_bad_fog_or_far_plane_of_a_world(game, line, key):
    ini = game / "WORLD.INI"
    ini.write_bytes(ini.read_bytes().replace(b"world_fogrgb[1]=120,140,170", line.encode()))
    assert bake_with_warning(game, key) == expected_table(1)


def test_bad_far_plane_of_the_game(game):
    (game / "SYSTEM.INI").write_bytes(b"[xngine]\r\nback_plane=far\r\n")
    assert bake_with_warning(game, "back_plane") == expected_table(1)
