"""Fitting normals, and Refine on a world: the objects must show what the saved game bakes."""

import re

import bpy
import numpy as np
import pytest
from driving import (
    baked,
    census,
    copy,
    duplicate,
    exported,
    import_world,
    layer_colors,
    paste,
    records,
    refused,
    reopen,
    reports,
    saved,
    seen,
    select,
    step,
    switch,
)
from modelling import trace
from shaping import cube, edit_mesh, lift_a_vertex, make_static

from rglight.editing.catalogue import Catalogue
from rglight.native import InstanceKind
from rglight.syncing import sessions
from support.fits import corner_error, reported_errors
from support.paths import GAME, game_files
from support.tables import by_record

ROOM, OTHER_ROOM = 15, 23
FLOOR, PILLAR = 2, 4


def fit(**settings):
    assert bpy.ops.rglight.fit_lights(**{"normals": True, "lights": 10} | settings) == {"FINISHED"}


def refine(*objects, triangles=200):
    select(*objects)
    assert bpy.ops.rglight.refine(triangles=triangles, rays=4) == {"FINISHED"}


def meshes():
    return {index: item for index, item in records("MPSO").items() if item.type == "MESH"}


def models():
    return {index: item.data.rglight.model for index, item in meshes().items()}


def traces():
    return {("MPSO", i): layer_colors(item, "Traced") for i, item in meshes().items()}


def assert_game_bakes_what_is_shown(game, *worlds):
    saved(game, ROOM)
    for world in worlds:
        switch(world)
        assert by_record(exported()) == by_record(baked(game, world))


@pytest.fixture
def room(game):
    root = import_world(ROOM, game)
    trace(root, rays=4)
    return root


def test_objects_keep_their_meshes_and_all_worlds_are_saved(room, game, capfd):
    before = {item.name: item.data for item in meshes().values()}
    names, target = models(), traces()
    reports(capfd)
    fit()
    said = reports(capfd)
    assert "lit models" in said
    assert "ROOM 23 (indoors) changed by" in said
    assert {item.name: item.data for item in meshes().values()} == before
    assert models() != names
    assert traces() == target
    _, after, *_ = errors = reported_errors(said)
    assert after < 0.8 * errors[0]
    trace(room, rays=4)
    assert traces() == target
    assert_game_bakes_what_is_shown(game, ROOM, OTHER_ROOM)


def test_other_traced_worlds_are_fitted_too(room, game, capfd):
    switch(OTHER_ROOM)
    trace(room, rays=4)
    target, before = traces(), seen()
    switch(ROOM)
    fit()
    assert "In ROOM 23 (indoors), error" in reports(capfd)
    switch(OTHER_ROOM)
    assert corner_error(seen(), target) < 0.9 * corner_error(before, target)
    switch(ROOM)
    fit(all_worlds=False)
    switch(OTHER_ROOM)
    assert corner_error(seen(), before) < 4


@pytest.mark.parametrize("is_refined", [False, True])
@pytest.mark.parametrize("how", ["at once", "reopened", "imported", "from another world"])
def test_fit_is_removed_whole(room, game, tmp_path, how, is_refined):
    names, colors = models(), seen()
    if is_refined:
        refine(room)
    fit()
    fitted = seen()
    saved(game, ROOM)
    if how == "reopened":
        reopen(tmp_path)
    elif how == "imported":
        bpy.ops.wm.read_homefile(use_empty=True)
        import_world(ROOM, game)
    bpy.ops.rglight.rebake()
    assert seen() == fitted
    if how == "from another world":
        switch(OTHER_ROOM)
    bpy.ops.rglight.remove_fit()
    switch(ROOM)
    assert (models(), seen()) == (names, colors)
    saved(game, ROOM)
    assert game_files(game) == game_files(GAME)


@pytest.mark.parametrize("world", [-1, OTHER_ROOM])
def test_fit_that_is_taken_out_in_one_world_leaves_no_fill_lights_in_another(room, game, world):
    fit()
    bpy.ops.rglight.take_out(index=0, world=world)
    saved(game, ROOM)
    assert game_files(game) == game_files(GAME)


@pytest.mark.parametrize("first", [0, 1])
def test_stacked_fits_are_taken_out_one_by_one(room, game, first):
    fit()
    select(meshes()[PILLAR])
    fit(selected_only=True)
    bpy.ops.rglight.take_out(index=first)
    assert {len(each.world.labels()) for each in sessions.current(bpy.context).siblings()} == {1}
    bpy.ops.rglight.take_out(index=0)
    saved(game, ROOM)
    assert game_files(game) == game_files(GAME)


@pytest.mark.parametrize("how", ["removed", "taken out", "replaced"])
def test_world_that_is_first_shown_after_a_saved_fit_has_gone_has_no_fill_lights(room, game, how):
    fit()
    saved(game, ROOM)
    bpy.ops.wm.read_homefile(use_empty=True)
    root = import_world(ROOM, game)
    if how == "replaced":
        trace(root, rays=4)
        fit(normals=False)
    elif how == "taken out":
        bpy.ops.rglight.take_out(index=0)
    else:
        bpy.ops.rglight.remove_fit()
    switch(OTHER_ROOM)
    assert by_record(exported()) == by_record(baked(GAME, OTHER_ROOM))
    saved(game, ROOM)
    assert baked(game, OTHER_ROOM) == baked(GAME, OTHER_ROOM)


def test_refit_after_importing_the_saved_map_gives_the_same(room, game):
    fit()
    first = seen()
    saved(game, ROOM)
    files = game_files(game)
    bpy.ops.wm.read_homefile(use_empty=True)
    trace(import_world(ROOM, game), rays=4)
    fit()
    assert seen() == first
    saved(game, ROOM)
    assert game_files(game) == files
    bpy.ops.wm.read_homefile(use_empty=True)
    import_world(ROOM, game)
    bpy.ops.rglight.remove_fit()
    saved(game, ROOM)
    assert game_files(game) == game_files(GAME)


def test_undo_and_redo(room):
    step()
    before = models(), seen()
    fit()
    step()
    after = models(), seen(), exported()
    bpy.ops.ed.undo()
    bpy.ops.rglight.rebake()
    assert (models(), seen()) == before
    bpy.ops.ed.redo()
    assert (models(), seen(), exported()) == after


def test_moved_and_copied_statics_are_stale_until_refitted_and_lose_their_copies(room, game, capfd):
    floor, true_model = meshes()[FLOOR], models()[FLOOR]
    fit()
    twin = duplicate(floor)
    twin.location.x += 1
    floor.location.z += 1
    reports(capfd)
    saved(game, ROOM)
    assert f"their light is stale: {floor.name}, {twin.name}" in reports(capfd)
    trace(room, rays=4)
    fit()
    saved(game, ROOM)
    assert "stale" not in reports(capfd)
    another = duplicate(floor)
    bpy.ops.rglight.remove_fit()
    assert {item.data.rglight.model for item in (floor, twin, another)} == {true_model}


def stale():
    session = sessions.current(bpy.context)
    return {session.members.instances[index].name for index in session.world.stale_statics()}


def crate_on_the_floor(east=0):
    bpy.context.scene.cursor.location = meshes()[FLOOR].matrix_world.translation
    bpy.context.scene.cursor.location.x += east
    bpy.ops.rglight.place_model(model="CRATE")
    return bpy.context.object.name


def uncopied():
    session = sessions.current(bpy.context)
    statics = (
        (item, session.world.instances[session.instance_of(item)]) for item in meshes().values()
    )
    return [item for item, static in statics if static.model == static.true_model]


@pytest.fixture
def barely_fitted(game):
    """Only the floor has a copy, and the fit knew of one added crate."""
    root = import_world(ROOM, game)
    crate_on_the_floor()
    trace(root, rays=4)
    select(meshes()[FLOOR])
    fit(selected_only=True)
    assert meshes()[FLOOR] not in uncopied()
    assert not stale()
    return root


def test_added_static_is_stale_until_it_is_fitted_itself(barely_fitted, game, capfd, tmp_path):
    reopen(tmp_path)
    latecomer = crate_on_the_floor(east=1)
    trace(meshes()[FLOOR].rglight.root, rays=4)
    select(meshes()[PILLAR])
    fit(selected_only=True)
    reports(capfd)
    saved(game, ROOM)
    assert f"their light is stale: {latecomer}\n" in reports(capfd)
    bpy.ops.wm.read_homefile(use_empty=True)
    root = import_world(ROOM, game)
    assert len(stale()) == 1
    trace(root, rays=4)
    fit()
    assert not stale()


def test_static_with_no_copy_is_stale_once_it_is_moved_or_reshaped(barely_fitted):
    moved = uncopied()[0]
    moved.location.z += 1
    assert stale() == {moved.name}
    moved.location.z -= 1
    bpy.context.scene.rglight.modelling.scope = "MODEL"
    edit_mesh(meshes()[PILLAR], lift_a_vertex)
    bpy.ops.rglight.rebake()
    assert meshes()[PILLAR].name in stale()
    trace(barely_fitted, rays=4)
    fit()
    assert not stale()


def test_static_that_is_added_to_a_fitted_mod_is_stale(barely_fitted, game, tmp_path):
    bpy.ops.export_scene.rgm_mod(filepath=str(tmp_path / "fitted.rgmod"))
    bpy.ops.wm.read_homefile(use_empty=True)
    import_world(ROOM, game)
    bpy.ops.import_scene.rgm_patch(filepath=str(tmp_path / "fitted.rgmod"))
    assert not stale()
    latecomer = crate_on_the_floor(east=1)
    assert stale() == {latecomer}


def test_author_who_installs_a_fitted_mod_still_has_the_fit(room, game, tmp_path):
    before = traces()
    fit()
    saved(game, ROOM)
    bpy.ops.export_scene.rgm_mod(filepath=str(tmp_path / "fitted.rgmod"))
    bpy.ops.rglight.install_mod(filepath=str(tmp_path / "fitted.rgmod"))
    bpy.ops.wm.read_homefile(use_empty=True)
    trace(import_world(ROOM, game), rays=4)
    assert traces() == before


def test_fitted_static_that_is_pasted_into_a_world_with_no_fit_is_stale(room, game, capfd):
    fit()
    copy(meshes()[FLOOR])
    bpy.ops.wm.read_homefile(use_empty=True)
    import_world(ROOM, game)
    [pasted] = paste()
    saved(game, ROOM)
    assert f"their light is stale: {pasted.name}" in reports(capfd)


def test_own_model_is_fitted_and_comes_back(room, game, tmp_path):
    (own,) = make_static(cube(meshes()[FLOOR]))
    name, model = own.name, own.data.rglight.model
    trace(room, rays=4)
    fit()
    assert own.data.rglight.model != model
    reopen(tmp_path)
    assert_game_bakes_what_is_shown(game, ROOM)
    bpy.ops.rglight.remove_fit()
    assert bpy.data.objects[name].data.rglight.model == model
    assert_game_bakes_what_is_shown(game, ROOM)


@pytest.mark.parametrize("scope", ["OBJECT", "MODEL"])
def test_edit_of_a_fitted_static_starts_from_the_true_normals(room, game, scope):
    def edited():
        bpy.context.scene.rglight.modelling.scope = scope
        edit_mesh(meshes()[FLOOR], lift_a_vertex)
        bpy.ops.rglight.rebake()

    fit()
    edited()
    bpy.ops.rglight.remove_fit()
    through_a_fit = seen()
    bpy.ops.wm.read_homefile(use_empty=True)
    import_world(ROOM, game)
    edited()
    assert seen() == through_a_fit


def test_browser_lists_no_copies(room):
    def listed():
        session = sessions.current(bpy.context)
        return Catalogue(session, "").search(session, InstanceKind.STATIC, "")

    before = listed()
    fit()
    assert listed() == before


def test_refine_cuts_statics_and_carries_their_layers_there_and_back(room, game, capfd):
    floor = meshes()[FLOOR]
    layer = floor.data.color_attributes.new("Mine", "BYTE_COLOR", "CORNER")
    colors = np.random.default_rng(1).random((len(layer.data), 4), np.float32)
    layer.data.foreach_set("color_srgb", colors.ravel())
    mine, count = layer_colors(floor, "Mine"), len(floor.data.polygons)
    refine(floor)
    assert "Added" in reports(capfd)
    assert len(floor.data.polygons) > count + 100
    assert set(mine) < set(layer_colors(floor, "Mine"))
    target = traces()
    fit()
    assert traces() == target
    assert_game_bakes_what_is_shown(game, ROOM)
    refine(room, triangles=50)
    assert "The earlier fit is removed" in reports(capfd)
    fit(normals=False)
    assert len(floor.data.polygons) == count
    assert layer_colors(floor, "Mine") == mine


def test_vertex_groups_are_carried_onto_the_cuts_and_back(room):
    floor = meshes()[FLOOR]

    def weights():
        number = floor.vertex_groups["Mine"].index
        members = ((vertex, each) for vertex in floor.data.vertices for each in vertex.groups)
        return {vertex.co[:]: each.weight for vertex, each in members if each.group == number}

    floor.vertex_groups.new(name="Mine").add([0, 1, 6], 0.5, "REPLACE")
    before = weights()
    refine(floor)
    assert before.items() < weights().items()
    bpy.ops.rglight.remove_fit()
    assert weights() == before


def test_refine_says_that_actors_are_not_cut(room):
    select(*(item for item in records("MPOB").values() if item.type == "MESH"))
    assert "only statics" in refused(bpy.ops.rglight.refine, rays=4)


def test_refine_spends_nothing_on_a_static_that_cannot_be_copied(room, capfd):
    refine(room)
    said = reports(capfd)
    assert "no room" not in said
    assert int(re.search(r"Added (\d+) triangles", said)[1]) >= 198


def test_budget_with_no_room_changes_nothing(room):
    before = census(), models()
    assert "has no room for a copy" in refused(
        bpy.ops.rglight.fit_lights, normals=True, budget=0.001
    )
    bpy.context.scene.rglight.fit.budget = 0.001
    select(room)
    assert "no room for a cut copy" in refused(bpy.ops.rglight.refine, rays=4)
    assert (census(), models()) == before
