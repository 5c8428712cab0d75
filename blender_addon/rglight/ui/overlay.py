"""Marks each light with a badge of its colour, and shows a selected one's pool and radius."""

from collections.abc import Sequence
from typing import Any

import bpy
import gpu
import numpy as np
from bpy.types import Context, Object
from gpu_extras.batch import batch_for_shader
from numpy.typing import ArrayLike, NDArray

from ..objects import lights
from .draw_handlers import DrawHandlers

Array = NDArray[Any]

_OFF, _BLACK, _WHITE = (0.5, 0.5, 0.5), (0, 0, 0), (1, 1, 1)
_MOST_RINGED = 32
# Its radius: at most the first, and far away the second, so that badges do not bury a town.
_BADGE_PIXELS, _BADGE_METRES = 7, 0.4
# In metres towards the eye, so that a light's own lantern does not hide its badge.
_BADGE_LIFT = 0.5

_TURN = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.stack((np.cos(_TURN), np.sin(_TURN)), axis=1)
_SEGMENTS = np.stack((_CIRCLE[:-1], _CIRCLE[1:]), axis=1)
_DISC = np.concatenate([(0 * a, a, b) for a, b in zip(_CIRCLE[:-1:6], _CIRCLE[6::6], strict=True)])
_BAR = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]) * (0.6, 0.14)


def _is_negative(item: Object) -> bool:
    return lights.darkens(item.data.rglight.rgb)


def _color(item: Object) -> Array:
    settings = item.data.rglight
    return np.array(settings.color if settings.active else _OFF)


def marked(objects: Sequence[Object]) -> list[Object]:
    if not bpy.context.space_data.overlay.show_overlays:
        return []
    found = [item for item in objects if item.type == "LIGHT" and lights.is_game_light(item)]
    return [
        item for item in found if item.rglight.root and item.rglight.root.rglight.world.show_lights
    ]


def _draw(primitive: str, shapes: Array, colors: ArrayLike, opacity: float = 1) -> None:
    """Each shape has one colour."""
    if not shapes.size:
        return
    rgba = np.full((*shapes.shape[:2], 4), opacity, np.float32)
    rgba[..., :3] = np.reshape(colors, (-1, 1, 3))
    points = np.ascontiguousarray(shapes.reshape(-1, 3), np.float32)
    shader = gpu.shader.from_builtin("FLAT_COLOR")
    batch_for_shader(shader, primitive, {"pos": points, "color": rgba.reshape(-1, 4)}).draw(shader)


def _draw_rings(item: Object) -> None:
    """Three round its pool, and a faint level one at its radius. A negative light's are dashed."""
    flat = _SEGMENTS[:: 2 if _is_negative(item) else 1].reshape(-1, 2)
    rings = np.stack([np.insert(flat, axis, 0, axis=1) for axis in range(3)])
    place = np.array(item.matrix_world.translation)
    radius = abs(item.data.rglight.radius) * lights.metres_per_unit(item)
    _draw("LINES", rings * lights.pool_size(item) + place, _color(item))
    _draw("LINES", rings[2:] * radius + place, _color(item), 0.35)


def _draw_badges(context: Context, items: list[Object]) -> None:
    """A lamp's is of its colour, with a plus. A shadow's is black, with a rim of its colour."""
    if not items:
        return
    view = context.region_data
    to_view = np.array(view.view_matrix)
    places = np.array([(*item.matrix_world.translation, 1) for item in items]) @ to_view.T
    depths = np.maximum(-places[:, 2], 1e-6) if view.is_perspective else np.ones(len(items))
    centres = places[:, :3]
    if view.is_perspective:
        shrink = np.maximum(1 - _BADGE_LIFT / depths, 0.5)
        centres, depths = centres * shrink[:, None], depths * shrink
    else:
        centres[:, 2] += _BADGE_LIFT
    pixel = 2 / view.window_matrix[0][0] / context.region.width
    largest = depths * pixel * _BADGE_PIXELS * context.preferences.system.ui_scale
    sizes = np.clip(_BADGE_METRES, 0.4 * largest, largest)

    def stamp(shape: Array, colors: ArrayLike, chosen: Array | slice = slice(None)) -> None:
        corners = centres[:, None] + np.pad(shape, ((0, 0), (0, 1))) * sizes[:, None, None]
        _draw("TRIS", corners[chosen], colors)

    colors = np.array([_color(item) for item in items])
    is_negative = np.array([[_is_negative(item)] for item in items])
    inks = np.where(is_negative | (colors @ (0.2, 0.7, 0.1) < 0.35)[:, None], _WHITE, _BLACK)
    with gpu.matrix.push_pop():
        gpu.matrix.load_identity()
        stamp(_DISC * 1.2, np.where(is_negative, colors, _BLACK))
        stamp(_DISC, np.where(is_negative, _BLACK, colors))
        stamp(_BAR, inks)
        stamp(_BAR[:, ::-1], inks[~is_negative[:, 0]], ~is_negative[:, 0])


def _draw_marks() -> None:
    """Walls hide them, but for the badges of selected lights."""
    context = bpy.context
    selected = marked(context.selected_objects)
    gpu.state.blend_set("ALPHA")
    gpu.state.depth_mask_set(False)
    gpu.state.depth_test_set("LESS_EQUAL")
    for item in selected[:_MOST_RINGED]:
        _draw_rings(item)
    _draw_badges(context, marked(context.visible_objects))
    gpu.state.depth_test_set("NONE")
    _draw_badges(context, selected)
    gpu.state.blend_set("NONE")


_handlers = DrawHandlers(POST_VIEW=_draw_marks)
attach, detach = _handlers.attach, _handlers.detach
