"""Roofs, each resting on z = 0 over a rectangle that is centred on the origin."""

import math

import numpy as np

from ...geometry.mesh import Material, Mesh
from ...geometry.shapes import ball, box, floor, lathe, plate, slab, slope, tube, walls
from .. import materials as m

_OVERHANG = 26
_PITCH = 0.56


def hipped(width: float, depth: float) -> Mesh:
    """Tiles that slope on all four sides."""
    if depth > width:
        return hipped(depth, width).turned(90)
    long, short = width + 2 * _OVERHANG, depth + 2 * _OVERHANG
    run, ridge = short / 2, width - depth
    rise = run * _PITCH
    side = slope(long, ridge, run, rise, m.ROOF)
    end = slope(short, 0, run, rise, m.ROOF).moved(y=-ridge / 2).turned(90)
    return (side + end).ring(2).moved(z=10) + slab(long - 10, short - 10, 10, m.DARK_TIMBER)


def gabled(width: float, depth: float, gable: Material) -> Mesh:
    """Tiles with the ridge running north, so that the gable faces the street."""
    run, length = width / 2 + _OVERHANG, depth + 2 * _OVERHANG
    rise, drop = run * _PITCH, _OVERHANG * _PITCH
    side = slope(length, length, run, rise, m.ROOF).two_sided().turned(90).moved(z=3 - drop)
    end = plate([(-width / 2, 0), (width / 2, 0), (0, rise - drop)], gable).moved(y=-depth / 2)
    for edge in (-run, run):
        end += tube([(edge, -length / 2, -drop), (0, -length / 2, rise - drop)], 7, m.DARK_TIMBER)
    ridge = tube([(0, y, rise - drop + 3) for y in (-length / 2, 0, length / 2)], 9, m.ROOF)
    return (side + end).ring(2) + ridge


def terraced(width: float, depth: float, surface: Material) -> Mesh:
    """A flat roof behind a parapet with raised corners."""
    parapet = box(width + 12, 22, 34, m.TRIM).moved(y=5 - depth / 2)
    parapet += box(22, depth - 32, 34, m.TRIM).moved(x=width / 2 - 5)
    for x in (4 - width / 2, width / 2 - 4):
        parapet += box(34, 34, 54, m.TRIM).moved(x, 4 - depth / 2)
    cornice = walls(width + 12, depth + 12, 8, m.TRIM, 120).moved(z=-8)
    return parapet.ring(2) + cornice + floor(width, depth, surface, 100).moved(z=6)


def dome(radius: float, material: Material = m.DOME, sides: int = 12) -> Mesh:
    """A slightly pointed dome with a gilt finial."""
    angles = np.linspace(-0.3, 1.25, 7)
    profile = [(radius * math.cos(a), radius * (math.sin(a) + 0.29)) for a in angles]
    top = 1.44 * radius
    finial = lathe([(radius / 16, 0), (0, radius / 2)], m.GILT, 5) + ball(radius / 10, m.GILT, 6)
    return lathe([*profile, (0, top)], material, sides) + finial.moved(z=top)
