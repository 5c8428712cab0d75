"""Whether a mesh still has its model's shape, and where that shape now stands.

Apply Transforms and Set Origin move an object's placement into its vertices. The game keeps its own
vertices, so the placement has to be found again.
"""

from typing import Any

import numpy as np
from bpy.types import Mesh
from mathutils import Matrix
from numpy.typing import NDArray

from ..base.arrays import transformed
from ..native.records import Floats

# In metres; a thirtieth of a unit, and well above float32's steps at the edge of the map.
_SAME_PLACE = 5e-4
# Of the squares of a model's thickness and width.
_FLAT = 1e-12
# Each is to the half of the vertices that the last fit suited best.
_REFITS = 8


def _square_up(linear: NDArray[Any], flat_model: NDArray[Any], handedness: float) -> None:
    """A flat model does not say where its normal goes. This keeps it upright on the plane."""
    _, spreads, (first, second, normal) = np.linalg.svd(flat_model.T @ flat_model)
    if spreads[2] > _FLAT * spreads[0] or spreads[1] <= _FLAT * spreads[0]:
        return
    upright = np.cross(linear @ first, linear @ second) * (np.cross(first, second) @ normal)
    if area := np.linalg.norm(upright):
        linear += np.outer(np.copysign(area**-0.5, handedness) * upright - linear @ normal, normal)


def model_matrix(model: Floats, mesh: Mesh, matrix: Matrix, in_file: Matrix) -> Matrix | None:
    """What takes the model's vertices to where `matrix` puts the mesh's. None if nothing does."""
    if len(mesh.vertices) != len(model):
        return None
    vertices = np.empty_like(model)
    mesh.vertices.foreach_get("co", vertices.ravel())
    if (vertices == model).all():
        return matrix
    fitted = np.array(in_file, np.float64)
    wanted = transformed(np.array(matrix, np.float64), vertices)
    gaps = wanted - transformed(fitted, model)
    if not np.isfinite(gaps).all():
        return None
    if np.abs(gaps).max() < _SAME_PLACE:
        return in_file
    # The least change from the file's matrix, since a flat model does not settle all of it.
    centre = model.mean(axis=0, dtype=np.float64)
    change = np.linalg.lstsq(model - centre, gaps - gaps.mean(axis=0), rcond=1e-6)[0].T
    fitted[:3, :3] += change
    if np.abs((model - centre) @ change.T).max() >= _SAME_PLACE:
        _square_up(fitted[:3, :3], model - centre, in_file.determinant())
    fitted[:3, 3] = wanted.mean(axis=0) - fitted[:3, :3] @ centre
    fits = np.abs(wanted - transformed(fitted, model)).max() < _SAME_PLACE
    return Matrix(fitted.tolist()) if fits else None


def _rigid_fit(start: NDArray[Any], end: NDArray[Any]) -> NDArray[Any]:
    """The turn and shift that take some points nearest to others (Kabsch 1976)."""
    centres = start.mean(axis=0, dtype=np.float64), end.mean(axis=0, dtype=np.float64)
    left, _, right = np.linalg.svd((end - centres[1]).T @ (start - centres[0]))
    left[:, 2] *= np.linalg.det(left @ right)
    fitted = np.identity(4)
    fitted[:3, :3] = left @ right
    fitted[:3, 3] = centres[1] - fitted[:3, :3] @ centres[0]
    return fitted


def _gaps(matrix: NDArray[Any], start: NDArray[Any], end: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.abs(transformed(matrix, start) - end).max(axis=1))


def _are_congruent(start: NDArray[Any], end: NDArray[Any]) -> bool:
    return bool(_gaps(_rigid_fit(start, end), start, end).max() < 2 * _SAME_PLACE)


def is_stretched(model: Floats, matrix: Matrix, found: Matrix, in_file: Matrix) -> bool:
    """Whether the mesh's vertices hold a scale or a mirroring that the file did not give it.

    `found` is what `model_matrix` returned.
    """
    if found in (matrix, in_file):
        return False
    shown = transformed(np.array(found), model)
    return not any(
        _are_congruent(transformed(np.array(each), model), shown) for each in (matrix, in_file)
    )


def moved_origin(vertices: Floats, sources: Floats, as_in_file: Matrix) -> Matrix:
    """From an edited mesh's space to its model's, judged by the vertices that were left alone.

    `sources` has where the model has each. `as_in_file` is the answer if the static has not moved.
    """

    def count_unedited(offset: NDArray[Any]) -> int:
        return int((_gaps(offset, vertices, sources) < _SAME_PLACE).sum())

    likely = max(Matrix(), as_in_file, key=lambda each: count_unedited(np.array(each)))
    if count_unedited(np.array(likely)) or not (len(vertices) and np.isfinite(vertices).all()):
        return likely
    fitted, half = _rigid_fit(vertices, sources), len(vertices) // 2 + 1
    for _ in range(_REFITS):
        nearest = np.argsort(_gaps(fitted, vertices, sources))[:half]
        fitted = _rigid_fit(vertices[nearest], sources[nearest])
    return Matrix(fitted.tolist()) if count_unedited(fitted) >= half else Matrix()
