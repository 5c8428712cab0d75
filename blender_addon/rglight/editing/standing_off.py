"""Keeps a new light out of the surface that the cursor lies on, which it could not light."""

from bpy.types import Context
from mathutils import Vector

# In metres: how near a surface counts as on it, and from how far it is looked for.
_TOUCHING, _PROBE = 0.03, 0.1
_AXES = [Vector(axis) * sign for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)) for sign in (1, -1)]


def _ways_out(context: Context, place: Vector) -> list[Vector]:
    """The normals of the faces there: one on a floor, and two or three in a corner."""
    depsgraph, normals = context.evaluated_depsgraph_get(), list[Vector]()
    for axis in _AXES:
        is_hit, spot, normal, *_ = context.scene.ray_cast(
            depsgraph, place + axis * _PROBE, -axis, distance=2 * _PROBE
        )
        is_touched = is_hit and abs((place - spot).dot(normal)) < _TOUCHING
        if is_touched and all(abs(normal.dot(other)) < 0.9 for other in normals):
            normals.append(normal)
    return normals


def off_the_surface(context: Context, place: Vector, distance: float) -> Vector:
    """That far out, or halfway to whatever is in the way. In open air it stays."""
    way = sum(_ways_out(context, place), Vector()).normalized()
    if not way.length:
        return place
    is_hit, spot, *_ = context.scene.ray_cast(
        context.evaluated_depsgraph_get(), place + way * _PROBE, way, distance=2 * distance
    )
    return place + way * ((spot - place).length / 2 if is_hit else distance)
