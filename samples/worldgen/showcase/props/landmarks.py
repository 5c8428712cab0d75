"""The one-off buildings: lighthouse, domed hall, bell tower and fountain."""

import math

import numpy as np

from ...art import surfaces
from ...art.palette import Ramp
from ...geometry.mesh import Material, join
from ...geometry.shapes import ball, lathe, slab, spread, stepped_lathe, tube, wall, walls
from .. import materials as m
from ..lights import lamp, shade
from ..scene import Prop
from . import facade, roofs


def lighthouse() -> Prop:
    """A banded tower on a round bastion, whose floor is z = 0."""
    bastion = lathe([(330, -110), (305, -50), (300, 0)], m.ASHLAR, 16)
    bastion += lathe([(radius, 0) for radius in (300, 250, 200, 140)], m.SANDSTONE, 16)
    bands = join(
        lathe(
            [(150 - z / 16, z) for z in np.linspace(band * 160, band * 160 + 160, 4)],
            m.stucco(Ramp.RED, 0.66) if band % 2 else m.stucco(Ramp.LIME, 0.92),
            14,
        )
        for band in range(5)
    )
    openings = facade.arched(60, 124, m.door(Ramp.BLUE)).moved(y=-147).turned(180)
    for z in (220, 540):
        openings += facade.arched(28, 60, m.PANE).moved(y=z / 16 - 146, z=z).ring(4)
    openings += facade.wall_lantern().moved(y=-138, z=140).turned(45).ring(4)
    gallery = stepped_lathe([(100, -44), (150, 0), (150, 14), (0, 14)], m.TRIM, 14)
    gallery += tube([(142, 0, 14), (142, 0, 62)], 3, m.IRON).ring(14)
    gallery += lathe([(143, 58), (143, 65)], m.IRON, 14).two_sided()
    gallery += lathe([(72, 14), (72, 140)], m.LAMP_GLASS, 8, smooth=False)
    gallery += tube([(73, 0, 14), (73, 0, 140)], 5, m.IRON).turned(22.5).ring(8)
    gallery += stepped_lathe([(0, 140), (96, 140), (80, 152)], m.IRON, 12)
    gallery += roofs.dome(82).moved(z=150)
    lights = [
        lamp((x * radius, y * radius, z), reach)
        for x in (-1, 1)
        for y in (-1, 1)
        for radius, z, reach in ((200, 170, 120), (210, 720, 140))
    ]
    lights.append(shade((0, 0, 90), 130, caster_height=90))
    return Prop("LIGHTHSE", bastion + bands + openings + gallery.moved(z=800), lights)


def domed_hall() -> Prop:
    """The building that crowns the town."""
    width, depth, height = 880, 620, 380
    front = wall(width, 44, m.MOSAIC).moved(y=-3, z=height - 70)
    front += facade.arched(170, 270, m.door(Ramp.TEAL), m.MOSAIC)
    for x in (-330, -200, 200, 330):
        front += facade.arched(62, 170, m.PANE).moved(x, z=80)
    side = join(facade.arched(62, 170, m.PANE).moved(x, z=80) for x in spread(3, depth))
    drum = lathe([(250, 0), (250, 70), (250, 140)], m.stucco(Ramp.LIME, 0.9), 12, smooth=False)
    drum += facade.arched(40, 80, m.PANE).moved(y=-241, z=36).ring(12)
    drum += stepped_lathe([(250, 140), (266, 150), (266, 164), (0, 164)], m.TRIM, 12)
    top = roofs.terraced(width, depth, m.SANDSTONE) + drum + roofs.dome(250, sides=20).moved(z=164)
    turret = lathe([(52, 0), (52, 110), (0, 110)], m.TRIM) + roofs.dome(58, sides=8).moved(z=106)
    top += join(turret.moved(x, y) for x in (-370, 370) for y in (-240, 240))
    mesh = (
        walls(width, depth, height, m.SANDSTONE, step=50)
        + front.moved(y=-depth / 2)
        + side.moved(y=-width / 2).turned(90).ring(2)
        + top.moved(z=height)
    )
    floodlights = [lamp((x, -520, height + 250), 250, (255, 200, 120)) for x in (-330, 330)]
    return Prop("HALL", mesh, [*floodlights, shade((0, 0, 140), 260, caster_height=120)])


def bell_tower() -> Prop:
    """A square campanile with a lit belfry."""
    side, height = 210, 860
    face = facade.arched(84, 150, m.PANE).moved(z=height - 190)
    face += join(facade.arched(26, 70, m.DARKNESS).moved(z=z) for z in (240, 470))
    mesh = walls(side, side, height, m.SANDSTONE) + face.moved(y=-side / 2).ring(4)
    mesh += join(slab(side + 22, side + 22, 16, m.TRIM).moved(z=z) for z in (400, 630, height - 16))
    mesh += roofs.hipped(side, side).scaled(1, 1, 2.2).moved(z=height)
    return Prop("BELLTOWR", mesh, [shade((0, 0, 90), 110, caster_height=90)])


def fountain() -> Prop:
    """A tiled basin with two bowls."""
    basin = lathe([(200, 0), (200, 12), (176, 12)], m.ASHLAR, 12, smooth=False)
    basin += lathe([(172, 12), (172, 56)], m.MOSAIC, 12, smooth=False)
    basin += stepped_lathe([(180, 54), (180, 64), (152, 64), (152, 16)], m.TRIM, 12)
    basin += lathe([(152, 16), (80, 16), (0, 16)], m.MOSAIC, 12)
    stem = [(40, 16), (22, 60), (20, 104), (70, 124), (84, 142)]
    upper_stem = [(14, 136), (11, 186), (36, 200), (44, 214)]
    mesh = basin + join(lathe(profile, m.TRIM, 10) for profile in (stem, upper_stem))
    mesh += join(
        lathe([(r, z), (0, z - 4)], m.paint(Ramp.SEA), 10) for r, z in (stem[-1], (44, 214))
    )
    mesh += ball(15, m.GILT).moved(z=228)
    return Prop("FOUNTAIN", mesh, [shade((0, 0, 100), 130, caster_height=130)])


def fountain_water() -> Prop:
    """The fountain's translucent pool and jets."""
    water = Material(surfaces.water(0.62), 128, 128, glow=8)
    arc = tube(
        [(82 + 44 * math.sqrt(t), 0, 140 - 92 * t) for t in (0, 0.1, 0.3, 0.6, 1)],
        3.5,
        Material(surfaces.stucco(Ramp.SEA, tone=0.95), 64, 64, glow=14),
    )
    pool = lathe([(152, 50), (80, 50), (0, 50)], water, 12)
    return Prop("FNTWATER", pool + arc.ring(8), opacity=170)
