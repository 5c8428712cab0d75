"""The Redguard tab of the 3D view's sidebar, and the light's panel in Properties."""

import textwrap

from bpy.types import Context, Object, Panel, UILayout

from ..scene import lights, roots, sessions, viewing


def _note(layout: UILayout, context: Context, text: str, icon: str) -> UILayout:
    box = layout.box()
    column = box.column(align=True)
    width = int(context.region.width / context.preferences.system.ui_scale / 7.5) - 6
    for number, line in enumerate(textwrap.wrap(text, max(width, 16))):
        column.label(text=line, icon="BLANK1" if number else icon)
    return box


def _draw_light(layout: UILayout, item: Object) -> None:
    settings = item.data.rglight
    layout.prop(settings, "active")
    layout.prop(settings, "radius")
    layout.row(align=True).prop(settings, "rgb")


class _SidebarPanel(Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Redguard"


class RGLIGHT_PT_world(_SidebarPanel):
    bl_label = "World"

    def draw(self, context: Context) -> None:
        layout = self.layout
        root = roots.root_of(context.active_object)
        if root is None:
            layout.operator("import_scene.rgm", icon="IMPORT")
            layout.operator("rglight.rebake", icon="FILE_REFRESH")
            return
        layout.label(text=root.name, icon="WORLD")
        layout.operator("rglight.rebake", icon="FILE_REFRESH")
        if not viewing.shows_true_colors(context.scene):
            box = _note(layout, context, "The scene's tone mapping alters the colours", "ERROR")
            box.operator("rglight.true_colors")
        session = sessions.known(root)
        reason = session.world.info().not_retained_because if session else ""
        if reason:
            _note(layout, context, f"Nothing is retained, because {reason}", "INFO")
        if session and session.painted:
            text = f"{len(session.painted)} objects keep painted or imported colours"
            _note(layout, context, text, "BRUSH_DATA").operator("rglight.discard_edits")
        layout.operator("export_scene.rgm_colors", icon="EXPORT")


class _LightPanel(Panel):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.object is not None and lights.is_game_light(context.object)

    def draw(self, context: Context) -> None:
        _draw_light(self.layout, context.object)


class RGLIGHT_PT_light(_LightPanel, _SidebarPanel):
    bl_label = "Light"


class RGLIGHT_PT_light_data(_LightPanel):
    bl_label = "Redguard Light"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "data"


CLASSES = (RGLIGHT_PT_world, RGLIGHT_PT_light, RGLIGHT_PT_light_data)
