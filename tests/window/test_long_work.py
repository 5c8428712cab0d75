"""Trace and Fit as modal operators, and their tabs before and after."""

import bpy
import pytest
import watching
from driving import census, layer_colors, records, refused, seen, switch
from event_loop import turn, wait_until
from modelling import trace
from town import FLOOR, ROOM, choose

from rglight.operators import sliced
from window import area, click, import_world, outcome, queue_key, start, step, tab


@pytest.fixture
def room(game):
    settings = bpy.context.scene.rglight
    settings.rays, settings.fit.lights = 4, 3
    return import_world(ROOM, game)


def state():
    layers = {mesh.name: mesh.color_attributes.keys() for mesh in bpy.data.meshes}
    lights = [(light.rglight.rgb[:], light.rglight.radius) for light in bpy.data.lights]
    return census(), seen(), layers, lights


def test_trace_runs_to_the_same_end_as_in_a_script(room):
    floor = records("MPSO")[FLOOR]
    click(tab("Trace")["trace"], "Trace")
    assert outcome(bpy.ops.rglight.trace) == {"FINISHED"}
    in_slices = layer_colors(floor, "Traced")
    assert "follows edits only on Retrace" in tab("Trace")["trace_show"]
    trace(room)
    assert layer_colors(floor, "Traced") == in_slices
    floor.data.color_attributes["Traced"].data[0].color_srgb = (1, 0, 1, 1)
    choose(floor)
    assert f"painted colours of {floor.name}" in tab("Trace")["trace"]


def test_fit_runs_to_the_end_is_listed_and_is_removed(room):
    trace(room)
    unfitted = seen()
    assert list(tab("Fit")) == ["fit"]
    click(tab("Fit")["fit"], "Fit Lights")
    assert outcome(bpy.ops.rglight.fit_lights) == {"FINISHED"}
    assert len(room.rglight.world.fit_collection.objects) == 3
    assert "Lights added: 3" in tab("Fit")["fit_result"]
    click(tab("Fit")["fit_result"], "Error")
    result = tab("Fit")["fit_result"]
    assert "Red is too bright" in result
    assert tab("Changes")["changes"].buttons("Take Out")
    click(result, "Remove Fit")
    assert seen() == unfitted
    assert list(tab("Fit")) == ["fit"]


def test_fit_of_normals_shows_its_cost_and_what_has_gone_stale(room):
    trace(room)
    assert "Budget" not in tab("Fit")["fit"]
    bpy.context.scene.rglight.fit.means = "NORMALS"
    assert "Budget (game's)" in tab("Fit")["fit"]
    click(tab("Fit")["fit"], "Fit Lights and Normals")
    assert outcome(bpy.ops.rglight.fit_lights) == {"FINISHED"}
    assert "Archive: 0.0" in tab("Fit")["fit_result"]
    bpy.context.scene.rglight.changes_page = 4
    assert "Fitted" in tab("Changes")["changes"]
    records("MPSO")[FLOOR].location.x += 1
    step()
    assert "1 static is stale" in tab("Fit")["fit_result"]


def test_stale_trace_of_another_world_can_be_taken_anyway(room):
    bpy.context.scene.rglight.fit.means = "NORMALS"
    switch(23)
    trace(room)
    records("MPSO")[FLOOR].location.x += 1
    switch(ROOM)
    trace(room)
    assert "switch to it and trace again" in refused(bpy.ops.rglight.fit_lights)
    assert "Fit It Anyway" in tab("Fit")["fit"]


def test_stale_trace_is_noted_until_it_is_retraced(room):
    trace(room)
    assert "stale" not in tab("Fit")["fit"]
    room.rglight.world.sun_angle += 9
    step()
    panel = tab("Fit")["fit"]
    assert "made with other lights" in panel
    assert "Fit It Anyway" not in panel
    records("MPSO")[FLOOR].location.x += 1
    step()
    panel = tab("Fit")["fit"]
    assert "statics or actors have moved, come or gone Retrace Fit It Anyway" in panel
    click(panel, "Retrace")
    assert outcome(bpy.ops.rglight.retrace) == {"FINISHED"}
    assert "stale" not in tab("Fit")["fit"]


@pytest.mark.parametrize(
    ("name", "panel", "hint"),
    [("trace", "Trace", "Esc stops"), ("fit_lights", "Fit", "Esc cancels")],
)
def test_escape_before_any_result_leaves_nothing_changed(room, monkeypatch, name, panel, hint):
    operator = getattr(bpy.ops.rglight, name)
    if panel == "Fit":
        trace(room)
    tab(panel)
    before = state()
    # The least work in a slice, so that even a fast machine has not finished after one.
    monkeypatch.setattr(sliced, "_SLICE_SECONDS", -1)
    start(operator)
    wait_until(lambda: watching.results[operator.idname()] == {"PASS_THROUGH"})
    queue_key("ESC")
    area().tag_redraw()
    turn()
    assert hint in watching.drawn[f"RGLIGHT_PT_{panel.lower()}"]
    assert outcome(operator) == {"CANCELLED"}
    assert state() == before
    assert tab(panel)[panel.lower()].buttons(f"rglight.{name}")
