"""The Redguard and Trace tabs, and the panels outside the sidebar."""

import bpy
import modelling
from driving import exported, paint, records, seen
from town import DAY, FLOOR, NIGHT, choose, lamp

from support.tables import expected_table
from window import area, click, folded, import_world, inside, popup, press, redraw, shown, step, tab


def test_with_no_world_there_is_only_importing_and_tracing():
    panels = tab("Redguard")
    assert list(panels) == ["world"]
    assert panels["world"].buttons("import_scene.rgm")
    floor = modelling.square()
    modelling.node_material(floor)
    floor.active_material.rglight.use_color = True
    choose(floor)
    panels = tab("Trace")
    assert "1 mesh, physical: lit by 0 lamps and no world" in panels["trace"]
    assert "Exposure" in panels["trace"]
    assert "Specular" not in panels["trace"].text + panels["trace_show"].text
    assert "Own Colour" in folded("trace_surface")
    assert "Roughness" not in folded("trace_surface")
    assert "Gather Falloff" not in popup(bpy.ops.wm.call_panel, "RGLIGHT_PT_trace_more")
    bpy.context.scene.rglight.model = "CLASSIC"
    panels = tab("Trace")
    assert "Exposure" not in panels["trace"]
    assert "Specular" in panels["trace"]
    assert "Two-Sided" in folded("trace_object")
    assert "Roughness" in folded("trace_surface")
    assert "Engine" not in panels["trace_show"]
    assert "Sun Shadows" not in popup(bpy.ops.wm.call_panel, "RGLIGHT_PT_trace_more")
    # Empty, since Blender would spend seconds on the icons of real materials.
    floor.data.materials.clear()
    for _ in range(2):
        floor.data.materials.append(None)
    assert "Roughness" not in folded("trace_surface")
    choose(modelling.lamp("POINT", 10))
    assert "Full Strength To" in folded("trace_object")


def test_world_shows_its_daylight_and_offers_true_colours(game):
    root = import_world(DAY, game)
    panels = tab("Redguard")
    assert set(panels) == {"world"}
    assert folded("files").buttons("Export Colour Table")
    assert root.name in panels["world"]
    assert f"Angle: {root.rglight.world.sun_angle}" in folded("daylight")
    click(panels["world"], "Show True Colours")
    assert "tone mapping" not in tab("Redguard")["world"]
    assert "Mark Lights" in popup(bpy.ops.wm.call_panel, "RGLIGHT_PT_view")
    assert "Sun Shadows" in popup(bpy.ops.wm.call_panel, "RGLIGHT_PT_trace_more")
    panel = tab("Trace")["trace"]
    assert f"All of {root.name}, classic" in panel
    assert "Physical" not in panel


def shows_blenders_power():
    with inside("PROPERTIES"):
        return bool(bpy.types.DATA_PT_EEVEE_light.poll(bpy.context))


def test_light_is_shown_in_the_sidebar_and_in_properties(game):
    import_world(DAY, game)
    choose(lamp())
    radius = f"Radius: {lamp().data.rglight.radius}"
    assert radius in tab("Redguard")["light"]
    assert popup(bpy.ops.wm.call_menu, "RGLIGHT_MT_selected_lights").buttons("Revert Selected")
    area("PROPERTIES").spaces.active.context = "DATA"
    assert radius in shown("RGLIGHT_PT_light_data")
    assert not shows_blenders_power()
    choose(modelling.lamp("POINT", 10))
    assert shows_blenders_power()
    click(tab("Redguard")["light"], "Convert to Redguard Light")
    assert "Locked" in tab("Redguard")["light"]


def test_object_lists_its_lights_and_its_paint_can_be_discarded(game):
    import_world(DAY, game)
    floor, baked = records("MPSO")[FLOOR], seen()
    paint(floor, (1, 2, 3))
    floor.data.update_tag()
    choose(floor)
    panels = tab("Redguard")
    assert "painted or imported colours: 1" in panels["world"]
    click(folded("shares"), "Discard Selected's")
    assert seen() == baked
    panels = tab("Redguard")
    assert "painted" not in panels["world"].text + folded("shares").text
    shares = folded("shares")
    click(shares, "rglight.select_shining")
    assert (
        bpy.context.view_layer.objects.active.name
        == shares.buttons("rglight.select_shining")[0].text
    )


def test_panels_follow_the_active_one_of_two_worlds(game):
    night, day = import_world(NIGHT, game), import_world(DAY, game, separate=True)
    for root in night, day:
        choose(root)
        assert root.name in tab("Redguard")["world"]
    choose(night)
    choose(modelling.square())
    assert night.name in tab("Redguard")["world"]
    assert exported() == expected_table(NIGHT)


def test_every_tab_survives_deleting_the_world_and_undoing_that(game):
    name = import_world(DAY, game).name
    for shown_tab in "Redguard", "Place", "Changes", "Trace", "Fit":
        tab(shown_tab)
        bpy.data.batch_remove(bpy.data.objects)
        step("Delete")
        assert all(name not in panel for panel in redraw().values())
        press("Z", ctrl=True)
        assert name in bpy.data.objects
        assert tab(shown_tab)
    assert name in tab("Redguard")["world"]


def test_preferences_name_the_game_that_was_last_used(game):
    import_world(DAY, game)
    editor = area("PROPERTIES")
    bpy.context.preferences.active_section = "ADDONS"
    bpy.context.window_manager.addon_search = "rglight"
    with inside():
        bpy.ops.preferences.addon_expand(module="rglight")
    editor.type = "PREFERENCES"
    try:
        assert f"worlds in {game}" in shown("RGLIGHT_AP_preferences")
    finally:
        editor.type = "PROPERTIES"
