"""Meshes whose common edges were cut together. If one changed alone, cracks would open."""

from collections.abc import Collection

import numpy as np
from bpy.types import Object, Scene
from mathutils.kdtree import KDTree

from ..base.arrays import transformed
from ..native.records import Floats
from .columns import positions
from .originals import is_refined, original_of

#: In metres, and then for each metre from the origin, where floats are coarser.
_SAME_PLACE, _ROUNDING = 2e-5, 1e-6


def _new_places(item: Object) -> Floats:
    if not item.data.vertices:
        return np.empty((0, 3), np.float32)
    new = positions(item.data).read()[len(original_of(item).vertices) :]
    places: Floats = transformed(item.matrix_world, new)
    return places[np.isfinite(places).all(axis=1)]


def with_partners(scene: Scene, objects: Collection[Object]) -> set[Object]:
    """These, and the refined objects that are joined to them, also through others."""
    found = set(objects)
    waiting = list(filter(is_refined, found))
    others = [item for item in scene.objects if is_refined(item) and item not in found]
    if not waiting or not others:
        return found
    places = [_new_places(item) for item in others]
    tree = KDTree(sum(map(len, places)))
    for number, own in enumerate(places):
        for place in own.tolist():
            tree.insert(place, number)
    tree.balance()
    while waiting:
        own = _new_places(waiting.pop())
        reach = _SAME_PLACE + _ROUNDING * np.abs(own).max(initial=0)
        met = {others[hit[1]] for place in own.tolist() for hit in tree.find_range(place, reach)}
        waiting += met - found
        found |= met
    return found
