"""Scaling lights' radii with the mouse, as S scales other objects."""

from contextlib import suppress

import bpy
from bpy.props import BoolProperty, FloatProperty
from bpy.types import Context, Event, KeyMap, KeyMapItem, Operator
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

from ..objects import lights
from .base import Result

# Nearer the light than the first, a twitch would be a large factor. Then the second doubles it.
_LEAST_PIXELS, _USUAL_PIXELS = 40, 150


class RGLIGHT_OT_scale_radius(Operator):
    """Scale the radius of the selected lights"""

    bl_idname = "rglight.scale_radius"
    bl_label = "Scale Radius"
    bl_options = {"REGISTER", "UNDO", "BLOCKING"}

    factor: FloatProperty(name="Factor", default=1, min=0, max=1000, options={"SKIP_SAVE"})
    ends_on_release: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def poll(cls, context: Context) -> bool:
        """With anything else selected, the key is Blender's."""
        selected = context.selected_objects
        return bool(
            context.mode == "OBJECT" and selected and all(map(lights.is_game_light, selected))
        )

    def _note_radii(self, context: Context) -> None:
        chosen = [item for item in context.selected_objects if not item.library]
        lights.give_own_data(chosen)
        self.radii = {item.data: item.data.rglight.radius for item in chosen}

    def _scale(self, factor: float) -> None:
        for data, radius in self.radii.items():
            data.rglight.radius = round(radius * factor)

    def _pixels_away(self, event: Event) -> float:
        return float((Vector((event.mouse_region_x, event.mouse_region_y)) - self.centre).length)

    def execute(self, context: Context) -> Result:
        self._note_radii(context)
        self._scale(self.factor)
        return {"FINISHED"}

    def invoke(self, context: Context, event: Event) -> Result:
        if context.region_data is None:
            return self.execute(context)
        region, selected = context.region, context.selected_objects
        pivot = context.object if context.object in selected else selected[0]
        middle = Vector((region.width, region.height)) / 2
        place = pivot.matrix_world.translation
        self.centre = location_3d_to_region_2d(region, context.region_data, place, default=middle)
        self.start, self.typed = self._pixels_away(event), ""
        self._note_radii(context)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def _follow(self, event: Event) -> None:
        if event.value == "PRESS" and event.type == "BACK_SPACE":
            self.typed = self.typed[:-1]
        elif event.value == "PRESS" and event.unicode and event.unicode in "0123456789.,":
            self.typed += event.unicode.replace(",", ".")
        span = self.start if self.start > _LEAST_PIXELS else _USUAL_PIXELS
        self.factor = 1 + (self._pixels_away(event) - self.start) / span
        with suppress(ValueError):
            self.factor = float(self.typed)
        self._scale(self.factor)

    def modal(self, context: Context, event: Event) -> Result:
        click = "RELEASE" if self.ends_on_release else "PRESS"
        is_entered = event.type in ("RET", "NUMPAD_ENTER", "SPACE") and event.value == "PRESS"
        if is_entered or (event.type, event.value) == ("LEFTMOUSE", click):
            context.area.header_text_set(None)
            return {"FINISHED"}
        if event.type in ("ESC", "RIGHTMOUSE"):
            self._scale(1)
            context.area.header_text_set(None)
            return {"CANCELLED"}
        self._follow(event)
        context.area.header_text_set(f"Radius times {self.typed or format(self.factor, '.2f')}")
        return {"RUNNING_MODAL"}


CLASSES = (RGLIGHT_OT_scale_radius,)
_keys: list[tuple[KeyMap, KeyMapItem]] = []


def attach() -> None:
    """Without a window, Blender has no keys."""
    if config := bpy.context.window_manager.keyconfigs.addon:
        keymap = config.keymaps.new(name="Object Mode")
        _keys.append((keymap, keymap.keymap_items.new("rglight.scale_radius", "S", "PRESS")))


def detach() -> None:
    while _keys:
        keymap, key = _keys.pop()
        keymap.keymap_items.remove(key)
