"""Barrels, crates and jars, and the ropes that lift them."""

from ...art import details
from ...art.palette import Ramp
from ...geometry.mesh import Material, Mesh
from ...geometry.shapes import lathe, slab, tube
from .. import materials as m
from ..lights import shade
from ..scene import Prop

LINK_LENGTH = 16

_STAVES = Material(details.staves(), 70)
_CRATE = Material(details.crate())


def cask() -> Mesh:
    """One upright barrel, 72 units tall."""
    side = lathe([(23, 0), (29, 22), (29, 50), (23, 72)], _STAVES, 10)
    lid = lathe([(24, 0), (0, 0)], m.TIMBER, 10)
    return side + lid.moved(z=69) + lid.flipped().moved(z=3)


def barrels() -> Prop:
    """Three barrels in a huddle."""
    return Prop("BARRELS", cask().moved(x=35).ring(3), [shade((0, 0, 50), 66, caster_height=30)])


def crates() -> Prop:
    """A stack of three crates."""
    crate = slab(66, 66, 66, _CRATE)
    mesh = crate.moved(-37) + crate.turned(12).moved(39, 6) + crate.turned(-17).moved(-4, 2, 66)
    return Prop("CRATES", mesh, [shade((0, 0, 55), 74, caster_height=40)])


def jars() -> Prop:
    """Two amphorae."""
    profile = [(10, 0), (24, 26), (26, 46), (10, 66), (14, 76), (0, 72)]
    small = lathe(profile, m.stucco(Ramp.TEAL, 0.6)).scaled(0.75, 0.75, 0.7)
    return Prop("JARS", lathe(profile, m.stucco(Ramp.CLAY, 0.72)) + small.moved(42, -16))


def rope_link(name: str, material: Material) -> Prop:
    """One link, which reaches up to the link before it."""
    return Prop(name, tube([(0, 0, 0), (0, 0, LINK_LENGTH)], 2.5, material))


def slung_crate() -> Prop:
    """A crate for the end of a rope."""
    slings = tube([(30, 30, -34), (0, 0, LINK_LENGTH)], 1.8, m.CORD, 3).ring(4)
    return Prop("SLUNG", (slings + slab(66, 66, 66, _CRATE).moved(z=-100)).turned(25))
