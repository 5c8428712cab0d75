"""A .blend and its game, moved together."""

import shutil

import bpy
import pytest
from driving import baked, exported, import_world, records, refused, reopen, step
from modelling import trace

from rglight.syncing import sessions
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


def test_game_that_moved_alone_is_found_by_hand_and_edits_stay(project, tmp_path):
    next(iter(records("MPSL").values())).location.x += 1
    trace(records("MPSO")[2].rglight.root, rays=4)
    bpy.ops.rglight.fit_lights(lights=2)
    edited = exported()
    moved = (project / "Red guard").rename(tmp_path / "games")
    assert "WORLD.INI" in refused(bpy.ops.rglight.find_game, directory=str(project))
    assert "Find Game" in refused(bpy.ops.export_scene.rgm)
    other = shutil.copytree(GAME, tmp_path / "other", ignore=shutil.ignore_patterns("ROOM.RGM"))
    assert "has no maps/ROOM.RGM" in refused(bpy.ops.rglight.find_game, directory=str(other))
    bpy.ops.rglight.find_game(directory=str(moved))
    bpy.ops.export_scene.rgm()
    assert edited == exported() == baked(moved, 15) != baked(GAME, 15)
    reopen(tmp_path)
    bpy.ops.rglight.remove_fit()
    bpy.ops.export_scene.rgm()
    assert edited != exported() == baked(moved, 15)


def test_gog_folder_will_do_for_all_open_maps_and_undo_goes_back(project, tmp_path):
    def folders():
        sessions.current(bpy.context)
        return [session.world.info().root for session in sessions.peek_all()]

    import_world(1, project / "Red guard")
    step()
    moved = shutil.copytree(project / "Red guard", tmp_path / "GOG/Redguard")
    bpy.ops.rglight.find_game("EXEC_DEFAULT", True, directory=str(moved.parent))
    next(iter(records("MPSL").values())).location.x += 1
    step()
    for expected in moved, project / "Red guard":
        bpy.ops.ed.undo()
        assert folders() == [str(expected)] * 2
    bpy.ops.ed.redo()
    assert folders() == [str(moved)] * 2


@pytest.mark.skipif(bpy.app.version < (3, 6), reason="It does not tell where a file is saved")
def test_copy_of_both_leaves_the_first_game_alone(project):
    copy = shutil.copytree(project, project.with_name("copy"))
    edit_and_save(copy / "work/room.blend")
    assert game_files(project / "Red guard") == game_files(GAME) != game_files(copy / "Red guard")
