"""Townsfolk, as tall as the game's player."""

from ...art.palette import Ramp
from ...geometry.shapes import ball, lathe, tube
from .. import materials as m
from ..lights import shade
from ..scene import Prop


def townsperson(robe: Ramp) -> Prop:
    """A figure in a robe, a sash and a turban."""
    cloth, skin = m.stucco(robe, 0.62), m.paint(Ramp.WOOD, 0.62)
    body = lathe([(22, 0), (18, 36), (14, 66), (18, 92), (14, 100), (4, 105)], cloth)
    body += lathe([(16, 58), (16, 70)], m.paint(Ramp.OCHRE, 0.75))
    mesh = body.scaled(1, 0.75, 1) + ball(9.5, skin).moved(y=-1, z=112)
    mesh += ball(12, m.paint(Ramp.LIME, 0.93)).scaled(1, 1, 0.66).moved(y=1, z=121)
    for side in (-1, 1):
        mesh += tube([(14 * side, 0, 97), (23 * side, 0, 76), (19 * side, -13, 60)], 5.5, cloth, 5)
        mesh += ball(4.5, skin, 4).moved(18 * side, -15, 57)
    return Prop(f"MAN{robe.name}", mesh, [shade((0, 0, 40), 40, caster_height=25)])
