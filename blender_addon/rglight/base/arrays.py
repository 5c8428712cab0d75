"""Blender's collections and matrices as NumPy arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray


def read_array(items: Any, field: str, dtype: DTypeLike, width: int = 1) -> NDArray[Any]:
    """Flat, with `width` numbers to an item."""
    values = np.empty(width * len(items), dtype)
    items.foreach_get(field, values)
    return values


def transformed(matrix: ArrayLike, points: ArrayLike) -> NDArray[Any]:
    """Rows of three, through a matrix of four by four."""
    rows = np.asarray(matrix)
    return np.asarray(np.asarray(points) @ rows[:3, :3].T + rows[:3, 3])
