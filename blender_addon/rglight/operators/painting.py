"""Painting light with the mouse."""

import numpy as np
from bpy.types import Context, Event, Object
from bpy_extras import view3d_utils
from mathutils import Vector

from ..applying import application
from ..display import traced
from ..editing.strokes import Stroke
from ..syncing import sessions
from .base import ObjectModeOperator, Result

# Dabs lie this share of the brush's size apart.
_SPACING = 0.25


def _show(objects: list[Object]) -> None:
    """Live mode would do it, but a brush must show with that off too."""
    for item in objects:
        session = sessions.peek(item.rglight.root)
        if session and (index := session.instance_of(item)) is not None:
            session.colors.suspects.add(index)
    for session in sessions.peek_all():
        if session.colors.suspects:
            with sessions.noting_trouble(session.root):
                session.update_colors()


class RGLIGHT_OT_paint_light(ObjectModeOperator):
    """Paint the light that is shown, across all objects. Ctrl darkens"""

    bl_idname = "rglight.paint_light"
    bl_label = "Paint Light"
    bl_options = {"UNDO", "BLOCKING", "INTERNAL"}

    def _start(self, context: Context, event: Event) -> None:
        self.stroke = Stroke(context, is_inverted=event.ctrl)
        self.last = Vector((event.mouse_region_x, event.mouse_region_y))

    def _dab(self, context: Context, pixel: Vector) -> None:
        view = context.region, context.region_data
        way = view3d_utils.region_2d_to_vector_3d(*view, pixel)
        eye = view3d_utils.region_2d_to_origin_3d(*view, pixel)
        depsgraph, start = context.evaluated_depsgraph_get(), eye
        while (hit := context.scene.ray_cast(depsgraph, start, way))[0]:
            _, spot, normal, _, item, _ = hit
            # A room is seen through the backs of its walls.
            is_culled = normal.dot(way) > 0 and item.rglight.section
            if not is_culled and item.visible_get(viewport=context.space_data):
                aside = pixel + Vector((context.scene.rglight.brush.size, 0))
                rim = view3d_utils.region_2d_to_location_3d(*view, aside, spot)
                self.stroke.dab(spot, (rim - spot).length, eye)
                return
            start = spot + way * 0.01

    def _draw_to(self, context: Context, event: Event) -> None:
        end = Vector((event.mouse_region_x, event.mouse_region_y))
        count = (end - self.last).length / (context.scene.rglight.brush.size * _SPACING)
        for share in np.linspace(1, 0, int(count) + 1, endpoint=False):
            self._dab(context, self.last.lerp(end, share))
        self.last = end
        self.stroke.write()
        _show(self.stroke.painted())

    def invoke(self, context: Context, event: Event) -> Result:
        self._start(context, event)
        self._draw_to(context, event)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Result:
        if event.type == "MOUSEMOVE":
            self._draw_to(context, event)
        elif event.type in ("ESC", "RIGHTMOUSE"):
            self.stroke.take_back()
            _show(self.stroke.painted())
            return {"CANCELLED"}
        elif event.value == "RELEASE" and event.type == "LEFTMOUSE":
            return self.execute(context)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> None:
        painted = self.stroke.painted()
        for item in painted:
            item.data.rglight.traced_painted = traced.is_painted(item.data)
        if not painted:
            self.warn("The brush met no corner that has light to paint. F makes it larger")
        self.warn(*application.follow(context, {item.name for item in painted}) if painted else ())


CLASSES = (RGLIGHT_OT_paint_light,)
