"""The add-on's entries in Blender's own menus."""

import bpy
from bpy.types import Context, Menu

from .. import preferences
from ..objects import props
from ..operators.lights import PRESETS
from ..syncing import sessions


class RGLIGHT_MT_light_presets(Menu):
    bl_label = "Redguard Presets"

    def draw(self, _context: Context) -> None:
        for key, preset in PRESETS.items():
            icon = "LIGHT_POINT" if max(preset.rgb) > 0 else "SHADING_SOLID"
            self.layout.operator("rglight.add_light", text=preset.label, icon=icon).preset = key


class RGLIGHT_MT_selected_lights(Menu):
    bl_label = "Selected Lights"

    def draw(self, _context: Context) -> None:
        layout = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("rglight.select_reached", icon="RESTRICT_SELECT_OFF")
        layout.operator("rglight.edit_lights", icon="GREASEPENCIL")
        layout.operator_menu_enum("rglight.copy_lights", "target", icon="DUPLICATE")
        layout.operator("rglight.revert_lights", text="Revert Selected", icon="LOOP_BACK")


class RGLIGHT_MT_worlds(Menu):
    bl_label = "Redguard World by Name"

    def draw(self, _context: Context) -> None:
        self.layout.operator_context = "EXEC_DEFAULT"
        for world in sorted(preferences.known_worlds(), key=lambda world: world.map):
            name = f"{world.map.partition('.')[0].title()}, {world.label} ({world.id})"
            entry = self.layout.operator("import_scene.rgm", text=name, translate=False)
            entry.filepath, entry.world = world.map_path, world.id
            # No dialog shows the options, so those of the last import must not carry over.
            for option in entry.bl_rna.properties:
                if option.type == "BOOLEAN":
                    setattr(entry, option.identifier, option.default)


def _draw_add_light(menu: Menu, _context: Context) -> None:
    layout = menu.layout
    layout.separator()
    layout.operator("rglight.add_light", text="Redguard Lamp", icon="LIGHT_POINT").preset = "LAMP"
    shadow = layout.operator("rglight.add_light", text="Redguard Shadow", icon="SHADING_SOLID")
    shadow.preset = "SHADOW"
    layout.menu("RGLIGHT_MT_light_presets", icon="PRESET")


def _draw_object(menu: Menu, context: Context) -> None:
    if context.object and context.object.rglight.section in props.KINDS:
        menu.layout.separator()
        menu.layout.operator_context = "INVOKE_DEFAULT"
        menu.layout.operator("rglight.replace_model", text="Replace Model...")
    elif context.object and context.object.type == "MESH" and sessions.peek_all():
        menu.layout.separator()
        menu.layout.operator("rglight.make_static", text="Make Redguard Static")


def _draw_import(menu: Menu, _context: Context) -> None:
    menu.layout.operator("import_scene.rgm", text="Redguard World (.rgm)")
    if preferences.known_worlds():
        menu.layout.menu("RGLIGHT_MT_worlds")
    menu.layout.operator("import_scene.rgm_models", text="Redguard Models (.rob, .3d, .3dc)")
    menu.layout.operator("import_scene.rgm_colors", text="Redguard Colour Table (.rgc, .json)")
    menu.layout.operator("import_scene.rgm_patch", text="Redguard Light Patch (.json)")


def _draw_export(menu: Menu, _context: Context) -> None:
    menu.layout.operator("export_scene.rgm", text="Redguard Map (.rgm)")
    menu.layout.operator("export_scene.rgm_colors", text="Redguard Colour Table (.rgc, .json)")
    menu.layout.operator("export_scene.rgm_gltf", text="Redguard Lit glTF (.glb)")
    menu.layout.operator("export_scene.rgm_mod", text="Redguard Mod (.rgmod)")
    menu.layout.operator("export_scene.rgm_patch", text="Redguard Light Patch (.json)")


CLASSES = (RGLIGHT_MT_light_presets, RGLIGHT_MT_selected_lights, RGLIGHT_MT_worlds)

_ENTRIES = {
    "TOPBAR_MT_file_import": _draw_import,
    "TOPBAR_MT_file_export": _draw_export,
    "VIEW3D_MT_light_add": _draw_add_light,
    "VIEW3D_MT_object": _draw_object,
    "VIEW3D_MT_object_context_menu": _draw_object,
}


def attach() -> None:
    for menu, draw in _ENTRIES.items():
        getattr(bpy.types, menu).append(draw)


def detach() -> None:
    for menu, draw in _ENTRIES.items():
        getattr(bpy.types, menu).remove(draw)
