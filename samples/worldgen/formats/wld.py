"""WLD: a terrain of 256 x 256 grid points."""

import struct

import numpy as np
from numpy.typing import NDArray

GRID_SIZE = 256
CELL_SIZE = 256
TILE_BANK = 302

# The height above Y = 0, in units, that each of the 128 stored levels stands for.
LEVEL_HEIGHTS = 40 * np.array(
    [
        [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5],
        [6, 6, 6, 7, 7, 8, 8, 8, 9, 9, 10, 10, 10, 11, 11, 12],
        [12, 12, 13, 13, 14, 14, 15, 15, 15, 16, 16, 17, 17, 18, 18, 19],
        [19, 20, 20, 21, 21, 22, 22, 23, 23, 24, 25, 25, 26, 26, 27, 28],
        [28, 29, 29, 30, 31, 31, 32, 33, 33, 34, 35, 36, 36, 37, 38, 39],
        [40, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 55],
        [56, 57, 58, 60, 61, 63, 64, 66, 67, 69, 71, 73, 75, 77, 79, 81],
        [84, 86, 89, 92, 95, 99, 102, 107, 111, 117, 123, 130, 139, 151, 167, 194],
    ]
).reshape(-1)

_HEADER_SIZE = 1184
_QUARTER_HEADER = struct.pack("<6xH14x", TILE_BANK)
_QUARTER_SIDE = GRID_SIZE // 2
_UNUSED_LAYER = bytes(_QUARTER_SIDE**2)


def encode_wld(levels: NDArray[np.uint8], tiles: NDArray[np.uint8]) -> bytes:
    """Encode two grids indexed [row, column], row 0 north. A tile is image + 64 * turns."""
    if not levels.shape == tiles.shape == (GRID_SIZE, GRID_SIZE):
        raise ValueError(f"a terrain has {GRID_SIZE} x {GRID_SIZE} points")
    halves = slice(0, _QUARTER_SIDE), slice(_QUARTER_SIDE, GRID_SIZE)
    quarters = [
        _QUARTER_HEADER + _layer(levels[rows, columns]) + _layer(tiles[rows, columns])
        for rows in halves
        for columns in halves
    ]
    offsets = [_HEADER_SIZE + index * len(quarter) for index, quarter in enumerate(quarters)]
    header = bytearray(_HEADER_SIZE)
    struct.pack_into("<2I8x2I", header, 4, 2, 2, 1, len(_QUARTER_HEADER))
    struct.pack_into("<4I", header, 0x90, *offsets)
    return bytes(header) + b"".join(quarters) + b"TULO".ljust(16, b"\0")


def _layer(values: NDArray[np.uint8]) -> bytes:
    return values.astype(np.uint8).tobytes() + _UNUSED_LAYER
