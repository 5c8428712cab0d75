"""The main paths with mouse and keys: import, drag, scale, paint, trace, Esc and save."""

import bpy
import modelling
import numpy as np
import pytest
from driving import baked, exported, layer_colors, paint, records, seen
from mathutils import Vector
from town import choose

from rglight.ui import radius_handle
from support.stage import quad, write_stage
from window import (
    Browser,
    area,
    click,
    drag,
    inside,
    look_down_on,
    outcome,
    point_to,
    press,
    step,
    tab,
)
from worldgen.formats.rgm import MapLight, Static

#: Where four tiles meet.
MIDDLE = Vector((16, 16, 0))
EAST = Vector((1, 0, 0))


@pytest.fixture
def plaza(tmp_path):
    """Four by four tiles of 2 m, each an object, with one lamp. It is imported by hand."""
    tile = quad([(0, 0, 128), (0, 0, 0), (128, 0, 0), (128, 0, 128)])
    statics = [Static("TILE", (768 + 128 * x, 0, 768 + 128 * z)) for x, z in np.ndindex(4, 4)]
    game = write_stage(
        tmp_path / "game",
        tile,
        ambient=60,
        statics=statics,
        lights=[MapLight(1, (900, -64, 1024), 600, (200, 90, 30))],
    )
    area().spaces.active.show_region_ui = False
    Browser(bpy.ops.import_scene.rgm).pick(game / "maps/TINY.RGM").confirm()
    assert area().spaces.active.show_region_ui
    return game


def lamp():
    return records("MPSL")[0]


def colors_at(place, layer="Prelight", objects=None):
    """Of every corner there, whichever object has it."""
    return [
        color
        for item in objects or records("MPSO").values()
        for corner, color in zip(item.data.loops, layer_colors(item, layer), strict=True)
        if (item.matrix_world @ item.data.vertices[corner.vertex_index].co - place).length < 0.01
    ]


def take_brush(tab_name="Redguard", panel="world"):
    area().spaces.active.show_region_ui = True
    click(tab(tab_name)[panel], "Paint Light")
    assert "Strength" in tab(tab_name)[panel]
    brush = bpy.context.scene.rglight.brush
    brush.color, brush.strength, brush.size = (0, 0, 1), 0.4, 40
    step("Brush")
    look_down_on(MIDDLE, 12)


def test_lamp_is_dragged_and_scaled_and_the_saved_game_bakes_what_is_shown(plaza):
    before = seen()
    look_down_on(MIDDLE, 12)
    choose(lamp())
    point_to(MIDDLE)
    press("G")
    point_to(MIDDLE + EAST)
    assert seen() != before
    press("ESC")
    assert seen() == before
    press("G")
    point_to(MIDDLE + 2 * EAST)
    press("LEFTMOUSE")
    press("S")
    press("TWO", unicode="2")
    press("RET")
    assert (lamp().data.rglight.radius, lamp().scale[:]) == (1200, (1, 1, 1))
    area().spaces.active.show_region_ui = True
    assert tab("Redguard")["world"].buttons("Save to Game")
    Browser(bpy.ops.export_scene.rgm).confirm()
    assert exported() == baked(plaza, 1)
    assert seen() != before


def test_s_follows_the_mouse_can_be_cancelled_and_undone_and_still_scales_meshes(plaza):
    centre = lamp().matrix_world.translation.copy()
    look_down_on(centre, 12)
    choose(lamp())
    for key, radius in ("ESC", 600), ("LEFTMOUSE", 1200):
        point_to(centre + 2 * EAST)
        press("S")
        point_to(centre + 4 * EAST)
        press(key)
        assert lamp().data.rglight.radius == pytest.approx(radius, rel=0.03)
    press("Z", ctrl=True)
    assert lamp().data.rglight.radius == 600
    choose(own := modelling.square())
    for key, letter in ("S", ""), ("TWO", "2"), ("RET", ""):
        press(key, unicode=letter)
    assert own.scale[:] == (2, 2, 2)


def test_handle_drags_the_rim_of_the_pool(plaza):
    area().spaces.active.show_gizmo = True
    centre = lamp().matrix_world.translation.copy()
    choose(lamp())
    look_down_on(centre, 6)
    with inside():
        handle = radius_handle.place_of(bpy.context)
    point_to(handle + 0.02 * EAST)
    drag(handle, centre.lerp(handle, 1.5))
    assert lamp().data.rglight.radius == pytest.approx(900, rel=0.05)


@pytest.mark.parametrize("live", [True, False])
def test_brush_paints_across_objects_with_no_seam_and_one_undo_takes_it_back(plaza, live):
    bpy.context.object.rglight.world.live = live
    before, [old] = seen(), set(colors_at(MIDDLE))
    take_brush()
    drag(MIDDLE - 2 * EAST, MIDDLE, MIDDLE + 2 * EAST, MIDDLE)
    painted = colors_at(MIDDLE)
    assert len(painted) == 4
    assert painted == [pytest.approx(old + 0.4 * 255, abs=3)] * 4
    assert len(set(painted)) == 1
    assert colors_at(MIDDLE, "rglight_shown") == painted
    assert sum(colors != before[key] for key, colors in seen().items()) == 8
    press("Z", ctrl=True)
    assert seen() == before


def test_esc_takes_a_stroke_back_and_ctrl_darkens(plaza):
    before, [old] = seen(), set(colors_at(MIDDLE))
    take_brush()
    drag(MIDDLE, MIDDLE + EAST, before_release="ESC")
    assert seen() == before
    area().spaces.active.show_region_ui = True
    assert "painted" not in tab("Redguard")["world"]
    look_down_on(MIDDLE, 12)
    drag(MIDDLE, ctrl=True)
    assert set(colors_at(MIDDLE)) == {old & 0xFFFF00}


def test_brush_paints_the_trace_when_that_is_shown(plaza):
    bpy.context.scene.rglight.rays = 4
    click(tab("Trace")["trace"], "Trace")
    assert outcome(bpy.ops.rglight.trace) == {"FINISHED"}
    engine, traced = seen(), colors_at(MIDDLE, "Traced")
    take_brush("Trace", "trace_show")
    drag(MIDDLE)
    assert seen() == engine
    assert min(np.subtract(colors_at(MIDDLE, "Traced"), traced)) > 90
    assert sum(mesh.rglight.traced_painted for mesh in bpy.data.meshes) == 4


def test_fit_aims_at_the_painting_that_is_shown_in_place_of_a_trace(plaza):
    modelling.trace(lamp().rglight.root, rays=4)
    bpy.ops.rglight.show_traced(light="ENGINE")
    paint(records("MPSO")[0], (20, 30, 40))
    bpy.context.scene.rglight.fit.lights = 2
    step()
    assert "It aims at the painting" in tab("Fit")["fit"]
    click(tab("Fit")["fit"], "Fit Lights")
    assert outcome(bpy.ops.rglight.fit_lights) == {"FINISHED"}
    assert set(layer_colors(records("MPSO")[0], "Fit Target")) == {0x141E28}


def test_moved_game_is_found_from_the_sidebar(plaza):
    moved = plaza.rename(plaza.with_name("moved"))
    plaza.mkdir()
    assert "Find Game to Save" in tab("Redguard")["world"]
    Browser(bpy.ops.rglight.find_game).enter(moved).confirm()
    assert "Save to Game" in tab("Redguard")["world"]


def test_brush_on_an_artists_meshes_reaches_the_applied_light():
    tiles = [modelling.square(location=MIDDLE + Vector((side, 1, 0))) for side in (-1, 1)]
    modelling.world(0.1)
    modelling.trace(*tiles, rays=4)
    bpy.ops.rglight.apply_traced()
    before = colors_at(MIDDLE, "Lit", tiles)
    take_brush("Trace", "trace_show")
    drag(MIDDLE + Vector((0.1, 0.1, 0)))
    assert min(np.subtract(colors_at(MIDDLE, "Lit", tiles), before)) > 90
