"""Statics and sprites are duplicated, pasted, replaced and deleted as anything else in Blender."""

import math
import shutil
import struct

import bpy
import numpy as np
import pytest
from driving import (
    baked,
    census,
    copy,
    delete,
    duplicate,
    exported,
    import_world,
    layer_colors,
    map_path,
    paint,
    paste,
    place,
    records,
    refused,
    reopen,
    reports,
    saved,
    seen,
    seen_as_saved,
    select,
    step,
    switch,
)
from listing import happenings, listed
from map_bytes import MapBytes, split_sections
from modelling import trace

from rglight.syncing import sessions
from support.command import rglight
from support.glb import Glb
from support.paths import GAME, contents, game_files
from support.tables import by_record, expected_table

MISSING, UNNAMED, FLOOR, POOL, BARREL, CRATE = 0, 1, 2, 4, 8, 14
ROOM = 15


def static(index):
    return records("MPSO")[index]


@pytest.fixture
def file(game):
    """The map of the imported day, to do to it what the test does to the scene."""
    import_world(1, game)
    return MapBytes(map_path())


def east_of(file, index, units):
    x, y, z = file.static_position(index)
    return x + units, y, z


def assert_shown_and_saved(file, game):
    """The colours are read before any operator runs."""
    shown = seen_as_saved()
    table = exported()
    assert saved(game) == file.to_bytes()
    assert table == baked(game, 1)
    assert shown == by_record(table)


@pytest.mark.parametrize("linked", [False, True], ids=["Shift+D", "Alt+D"])
def test_duplicate_is_lit_and_saved(file, game, linked):
    original = static(FLOOR)
    twin = duplicate(original, linked)
    twin.name = "A name that sorts first"
    twin.location.x += 3
    file.add_static("FLOOR", east_of(file, FLOOR, 192))
    assert_shown_and_saved(file, game)
    assert static(FLOOR) == original
    assert layer_colors(twin) != layer_colors(original)


@pytest.mark.parametrize("index", [MISSING, UNNAMED, FLOOR])
def test_deletion_is_saved_undone_and_redone(file, game, index):
    step()
    delete(static(index))
    step()
    file.remove_prop(index)
    assert_shown_and_saved(file, game)
    bpy.ops.ed.undo()
    assert_shown_and_saved(MapBytes(map_path()), game)
    bpy.ops.ed.redo()
    assert_shown_and_saved(file, game)


def test_duplicating_and_deleting_need_no_survey(file, monkeypatch):
    select(static(FLOOR), static(CRATE), records("MPSF")[0])
    bpy.context.view_layer.update()
    surveys, survey = [], sessions.survey
    monkeypatch.setattr(sessions, "survey", lambda *a, **k: surveys.append(survey(*a, **k)))
    bpy.ops.object.duplicate()
    assert happenings() == ["added"] * 3
    bpy.ops.object.delete()
    delete(static(BARREL))
    assert happenings() == ["removed"]
    assert not surveys
    delete(records("MPOB")[0])
    bpy.context.view_layer.update()
    assert surveys


def test_edits_are_read_with_live_off(file, game):
    bpy.context.object.rglight.world.live = False
    duplicate(static(FLOOR), linked=True).location.x += 3
    delete(static(CRATE))
    file.add_static("FLOOR", east_of(file, FLOOR, 192))
    file.remove_prop(CRATE)
    assert happenings() == ["added", "removed"]
    bpy.ops.rglight.rebake()
    assert_shown_and_saved(file, game)


def test_link_object_data_replaces_the_model(file, game):
    select(static(BARREL), static(FLOOR))
    bpy.ops.object.make_links_data(type="OBDATA")
    file.set_static_model(FLOOR, "BARREL")
    assert_shown_and_saved(file, game)
    assert happenings() == ["other model"]


def test_static_that_gets_a_sprites_mesh_becomes_a_sprite(file, game):
    position = file.static_position(FLOOR)
    select(records("MPSF")[0], static(FLOOR))
    bpy.ops.object.make_links_data(type="OBDATA")
    assert happenings() == ["added", "removed"]
    saved(game)
    now = MapBytes(map_path(1, game))
    assert now.sprites() == [*file.sprites(), (position, 352, 1)]
    assert len(now.props()) == len(file.props()) - 1


def test_sprites_come_go_and_change_their_image(file, game):
    (first, *_), ((x, y, z), *_) = file.sprites()
    duplicate(records("MPSF")[1]).location.z += 1
    delete(records("MPSF")[1])
    select(records("MPSF")[0])
    bpy.ops.rglight.replace_model(model="B34002")
    saved(game)
    assert MapBytes(map_path(1, game)).sprites() == [(first, 134, 2), ((x, y - 64, z), 352, 1)]


def test_id_that_undo_freed_can_go_to_a_prop_of_the_other_kind(file, game):
    step()
    duplicate(static(FLOOR))
    step()
    bpy.ops.ed.undo()
    duplicate(records("MPSF")[0])
    saved(game)
    now = MapBytes(map_path(1, game))
    assert (now.props(), len(now.sprites())) == (file.props(), 3)


def test_paste_joins_the_world_and_leaves_nothing_behind(file, game):
    before = census()
    copy(static(FLOOR))
    [pasted] = paste()
    file.add_static("FLOOR", file.static_position(FLOOR))
    assert_shown_and_saved(file, game)
    assert pasted.data.materials[:] == static(FLOOR).data.materials[:]
    for kind in "materials", "images", "texts":
        assert census()[kind] == before[kind]
    assert len(bpy.data.node_groups) == 3


def test_all_the_statics_can_be_pasted_at_once(file, game):
    chosen = [item for item in records("MPSO").values() if item.data and item.name[:4] != "FLAG"]
    copy(*chosen)
    paste()
    assert happenings() == ["added"] * len(chosen)


def test_paint_comes_along_with_a_copy(file):
    paint(static(FLOOR), (1, 2, 3))
    bpy.ops.rglight.rebake()
    copy(static(FLOOR))
    for twin in duplicate(static(FLOOR)), *paste():
        twin.location.x += 3
        bpy.ops.rglight.rebake()
        assert set(layer_colors(twin)) == {0x010203}


@pytest.mark.parametrize("model", ["POOL", "BARREL"])
def test_added_static_stays_where_it_is_when_its_transform_is_applied(file, game, tmp_path, model):
    item = place(model)
    item.rotation_euler.x = math.pi / 2
    saved(game)
    before = np.frombuffer(MapBytes(map_path(1, game)).props()[-1][16:64], "<i4")
    bpy.ops.object.transform_apply()
    reopen(tmp_path)
    saved(game)
    after = np.frombuffer(MapBytes(map_path(1, game)).props()[-1][16:64], "<i4")
    assert list(after[:3]) == list(before[:3])
    assert after[3:] / 2**28 == pytest.approx(before[3:] / 2**28, abs=1e-3)


def test_replace_model_keeps_the_place_even_after_applying_transforms(file, game):
    select(static(FLOOR), static(MISSING), records("MPOB")[0])
    bpy.ops.object.transform_apply()
    bpy.ops.rglight.replace_model(model="crate")
    for index in FLOOR, MISSING:
        file.set_static_model(index, "CRATE")
        assert static(index).name == f"CRATE MPSO {index:05}"
    assert_shown_and_saved(file, game)


@pytest.mark.parametrize("layer", ["Prelight", "Traced", "Mine"])
@pytest.mark.parametrize("shown_world", [1, 27])
def test_replace_model_keeps_a_painted_mesh_in_the_file(file, capfd, tmp_path, layer, shown_world):
    trace(static(FLOOR).rglight.root, rays=2)
    mesh = static(FLOOR).data
    if layer == "Mine":
        mesh.color_attributes.new(layer, "BYTE_COLOR", "CORNER")
    mesh.color_attributes[layer].data.foreach_set("color_srgb", [1, 0, 1, 1] * len(mesh.loops))
    bpy.ops.rglight.rebake()
    switch(shown_world)
    name = mesh.name
    select(static(FLOOR), static(POOL))
    assert "NOPE" in refused(bpy.ops.rglight.replace_model, model="NOPE")
    assert not mesh.use_fake_user
    bpy.ops.rglight.replace_model(model="CRATE")
    assert f"stay in the file: {name}\n" in reports(capfd)
    reopen(tmp_path)
    kept = bpy.data.objects.new("Kept", bpy.data.meshes[name])
    assert {0xFF00FF} in [set(layer_colors(kept, each.name)) for each in kept.data.color_attributes]


def test_model_is_placed_at_the_cursor_of_a_moved_world(file, game):
    bpy.context.object.location.x = 100
    materials = census()["materials"]
    item = place("BARREL", (610, 512, 2))
    assert item.users_collection == static(FLOOR).users_collection
    assert census()["materials"] == materials
    file.add_static("BARREL", (510 * 64, -128, 512 * 64))
    assert_shown_and_saved(file, game)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "No model"),
        ({"model": "NOSUCH"}, "NOSUCH"),
        ({"model": "FLAGA001"}, "FLAGA001"),
        ({"model": "E99003", "kind": "SPRITE"}, "E99003"),
        ({"model": "CRATE", "archive": "NOWHERE.ROB"}, "NOWHERE.ROB"),
        ({"model": "NOSUCH", "archive": "ROOM"}, "NOSUCH"),
    ],
)
def test_what_cannot_be_placed_is_named_and_changes_nothing(file, arguments, cause):
    before = census()
    select(records("MPSF")[0] if "kind" in arguments else static(FLOOR))
    for operator in bpy.ops.rglight.place_model, bpy.ops.rglight.replace_model:
        assert cause in refused(operator, **arguments)
    assert (census(), listed()) == (before, [])


def test_replace_model_says_what_to_select(file):
    select(records("MPOB")[0])
    assert "Select a static" in refused(bpy.ops.rglight.replace_model, model="CRATE")


def test_only_props_and_lamps_come_and_go(file, game, capfd):
    duplicate(records("MPOB")[0]).name = "Twin"
    duplicate(static(MISSING)).name = "Ghost"
    marker = records("MPMK")[0].name
    delete(records("MPMK")[0])
    assert saved(game) == file.to_bytes()
    said = reports(capfd)
    assert "can be added, so these are left out: Twin" in said
    assert "no model that the map can place: Ghost" in said
    assert f"can be deleted, so these stay in the game: {marker}" in said


def test_added_static_that_cannot_be_saved_stops_the_save_by_name(file, game):
    twin = duplicate(static(FLOOR))
    twin.name, twin.scale = "Giant", (9, 9, 9)
    assert "Giant" in refused(bpy.ops.export_scene.rgm)
    twin.scale, twin.location.x = (1, 1, 1), -50
    assert "Giant" in refused(bpy.ops.export_scene.rgm)
    delete(twin)
    duplicate(static(6)).name = "Banner"
    assert "Banner" in refused(bpy.ops.export_scene.rgm)
    assert contents(game) == contents(GAME)


def edit_props():
    duplicate(static(BARREL)).location.x += 3
    place("D52001", kind="SPRITE")
    select(static(POOL), static(MISSING))
    bpy.ops.rglight.replace_model(model="CRATE")
    delete(static(UNNAMED), static(CRATE), records("MPSF")[0])


EDITED = ["added"] * 2 + ["other model"] * 2 + ["removed"] * 3


@pytest.mark.parametrize("reimported", [False, True])
def test_each_change_is_listed_and_reverts_to_the_games_bytes(file, game, tmp_path, reimported):
    edit_props()
    saved(game)
    if reimported:
        bpy.ops.wm.read_homefile(use_empty=True)
        import_world(1, game)
    assert happenings() == EDITED
    assert "CRATE MPSO 00014" in [name for name, _, _ in listed()]
    while rows := listed():
        bpy.ops.rglight.revert_change(**rows[0][2])
        reopen(tmp_path)
        assert len(listed()) == len(rows) - 1
    assert len(records("MPSO")) == len(file.props())
    assert saved(game) == file.to_bytes()
    assert exported() == expected_table(1)


def test_revert_all_brings_back_the_very_objects(file, game):
    before = census()
    edit_props()
    bpy.ops.rglight.revert_lights(everything=True)
    assert census()["objects"] == before["objects"]
    assert len(census()["meshes"]) == len(before["meshes"]) + 2, "Blender keeps the deleted two"
    assert_shown_and_saved(file, game)


def test_child_stays_where_it_is_when_revert_deletes_its_parent(file, game):
    twin, child = duplicate(static(FLOOR)), static(BARREL)
    select(twin, child)
    bpy.ops.object.parent_set()
    [(_, _, which)] = listed()
    bpy.ops.rglight.revert_change(**which)
    assert saved(game) == file.to_bytes()


@pytest.mark.parametrize("sprites", [True, False])
def test_patch_creates_and_deletes_objects_and_is_taken_out_again(file, game, tmp_path, sprites):
    edit_props()
    path = str(tmp_path / "mod.json")
    bpy.ops.export_scene.rgm_patch(filepath=path)
    modded, table = saved(game), exported()
    clean = shutil.copytree(GAME, tmp_path / "clean")
    bpy.ops.wm.read_homefile(use_empty=True)
    import_world(1, clean, sprites=sprites)
    bpy.ops.import_scene.rgm_patch(filepath=path)
    assert seen_as_saved() == by_record(table)
    reopen(tmp_path)
    assert happenings() == EDITED
    assert saved(clean) == modded
    bpy.ops.rglight.take_out(index=0)
    assert seen() == by_record(expected_table(1))
    assert saved(clean) == file.to_bytes()


def test_patch_gives_the_command_what_a_save_gives(file, game, tmp_path):
    edit_props()
    bpy.ops.export_scene.rgm_patch(filepath=str(tmp_path / "mod.json"))
    clean = shutil.copytree(GAME, tmp_path / "clean")
    rglight("patch", clean, tmp_path / "mod.json")
    saved(game)
    assert game_files(clean) == game_files(game)


def test_sprites_that_the_import_left_out_stay_in_the_map(game, tmp_path):
    import_world(1, game, sprites=False)
    reopen(tmp_path)
    assert saved(game) == map_path().read_bytes()


def test_static_that_only_another_scene_has_leaves_the_game_and_is_named(file, game, capfd):
    floor = static(FLOOR)
    bpy.data.scenes.new("Other").collection.objects.link(floor)
    delete(floor)
    file.remove_prop(FLOOR)
    assert saved(game) == file.to_bytes()
    assert f"not in the game: {floor.name}" in reports(capfd)


@pytest.mark.parametrize("deleted", [True, False])
def test_static_deleted_without_the_add_on_is_asked_about(file, game, deleted):
    floor = static(FLOOR)
    bpy.ops.preferences.addon_disable(module="rglight")
    bpy.data.objects.remove(floor)
    bpy.ops.preferences.addon_enable(module="rglight")
    assert "did not see being deleted" in refused(bpy.ops.export_scene.rgm)
    assert exported() == expected_table(1)
    bpy.ops.rglight.settle_missing(deleted=deleted)
    if deleted:
        file.remove_prop(FLOOR)
    assert_shown_and_saved(file, game)


def test_table_of_an_edited_level_is_painted_onto_the_right_objects(file, tmp_path):
    edit_props()
    paint(static(44), (1, 2, 3))
    path = str(tmp_path / "table.rgc")
    bpy.ops.export_scene.rgm_colors(filepath=path)
    wanted = seen()
    bpy.ops.rglight.discard_edits()
    assert seen() != wanted
    bpy.ops.import_scene.rgm_colors(filepath=path)
    assert seen() == wanted


def test_gltf_has_the_level_as_it_is(file, tmp_path):
    place("BARREL"), place("BARREL")
    delete(static(FLOOR))
    path = tmp_path / "town.glb"
    bpy.ops.export_scene.rgm_gltf(filepath=str(path))
    assert len(Glb(path.read_bytes()).nodes("static")) == len(file.props()) + 1


def test_trace_and_fit_take_the_level_as_it_is(game, capfd):
    root = import_world(ROOM, game)
    twin = duplicate(static(3))
    twin.location.z += 1
    delete(static(4))
    trace(root, rays=4)
    assert any(layer_colors(twin, "Traced"))
    bpy.ops.rglight.fit_lights(lights=2)
    table = exported()
    saved(game, ROOM)
    assert table == baked(game, ROOM)
    delete(twin)
    assert "come or gone" in refused(bpy.ops.rglight.fit_lights, lights=1)


def test_save_names_the_objects_that_pass_a_limit_and_they_can_be_selected(file, game, capfd):
    heap = {place("CRATE", (900, 900, 0)) for _ in range(70)}
    reports(capfd)
    saved(game)
    [warning] = (line for line in reports(capfd).splitlines() if "64" in line and "CRATE" in line)
    assert min(item.name for item in heap) in warning
    bpy.ops.rglight.select_finding(index=0)
    assert set(bpy.context.selected_objects) == heap
    assert "no such finding" in refused(bpy.ops.rglight.select_finding, index=99)


def write_pvo(game, *lists):
    """A root with a child for each list of ids."""
    children = [5 + 4 * len(lists) + 5 * i for i in range(len(lists))]
    nodes = struct.pack(f"<BI{len(lists)}I", 2 ** len(lists) - 1, 0xFFFFFFFF, *children)
    nodes += b"".join(struct.pack("<BI", 0, 7 * i) for i in range(len(lists)))
    starts = [sum(map(len, lists[:i])) for i in range(len(lists))]
    ids = [each for listed_ids in lists for each in listed_ids]
    counts = len(lists) + 1, len(lists), len(ids)
    sections = {
        b"OCTH": struct.pack("<13i", 10, *counts, 0, 16384, 32768, 0, 32768, 0, 0, 0, 0),
        b"OCTR": nodes,
        b"PLST": b"".join(
            struct.pack("<BHI", 1, len(i), s) for i, s in zip(lists, starts, strict=True)
        ),
        b"MLST": struct.pack(f"<{len(ids)}H", *ids),
        b"END ": b"",
    }
    framed = (tag + struct.pack(">I", len(data)) + data for tag, data in sections.items())
    (game / "maps/TOWN.PVO").write_bytes(b"".join(framed))


@pytest.mark.parametrize("tight", [False, True])
def test_pvo_shows_what_lay_behind_a_deleted_static_unless_it_is_to_be_tight(game, capfd, tight):
    write_pvo(game, [FLOOR, BARREL], [CRATE])
    import_world(1, game)
    delete(static(FLOOR))
    bpy.ops.export_scene.rgm(**({"tight_visibility": True} if tight else {}))
    assert "TOWN.PVO" in reports(capfd)
    sections, _ = split_sections((game / "maps/TOWN.PVO").read_bytes())
    ids = set(np.frombuffer(sections["MLST"], "<u2").tolist())
    assert ids >= {BARREL - 1, CRATE - 1}
    assert (len(ids) == 2) == tight
