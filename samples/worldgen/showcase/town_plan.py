"""The town's terraces and houses, in units east and north of the middle of the quay."""

from typing import NamedTuple

from ..art.palette import Ramp
from .props.houses import House, Roof
from .props.paving import QUAY_HEIGHT, TERRACE_RISE, TILE

COLUMNS = range(-3 * TILE, 4 * TILE, TILE)
HALF_WIDTH = len(COLUMNS) * TILE // 2


class Terrace(NamedTuple):
    """A level band of the town."""

    south: int
    north: int
    level: int


QUAY = Terrace(0, 3 * TILE, QUAY_HEIGHT)
MIDDLE = Terrace(QUAY.north, 5 * TILE, QUAY.level + TERRACE_RISE)
TOP = Terrace(MIDDLE.north, 7 * TILE, MIDDLE.level + TERRACE_RISE)
TERRACES = QUAY, MIDDLE, TOP

FACING_SOUTH, FACING_EAST, FACING_WEST = 0, 90, -90

_WHITE, _OCHRE, _ROSE, _SAND = Ramp.LIME, Ramp.OCHRE, Ramp.ROSE, Ramp.SAND
_BLUE, _TEAL, _RED, _GREEN = Ramp.BLUE, Ramp.TEAL, Ramp.RED, Ramp.LEAF

PLANS = {
    "INN": House(420, 380, 2, _OCHRE, _TEAL, Roof.HIPPED, is_shop=True),
    "CHANDLER": House(400, 360, 2, _WHITE, _BLUE, Roof.GABLED, is_shop=True),
    "NETLOFT": House(400, 340, 1, _ROSE, _GREEN, Roof.TERRACED),
    "BAKERY": House(400, 360, 2, _ROSE, _TEAL, Roof.HIPPED, is_shop=True),
    "CUSTOMS": House(420, 380, 2, _WHITE, _RED, Roof.DOMED),
    "TALLHSE": House(290, 340, 3, _OCHRE, _BLUE, Roof.GABLED),
    "VILLA": House(440, 340, 2, _WHITE, _TEAL, Roof.HIPPED),
    "FLATHSE": House(390, 340, 2, _SAND, _RED, Roof.TERRACED),
    "PINKHSE": House(300, 340, 2, _ROSE, _BLUE, Roof.GABLED),
    "COTTAGE": House(400, 320, 1, _WHITE, _BLUE, Roof.HIPPED),
}

# Plan, terrace, east, north and the way the front faces.
HOUSES = (
    ("INN", QUAY, -990, 660, FACING_SOUTH),
    ("NETLOFT", QUAY, -1510, 620, FACING_SOUTH),
    ("CHANDLER", QUAY, -1000, 1200, FACING_EAST),
    ("PINKHSE", QUAY, -1520, 1200, FACING_SOUTH),
    ("CUSTOMS", QUAY, 990, 660, FACING_SOUTH),
    ("CHANDLER", QUAY, 1510, 640, FACING_SOUTH),
    ("BAKERY", QUAY, 1000, 1200, FACING_WEST),
    ("TALLHSE", QUAY, 1520, 1220, FACING_SOUTH),
    ("COTTAGE", MIDDLE, -1540, 2060, FACING_SOUTH),
    ("TALLHSE", MIDDLE, -1100, 2100, FACING_SOUTH),
    ("BAKERY", MIDDLE, -630, 2080, FACING_SOUTH),
    ("VILLA", MIDDLE, 640, 2080, FACING_SOUTH),
    ("PINKHSE", MIDDLE, 1090, 2050, FACING_SOUTH),
    ("FLATHSE", MIDDLE, 1530, 2100, FACING_SOUTH),
    ("FLATHSE", TOP, -1500, 3080, FACING_SOUTH),
    ("VILLA", TOP, -960, 3120, FACING_SOUTH),
    ("INN", TOP, 1120, 3120, FACING_SOUTH),
    ("NETLOFT", TOP, 1570, 3060, FACING_SOUTH),
)
