"""The add-on's entries in Blender's own menus."""

import bpy
from bpy.types import Context, Menu


def _draw_import(menu: Menu, _context: Context) -> None:
    menu.layout.operator("import_scene.rgm", text="Redguard World (.rgm)")
    menu.layout.operator("import_scene.rgm_colors", text="Redguard Colour Table (.rgc, .json)")


def _draw_export(menu: Menu, _context: Context) -> None:
    menu.layout.operator("export_scene.rgm_colors", text="Redguard Colour Table (.rgc, .json)")


_ENTRIES = {"TOPBAR_MT_file_import": _draw_import, "TOPBAR_MT_file_export": _draw_export}


def attach() -> None:
    for menu, draw in _ENTRIES.items():
        getattr(bpy.types, menu).append(draw)


def detach() -> None:
    for menu, draw in _ENTRIES.items():
        getattr(bpy.types, menu).remove(draw)
