import json
import random

import bpy
import numpy as np
import pytest
from driving import (
    baked,
    census,
    duplicate,
    import_world,
    layer_colors,
    paint,
    put_out_object_lights,
    records,
    refused,
    reports,
    seen,
    select,
)
from modelling import trace

from support.command import rglight
from support.fits import corner_error, reported_errors
from support.paths import GAME
from support.tables import by_record, read_table

ROOM, UNLIT_ROOM = 15, 20
FLOOR = 2


def fit(**settings):
    assert bpy.ops.rglight.fit_lights(**settings) == {"FINISHED"}


def values(item):
    own = item.data.rglight
    return item.location[:], own.radius, own.rgb[:]


def lighting(root):
    world = root.rglight.world
    lights = [values(item) for _, item in sorted(records("MPSL", root).items())]
    return lights, world.ambient[:], world.sun_rgb[:]


def fitted(root):
    collection = root.rglight.world.fit_collection
    return list(collection.objects) if collection else []


def layer(name):
    placed = ((s, i, item) for s in ("MPSO", "MPOB") for i, item in records(s).items())
    return {
        (section, index): layer_colors(item, name)
        for section, index, item in placed
        if item.type == "MESH" and name in item.data.color_attributes
    }


@pytest.fixture
def room():
    root = import_world(ROOM)
    trace(root, rays=4)
    return root


@pytest.mark.parametrize("daylight", [False, True])
def test_saved_map_bakes_to_the_reported_error(game, capfd, daylight):
    root = import_world(ROOM, game)
    trace(root, rays=4)
    engine, (_, *light_of_day) = seen(), lighting(root)
    bpy.ops.rglight.show_traced()
    reports(capfd)
    fit(lights=6, daylight=daylight)
    before, after, corners_before, corners_after = reported_errors(reports(capfd))
    assert after < 0.8 * before
    assert (list(lighting(root)[1:]) != light_of_day) == daylight
    assert root.rglight.world.shown_light == "ENGINE"
    assert len(fitted(root)) == 6
    assert all(item.parent == root and len(item.users_collection) == 1 for item in fitted(root))
    bpy.ops.export_scene.rgm(filepath=str(game / "maps/ROOM.RGM"))
    saved = by_record(baked(game, ROOM))
    assert saved == seen()
    assert corner_error(engine, layer("Traced")) == pytest.approx(corners_before, abs=0.005)
    assert corner_error(saved, layer("Traced")) == pytest.approx(corners_after, abs=0.005)


def test_table_gives_the_lights_that_the_command_finds(tmp_path):
    target, written = tmp_path / "tráced.rgc", tmp_path / "fitted.rgm"
    rglight("bake", GAME, "--world", ROOM, "--traced", "--rays", 4, "-o", target)
    rglight("fit", GAME, "--world", ROOM, "--target", target, "--lights", 4, "-o", written)
    import_world(ROOM)
    bpy.context.scene.rglight.fit.table = str(target)
    bpy.context.scene.rglight.fit.lights = 4
    fit()
    assert seen() == by_record(baked(written, ROOM, "--root", GAME))
    assert layer("Fit Target") == by_record(baked(GAME, ROOM, "--traced", "--rays", 4))
    assert "Trace first" in refused(bpy.ops.rglight.fit_lights, layer="Traced")
    table = read_table(target)
    del table["instances"][1:]
    (tmp_path / "one.json").write_text(json.dumps(table))
    fit(table=str(tmp_path / "one.json"))
    assert layer("Fit Target") == by_record(table)


def test_fitting_again_replaces_the_fit_even_from_a_saved_blend(room, tmp_path, capfd):
    original, blocks = lighting(room), census()
    fit(lights=5, daylight=True)
    first, blocks_after_first = lighting(room), census()
    fit(lights=9)
    assert len(fitted(room)) == 9
    assert lighting(room)[1:] == original[1:]
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "fitted.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "fitted.blend"))
    root = records("MPSO")[FLOOR].rglight.root
    fit(lights=5, daylight=True)
    assert "is replaced" in reports(capfd)
    assert lighting(root) == first
    assert len(census()["lights"]) == len(blocks_after_first["lights"])
    bpy.ops.rglight.remove_fit()
    assert (lighting(root), census()) == (original, blocks)
    assert seen() == by_record(baked(GAME, ROOM))


def test_retuning_moves_nothing_and_passes_over_locked_lights(room):
    lights = records("MPSL")
    active = [item for _, item in sorted(lights.items()) if item.data.rglight.active]
    active[1].location.x += 0.003
    select(active[0])
    bpy.ops.rglight.edit_lights(lock="ON")
    before = {item: values(item) for item in lights.values()}
    fit(lights=0)
    assert records("MPSL") == lights
    assert not fitted(room)
    assert all(values(item)[:2] == before[item][:2] for item in before)
    assert values(active[0]) == before[active[0]]
    assert values(active[1]) != before[active[1]]
    fit(lights=2, retune=False)
    assert all(values(item) == before[item] for item in before)


def test_what_the_user_locked_copied_or_edited_outlives_the_fit(room):
    original = {item: values(item) for item in records("MPSL").values()}
    fit(lights=6)
    locked, copied, deleted, moved, recoloured, _ = fitted(room)
    moved.location.z += 1
    recoloured.data.rglight.rgb = (4, 5, 6)
    retyped = next(item for item in original if values(item) != original[item])
    locked.data.rglight.locked = True
    retyped.data.rglight.rgb = (1, 2, 3)
    copy = duplicate(copied)
    bpy.data.objects.remove(deleted)
    kept = {item: values(item) for item in (locked, retyped, copy, moved, recoloured)}
    bpy.ops.rglight.remove_fit()
    assert {item: values(item) for item in records("MPSL").values()} == original | kept


def lock_all(lock):
    select(*records("MPSL").values())
    bpy.ops.rglight.edit_lights(lock=lock)


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_fits_and_locks_can_be_removed(room, seed):
    chance, original = random.Random(seed), lighting(room)
    statics = [item for item in records("MPSO").values() if item.type == "MESH"]
    for chosen in (statics[::2], statics[1::2], statics[::2], chance.sample(statics, 9)):
        lock_all(chance.choice(["ON", "OFF", "OFF"]))
        select(*chosen)
        fit(lights=2, selected_only=True, daylight=True)
    lock_all("OFF")
    bpy.ops.rglight.remove_fit()
    assert lighting(room) == original


def test_trace_after_a_fit_is_the_trace_before_it(room):
    traced = layer("Traced")
    fit(lights=6, daylight=True)
    lock_all("ON")
    engine = seen()
    bpy.ops.rglight.retrace(rays=4)
    assert layer("Traced") == traced
    bpy.ops.rglight.rebake()
    assert seen() == engine


def test_selected_objects_are_fitted_and_other_fits_stay(room):
    traced = layer("Traced")
    fit(lights=3)
    whole, before = set(fitted(room)), seen()
    key = max(traced, key=lambda key: corner_error(before, {key: traced[key]}) * len(traced[key]))
    select(records(key[0])[key[1]])
    fit(lights=4, selected_only=True)
    once, after = lighting(room), seen()
    assert whole < set(fitted(room))
    assert corner_error(after, {key: traced[key]}) < corner_error(before, {key: traced[key]})
    assert corner_error(after, {k: colors for k, colors in before.items() if k != key}) < 2
    fit(lights=4, selected_only=True)
    assert lighting(room) == once
    fit(lights=2)
    assert len(fitted(room)) == 2


@pytest.mark.parametrize(("kind", "domain"), [("FLOAT_COLOR", "POINT"), ("BYTE_COLOR", "CORNER")])
def test_painted_layer_of_any_kind_is_a_target_as_it_is_displayed(kind, domain, capfd):
    import_world(UNLIT_ROOM)
    put_out_object_lights()
    floor = records("MPSO")[FLOOR]
    for element in floor.data.color_attributes.new("My look", kind, domain).data:
        element.color_srgb = (0.6, 0.4, 0.2, 1)
    assert "My look" in refused(bpy.ops.rglight.fit_lights, layer="my lok")
    wanted = {("MPSO", FLOOR): [0x996633] * len(floor.data.loops)}
    unlit = {("MPSO", FLOOR): layer_colors(floor, "rglight_shown")}
    assert not seen()
    fit(lights=8, layer="My look")
    before, after = reported_errors(reports(capfd))[2:]
    assert corner_error(unlit, wanted) == pytest.approx(before, abs=0.005)
    assert corner_error(seen(), wanted) == pytest.approx(after, abs=0.005)
    assert after < before / 2
    bpy.ops.rglight.add_light()
    assert len(fitted(floor.rglight.root)) == 8


def test_paint_on_prelight_is_kept_and_outlasts_discarding_as_the_target(capfd):
    import_world(ROOM)
    floor = records("MPSO")[FLOOR]
    paint(floor, (20, 30, 40))
    painted, engine = seen(), by_record(baked(GAME, ROOM))
    fit(lights=4, layer="Prelight")
    assert "Discard Edits" in reports(capfd)
    assert layer_colors(floor) == painted["MPSO", FLOOR]
    bpy.ops.rglight.discard_edits()
    assert layer("Fit Target") == painted
    assert corner_error(seen(), painted) < corner_error(engine, painted)
    fit(lights=5, layer="Prelight")
    assert layer("Fit Target") == painted


def test_script_that_fits_to_the_trace_is_told_that_paint_was_not_the_target(room, capfd):
    paint(records("MPSO")[FLOOR], (20, 30, 40))
    bpy.ops.rglight.show_traced(light="ENGINE")
    reports(capfd)
    fit(lights=1)
    said = reports(capfd)
    assert "was not the target" in said
    assert "Discard Edits" not in said


def test_paint_on_the_target_layer_outlasts_the_next_table(tmp_path):
    rglight("bake", GAME, "--world", ROOM, "--traced", "--rays", 4, "-o", tmp_path / "t.rgc")
    import_world(ROOM)
    fit(lights=1, table=str(tmp_path / "t.rgc"))
    floor, target = records("MPSO")[FLOOR], layer("Fit Target")
    floor.data.color_attributes["Fit Target"].data[0].color_srgb = (1, 0, 1, 1)
    fit(lights=1, table=str(tmp_path / "t.rgc"))
    assert layer("Fit Target") == target
    assert layer_colors(floor, "Fit Target (kept)")[0] == 0xFF00FF


def test_heat_map_follows_a_light_and_leaves_prelight_alone(room):
    put_out_object_lights()
    floor = records("MPSO")[FLOOR]
    fit(lights=2)
    engine = seen()
    bpy.ops.rglight.show_fit(light="ERROR")
    assert seen() == engine
    light = fitted(room)[0]
    light.location, light.data.rglight.radius = floor.location.copy(), 30000
    light.location.z += 1
    for strength, channel in ((30000, 0xFF0000), (-30000, 0x0000FF)):
        light.data.rglight.rgb = (strength,) * 3
        bpy.context.view_layer.update()
        assert (np.array(layer_colors(floor, "rglight_shown")) & channel == channel).all()
    bpy.ops.rglight.show_fit(light="TARGET")
    assert layer_colors(floor, "rglight_shown") == layer_colors(floor, "Traced")
    bpy.ops.rglight.show_fit(light="ERROR")
    floor.data.color_attributes["Traced"].name = "Renamed"
    bpy.ops.rglight.rebake()
    assert set(layer_colors(floor, "rglight_shown")) == {0x606060}
    bpy.ops.rglight.revert_lights(everything=True)
    assert room.rglight.world.shown_light == "ENGINE"


def test_refusals_name_the_cause_and_change_nothing(tmp_path):
    night = tmp_path / "night.rgc"
    rglight("bake", GAME, "--world", 27, "-o", night)
    assert "import one first" in refused(bpy.ops.rglight.fit_lights)
    root = import_world(1)
    before = lighting(root), census(), seen()
    for cause, settings in {
        "Trace first": {},
        "nothing to fit": {"layer": "Prelight"},
        "night.rgc: this target is for world 27": {"table": str(night)},
        "no colour layer": {"layer": "rglight_shown"},
        "absent.rgc": {"table": str(tmp_path / "absent.rgc")},
        "no selected object": {"layer": "Prelight", "selected_only": True},
    }.items():
        assert cause in refused(bpy.ops.rglight.fit_lights, **settings)
    for operator in bpy.ops.rglight.show_fit, bpy.ops.rglight.remove_fit:
        assert "no fit" in refused(operator)
    assert (lighting(root), census(), seen()) == before


def test_refused_fit_leaves_the_earlier_one(room):
    fit(lights=3)
    before = lighting(room), seen()
    assert "nothing to fit" in refused(bpy.ops.rglight.fit_lights, lights=0, retune=False)
    bpy.ops.rglight.rebake()
    assert (lighting(room), seen()) == before


def test_fit_is_one_undo_step(room):
    before = lighting(room), census(), seen()
    bpy.ops.ed.undo_push(message="Traced")
    bpy.ops.rglight.fit_lights("EXEC_DEFAULT", True, lights=3, daylight=True)
    after = lighting(room), census(), seen()
    for step, expected in (bpy.ops.ed.undo, before), (bpy.ops.ed.redo, after):
        step()
        root = records("MPSO")[FLOOR].rglight.root
        assert (lighting(root), census(), seen()) == expected
    assert before != after


def test_world_that_was_painted_and_never_traced_is_fitted_to_its_paint():
    import_world(15)
    floor = records("MPSO")[FLOOR]
    paint(floor, (200, 40, 40))
    bpy.ops.rglight.fit_lights(lights=2)
    assert set(layer_colors(floor, "Fit Target")) == {0xC82828}
