"""Keeps the user's own object when it becomes a static, and gives it back.

The original is a copy in a hidden collection. The two know each other by a random name, since a
pointer would bring the original along whenever the static is pasted.
"""

import uuid

import bpy
import numpy as np
from bpy.types import Collection, Object, Scene
from mathutils import Matrix

from ..base import transforms
from ..base.arrays import read_array
from ..base.creation import remove_unused
from ..display.attributes import corner_vertices

_COLLECTION = "Originals of statics"
#: Of an object's settings: those that make it part of a world.
_MEMBERSHIP = ("root", "section", "index", "part", "last_name", "given_turn")


def has_more_than_a_model(item: Object) -> bool:
    """Whether it has something that no model can hold, and that is not handed on."""
    mesh = item.data
    if item.modifiers or item.vertex_groups or mesh.shape_keys:
        return True
    used = (
        len(np.unique(corner_vertices(mesh))),
        len(np.unique(read_array(mesh.loops, "edge_index", np.int32))),
    )
    return used != (len(mesh.vertices), len(mesh.edges))


def _collection(scene: Scene) -> Collection:
    for child in scene.collection.children:
        if child.name.startswith(_COLLECTION) and not child.library:
            return child
    made = bpy.data.collections.new(_COLLECTION)
    made.hide_viewport = made.hide_render = True
    scene.collection.children.link(made)
    return made


def set_aside(scene: Scene, item: Object) -> Object:
    """Returns the original. Call `tie` once the static stands."""
    original = item.copy()
    original.name = f"{item.name} original"
    original.parent, original.matrix_basis = None, transforms.world_matrix(item)
    for name in _MEMBERSHIP:
        original.rglight.property_unset(name)
    original.rglight.original_of = item.rglight.original = uuid.uuid4().hex
    _collection(scene).objects.link(original)
    return original


def tie(original: Object, static: Object) -> None:
    """So that the original can return to wherever the static has been moved."""
    below = transforms.world_matrix(static).inverted_safe() @ original.matrix_basis
    original.rglight.below_static = np.ravel(below).tolist()
    original.rglight.made_model = static.data.rglight.model


def find(static: Object) -> Object | None:
    name = static.rglight.original
    return (
        next((each for each in bpy.data.objects if each.rglight.original_of == name), None)
        if name
        else None
    )


def further_parts(static: Object) -> list[Object]:
    return [child for child in static.children if child.rglight.is_part]


def give_back(static: Object, original: Object) -> Object:
    """A copy of the original takes the place of the static and its further parts."""
    item, name, gone = original.copy(), static.name, [static, *further_parts(static)]
    item.rglight.property_unset("original_of")
    place = transforms.world_matrix(static)
    item.matrix_basis = place @ Matrix(np.reshape(original.rglight.below_static, (4, 4)).tolist())
    for collection in static.users_collection:
        collection.objects.link(item)
    for child in {*static.children} - {*gone}:
        inverse = item.matrix_basis.inverted_safe() @ place @ child.matrix_parent_inverse
        child.parent, child.matrix_parent_inverse = item, inverse
    if item.data.rglight.model:
        # It was a static before, with modifiers or the like, and is one again.
        world = transforms.world_matrix(static.rglight.root)
        item.parent, item.matrix_basis = (
            static.rglight.root,
            world.inverted_safe() @ item.matrix_basis,
        )
        for field in ("root", "section", "index"):
            setattr(item.rglight, field, getattr(static.rglight, field))
    meshes = [each.data for each in gone]
    bpy.data.batch_remove(gone)
    remove_unused(meshes)
    item.name = item.rglight.last_name = name
    if not any(each.rglight.original == original.rglight.original_of for each in bpy.data.objects):
        bpy.data.objects.remove(original)
    return item
