"""The order and the roles of a mesh's colour layers, by which exporters choose among them.

glTF takes the layer that renders, OBJ and PLY take the active one, and FBX lists them all in order.
"""

from typing import NamedTuple

from bpy.types import Mesh

from ..display import sheets


class Arrangement(NamedTuple):
    order: list[str]
    active: str
    rendered: str


def of(mesh: Mesh) -> Arrangement:
    layers = mesh.color_attributes
    names = [layer.name for layer in layers]
    indices = layers.active_color_index, layers.render_color_index
    active, rendered = (names[index] if 0 <= index < len(names) else "" for index in indices)
    return Arrangement(names, active, rendered)


def _sort(mesh: Mesh, order: list[str]) -> None:
    """Blender cannot move a layer. It puts a new one last, or before 5.3 last among its kind."""
    names = mesh.color_attributes.keys()
    wanted = sorted(names, key=[*order, *names].index)
    for name in wanted[1:] if wanted != names else ():
        if sheet := sheets.read(mesh, name):
            sheets.remove(mesh, name)
            sheets.add(mesh, name, sheet)


def impose(mesh: Mesh, wanted: Arrangement) -> None:
    """Names that the mesh lacks are passed over."""
    _sort(mesh, wanted.order)
    layers = mesh.color_attributes
    if layers:
        layers.active_color_index = max(layers.find(wanted.active), 0)
        layers.render_color_index = max(layers.find(wanted.rendered), 0)
