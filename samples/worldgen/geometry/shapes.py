"""Basic shapes. Light is computed at corners, so large surfaces are cut into small faces."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..formats.fields import Vector
from .mesh import Material, Mesh, Part, face_normals, join, unit

Point2 = tuple[float, float]

FACE_SIZE = 60.0


def sheet(grid: Floats, material: Material, smooth: bool = True, uvs: Floats | None = None) -> Mesh:
    """Quads over points indexed [row, column]: seen from the front, rows rise, columns go right."""
    points = _quads(grid)
    normals = _quads(_grid_normals(grid)) if smooth else None
    corner_uvs = _quads(_grid_uvs(grid, material) if uvs is None else uvs)
    return Mesh((Part(material, points, corner_uvs, normals),))


def panel(
    corner: Vector, right: Vector, up: Vector, material: Material, step: float = FACE_SIZE
) -> Mesh:
    """A flat rectangle, from its bottom left corner and two sides."""
    across, rise = (
        np.linspace(0, 1, math.ceil(math.hypot(*side) / step) + 1)[:, None] * np.array(side)
        for side in (right, up)
    )
    return sheet(np.array(corner) + across[None] + rise[:, None], material, smooth=False)


def floor(width: float, depth: float, material: Material, step: float = FACE_SIZE) -> Mesh:
    """A level rectangle, centred on the origin."""
    return panel((-width / 2, -depth / 2, 0), (width, 0, 0), (0, depth, 0), material, step)


def wall(width: float, height: float, material: Material, step: float = FACE_SIZE) -> Mesh:
    """An upright rectangle that stands on the origin and faces south."""
    return panel((-width / 2, 0, 0), (width, 0, 0), (0, 0, height), material, step)


def walls(
    width: float, depth: float, height: float, material: Material, step: float = FACE_SIZE
) -> Mesh:
    """The four sides of a box that stands on the origin."""
    front = wall(width, height, material, step).moved(y=-depth / 2)
    side = wall(depth, height, material, step).moved(y=-width / 2).turned(90)
    return (front + side).ring(2)


def box(
    width: float, depth: float, height: float, material: Material, step: float = 2 * FACE_SIZE
) -> Mesh:
    """A box that stands on the origin, open underneath."""
    top = floor(width, depth, material, step).moved(z=height)
    return walls(width, depth, height, material, step) + top


def slab(width: float, depth: float, height: float, material: Material) -> Mesh:
    """A box whose underside can be seen."""
    underside = floor(width, depth, material, 2 * FACE_SIZE).flipped()
    return box(width, depth, height, material) + underside


def plate(outline: Sequence[Point2], material: Material) -> Mesh:
    """One convex polygon that faces south, from counter-clockwise (x, z) points."""
    flat = np.array(outline, dtype=float)
    low, size = flat.min(axis=0), np.ptp(flat, axis=0)
    uvs = (flat - low) / [material.width or size[0], -(material.height or size[1])]
    return Mesh((Part(material, np.insert(flat, 1, 0, axis=1)[None], uvs[None]),))


def rim(outline: Sequence[Point2], depth: float, material: Material) -> Mesh:
    """The surface swept by a line of (x, z) points from y = 0 to y = depth."""
    rows = [[(x, y, z) for x, z in outline] for y in (depth, 0)]
    return sheet(np.array(rows, dtype=float), material, smooth=False)


def prism(outline: Sequence[Point2], depth: float, material: Material) -> Mesh:
    """A plate that stands out to the south of y = 0."""
    sides = rim([*outline, outline[0]], depth, material)
    return (plate(outline, material) + sides).moved(y=-depth)


def lathe(
    profile: Sequence[Point2], material: Material, sides: int = 8, smooth: bool = True
) -> Mesh:
    """(radius, z) points spun about the z axis. A rising profile faces outward."""
    radii, heights = np.array(profile, dtype=float).T[:, :, None]
    angles = (np.arange(sides + 1) + 0.5) * math.tau / sides
    grid = np.stack(
        np.broadcast_arrays(radii * np.cos(angles), radii * np.sin(angles), heights), -1
    )
    return sheet(grid, material, smooth)


def stepped_lathe(profile: Sequence[Point2], material: Material, sides: int = 8) -> Mesh:
    """A lathe that is round, but keeps a crisp edge at every point of its profile."""
    return join(lathe(pair, material, sides) for pair in itertools.pairwise(profile))


def ball(radius: float, material: Material, sides: int = 8) -> Mesh:
    """A sphere around the origin."""
    angles = np.linspace(0, math.pi, sides // 2 + 2)
    return lathe([(radius * math.sin(a), -radius * math.cos(a)) for a in angles], material, sides)


def tube(
    path: Sequence[Vector] | Floats, radius: float | Floats, material: Material, sides: int = 4
) -> Mesh:
    """A pole or rope along a path, with one radius or one for each point."""
    centres = np.array(path, dtype=float)
    forward = unit(np.gradient(centres, axis=0))
    most_sideways = np.eye(3)[np.abs(forward).max(axis=0).argmin()]
    first = unit(np.cross(forward, most_sideways))[:, None]
    second = np.cross(forward[:, None], first)
    angles = (np.arange(sides + 1)[:, None] + 0.5) * math.tau / sides
    around = first * np.cos(angles) + second * np.sin(angles)
    return sheet(centres[:, None] + around * np.reshape(radius, (-1, 1, 1)), material)


def slope(eaves: float, ridge: float, run: float, rise: float, material: Material) -> Mesh:
    """One side of a roof: a trapezoid that climbs northward to a ridge above the origin."""
    length = math.hypot(run, rise)
    across, up = np.meshgrid(
        np.linspace(-0.5, 0.5, math.ceil(eaves / FACE_SIZE / 1.5) + 1),
        np.linspace(0, 1, math.ceil(length / FACE_SIZE / 1.5) + 1),
    )
    x = across * (eaves + (ridge - eaves) * up)
    uvs = np.stack([x / (material.width or eaves), -up * length / (material.height or length)], -1)
    return sheet(np.stack([x, run * (up - 1), rise * up], -1), material, smooth=False, uvs=uvs)


def arch(width: float, height: float, segments: int = 6) -> list[Point2]:
    """The outline of a round-headed opening that stands on the origin."""
    radius = width / 2
    angles = np.linspace(0, math.pi, segments + 1)
    head = [(radius * math.cos(a), height - radius + radius * math.sin(a)) for a in angles]
    return [(-radius, 0), (radius, 0), *head]


def spread(count: int, length: float) -> list[float]:
    """The middles of `count` equal shares of a length that is centred on zero."""
    return [length * ((index + 0.5) / count - 0.5) for index in range(count)]


def _quads(grid: Floats) -> Floats:
    corners = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack(corners, axis=2).reshape(-1, 4, grid.shape[-1])


def _is_closed(grid: Floats) -> bool:
    return bool(np.abs(grid[:, 0] - grid[:, -1]).max() < 1e-6)


def _grid_normals(grid: Floats) -> Floats:
    faces = face_normals(_quads(grid)).reshape(len(grid) - 1, -1, 3)
    sums = np.zeros(grid.shape)
    for rows, columns in itertools.product((slice(0, -1), slice(1, None)), repeat=2):
        sums[rows, columns] += faces
    if _is_closed(grid):
        sums[:, 0] = sums[:, -1] = sums[:, 0] + sums[:, -1]
    return unit(sums)


def _grid_uvs(grid: Floats, material: Material) -> Floats:
    """Follow distances along the surface, with whole repeats around a closed one."""
    across = np.linalg.norm(np.diff(grid, axis=1), axis=-1).max(axis=0)
    rise = np.linalg.norm(np.diff(grid, axis=0), axis=-1).max(axis=1)
    u = np.append(0, across.cumsum()) / (material.width or across.sum())
    v = np.append(0, rise.cumsum()) / (material.height or rise.sum())
    if _is_closed(grid):
        u *= max(1, round(u[-1])) / u[-1]
    if material.height is None:
        # Stop short of the edges, or filtering would blend the top row into the bottom one.
        v = 0.01 + 0.98 * v
    return np.stack(np.meshgrid(u, -v), axis=-1)
