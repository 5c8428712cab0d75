"""Materials, and meshes that are assembled by adding and moving parts."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bytes, Floats


@dataclass(frozen=True, eq=False)
class Material:
    """A texture's pixels, or the palette index of a solid colour.

    `width` and `height` are the units that one repeat covers; None stretches the texture over
    the surface. `glow` is the faces' brightness byte, 0 to 63.
    """

    look: Bytes | int
    width: float | None = None
    height: float | None = None
    glow: int = 0


@dataclass(frozen=True)
class Part:
    """Polygons of one material and size. Arrays are [face, corner, axis]; UVs count repeats."""

    material: Material
    points: Floats
    uvs: Floats
    normals: Floats | None = None


@dataclass(frozen=True)
class Mesh:
    """An immutable list of parts."""

    parts: tuple[Part, ...] = ()

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.parts + other.parts)

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        """A copy, shifted."""
        shift = np.array([x, y, z])
        return Mesh(tuple(replace(part, points=part.points + shift) for part in self.parts))

    def turned(self, degrees: float, axis: str = "z") -> Mesh:
        """A copy, rotated counter-clockwise about an axis through the origin."""
        return self._transformed(rotation(degrees, axis))

    def scaled(self, x: float, y: float, z: float) -> Mesh:
        """A copy, stretched by positive factors."""
        return self._transformed(np.diag([x, y, z]).astype(float))

    def flipped(self) -> Mesh:
        """A copy that faces the other way."""
        return Mesh(
            tuple(
                Part(
                    part.material,
                    part.points[:, ::-1],
                    part.uvs[:, ::-1],
                    None if part.normals is None else -part.normals[:, ::-1],
                )
                for part in self.parts
            )
        )

    def two_sided(self) -> Mesh:
        """Both sides of something thin, slightly apart for viewers that do not cull."""
        back = []
        for part in self.flipped().parts:
            outward = face_normals(part.points)[:, None] if part.normals is None else part.normals
            back.append(replace(part, points=part.points + 0.75 * outward))
        return self + Mesh(tuple(back))

    def ring(self, count: int) -> Mesh:
        """Copies spread evenly around the z axis."""
        return join(self.turned(360 * index / count) for index in range(count))

    def _transformed(self, matrix: Floats) -> Mesh:
        for_normals = np.linalg.inv(matrix)
        return Mesh(
            tuple(
                replace(
                    part,
                    points=part.points @ matrix.T,
                    normals=None if part.normals is None else unit(part.normals @ for_normals),
                )
                for part in self.parts
            )
        )


def join(meshes: Iterable[Mesh]) -> Mesh:
    """All the meshes as one."""
    return Mesh(tuple(part for mesh in meshes for part in mesh.parts))


def rotation(degrees: float, axis: str = "z") -> Floats:
    """The matrix of a counter-clockwise turn about x, y or z."""
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    about_x = np.array([[1, 0, 0], [0, cosine, -sine], [0, sine, cosine]])
    return np.roll(about_x, "xyz".index(axis), axis=(0, 1))


def unit(vectors: Floats) -> Floats:
    """Vectors scaled to length 1; zero vectors stay zero."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def face_normals(points: Floats) -> Floats:
    """The direction each polygon faces, from points indexed [face, corner, axis]."""
    return unit(np.cross(points, np.roll(points, -1, axis=1)).sum(axis=1))
