"""The Changes tab, and the question before Revert All."""

import bpy
import pytest
from driving import duplicate, map_path, records
from map_bytes import MapBytes
from town import DAY, FLOOR, LAMP, OTHER_LAMP, lamp, original, saved, with_lamp, write_patch

from support.paths import contents
from window import click, dialog, import_world, press, shown, step, tab


def panel():
    return tab("Changes")["changes"]


def names(drawing):
    return [button.text for button in drawing.buttons("rglight.select_change")]


def test_change_is_listed_selected_reverted_and_back_after_undo(game):
    import_world(DAY, game)
    assert "As in the original game" in panel()
    assert not panel().buttons("Revert All...")
    lamp().data.rglight.radius = 77
    step()
    assert f"Radius {lamp().name}" in panel()
    click(panel(), lamp().name)
    assert bpy.context.view_layer.objects.active == lamp()
    click(panel(), "rglight.revert_change")
    assert "As in the original game" in panel()
    press("Z", ctrl=True)
    assert names(panel()) == [lamp().name]
    assert saved(game) == with_lamp(radius=77).to_bytes()


def test_pages_list_every_change_once(game):
    root = import_world(DAY, game)
    root.rglight.world.sun_angle += 1
    copies = [duplicate(lamp()) for _ in range(20)]
    floor = records("MPSO")[FLOOR]
    floor.location.x += 1
    bpy.data.objects.remove(lamp(OTHER_LAMP))
    step()
    listed = []
    for page in 1, 2, 3:
        drawing = panel()
        assert f"Page {page} of 3" in drawing
        listed += names(drawing)
        if page < 3:
            click(drawing, "wm.context_set_int", 1)
    wanted = ["Daylight", floor.name, f"Light {OTHER_LAMP:04}", *(item.name for item in copies)]
    assert sorted(listed) == sorted(wanted)
    bpy.data.batch_remove(copies[:10])
    step()
    assert "Page 2 of 2" in panel()


def test_patch_is_listed_and_taken_out(game, tmp_path):
    path = write_patch(tmp_path / "wide.json", radius=77)
    import_world(DAY, game)
    bpy.ops.import_scene.rgm_patch(filepath=str(path))
    assert "wide.json 1 edit" in panel()
    click(panel(), "Take Out")
    assert "As in the original game" in panel()


def test_what_cannot_be_saved_is_named(game):
    import_world(DAY, game)
    duplicate(records("MPOB")[0]).name = "Annex"
    step()
    assert "so these are left out: Annex" in panel()


@pytest.mark.parametrize("answer", ["Bring Them Back", "They Were Deleted"])
def test_missing_lamp_is_asked_about(game, answer):
    import_world(DAY, game)
    file = MapBytes(map_path())
    doomed = lamp()
    bpy.ops.preferences.addon_disable(module="rglight")
    bpy.data.objects.remove(doomed)
    bpy.ops.preferences.addon_enable(module="rglight")
    bpy.ops.rglight.rebake()
    assert "lacks 1 object" in panel()
    click(panel(), answer)
    assert "lacks" not in panel()
    if answer == "They Were Deleted":
        del file.lights[LAMP]
    assert saved(game) == file.to_bytes()


def test_fragment_is_named_and_opens_no_export(game):
    import_world(DAY, game)
    before = contents(game)
    for item in bpy.context.view_layer.objects:
        item.select_set(item == lamp())
    press("C", ctrl=True)
    bpy.data.batch_remove(bpy.data.objects)
    step()
    press("V", ctrl=True)
    assert "only a fragment" in panel()
    assert not panel().buttons("They Were Deleted")
    with pytest.raises(RuntimeError, match="only a fragment"):
        click(tab("Redguard")["world"], "Save to Game")
    assert contents(game) == before


def test_revert_all_asks_and_escape_keeps_the_edits(game):
    import_world(DAY, game)
    lamp().data.rglight.radius = 77
    step()
    click(panel(), "Revert All...")
    assert "1 changed, 0 added" in shown("RGLIGHT_OT_revert_lights")
    press("ESC")
    assert saved(game) == with_lamp(radius=77).to_bytes()
    click(panel(), "Revert All...")
    press("RET")
    assert saved(game) == original()


def test_revert_all_offers_the_original_for_a_map_that_was_saved_before(game):
    import_world(DAY, game)
    lamp().data.rglight.radius = 77
    bpy.ops.export_scene.rgm()
    bpy.data.batch_remove(bpy.data.objects)
    import_world(DAY, game)
    question = dialog(bpy.ops.rglight.revert_lights, everything=True)
    assert "Also What Was Saved Before the Import" in question
    question.owner.original = True
    press("RET")
    assert saved(game) == original()
