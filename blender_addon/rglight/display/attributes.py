"""Reads and writes one colour attribute of a mesh. Its alpha is the user's, and is always kept."""

from itertools import chain, count
from typing import Any

import numpy as np
from bpy.types import Mesh

from ..native import Colors
from ..native.records import Floats, Indices, colors_to_floats

# In bytes, so that a number still fits behind it.
_LONGEST_STEM = 59
ALPHA = np.s_[3::4]


def on_corners(mesh: Mesh, name: str) -> Any:
    layer = mesh.color_attributes.get(name)
    return layer if layer is not None and layer.domain == "CORNER" else None


def corner_vertices(mesh: Mesh) -> Indices:
    vertices = np.empty(len(mesh.loops), np.int32)
    mesh.loops.foreach_get("vertex_index", vertices)
    return vertices


def read_rgba(mesh: Mesh, name: str, field: str = "color_srgb") -> Floats | None:
    """Four floats to a corner, flat, whatever the layer's domain."""
    layer = mesh.color_attributes.get(name)
    if layer is None:
        return None
    rgba = np.empty(4 * len(layer.data), np.float32)
    layer.data.foreach_get(field, rgba)
    if layer.domain == "CORNER":
        return rgba
    return rgba.reshape(-1, 4)[corner_vertices(mesh)].ravel()


def _shortened(name: str) -> str:
    return name.encode()[-_LONGEST_STEM:].decode(errors="ignore")


def rename(mesh: Mesh, name: str, reason: str) -> str:
    """Returns the new name. Blender 5.3 would drop another attribute that has it, so it is free."""
    stem = f"{name} ({reason})"
    numbered = (f"{_shortened(stem)}.{number:03}" for number in count(1))
    free = next(each for each in chain([_shortened(stem)], numbered) if each not in mesh.attributes)
    mesh.attributes[name].name = free
    return free


def writable(mesh: Mesh, name: str, data_type: str = "BYTE_COLOR") -> Any:
    layer = on_corners(mesh, name)
    if layer is not None:
        return layer
    if name in mesh.attributes:
        # A layer that the user converted cannot hold a colour for each corner, but is theirs.
        rename(mesh, name, "converted")
    return mesh.color_attributes.new(name, data_type, "CORNER")


def with_alpha(colors: Colors, old_rgba: Floats | None) -> Floats:
    rgba = colors_to_floats(colors)
    if old_rgba is not None:
        rgba[ALPHA] = old_rgba[ALPHA]
    return rgba


def remove(mesh: Mesh, name: str) -> str | None:
    """A layer with painted alpha is only renamed, and its new name returned."""
    rgba = read_rgba(mesh, name)
    if rgba is None:
        return None
    if (rgba[ALPHA] != 1).any():
        return rename(mesh, name, "kept")
    mesh.color_attributes.remove(mesh.color_attributes[name])
    return None
