"""One stroke of the light brush, over all the objects that it touches.

A corner's share of the stroke follows from its place alone, so objects that meet get the same
colour there.
"""

from typing import Any

import numpy as np
from bpy.types import Context, Object
from mathutils import Vector
from numpy.typing import NDArray

from ..base.arrays import read_array, transformed
from ..display import attributes, previews
from ..display.layers import PRELIGHT, TRACED
from ..display.mesh_colors import give_own_mesh
from ..objects import roots

Array = NDArray[Any]


def shown_layer(item: Object) -> str | None:
    """The light that an object shows, if it has any that can be painted."""
    if item.type != "MESH" or item.library or item.data.library:
        return None
    root, name = roots.root_of(item), TRACED
    if root and item.rglight.section:
        name = previews.wanted(root).layer or PRELIGHT
    return name if attributes.on_corners(item.data, name) else None


class _Canvas:
    """An object's corners, and their colours from before the stroke."""

    def __init__(self, item: Object, layer: str) -> None:
        mesh, self.item, self._layer = item.data, item, layer
        vertices = read_array(mesh.vertices, "co", np.float32, 3).reshape(-1, 3)
        self._places = transformed(item.matrix_world, vertices)[attributes.corner_vertices(mesh)]
        normals = read_array(mesh.polygons, "normal", np.float32, 3).reshape(-1, 3)
        counts = read_array(mesh.polygons, "loop_total", np.int32)
        to_scene = np.array(item.matrix_world.to_3x3().inverted_safe())
        self._normals = np.repeat(normals @ to_scene, counts, axis=0)
        corners = mesh.color_attributes[layer].data
        self._before = read_array(corners, "color_srgb", np.float32, 4).reshape(-1, 4)
        self.shares = np.zeros(len(self._places))

    def dab(self, centre: Vector, radius: float, eye: Vector) -> bool:
        """False if it has added nothing. It spares faces that look away, as behind a wall."""
        nearness = (1 - np.linalg.norm(self._places - centre, axis=1) / radius).clip(0, 1)
        is_facing = (self._normals * (np.array(eye) - self._places)).sum(axis=1) > 0
        shares = np.maximum(self.shares, nearness**2 * (3 - 2 * nearness) * is_facing)
        has_grown, self.shares = (shares > self.shares).any(), shares
        return bool(has_grown)

    def write(self, added: Array, kept: float) -> None:
        rgba, shares = self._before.copy(), self.shares[:, None]
        rgba[:, :3] = (rgba[:, :3] * (1 - shares * (1 - kept)) + shares * added).clip(0, 1)
        give_own_mesh(self.item)
        self.item.data.color_attributes[self._layer].data.foreach_set("color_srgb", rgba.ravel())
        self.item.data.update_tag()


class Stroke:
    """However slowly it is drawn, and however often it crosses itself, it paints once."""

    def __init__(self, context: Context, *, is_inverted: bool) -> None:
        brush = context.scene.rglight.brush
        color = np.array(brush.color) * brush.strength
        is_mixed = brush.blend == "MIX"
        self._added = color * ((0 if is_mixed else -1) if is_inverted else 1)
        self._kept = 1 - brush.strength if is_mixed else 1
        self._objects = [item for item in context.visible_objects if shown_layer(item)]
        boxes = [transformed(item.matrix_world, item.bound_box) for item in self._objects]
        self._lows, self._highs = (
            np.reshape([extreme(box, axis=0) for box in boxes], (-1, 3))
            for extreme in (np.min, np.max)
        )
        self._canvases: dict[int, _Canvas] = {}
        self._unwritten: set[_Canvas] = set()

    def dab(self, centre: Vector, radius: float, eye: Vector) -> None:
        gaps = np.linalg.norm(np.clip(centre, self._lows, self._highs) - centre, axis=1)
        for number in np.flatnonzero(gaps < radius).tolist():
            item = self._objects[number]
            if number not in self._canvases:
                self._canvases[number] = _Canvas(item, shown_layer(item) or "")
            if self._canvases[number].dab(centre, radius, eye):
                self._unwritten.add(self._canvases[number])

    def write(self) -> None:
        while self._unwritten:
            self._unwritten.pop().write(self._added, self._kept)

    def painted(self) -> list[Object]:
        return [canvas.item for canvas in self._canvases.values() if canvas.shares.any()]

    def take_back(self) -> None:
        for canvas in self._canvases.values():
            if canvas.shares.any():
                canvas.write(np.zeros(3), 1)
