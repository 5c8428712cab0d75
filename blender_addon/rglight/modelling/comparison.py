"""Finds the statics whose meshes are no longer what their models decode to."""

from functools import cache
from typing import NamedTuple

import numpy as np
from bpy.types import Material, Mesh, Object

from ..base.arrays import read_array
from ..dressing import materials
from ..dressing.meshes import blender_uvs
from ..native import InstanceKind
from ..native.records import Indices
from ..syncing.session import Session
from ..tracing.meshes import read_uvs


class _Decoded(NamedTuple):
    #: Face starts, corner vertices and UVs.
    arrays: tuple[bytes, bytes, bytes]
    paints: list[str]
    face_paints: Indices


def _arrays(mesh: Mesh) -> tuple[bytes, bytes, bytes]:
    uvs = read_uvs(mesh)
    return (
        read_array(mesh.polygons, "loop_start", np.int32).tobytes(),
        read_array(mesh.loops, "vertex_index", np.int32).tobytes(),
        b"" if uvs is None else uvs.tobytes(),
    )


def _turned_over(arrays: tuple[bytes, bytes, bytes]) -> tuple[bytes, bytes, bytes]:
    """Each face keeps its first corner."""
    starts, vertices = (np.frombuffer(each, np.int32) for each in arrays[:2])
    sizes = np.diff(starts, append=len(vertices))
    firsts = starts.repeat(sizes)
    order = firsts + (firsts - np.arange(len(vertices))) % sizes.repeat(sizes)
    uvs = np.frombuffer(arrays[2], np.float32).reshape(-1, 2)
    return arrays[0], vertices[order].tobytes(), uvs[order].tobytes()


def static_objects(session: Session) -> dict[int, Object]:
    """By instance: those that show a model, and whose meshes can be read."""
    instances = session.world.instances
    return {
        index: item
        for index, item in session.members.instances.items()
        if instances[index].kind == InstanceKind.STATIC
        and instances[index].corner_count
        and item.type == "MESH"
        and not item.data.is_editmode
    }


class Comparison:
    """For one piece of work, once the session has read the objects."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._decoded = cache(self._decode)
        self._paint_of = cache(materials.paint_of)
        self._paint_at = cache(lambda index: session.world.material(index).paint)

    def _decode(self, index: int) -> _Decoded:
        source = self._session.world.mesh(index)
        uvs = blender_uvs(source)
        used, face_paints = np.unique(source.face_materials, return_inverse=True)
        arrays = source.face_starts[:-1].tobytes(), source.corner_vertices.tobytes(), uvs.tobytes()
        return _Decoded(
            arrays, list(map(self._paint_at, used.tolist())), face_paints.astype(np.int32)
        )

    def _has_paints(self, item: Object, decoded: _Decoded) -> bool:
        worn: list[Material | None] = [slot.material for slot in item.material_slots] or [None]
        numbers = [
            decoded.paints.index(paint) if paint in decoded.paints else -1
            for paint in map(self._paint_of, worn)
        ]
        slots = read_array(item.data.polygons, "material_index", np.int32)
        return bool((np.take(numbers, slots, mode="clip") == decoded.face_paints).all())

    def _has_faces(self, index: int, mesh: Mesh, decoded: _Decoded) -> bool:
        """Applying a mirroring turns them over in Blender 5.3, so that they look as before."""
        found = _arrays(mesh)
        if found == decoded.arrays:
            return True
        is_mirrored = self._session.placements.offset(index).determinant() < 0
        return is_mirrored and found == _turned_over(decoded.arrays)

    def is_edited(self, index: int, item: Object) -> bool:
        """Set Origin is no edit, nor is Apply Transforms, unless it applies a new scale."""
        if index in self._session.placements.reshaped or item.data.shape_keys:
            return True
        decoded = self._decoded(self._session.world.instances[index].mesh)
        return bool(
            not self._has_faces(index, item.data, decoded)
            or not self._has_paints(item, decoded)
            or read_array(item.data.polygons, "use_smooth", np.bool_).any()
        )
