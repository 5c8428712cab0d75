import shutil

import bpy
import pytest
from driving import import_world

from rglight import preferences
from support.paths import GAME


@pytest.fixture
def own():
    settings = bpy.context.preferences.addons["rglight"].preferences
    settings.game_folder = ""
    return settings


def world_ids():
    return [world.id for world in preferences.known_worlds(bpy.context)]


def test_import_remembers_its_game_whose_worlds_are_then_offered(own, game):
    import_world(15, game)
    assert own.game_folder == str(game)
    assert world_ids() == [1, 15, 20, 23, 27]


def test_gog_folder_is_found_past_one_that_holds_no_game(own, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "GOG Games/A Redguard mod").mkdir(parents=True)
    shutil.copytree(GAME, tmp_path / "GOG Games/Redguard/Redguard")
    own.game_folder = ""
    assert preferences.game_folder(bpy.context) == tmp_path / "GOG Games/Redguard/Redguard"


def test_remembered_folder_that_is_gone_offers_nothing(own, tmp_path):
    own.game_folder = str(tmp_path / "gone")
    assert world_ids() == []
