"""What is fixed to a wall: windows, doors, balconies, awnings and lanterns. The wall is y = 0."""

import numpy as np

from ...art.palette import Ramp
from ...geometry.mesh import Material, Mesh, join
from ...geometry.shapes import arch, ball, lathe, plate, prism, sheet, slab, spread, tube, wall
from .. import materials as m


def window(color: Ramp, is_open: bool = True, flowers: bool = False) -> Mesh:
    """A shuttered window above its sill."""
    mesh = slab(64, 12, 7, m.TRIM).moved(y=-5, z=-7) + slab(60, 8, 9, m.TRIM).moved(y=-3, z=72)
    leaf = wall(24, 72, m.shutter(color), step=80)
    offset = 36 if is_open else 12
    mesh += leaf.moved(-offset, -4) + leaf.moved(offset, -4)
    if is_open:
        mesh += wall(48, 72, m.PANE, step=80).moved(y=-2)
    if flowers:
        mesh += ball(32, m.BLOSSOM, 6).scaled(1.1, 0.5, 0.45).moved(y=-14, z=-2)
    return mesh


def arched(width: float, height: float, filling: Material, frame: Material = m.TRIM) -> Mesh:
    """A round-headed door, window or niche in a raised surround."""
    surround = prism(arch(width + 22, height + 11), 5, frame)
    return surround + plate(arch(width, height), filling).moved(y=-7)


def balcony(width: float) -> Mesh:
    """A railed wooden platform on brackets."""
    edge = width / 2 - 3
    posts = [(x, -45.0) for x in spread(round(width / 17), width)] + [(-edge, -22), (edge, -22)]
    bracket = tube([(0, 0, -40), (0, -40, -4)], 5, m.DARK_TIMBER)
    rail = slab(6, 48, 6, m.TIMBER).moved(y=-24, z=50)
    return (
        slab(width, 50, 9, m.TIMBER).moved(y=-25, z=-9)
        + slab(width, 7, 6, m.TIMBER).moved(y=-45, z=50)
        + join(tube([(x, y, 0), (x, y, 50)], 2.6, m.DARK_TIMBER, 3) for x, y in posts)
        + join(bracket.moved(x) + rail.moved(x) for x in (-edge, edge))
    )


def awning(width: float, depth: float, color: Ramp) -> Mesh:
    """Cloth that sags away from the wall and ends in a valance."""
    profile = [(-depth, -0.42 * depth - 16), (-depth, -0.42 * depth), (-depth / 2, -depth / 4)]
    columns = np.linspace(-width / 2, width / 2, 5)
    grid = [[(x, y, z) for x in columns] for y, z in [*profile, (0, 0)]]
    return sheet(np.array(grid), m.cloth(color), smooth=False).two_sided()


def lantern(glass: Material = m.LAMP_GLASS) -> Mesh:
    """A six-sided lantern around the origin."""
    return (
        lathe([(9, -15), (14, 13)], glass, 6, smooth=False)
        + lathe([(0, -21), (11, -15), (9, -14)], m.IRON, 6, smooth=False)
        + lathe([(0, 13), (19, 13), (6, 24), (0, 34)], m.IRON, 6, smooth=False)
    )


def wall_lantern(glass: Material = m.LAMP_GLASS) -> Mesh:
    """A lantern on a bracket, 44 units out from the wall."""
    bracket = tube([(0, 0, 16), (0, -18, 42), (0, -44, 34)], 2.5, m.IRON)
    return bracket + lantern(glass).moved(y=-44)
