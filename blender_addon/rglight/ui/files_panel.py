"""Exporting, patching and restoring."""

from bpy.types import Context

from .sidebar import WorldPanel


class RGLIGHT_PT_files(WorldPanel):
    bl_label = "Files"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, _context: Context) -> None:
        column = self.layout.column(align=True)
        column.operator("export_scene.rgm_patch", icon="EXPORT")
        column.operator("export_scene.rgm_colors", icon="EXPORT")
        column.operator("export_scene.rgm_gltf", icon="EXPORT")
        column = self.layout.column(align=True)
        column.operator("import_scene.rgm_patch", icon="IMPORT")
        row = column.row(align=True)
        row.operator("rglight.restore", icon="RECOVER_LAST")
        row.operator("rglight.restore_file", text="", icon="FILEBROWSER")


CLASSES = (RGLIGHT_PT_files,)
