"""Puts a world's paint, trace and fit target aside while another world of the map is shown.

They stay on the mesh, as layers with the world's number in their names, so that Blender copies and
edits them along with it.
"""

from bpy.types import Mesh

from . import attributes, imprints, layers
from .layers import PRELIGHT

_LAYERS = (*layers.TRACED_LAYERS, layers.FIT_TARGET)
_RENAMED = (*_LAYERS, *map(imprints.name_for, _LAYERS))
_MARKS = ("traced_stamp", "traced_draft", "traced_painted", "traced_classic")


def parked_name(name: str, world_id: int) -> str:
    return f"{name} of world {world_id}"


def own_name(layer_name: str) -> str:
    """As it is called while its world is shown."""
    return layer_name.partition(" of world ")[0] if is_parked(layer_name) else layer_name


def _copy(mesh: Mesh, source: str, target: str) -> None:
    rgba = attributes.read_rgba(mesh, source)
    attributes.writable(mesh, target).data.foreach_set("color_srgb", rgba)


def _rename(mesh: Mesh, name: str, new_name: str) -> None:
    if name in mesh.attributes:
        if new_name in mesh.attributes:
            attributes.rename(mesh, new_name, "kept")
        mesh.attributes[name].name = new_name


def park(mesh: Mesh, world_id: int, *, painted: bool) -> None:
    """`painted` says that `Prelight` is. It stays, since Blender may have it as the default."""
    marks = mesh.rglight
    if painted:
        _copy(mesh, PRELIGHT, parked_name(PRELIGHT, world_id))
        layers.disown_prelight(mesh)
    if any(getattr(marks, name) for name in _MARKS):
        kept = marks.parked.add()
        kept.world_id = world_id
        for name in _MARKS:
            setattr(kept, name, getattr(marks, name))
            marks.property_unset(name)
    for name in _RENAMED:
        _rename(mesh, name, parked_name(name, world_id))


def unpark(mesh: Mesh, world_id: int) -> None:
    marks, paint = mesh.rglight, parked_name(PRELIGHT, world_id)
    if paint in mesh.color_attributes:
        _copy(mesh, paint, PRELIGHT)
        mesh.color_attributes.remove(mesh.color_attributes[paint])
        marks.layer_hash, marks.painted = 0, True
    for number, kept in enumerate(marks.parked):
        if kept.world_id == world_id:
            for name in _MARKS:
                setattr(marks, name, getattr(kept, name))
            marks.parked.remove(number)
            break
    for name in _RENAMED:
        _rename(mesh, parked_name(name, world_id), name)


def is_parked(layer_name: str) -> bool:
    name, _, world_id = layer_name.partition(" of world ")
    return name in (PRELIGHT, *_LAYERS) and world_id.isdigit()


def has_layers(mesh: Mesh) -> bool:
    """Of any world, other than `Prelight`."""
    return any(layer.name in _LAYERS or is_parked(layer.name) for layer in mesh.color_attributes)
