"""Terrain files from a height field: the WLD, and the bank of ground tiles."""

import numpy as np

from .arrays import Bytes, Floats
from .art import surfaces
from .art.canvas import Canvas
from .art.palette import Ramp
from .formats.texbsi import Image, encode_texbsi
from .formats.wld import CELL_SIZE, GRID_SIZE, LEVEL_HEIGHTS, TILE_BANK, encode_wld
from .game_root import Files

MAP_SIZE = GRID_SIZE * CELL_SIZE
MAP_CENTRE = MAP_SIZE // 2

# The first image of each kind of ground, which has eight. The engine bobs image 0 as the sea.
_SEA, _SAND, _DUNE, _GRASS, _SCRUB, _STONY, _ROCK, _EARTH = range(0, 64, 8)


def grid_offsets() -> tuple[Floats, Floats]:
    """How far east and north of the map's centre each grid point lies."""
    steps = np.arange(GRID_SIZE, dtype=float) * CELL_SIZE - MAP_CENTRE
    east, north = np.meshgrid(steps, -steps)
    return east, north


def grid_noise(bumps: int, seed: int) -> Floats:
    """Smooth noise for every grid point, roughly -1 to 1."""
    return Canvas(GRID_SIZE, GRID_SIZE, seed).noise(bumps)


def terrain_files(name: str, heights: Floats) -> Files:
    """Encode heights above the sea, rounded down so that they never rise through a model."""
    levels = np.searchsorted(LEVEL_HEIGHTS, np.maximum(heights, 0), side="right") - 1
    tiles = _choose_tiles(LEVEL_HEIGHTS[levels].astype(float))
    images = [Image(number, _paint_tile(number), frame_milliseconds=165) for number in range(64)]
    return {
        f"maps/{name}.WLD": encode_wld(levels.astype(np.uint8), tiles),
        f"fxart/TEXBSI.{TILE_BANK}": encode_texbsi(TILE_BANK, images),
    }


def _choose_tiles(heights: Floats) -> Bytes:
    corners = np.stack([np.roll(heights, (-r, -c), (0, 1)) for r in (0, 1) for c in (0, 1)])
    low, high = corners.min(axis=0), corners.max(axis=0)
    growth = grid_noise(32, seed=1)
    ruggedness = high - low + high / 16 + 40 * growth
    rules = [
        (high == 0, _SEA),
        (low == 0, _SAND),
        (low <= 40, _DUNE),
        (ruggedness > 290, _ROCK),
        (ruggedness > 220, _STONY),
        (growth > 0.25, _SCRUB),
        (growth < -0.6, _EARTH),
    ]
    kinds = np.select([test for test, _ in rules], [kind for _, kind in rules], _GRASS)
    random = np.random.RandomState(2)
    variety = random.randint(0, 8, kinds.shape) + 64 * random.randint(0, 4, kinds.shape)
    return np.where(kinds == _SEA, _SEA, kinds + variety).astype(np.uint8)


def _paint_tile(number: int) -> Bytes:
    kind = number - number % 8
    if kind == _SEA:
        return surfaces.water(tone=0.42 + 0.03 * number)
    if kind == _ROCK:
        return surfaces.rock(number)
    ramp, tone, patches = {
        _SAND: (Ramp.SAND, 0.8, None),
        _DUNE: (Ramp.SAND, 0.7, Ramp.GRASS),
        _GRASS: (Ramp.GRASS, 0.56, None),
        _SCRUB: (Ramp.GRASS, 0.54, Ramp.LEAF),
        _STONY: (Ramp.GRASS, 0.58, Ramp.STONE),
        _EARTH: (Ramp.GRASS, 0.58, Ramp.SAND),
    }[kind]
    return surfaces.earth(ramp, tone, number, patches)
