"""The light brush, among the 3D view's tools."""

from typing import Any

import bpy
from bpy.types import Context, UILayout, WorkSpaceTool
from gpu_extras.presets import draw_circle_2d

_TOOL = "rglight.light_brush"
_SIZE_KEY = [("data_path_primary", "scene.rglight.brush.size")]
_STRENGTH_KEY = [("data_path_primary", "scene.rglight.brush.strength")]


def _draw_settings(layout: UILayout, context: Context) -> None:
    brush = context.scene.rglight.brush
    layout.row().prop(brush, "blend", expand=True)
    layout.prop(brush, "color", text="")
    layout.prop(brush, "size")
    layout.prop(brush, "strength")


def draw_button(layout: UILayout, context: Context) -> None:
    """It takes the brush up or puts it down, and has its settings below while it is held."""
    tool = context.workspace.tools.from_space_view3d_mode(context.mode)
    is_held = bool(tool and tool.idname == _TOOL)
    row = layout.row()
    row.enabled = context.mode == "OBJECT"
    button = row.operator(
        "wm.tool_set_by_id", text="Paint Light", icon="BRUSH_DATA", depress=is_held
    )
    button.name = "builtin.select_box" if is_held else _TOOL
    if is_held:
        _draw_settings(layout.box().column(), context)


class LightBrush(WorkSpaceTool):
    bl_space_type = "VIEW_3D"
    bl_context_mode = "OBJECT"
    bl_idname = _TOOL
    bl_label = "Paint Light"
    bl_description = "Paint the light that is shown, across all objects. Ctrl darkens"
    bl_icon = "ops.paint.weight_gradient"
    bl_keymap = (
        ("rglight.paint_light", {"type": "LEFTMOUSE", "value": "PRESS"}, None),
        ("rglight.paint_light", {"type": "LEFTMOUSE", "value": "PRESS", "ctrl": True}, None),
        ("wm.radial_control", {"type": "F", "value": "PRESS"}, {"properties": _SIZE_KEY}),
        (
            "wm.radial_control",
            {"type": "F", "value": "PRESS", "shift": True},
            {"properties": _STRENGTH_KEY},
        ),
    )

    @staticmethod
    def draw_settings(context: Context, layout: UILayout, _tool: Any) -> None:
        _draw_settings(layout, context)

    @staticmethod
    def draw_cursor(context: Context, _tool: Any, pixel: tuple[int, int]) -> None:
        brush = context.scene.rglight.brush
        draw_circle_2d(pixel, (*brush.color, 1), brush.size, segments=48)


def attach() -> None:
    if not bpy.app.background:
        bpy.utils.register_tool(LightBrush, separator=True)


def detach() -> None:
    if not bpy.app.background:
        bpy.utils.unregister_tool(LightBrush)
