"""Street furniture: lamps, stalls, bunting and the quay's gear."""

import numpy as np

from ...art import surfaces
from ...art.palette import Ramp
from ...geometry.mesh import Material, Mesh, join
from ...geometry.shapes import ball, box, floor, lathe, plate, slab, spread, stepped_lathe, tube
from .. import materials as m
from ..lights import fire, lamp, shade
from ..scene import Prop
from . import facade


def _post(height: float) -> Mesh:
    plinth = lathe([(20, 0), (17, 26), (0, 30)], m.ASHLAR, 6, smooth=False)
    return plinth + lathe([(9, 26), (5, 60), (4, height / 2), (3.5, height)], m.IRON, 6)


def lamp_post() -> Prop:
    """A lantern on a post."""
    return Prop("LAMPPOST", _post(190) + facade.lantern().moved(z=208), [lamp((0, 0, 208), 195)])


def great_lamp() -> Prop:
    """The square's four-lantern standard. Its light is placed apart, to be the first record."""
    arm = facade.wall_lantern().moved(z=250).ring(3)
    return Prop("BIGLAMP", _post(310) + arm + facade.lantern().scaled(1.4, 1.4, 1.4).moved(z=330))


def quay_lantern() -> Prop:
    """A lantern on the quay's wall, whose light pools on the water."""
    return Prop("QUAYLAMP", facade.wall_lantern().moved(z=-34), [lamp((0, -120, 10), 112)])


def brazier() -> Prop:
    """An iron bowl of embers on a stone pedestal."""
    pedestal = box(44, 44, 60, m.ASHLAR)
    bowl = lathe([(8, 60), (26, 70), (33, 88)], m.IRON)
    embers = lathe([(33, 88), (0, 94)], Material(surfaces.fruit(Ramp.FLAME), 40, 40, m.FULL_GLOW))
    return Prop("BRAZIER", pedestal + bowl + embers, [fire((0, 0, 140), 125)])


def stall(color: Ramp) -> Prop:
    """A market table of fruit under a striped canopy."""
    mesh = box(190, 80, 52, m.PLANKS, 50).moved(y=-20)
    for x, ramp in zip(spread(3, 180), (Ramp.FLAME, Ramp.LEAF, Ramp.RED), strict=True):
        heap = ball(30, Material(surfaces.fruit(ramp), 40, 40), 6).scaled(0.95, 1.15, 0.6)
        mesh += heap.moved(x, -22, 54)
    mesh += join(
        tube([(x, y, 0), (x, y, 75), (x, y, 150)], 4.5, m.DARK_TIMBER)
        for x in (-102, 102)
        for y in (-72, 72)
    )
    mesh += facade.awning(230, 92, color).moved(z=184).ring(2)
    mesh += facade.lantern().scaled(0.6, 0.6, 0.6).moved(70, -80, 116)
    lights = [lamp((20, -100, 122), 74), shade((0, 0, 100), 110, caster_height=60)]
    return Prop(f"STL{color.name}", mesh, lights)


def bunting(name: str, span: float) -> Prop:
    """A sagging line of pennants and small lanterns, centred on the origin and running east."""
    count = round(span / 46)
    along = np.linspace(-1, 1, count + 1)
    line = np.stack([along * span / 2, 0 * along, (along**2 - 1) * span / 16], axis=-1)
    colors = Ramp.RED, Ramp.OCHRE, Ramp.TEAL, Ramp.LIME, Ramp.BLUE
    mesh = tube(line, 1.3, m.CORD, 3)
    for index, point in enumerate(line[1:-1].tolist()):
        if index % 3 == 1:
            mesh += ball(8, m.LAMP_GLASS, 5).moved(z=-9).moved(*point)
        else:
            flag = plate([(-15, 0), (0, -36), (15, 0)], m.paint(colors[index % 5], 0.7))
            mesh += flag.two_sided().moved(*point)
    return Prop(name, mesh)


def bench() -> Prop:
    """A stone seat."""
    legs = box(16, 30, 26, m.ASHLAR).moved(x=46).ring(2)
    return Prop("BENCH", legs + slab(136, 40, 9, m.TRIM).moved(z=26))


def bollard() -> Prop:
    """A mooring post."""
    return Prop("BOLLARD", stepped_lathe([(13, 0), (10, 26), (16, 32), (0, 40)], m.IRON, 6))


def pier() -> Prop:
    """A length of planked jetty on piles, 384 units from south to north."""
    deck = floor(192, 384, m.PLANKS, 40)
    beam = slab(12, 384, 18, m.DARK_TIMBER).moved(x=94, z=-16)
    pile = lathe([(12, -110), (12, -30), (11, 34), (0, 37)], m.TIMBER, 6)
    side = beam + join(pile.moved(102, y) for y in spread(2, 384))
    return Prop("PIER", deck + side.ring(2), [shade((0, 0, -10), 90, caster_height=50)])


def crane() -> Prop:
    """A timber jib whose tip is 250 units south and 380 up."""
    mesh = box(76, 76, 26, m.ASHLAR) + box(26, 26, 350, m.TIMBER, 60)
    mesh += tube([(0, 60, 305), (0, -100, 345), (0, -262, 386)], 13, m.TIMBER)
    mesh += tube([(0, 0, 170), (0, -150, 355)], 9, m.DARK_TIMBER)
    winch = lathe([(0, -24), (18, -24), (18, 24), (0, 24)], m.CORD, smooth=False)
    mesh += winch.turned(90, "y").moved(y=28, z=80)
    return Prop("CRANE", mesh + tube([(0, 40, 80), (0, 56, 305)], 2, m.CORD))
