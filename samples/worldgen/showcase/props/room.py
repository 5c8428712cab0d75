"""The tavern's shell. Every surface faces inward, so the room can be looked into from outside."""

from ...art import details, surfaces
from ...art.palette import Ramp
from ...geometry.mesh import Material, Mesh, join
from ...geometry.shapes import arch, box, floor, plate, prism, slab, tube, wall
from .. import materials as m
from ..lights import FIRELIGHT, fire, lamp
from ..scene import Prop
from . import facade

WIDTH, DEPTH, HEIGHT = 1080, 810, 330
BAY = 270

_MOONLIGHT = (70, 120, 255)
_DADO = 84


def floorboards() -> Prop:
    """The whole floor."""
    return Prop("FLOOR", floor(WIDTH, DEPTH, m.PLANKS, 27))


def ceiling() -> Prop:
    """Boards on three joists."""
    boards = floor(WIDTH, DEPTH, m.PLANKS, 45).flipped()
    side = wall(DEPTH, 26, m.DARK_TIMBER).moved(y=-11).ring(2)
    joist = (side + floor(DEPTH, 22, m.DARK_TIMBER).flipped()).turned(90).moved(z=-26)
    return Prop("CEILING", boards + join(joist.moved(x) for x in (-BAY, 0, BAY)))


def _bay() -> Mesh:
    mesh = wall(BAY, _DADO, m.ASHLAR, 30)
    mesh += wall(BAY, HEIGHT - _DADO, m.stucco(Ramp.LIME), 30).moved(z=_DADO)
    mesh += join(wall(BAY, 14, m.DARK_TIMBER, 45).moved(y=-3, z=z) for z in (_DADO, HEIGHT - 14))
    for side in (-1, 1):
        edge = side * BAY / 2
        mesh += wall(14, HEIGHT, m.DARK_TIMBER, 40).moved(edge - 7 * side, -5)
        brace = [(edge, 245), (edge, 265), (edge - 62 * side, 325), (edge - 82 * side, 325)]
        mesh += plate(brace[::side], m.DARK_TIMBER).moved(y=-2)
    return mesh


def plain_bay() -> Prop:
    """One timber-framed stretch of wall."""
    return Prop("WALL", _bay())


def lantern_bay() -> Prop:
    """A stretch of wall with a lantern."""
    mesh = _bay() + facade.wall_lantern(m.FLAME).moved(z=200)
    return Prop("WALLLAMP", mesh, [lamp((0, -70, 200), 74)])


def window_bay() -> Prop:
    """A stretch of wall with a moonlit window."""
    glass = Material(details.pane(Ramp.BLUE), glow=36)
    window = facade.arched(92, 140, glass, m.TIMBER) + slab(124, 20, 8, m.TIMBER).moved(y=-10, z=-8)
    return Prop("WALLWIN", _bay() + window.moved(z=124), [lamp((0, -90, 170), 80, _MOONLIGHT)])


def door_bay() -> Prop:
    """A stretch of wall with the street door."""
    return Prop("WALLDOOR", _bay() + facade.arched(110, 190, m.door(Ramp.TEAL), m.SANDSTONE))


def chart_bay() -> Prop:
    """A stretch of wall with a sea chart."""
    return Prop(
        "WALLMAP", _bay() + wall(150, 116, Material(details.sea_chart()), 40).moved(0, -4, 136)
    )


def fireplace() -> Prop:
    """A brick chimney breast with burning logs, against a wall at y = 0."""
    breast = box(250, 55, 170, m.BRICK, 30).moved(y=-27.5)
    breast += box(180, 40, HEIGHT - 186, m.BRICK, 30).moved(y=-20, z=186)
    mantel = slab(276, 70, 16, m.DARK_TIMBER).moved(y=-35, z=170)
    glow = Material(surfaces.masonry(Ramp.FLAME, 5, course=8, tone=0.06), 96, 96)
    mouth = prism(arch(170, 150, 7), 5, m.SANDSTONE).moved(y=-55)
    mouth += plate(arch(134, 130, 7), glow).moved(y=-62)
    hearth = box(270, 110, 10, m.ASHLAR, 30).moved(y=-100)
    logs = join(
        tube([(-42, y, z), (42, y + skew, z)], 8, m.DARK_TIMBER, 6)
        for y, z, skew in ((-80, 18, 4), (-104, 18, -6), (-88, 31, -10))
    )
    lights = [fire((0, -130, 70), 92), lamp((0, -210, 110), 130, FIRELIGHT)]
    return Prop("HEARTH", breast + mantel + mouth + hearth + logs, lights)
