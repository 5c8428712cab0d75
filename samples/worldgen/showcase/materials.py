"""The materials that the showcase's props share."""

from functools import cache

from ..art import details, surfaces
from ..art.palette import Ramp, shade_index
from ..geometry.mesh import Material

FULL_GLOW = 63

ASHLAR = Material(surfaces.masonry(Ramp.STONE, 1, tone=0.76), 128, 128)
SANDSTONE = Material(surfaces.masonry(Ramp.SAND, 2, tone=0.78), 128, 128)
BRICK = Material(surfaces.masonry(Ramp.CLAY, 4, course=8, tone=0.6), 96, 96)
TRIM = Material(surfaces.stucco(Ramp.LIME, 1, tone=0.84), 96, 96)
ROCK = Material(surfaces.rock(1), 200, 200)
ROOF = Material(surfaces.roof_tiles(Ramp.CLAY), 112, 128)
DOME = Material(surfaces.glazed_tiles(Ramp.TEAL), 128, 128)
MOSAIC = Material(surfaces.mosaic(), 44, 44)
PLANKS = Material(surfaces.planks(Ramp.WOOD, 1, tone=0.76), 160, 128)
TIMBER = Material(surfaces.timber(0.6), 40, 90)
DARK_TIMBER = Material(surfaces.timber(0.38), 40, 90)
LEAVES = Material(surfaces.foliage(), 110, 110)
BLOSSOM = Material(surfaces.foliage(Ramp.RED, 0.5), 80, 80)
PANE = Material(details.pane(), glow=FULL_GLOW)
LAMP_GLASS = Material(shade_index(Ramp.GLASS, 0.9), glow=FULL_GLOW)
FLAME = Material(shade_index(Ramp.FLAME, 0.87), glow=FULL_GLOW)
IRON = Material(shade_index(Ramp.IRON, 0.27))
GILT = Material(shade_index(Ramp.OCHRE, 0.73), glow=6)
CORD = Material(shade_index(Ramp.SAND, 0.4))
DARKNESS = Material(shade_index(Ramp.WOOD, 0.07))


def paint(ramp: Ramp, shade: float = 0.6) -> Material:
    """A solid colour."""
    return Material(shade_index(ramp, shade))


@cache
def plaster(ramp: Ramp) -> Material:
    """A house wall, stretched from the ground to the eaves."""
    return Material(surfaces.plaster(ramp, int(ramp)), 420)


@cache
def stucco(ramp: Ramp, tone: float = 0.84) -> Material:
    """An even, slightly mottled surface."""
    return Material(surfaces.stucco(ramp, tone=tone), 128, 128)


@cache
def cloth(ramp: Ramp) -> Material:
    """Striped awning, which lets a little light through."""
    return Material(surfaces.stripes(ramp), 48, 48, glow=4)


@cache
def shutter(ramp: Ramp) -> Material:
    """One painted shutter."""
    return Material(details.shutter(ramp))


@cache
def door(ramp: Ramp) -> Material:
    """One painted door."""
    return Material(details.door(ramp))
