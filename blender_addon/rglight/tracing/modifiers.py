"""Where a modifier makes new faces, those are traced, and the mesh under them takes their light."""

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from .. import native
from ..native.records import Indices

_INSET = 1e-3


def corner_sources(base: native.Geometry, output: native.Geometry) -> Indices:
    """For each corner of the base mesh, the output's corner that stands for it."""
    positions = np.reshape(output.positions, (-1, 3))
    triangles = np.reshape(output.triangle_corners, (-1, 3))
    vertices = np.asarray(output.corner_vertices)[triangles]
    tree = BVHTree.FromPolygons(positions.tolist(), vertices.tolist(), all_triangles=True)

    points = np.reshape(base.positions, (-1, 3))[np.asarray(base.corner_vertices)]
    own = np.reshape(base.triangle_corners, (-1, 3))
    probes = points.copy()
    probes[own] += _INSET * (points[own].mean(axis=1, keepdims=True) - points[own])

    def triangle_over(probe: Vector, normal: Vector) -> int:
        _, facing, nearest, _ = tree.find_nearest(probe)
        if nearest is not None and facing.dot(normal) > 0.5:
            return int(nearest)
        # It lies inside a shell, or on the shell's other side: the outside is straight ahead.
        _, facing, ahead, _ = tree.ray_cast(probe + normal * (1e-5 * (1 + probe.length)), normal)
        return int(ahead if ahead is not None and facing.dot(normal) > 0 else nearest or 0)

    normals = np.reshape(np.asarray(base.corner_normals), (-1, 3))
    found = list(map(triangle_over, map(Vector, probes), map(Vector, normals)))
    gaps = np.linalg.norm(positions[vertices[found]] - points[:, None], axis=2)
    return np.asarray(triangles[found, gaps.argmin(axis=1)], np.int32)
