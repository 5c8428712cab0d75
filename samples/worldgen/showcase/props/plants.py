"""Trees, shrubs and rocks."""

import math
from random import Random

import numpy as np

from ...art import details, surfaces
from ...art.palette import Ramp
from ...formats.rob import COLOR_KEYED, POINT_SAMPLED
from ...geometry.mesh import Material, Mesh, join
from ...geometry.shapes import ball, lathe, sheet, tube
from .. import materials as m
from ..lights import shade
from ..scene import Prop

_FROND = Material(details.frond(), glow=3)
_BARK = Material(surfaces.bark(), 48, 56)


def palm(name: str, height: float, lean: float) -> Prop:
    """A date palm. Point sampling keeps the key colour from bleeding into its leaves."""
    random = Random(name)
    up = np.linspace(0, 1, 8)
    trunk = np.stack([lean * up**2, 0 * up, (height + 20) * up - 20], axis=-1)
    crown = join(
        _frond(random.uniform(170, 215), lift + random.uniform(-8, 8)).turned(60 * index + lift * 3)
        for lift in (10, 40, 70)
        for index in range(6)
    )
    crown += ball(11, m.paint(Ramp.OCHRE, 0.4), 5).moved(x=13, z=-14).ring(3)
    mesh = tube(trunk, 11 + 10 * (1 - up) ** 3, _BARK, 6) + crown.moved(lean, z=height)
    shadow = shade((lean, 0, 130), 118, caster_height=0.3 * height)
    return Prop(name, mesh, [shadow], COLOR_KEYED | POINT_SAMPLED)


def _frond(length: float, lift: float) -> Mesh:
    angles = math.radians(lift) - np.linspace(0, 1.4, 5)
    steps = np.stack([0 * angles, np.cos(angles), np.sin(angles)], axis=-1) * length / 5
    rib = np.concatenate([np.zeros((1, 3)), steps.cumsum(axis=0)])
    return sheet(
        rib[:, None] + np.array([(-36, 0, -13), (0, 0, 0), (36, 0, -13)]), _FROND
    ).two_sided()


def cypress() -> Prop:
    """A dark, narrow tree."""
    profile = [(10, 30), (46, 80), (58, 170), (50, 290), (28, 410), (0, 510)]
    foliage = lathe(profile, Material(surfaces.foliage(tone=0.34), 90, 140))
    return Prop("CYPRESS", foliage + lathe([(12, -60), (9, 40)], m.DARK_TIMBER, 5))


def thicket() -> Prop:
    """A clump of broad-leaved trees for the hillside."""
    crowns = (0, 0, 130, 130), (130, -50, 70, 100), (-120, -30, 60, 95), (20, 110, 80, 105)
    return Prop("THICKET", join(ball(r, m.LEAVES).moved(x, y, z) for x, y, z, r in crowns))


def potted_shrub() -> Prop:
    """Flowers in a terracotta pot."""
    pot = lathe([(17, 0), (28, 26), (25, 42), (30, 48), (0, 46)], m.stucco(Ramp.CLAY, 0.7))
    return Prop("SHRUB", pot + ball(40, m.BLOSSOM).moved(z=80))


def boulders(name: str) -> Prop:
    """A heap of faceted rocks."""
    random = Random(name)
    mesh = Mesh()
    for index in range(4):
        size = random.uniform(60, 140)
        profile = [(0.9 * size, -size), (size, 0), (0.7 * size, 0.55 * size), (0, 0.75 * size)]
        rock = lathe(profile, m.ROCK, 5 + index % 2, smooth=False).scaled(1.25, 0.9, 1)
        rock = rock.turned(random.uniform(-20, 20), "x").turned(random.uniform(0, 360))
        mesh += rock.moved(x=random.uniform(60, 140)).turned(90 * index)
    return Prop(name, mesh)
