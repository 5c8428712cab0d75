"""What stands and hangs in the tavern."""

from random import Random

from ...art import details
from ...art.palette import Ramp
from ...geometry.mesh import Material, Mesh, join
from ...geometry.shapes import box, floor, lathe, slab, spread, stepped_lathe, tube, wall
from .. import materials as m
from ..lights import lamp, shade
from ..scene import Prop
from .cargo import LINK_LENGTH, cask

_CANDLELIGHT = (255, 190, 100)


def _candle() -> Mesh:
    wax = lathe([(3, 0), (3, 15), (0, 15)], Material(m.paint(Ramp.LIME, 0.9).look, glow=30), 5)
    return wax + lathe([(0, 15), (2.8, 19), (0, 28)], m.FLAME, 4)


def _mug() -> Mesh:
    pewter = m.paint(Ramp.IRON, 0.85)
    handle = tube([(5, 0, 3), (10, 0, 7), (5, 0, 11)], 1.2, pewter, 3)
    ale = lathe([(5, 14), (0, 15)], m.paint(Ramp.SAND, 0.95), 6)
    return lathe([(6, 0), (5, 14)], pewter, 6) + handle + ale


def _bottle(color: Ramp) -> Mesh:
    return lathe([(7, 0), (8, 18), (2.5, 26), (2.5, 36), (0, 36)], m.paint(color, 0.55), 6)


def table() -> Prop:
    """A round table with a candle, drinks and three stools."""
    top = lathe([(radius, 56) for radius in (66, 44, 22, 0)], m.TIMBER, 12)
    top += stepped_lathe([(0, 49), (66, 49), (66, 56)], m.DARK_TIMBER, 12)
    foot = lathe([(32, 0), (10, 10), (8, 30), (14, 49)], m.DARK_TIMBER)
    stool = stepped_lathe([(0, 28), (19, 28), (19, 34), (0, 35)], m.TIMBER)
    stool += tube([(17, 0, 0), (10, 0, 29)], 3, m.DARK_TIMBER).ring(3)
    things = _candle() + _mug().moved(x=42).ring(3) + _bottle(Ramp.LEAF).moved(14, 26)
    mesh = top + foot + stool.moved(x=98).ring(3) + things.moved(z=56)
    return Prop("TABLE", mesh, [lamp((0, 0, 112), 66, _CANDLELIGHT), shade((0, 0, 46), 70)])


def counter() -> Prop:
    """The bar."""
    mesh = box(420, 56, 68, m.PLANKS, 30) + box(440, 76, 9, m.TIMBER, 30).moved(z=68)
    mesh += join(box(14, 8, 68, m.DARK_TIMBER).moved(x, -30) for x in spread(5, 506))
    things = _candle().moved(x=150).ring(2) + join(_mug().moved(x, -12) for x in (-70, 20, 44))
    mesh += (things + _bottle(Ramp.RED).moved(-36, 10)).moved(z=77)
    lights = [lamp((x, 0, 140), 76, _CANDLELIGHT) for x in (-150, 150)]
    return Prop("COUNTER", mesh, lights + [shade((x, 0, 44), 56) for x in spread(3, 420)])


def shelves() -> Prop:
    """Rows of bottles, against a wall at y = 0."""
    random = Random(4)
    colors = Ramp.LEAF, Ramp.RED, Ramp.TEAL, Ramp.OCHRE, Ramp.BLUE, Ramp.CLAY
    mesh = wall(250, 240, m.DARK_TIMBER, 40).moved(y=-8)
    mesh += join(box(10, 36, 240, m.TIMBER, 40).moved(x, -24) for x in (-125, 125))
    for z in (76, 128, 180):
        mesh += slab(240, 34, 6, m.TIMBER).moved(y=-24, z=z)
        for x in spread(9, 230):
            if random.random() < 0.85:
                bottle = _bottle(random.choice(colors)).scaled(1, 1, random.uniform(0.7, 1.15))
                mesh += bottle.moved(x, -28, z + 6)
    return Prop("SHELVES", mesh + slab(272, 44, 10, m.TIMBER).moved(y=-26, z=240))


def cask_rack() -> Prop:
    """Six tapped casks stacked on their sides, against a wall at y = 0."""
    tap = tube([(0, -70, -10), (0, -82, -10), (0, -85, -18)], 2.5, m.GILT)
    one = cask().turned(90, "x") + tap
    mesh = join(
        one.moved(x, -8, 29 + 50 * row) for row in range(3) for x in spread(3 - row, 58 * (3 - row))
    )
    return Prop("CASKS", mesh, [shade((0, -30, 40), 50)])


def rug() -> Prop:
    """A woven carpet."""
    return Prop("RUG", floor(330, 230, Material(details.rug(Ramp.RED, Ramp.BLUE)), 27).moved(z=2))


def chandelier() -> Prop:
    """A wheel of candles for the end of a chain."""
    wheel = lathe([(62, -44), (62, -35), (54, -35), (54, -44), (62, -44)], m.TIMBER, 12, False)
    stays = tube([(58, 0, -36), (0, 0, LINK_LENGTH)], 1.5, m.IRON, 3).ring(3)
    return Prop("CHANDLR", wheel + stays + _candle().moved(x=58, z=-35).turned(15).ring(8))
