"""Terrain files from a height field: the WLD, and the bank of ground tiles."""

import numpy as np

from .arrays import Floats, Integers
from .art.canvas import Canvas
from .art.ground_tiles import Ground, choose_tiles, paint_tiles
from .formats.texbsi import Image, encode_texbsi
from .formats.wld import CELL_SIZE, GRID_SIZE, LEVEL_HEIGHTS, TILE_BANK, encode_wld
from .game_root import Files

MAP_SIZE = GRID_SIZE * CELL_SIZE
MAP_CENTRE = MAP_SIZE // 2


def grid_offsets() -> tuple[Floats, Floats]:
    """How far east and north of the map's centre each grid point lies."""
    steps = np.arange(GRID_SIZE, dtype=float) * CELL_SIZE - MAP_CENTRE
    east, north = np.meshgrid(steps, -steps)
    return east, north


def grid_noise(bumps: int, seed: int) -> Floats:
    """Smooth noise for every grid point, roughly -1 to 1."""
    return Canvas(GRID_SIZE, GRID_SIZE, seed).noise(bumps)


def lowest_ground(heights: Floats, east: float, north: float) -> float:
    """The height of the lowest corner of the cell at this offset from the map's centre."""
    row, column = int((MAP_CENTRE - north) // CELL_SIZE), int((MAP_CENTRE + east) // CELL_SIZE)
    return float(LEVEL_HEIGHTS[_levels(heights[row : row + 2, column : column + 2])].min())


def terrain_files(name: str, heights: Floats) -> Files:
    """Encode heights above the sea."""
    levels = _levels(heights)
    tiles = choose_tiles(_ground(LEVEL_HEIGHTS[levels].astype(float)))
    images = [
        Image(number, pixels, frame_milliseconds=165) for number, pixels in enumerate(paint_tiles())
    ]
    return {
        f"maps/{name}.WLD": encode_wld(levels.astype(np.uint8), tiles),
        f"fxart/TEXBSI.{TILE_BANK}": encode_texbsi(TILE_BANK, images),
    }


def _levels(heights: Floats) -> Integers:
    """Rounded down, so that the ground never rises through a model."""
    return np.searchsorted(LEVEL_HEIGHTS, np.maximum(heights, 0), side="right") - 1


def _ground(heights: Floats) -> Integers:
    ruggedness = np.hypot(*np.gradient(heights)) + heights / 20 + 40 * grid_noise(32, seed=1)
    ground = np.select(
        [heights == 0, heights <= 40, ruggedness < 190],
        [Ground.SEA, Ground.SAND, Ground.GRASS],
        Ground.ROCK,
    )
    # Tiles blend only kinds that follow each other, so no neighbour may be two kinds away.
    for _ in range(2):
        around = [np.roll(ground, (r, c), (0, 1)) for r in (-1, 0, 1) for c in (-1, 0, 1)]
        ground = np.minimum(ground, np.min(around, axis=0) + 1)
    return ground
