"""What users stored with an earlier release opens whole."""

import json

import bpy
import pytest
from driving import exported_whole, import_world, seen

from support.paths import STORED
from support.tables import by_record, read_table

each_release = pytest.mark.parametrize(
    "folder", sorted(STORED.glob("*.*.*")), ids=lambda path: path.name
)


@each_release
def test_blend_gives_the_same_tables_patch_and_surfaces(folder, tmp_path):
    bpy.ops.wm.open_mainfile(filepath=str(folder / "world.blend"))
    assert exported_whole() == read_table(folder / "table.json")
    assert bpy.context.scene.rglight.rays == 4
    bpy.ops.export_scene.rgm_colors(filepath=str(tmp_path / "traced.rgc"), layer="TRACED")
    bpy.ops.export_scene.rgm_patch(filepath=str(tmp_path / "patch.json"))
    bpy.ops.export_scene.rglight_surfaces(filepath=str(tmp_path / "surfaces.json"))
    for name in "traced.rgc", "patch.json", "surfaces.json":
        assert read_table(tmp_path / name) == read_table(folder / name)


@each_release
@pytest.mark.parametrize("name", ["table.rgc", "table.json", "traced.rgc"])
def test_table_is_imported(folder, name):
    import_world(15)
    bpy.ops.import_scene.rgm_colors(filepath=str(folder / name))
    assert seen() == by_record(read_table(folder / name))


@each_release
def test_patch_and_surfaces_are_imported(folder):
    root = import_world(15)
    bpy.ops.import_scene.rgm_patch(filepath=str(folder / "patch.json"))
    assert (
        list(root.rglight.world.ambient)
        == json.loads((folder / "patch.json").read_text())["ambient"]
    )
    bpy.ops.import_scene.rglight_surfaces(filepath=str(folder / "surfaces.json"))
    assert max(material.rglight.shine for material in bpy.data.materials) == 0.25


@each_release
def test_fit_is_still_known_and_can_be_removed(folder, tmp_path):
    bpy.ops.wm.open_mainfile(filepath=str(folder / "fitted.blend"))
    assert len(bpy.data.collections["Fitted lights of ROOM 15 (indoors)"].objects) == 2
    bpy.ops.rglight.show_fit()
    bpy.ops.rglight.remove_fit()
    bpy.ops.export_scene.rgm_patch(filepath=str(tmp_path / "patch.json"))
    assert read_table(tmp_path / "patch.json") == read_table(folder / "patch.json")
