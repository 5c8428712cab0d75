import shutil

import pytest

from support.command import bake, refusal, rglight
from support.paths import GAME
from support.tables import expected_table, required_part


def assert_bakes_world(world, *arguments, **options):
    assert required_part(bake(*arguments, **options)) == expected_table(world)


@pytest.mark.parametrize("spell", [str.lower, str.upper, str.title])
def test_names_may_be_in_any_letter_case(game, spell):
    for path in sorted(game.rglob("*"), reverse=True):
        path.rename(path.with_name(spell(path.name)))
    assert_bakes_world(27, game, "--world", 27)
    assert_bakes_world(1, game / spell("maps") / spell("town.rgm"))


@pytest.mark.parametrize(
    "below", ["Redguard", "app/Redguard", "redguard/REDGUARD", "Redguard/App/Redguard"]
)
def test_root_is_found_below_the_folder_of_an_edition(tmp_path, below):
    shutil.copytree(GAME, tmp_path / below)
    assert_bakes_world(1, tmp_path, "--world", 1)


def test_path_may_have_spaces_accents_and_percent_signs(game):
    assert_bakes_world(1, game.rename(game.with_name("Jeux vidéo 100%s 游戏")), "--world", 1)


@pytest.mark.parametrize("source", ["TOWN.RGM", ".", "..", "../", "../fxart/../maps/TOWN.RGM"])
def test_path_may_be_relative_to_the_maps_folder(source):
    assert_bakes_world(1, source, "--world", 1, cwd=GAME / "maps")


def test_map_opens_as_its_first_world_and_names_the_others():
    assert_bakes_world(15, GAME / "maps/ROOM.RGM")
    assert "27 (night)" in rglight("info", GAME / "maps/TOWN.RGM").stderr


def test_renamed_map_needs_the_world_that_it_stands_for(game):
    copy = shutil.copy(game / "maps/TOWN.RGM", game / "maps/my town.rgm")
    assert "my town.rgm: no world" in refusal("info", copy)
    assert_bakes_world(27, copy, "--world", 27)


def test_map_outside_the_game_needs_the_root_and_is_the_one_that_is_read(game, tmp_path):
    (tmp_path / "mods/new/maps").mkdir(parents=True)
    outside = (game / "maps/TOWN.RGM").rename(tmp_path / "mods/new/maps/edited.rgm")
    assert "edited.rgm: is not inside a Redguard folder" in refusal("info", outside, "--world", 27)
    assert_bakes_world(27, outside, "--root", game, "--world", 27)


def test_map_that_is_a_link_to_a_file_elsewhere_belongs_to_the_game_it_is_in(game, tmp_path):
    (tmp_path / "mods/new/maps").mkdir(parents=True)
    link = game / "maps/TOWN.RGM"
    link.symlink_to(link.rename(tmp_path / "mods/new/maps/TOWN.RGM"))
    assert_bakes_world(1, link)


def test_games_own_map_is_refused_for_a_world_of_another_map():
    assert "world 15 uses ROOM.RGM" in refusal("info", GAME / "maps/TOWN.RGM", "--world", 15)


def test_software_art_is_ignored_beside_the_glide_art(game):
    (game / "3dart").mkdir()
    (game / "3dart/DAY.COL").write_bytes(b"")
    assert_bakes_world(1, game, "--world", 1)
