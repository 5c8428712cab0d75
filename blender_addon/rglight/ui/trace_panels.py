"""The Trace tab of the 3D view's sidebar."""

from bpy.types import Context, Object, UILayout

from ..base import wording
from ..base.notes import note, progress_bar
from ..objects import lights
from ..syncing import sessions
from ..tracing import forecast, last_trace, options, paint, showing
from . import brush_tool
from .sidebar import SidebarPanel

# The panels of the steps that follow a trace are in other files, and come before these.
_AFTER_THE_STEPS = 1


class _TracePanel(SidebarPanel):
    bl_category = "Trace"


def _can_be_classic(context: Context) -> bool:
    return bool(context.scene.rglight.model == "CLASSIC" or sessions.root_to_show(context))


def _models(context: Context, coming: forecast.Forecast) -> set[str]:
    """Those whose settings would count."""
    plain = set() if coming.is_world_alone else {context.scene.rglight.model}
    return plain | {"CLASSIC"} if coming.has_world else plain


class RGLIGHT_PT_trace(_TracePanel):
    bl_label = "Traced Light"

    def _draw_buttons(self, context: Context) -> None:
        column = self.layout.column(align=True)
        row = column.row(align=True)
        row.scale_y = 1.4
        row.operator("rglight.trace", icon="LIGHT_SUN")
        row.operator("rglight.refine", icon="MOD_TRIANGULATE")
        column.operator("rglight.retrace", icon="FILE_REFRESH")
        if last := last_trace.of(context.scene):
            text = "More Rays" if last.is_complete else "Continue"
            column.operator("rglight.add_rays", text=text, icon="ADD")

    def _draw_light(self, context: Context, models: set[str]) -> None:
        layout, scene, settings = self.layout, context.scene, context.scene.rglight
        row = layout.row(align=True)
        for name in ("sky", "direct", *(["specular"] if "CLASSIC" in models else [])):
            row.prop(settings, name, toggle=True)
        column = layout.column(align=True)
        if "PHYSICAL" in models:
            as_rendered = f"Bounces as in Cycles ({options.automatic_bounces(scene)})"
            text = as_rendered if scene.render.engine == "CYCLES" else "All Bounces"
            column.prop(settings, "auto_bounces", text=text)
        if "CLASSIC" in models or not settings.auto_bounces:
            column.prop(settings, "bounces")
        if "PHYSICAL" in models:
            column = layout.column(align=True)
            column.prop(settings, "exposure")
            if stops := options.render_exposure(scene):
                column.label(text=f"On top of the render's {stops:+.2f}")
            column.prop(settings, "float_layer")

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.rglight
        coming = forecast.of(context)
        if not progress_bar(layout, context):
            self._draw_buttons(context)
        note(layout, context, forecast.sentence(context, coming), "RESTRICT_SELECT_OFF")
        if painted := paint.names_to_show(context, sessions.root_to_show(context)):
            text = f"Traces keep the painted colours of {wording.name_some(painted)}"
            box = note(layout, context, text, "BRUSH_DATA")
            box.operator("rglight.discard_edits").layer = "TRACED"
        if not coming.is_world_alone:
            layout.row().prop(settings, "model", expand=True)
        layout.operator_menu_enum("rglight.trace_preset", "preset", icon="PRESET")
        layout.prop(settings, "rays")
        if settings.occlusion:
            layout.prop(settings, "occlusion")
            layout.prop(settings, "occlusion_distance")
        else:
            self._draw_light(context, _models(context, coming))


class RGLIGHT_PT_trace_last(_TracePanel):
    bl_label = "Last Trace"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return last_trace.of(context.scene) is not None

    def draw(self, context: Context) -> None:
        if last := last_trace.of(context.scene):
            note(self.layout, context, last.summary, "CHECKMARK" if last.is_complete else "PAUSE")
            for warning in last.warnings:
                note(self.layout, context, warning, "ERROR")
            for remark in last.notes:
                note(self.layout, context, remark, "INFO")


def _shown_light(context: Context, root: Object | None) -> str:
    """As the Show operator names it."""
    shown_pass: str = context.scene.rglight.shown_pass
    if root:
        own: str = root.rglight.world.shown_light
        return {"TRACED": "ALL", "PASS": shown_pass}.get(own, own)
    if not showing.shows_light(context.area):
        return "NONE"
    return shown_pass or ("ALL" if showing.shows_materials(context) else "LIGHT")


class RGLIGHT_PT_trace_show(_TracePanel):
    bl_label = "Show"

    def draw(self, context: Context) -> None:
        def button(layout: UILayout, text: str, light: str) -> None:
            layout.operator("rglight.show_traced", text=text, depress=shown == light).light = light

        root = sessions.root_to_show(context)
        shown = _shown_light(context, root)
        column = self.layout.column(align=True)
        row = column.row(align=True)
        button(row, *(("Engine", "ENGINE") if root else ("Off", "NONE")))
        if not root:
            button(row, "Light", "LIGHT")
        button(row, "Traced", "ALL")
        has_specular = _can_be_classic(context)
        grid = column.grid_flow(row_major=True, columns=2 if has_specular else 3, align=True)
        for name in ("Sky", "Direct", *(["Specular"] if has_specular else []), "Diffuse"):
            button(grid, name, name.upper())
        brush_tool.draw_button(self.layout, context)
        if root and root.rglight.world.shown_light in ("TRACED", "PASS"):
            note(self.layout, context, "Traced light follows edits only on Retrace", "INFO")


class RGLIGHT_PT_trace_object(_TracePanel):
    bl_label = "Object"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = _AFTER_THE_STEPS

    @classmethod
    def poll(cls, context: Context) -> bool:
        item = context.object
        return (
            item is not None and item.type in ("MESH", "LIGHT") and not lights.is_game_light(item)
        )

    def draw(self, context: Context) -> None:
        item, column = context.object, self.layout.column(align=True)
        if item.type == "MESH":
            column.prop(item, "visible_shadow", text="Cast Shadow")
            column.prop(item.rglight, "two_sided")
            return
        column.prop(item.data, "use_shadow", text="Cast Shadow")
        if item.data.type != "SUN" and _can_be_classic(context):
            column.prop(item.data.rglight, "range")
            column.prop(item.data.rglight, "clearance")


class RGLIGHT_PT_trace_surface(_TracePanel):
    bl_label = "Surface"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = _AFTER_THE_STEPS

    def draw(self, context: Context) -> None:
        layout, item = self.layout, context.object
        is_classic = _can_be_classic(context)
        if item and len(item.material_slots) > 1:
            layout.template_list(
                "MATERIAL_UL_matslots",
                "",
                item,
                "material_slots",
                item,
                "active_material_index",
                rows=2,
            )
        if item and item.active_material:
            own = item.active_material.rglight
            if is_classic:
                column = layout.column(align=True)
                column.prop(own, "roughness")
                column.prop(own, "shine")
            row = layout.row()
            row.prop(own, "use_color")
            if own.use_color:
                row.prop(own, "color", text="")
        if is_classic:
            row = layout.row(align=True)
            row.operator("import_scene.rglight_surfaces", text="Load", icon="IMPORT")
            row.operator("export_scene.rglight_surfaces", text="Save", icon="EXPORT")


class RGLIGHT_PT_trace_more(_TracePanel):
    bl_label = "More Settings"
    bl_order = _AFTER_THE_STEPS
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.rglight
        coming = forecast.of(context)
        layout.row().prop(settings, "sampling", expand=True)
        if settings.occlusion:
            return
        layout.prop(settings, "sky_range")
        if "CLASSIC" in _models(context, coming):
            layout.prop(settings, "gather_falloff")
        if settings.model == "CLASSIC" and not coming.is_world_alone:
            layout.prop(settings, "sky_color")
        for name in ("clearance", "sun_shadows", "negative_lights") if coming.has_world else ():
            layout.prop(settings, name)


CLASSES = (
    RGLIGHT_PT_trace,
    RGLIGHT_PT_trace_show,
    RGLIGHT_PT_trace_last,
    RGLIGHT_PT_trace_object,
    RGLIGHT_PT_trace_surface,
    RGLIGHT_PT_trace_more,
)
