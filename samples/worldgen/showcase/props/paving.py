"""The town's ground. It is built of statics because terrain takes no local light."""

from ...art import surfaces
from ...art.palette import Ramp
from ...geometry.mesh import Material, join
from ...geometry.shapes import box, floor, prism, spread, wall
from .. import materials as m
from ..scene import Prop
from . import facade

TILE = 512
WATER_TILE = 768
QUAY_HEIGHT = 104
TERRACE_RISE = 240
STAIR_RUN = 360


def cobbles() -> Prop:
    """A tile of street."""
    return Prop("COBBLES", floor(TILE, TILE, Material(surfaces.cobbles(Ramp.STONE), 256, 256), 43))


def flagstones() -> Prop:
    """A tile of the square, cut finer because the eye rests there."""
    return Prop("FLAGS", floor(TILE, TILE, Material(surfaces.flagstones(), 256, 256), 32))


def harbour_water() -> Prop:
    """A skin over the terrain's sea, with the same texture, for lamps and shadows to fall on."""
    return Prop("WATER", floor(WATER_TILE, WATER_TILE, Material(surfaces.water(), 256, 256), 55))


def quay_wall() -> Prop:
    """A tile's length of wall from the kerb down into the sea."""
    face = wall(TILE, QUAY_HEIGHT, Material(surfaces.quay_wall(), 256), 52).moved(z=-QUAY_HEIGHT)
    return Prop("QUAYWALL", face + box(TILE, 40, 16, m.TRIM, 52).moved(y=14, z=-10))


def terrace_wall() -> Prop:
    """A tile's length of arcaded retaining wall below z = 0, with a parapet above."""
    depth = TERRACE_RISE + 60
    mesh = wall(TILE, depth + 40, m.ASHLAR, 48).moved(z=-depth)
    mesh += wall(TILE, 40, m.ASHLAR).turned(180).moved(y=20)
    mesh += box(TILE, 32, 10, m.TRIM, 64).moved(y=10, z=40)
    niche = facade.arched(104, 170, m.stucco(Ramp.STONE, 0.36), m.SANDSTONE)
    mesh += join(niche.moved(x, z=-TERRACE_RISE) for x in spread(3, TILE))
    return Prop("TERRWALL", mesh)


def stairs() -> Prop:
    """A flight one tile wide that climbs north to the origin, between sloping walls."""
    count = 12
    tread, riser = STAIR_RUN / count, TERRACE_RISE / count
    step = floor(TILE, tread, m.TRIM, 52).moved(y=-tread / 2)
    step += wall(TILE, riser, m.stucco(Ramp.STONE, 0.62), 52).moved(y=-tread, z=-riser)
    mesh = join(step.moved(y=-index * tread, z=-index * riser) for index in range(count))
    foot = -STAIR_RUN, -TERRACE_RISE
    outline = [foot, (0, -TERRACE_RISE), (0, 50), (-STAIR_RUN, 50 - TERRACE_RISE)]
    flank = prism(outline, 18, m.ASHLAR).turned(90)
    flank += prism([(-x, z) for x, z in reversed(outline)], 18, m.ASHLAR).turned(-90)
    return Prop("STAIRS", mesh + flank.moved(-TILE / 2) + flank.moved(TILE / 2))
