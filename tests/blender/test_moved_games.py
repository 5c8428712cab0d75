"""A .blend and its game, moved together."""

import shutil

import bpy
import pytest
from driving import baked, exported, import_world, records

from support.paths import GAME, game_files


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    import_world(15, shutil.copytree(GAME, folder / "Red guard"))
    (folder / "work").mkdir()
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "work/room.blend"))
    return folder


def edit_and_save(blend):
    bpy.ops.wm.open_mainfile(filepath=str(blend))
    next(iter(records("MPSL").values())).location.x += 1
    bpy.ops.export_scene.rgm()


@pytest.mark.parametrize("saves_again", [False, True])
def test_save_goes_to_the_game_that_moved_along(project, saves_again):
    if saves_again:
        bpy.ops.wm.save_mainfile()
    moved = project.rename(project.with_name("moved é"))
    edit_and_save(moved / "work/room.blend")
    assert exported() == baked(moved / "Red guard", 15) != baked(GAME, 15)
    assert not project.exists()


def test_blend_that_moved_alone_still_saves_to_its_game(project, tmp_path):
    (tmp_path / "elsewhere/Red guard").mkdir(parents=True)
    moved = shutil.move(project / "work", tmp_path / "elsewhere/work")
    edit_and_save(moved / "room.blend")
    assert exported() == baked(project / "Red guard", 15) != baked(GAME, 15)


@pytest.mark.skipif(bpy.app.version < (3, 6), reason="It does not tell where a file is saved")
def test_copy_of_both_leaves_the_first_game_alone(project):
    copy = shutil.copytree(project, project.with_name("copy"))
    edit_and_save(copy / "work/room.blend")
    assert game_files(project / "Red guard") == game_files(GAME) != game_files(copy / "Red guard")
