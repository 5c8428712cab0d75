"""Keeps the normals of a mesh with the Smooth by Angle modifier, as most have since Blender 4.1.

Custom normals are stored relative to the sharp edges. So what the modifier makes sharp is marked in
the mesh itself: before the cut for the old look, and after it so that the modifier changes nothing.
"""

from typing import Any

import numpy as np
from bpy.types import Mesh, Modifier, Object
from numpy.typing import NDArray

from ..base import compat
from . import cutting
from .columns import Column

Sharpness = dict[str, NDArray[Any]]

_DOMAINS = {"sharp_edge": "EDGE", "sharp_face": "FACE"}


def is_smoothing(modifier: Modifier) -> bool:
    """Not if it is set to ignore the marks."""
    group = modifier.node_group if modifier.type == "NODES" else None
    if group is None or not group.name.startswith(("Smooth by Angle", "Auto Smooth")):
        return False
    ignoring = group.interface.items_tree.get("Ignore Sharpness")
    return ignoring is None or not compat.modifier_input(modifier, ignoring.identifier)


def _column(mesh: Mesh, name: str) -> Column:
    return Column(name, _DOMAINS[name], mesh.attributes[name].data, "value")


def read(shown: Object) -> Sharpness:
    """Of an evaluated object. Empty if it has no such modifier."""
    mesh = shown.data
    if not any(map(is_smoothing, shown.original.modifiers)):
        return {}
    counts = {"sharp_edge": len(mesh.edges), "sharp_face": len(mesh.polygons)}
    return {
        name: _column(mesh, name).read() if name in mesh.attributes else np.zeros(count, bool)
        for name, count in counts.items()
    }


def mark(mesh: Mesh, sharpness: Sharpness) -> None:
    for name, rows in sharpness.items():
        if name not in mesh.attributes:
            mesh.attributes.new(name, "BOOLEAN", _DOMAINS[name])
        _column(mesh, name).write(rows)
    mesh.update()


def mark_keeping_normals(mesh: Mesh, sharpness: Sharpness) -> None:
    normals = compat.corner_normals(mesh).reshape(-1, 3)
    mark(mesh, sharpness)
    cutting.keep_normals(mesh, normals)
