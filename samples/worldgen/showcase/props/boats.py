"""Boats. They float at z = 0 with the bow to the east."""

import numpy as np

from ...art import details, surfaces
from ...art.palette import Ramp
from ...geometry.mesh import Material, Mesh, join
from ...geometry.shapes import box, plate, sheet, slab, spread, tube
from .. import materials as m
from ..lights import lamp, shade
from ..scene import Prop
from . import facade


def rowing_boat(color: Ramp) -> Prop:
    """An open boat with thwarts and shipped oars."""
    mesh = _hull(260, 96, 34, color)
    mesh += join(slab(20, 76, 5, m.TIMBER).moved(x, z=24) for x in (-42, 36))
    mesh += join(tube([(-84, y, 34), (70, 2 * y, 36)], 3, m.TIMBER) for y in (-9, 12))
    # Under the floorboards, which face away from them.
    return Prop(f"ROW{color.name}", mesh, [shade((x, 0, 14), 62) for x in spread(2, 200)])


def dhow(name: str, length: float, color: Ramp) -> Prop:
    """A trader with a lateen sail, a deckhouse and a stern lantern."""
    beam, freeboard, mast = 0.29 * length, 0.105 * length, 0.66 * length
    mesh = _hull(length, beam, freeboard, color)
    masthead = 0.08 * length, 0, mast
    mesh += tube([(0.04 * length, 0, 0), (0.06 * length, 0, mast / 2), masthead], 8, m.TIMBER, 6)
    for x, y in ((0.49, 0), (-0.49, 0), (-0.08, 0.48), (-0.16, 0.46)):
        foot = x * length, y * beam, freeboard * (1 + 0.75 * (2 * x) ** 2)
        mesh += tube([foot, masthead], 1.6, m.CORD, 3)
    mesh += _lateen_sail(length, color)
    pennant = plate([(0, 0), (-70, 14), (0, 28)][::-1], m.paint(color)).two_sided()
    mesh += pennant.moved(masthead[0], z=mast - 6)
    width, depth, height = 0.17 * length, 0.55 * beam, 0.1 * length
    cabin = box(width, depth, height, m.PLANKS, 50)
    cabin += slab(width + 16, depth + 16, 7, m.stucco(color, 0.55)).moved(z=height)
    mesh += cabin.moved(-0.25 * length, z=0.6 * freeboard)
    stern, top = -0.42 * length, 1.6 * freeboard + 70
    mesh += tube([(stern, 0, freeboard / 2), (stern, 0, top - 18)], 3, m.IRON)
    mesh += facade.lantern().moved(stern, z=top)
    lights = [lamp((stern, -40, top + 20), 105), lamp((0, -0.9 * beam, 2.4 * freeboard), 130)]
    lights += [shade((x, 0, 0.5 * freeboard), 0.17 * length) for x in spread(2, 0.7 * length)]
    return Prop(name, mesh, lights)


def _hull(length: float, beam: float, freeboard: float, color: Ramp) -> Mesh:
    along, up = np.meshgrid(np.linspace(-1, 1, 15), np.linspace(0, 1, 5))
    x = along * length / 2 * (0.8 + 0.2 * up)
    y = -beam / 2 * (1 - np.abs(along) ** 2.6) * (0.55 + 0.45 * np.sqrt(up))
    z = freeboard * (up * (1.1 + 0.75 * along**2) - 0.1)
    side = np.stack([x, y, z], axis=-1)
    topside = Material(surfaces.planks(color, 2, tone=0.58), 160, 96)
    half = sheet(side[:4], m.PLANKS) + sheet(side[3:], topside)
    half += sheet(side[2:] * (0.99, 0.96, 1), m.PLANKS).flipped()
    half += tube(side[-1], 1.5 + beam / 50, m.DARK_TIMBER)
    half += sheet(np.stack([side[2], side[2] * (1, 0, 1)]), m.PLANKS)
    stem = [side[0, -1], side[-1, -1], side[-1, -1] + (length / 50, 0, length / 22)]
    return (half + tube(np.array(stem), 2 + beam / 45, m.DARK_TIMBER)).ring(2)


def _lateen_sail(length: float, color: Ramp) -> Mesh:
    tack, peak, clew = length * np.array([(0.46, 0, 0.23), (-0.27, 0, 0.9), (-0.3, -0.06, 0.25)])
    forward, up = np.meshgrid(np.linspace(0, 1, 8), np.linspace(0, 1, 8))
    foot = clew + (tack - clew) * forward[..., None]
    grid = foot + (peak - foot) * up[..., None]
    grid[..., 1] -= 14 + 0.09 * length * np.sin(np.pi * forward) * (1 - up**2)
    canvas = Material(details.sailcloth(color), glow=5)
    return sheet(grid, canvas).two_sided() + tube(grid[:, -1], 5.5, m.TIMBER)
