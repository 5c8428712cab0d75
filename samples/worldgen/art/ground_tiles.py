"""The 64 terrain tiles: plain ground, and every way two kinds can meet in one cell."""

from enum import IntEnum

import numpy as np

from ..arrays import Bytes, Floats, Integers
from . import surfaces
from .canvas import Canvas
from .palette import Ramp


class Ground(IntEnum):
    """What lies at a grid point. Each kind blends into the next."""

    SEA = 0
    SAND = 1
    GRASS = 2
    ROCK = 3


# A blend's image is its first plus one bit for each corner (NW, NE, SW, SE) of the later kind.
# Plain sea is then image 0, which the engine treats as water.
_FIRST_BLEND = {Ground.SEA: 0, Ground.SAND: 32, Ground.GRASS: 48}
_FIRST_MEADOW, _FIRST_CRAG, _VARIANTS = 16, 23, 7


def choose_tiles(ground: Integers) -> Bytes:
    """The tile byte of each cell, from the kind of ground at each grid point."""
    corners = np.stack([np.roll(ground, (-r, -c), (0, 1)) for r in (0, 1) for c in (0, 1)])
    earliest = corners.min(axis=0)
    bits = sum((corner > earliest) << bit for bit, corner in enumerate(corners))
    blends = np.array([*_FIRST_BLEND.values(), 0])[earliest] + bits
    random = np.random.RandomState(2)
    variety = random.randint(0, _VARIANTS, ground.shape) + 64 * random.randint(0, 4, ground.shape)
    plain = [blends == _FIRST_BLEND[Ground.GRASS], earliest == Ground.ROCK]
    tiles = np.select(plain, [_FIRST_MEADOW + variety, _FIRST_CRAG + variety], blends)
    return tiles.astype(np.uint8)


def paint_tiles() -> list[Bytes]:
    """The pictures, by image number."""
    sea = surfaces.water()
    sand = surfaces.earth(Ramp.SAND, 0.8)
    grass = surfaces.earth(Ramp.GRASS, 0.56)
    rock = surfaces.rock()
    covers = [_cover(bits) for bits in range(16)]
    meadows = [surfaces.earth(Ramp.GRASS, 0.56, seed, Ramp.LEAF) for seed in range(_VARIANTS)]
    crags = [surfaces.rock(seed) for seed in range(_FIRST_BLEND[Ground.SAND] - _FIRST_CRAG)]
    return [
        *(_shore(cover, sea, sand) for cover in covers),
        *meadows,
        *crags,
        *(np.where(cover > 0.5, grass, sand) for cover in covers),
        *(np.where(cover > 0.5, rock, grass) for cover in covers),
    ]


def _cover(bits: int) -> Floats:
    """Near 1 at the corners that the bits name and near 0 at the others, with a ragged border."""
    canvas = Canvas(64, 64, 13)
    east, south = canvas.x / 63, canvas.y / 63
    weights = [down * across for down in (1 - south, south) for across in (1 - east, east)]
    cover = np.sum([(bits >> bit & 1) * weight for bit, weight in enumerate(weights)], axis=0)
    ragged: Floats = cover + 0.6 * cover * (1 - cover) * canvas.noise(4, octaves=4)
    return ragged


def _shore(cover: Floats, sea: Bytes, sand: Bytes) -> Bytes:
    shallows = sea + np.rint(np.clip(cover / 0.36, 0, 1) ** 2 * 5).astype(np.uint8)
    surf = surfaces.stucco(Ramp.SEA, tone=0.95)
    wet_sand = sand - 2
    bands = np.select([cover < 0.36, cover < 0.41, cover < 0.5], [shallows, surf, wet_sand], sand)
    return np.asarray(bands, dtype=np.uint8)
