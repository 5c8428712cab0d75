"""Town houses, assembled from a few choices."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from ...art.palette import Ramp
from ...geometry.mesh import Mesh, join
from ...geometry.shapes import box, lathe, spread, walls
from .. import materials as m
from ..lights import lamp, shade
from ..scene import Prop
from . import facade, roofs

_STOREY = 176
_BAY = 128


class Roof(Enum):
    """The shape of a house's top."""

    HIPPED = auto()
    GABLED = auto()
    TERRACED = auto()
    DOMED = auto()


@dataclass(frozen=True)
class House:
    """The choices. `woodwork` colours the door, the shutters and the awning."""

    width: int
    depth: int
    storeys: int
    plaster: Ramp
    woodwork: Ramp
    roof: Roof
    is_shop: bool = False

    @property
    def height(self) -> int:
        """From the ground to the eaves."""
        return self.storeys * _STOREY + 24


def house(name: str, plan: House) -> Prop:
    """A house with a lantern by its door."""
    random = Random(name)
    width, depth = plan.width, plan.depth
    door_x = spread(width // _BAY, width)[(width // _BAY - 1) // 2]
    lantern_x = door_x + 64
    front = _street_front(plan, door_x, random) + facade.wall_lantern().moved(lantern_x, z=150)
    mesh = (
        walls(width, depth, plan.height, m.plaster(plan.plaster), step=48)
        + box(width + 8, depth + 8, 26, m.ASHLAR, step=70)
        + front.moved(y=-depth / 2)
        + _plain_side(plan, width, random).moved(y=-depth / 2).turned(180)
        + _plain_side(plan, depth, random).moved(y=-width / 2).turned(90).ring(2)
        + _roof(plan).moved(z=plan.height)
    )
    # Walls face away from a light inside them, so these darken only the ground around.
    shadows = [shade((x, 0, 110), depth / 2.3, caster_height=110) for x in spread(2, width / 2)]
    return Prop(name, mesh, [lamp((lantern_x, -depth / 2 - 80, 150), 88), *shadows])


def _street_front(plan: House, door_x: float, random: Random) -> Mesh:
    mesh = facade.arched(70, 138, m.door(plan.woodwork)).moved(door_x)
    for x in spread(plan.width // _BAY, plan.width):
        if x != door_x:
            mesh += facade.window(plan.woodwork).moved(x, z=62)
            if plan.is_shop:
                mesh += facade.awning(108, 76, plan.woodwork).moved(x, z=176)
        for storey in range(1, plan.storeys):
            if x == door_x and storey == 1 and not plan.is_shop:
                opening = facade.arched(50, 112, m.PANE) + facade.balcony(116)
                mesh += opening.moved(x, z=_STOREY + 36)
            else:
                opening = facade.window(plan.woodwork, random.random() < 0.7, random.random() < 0.4)
                mesh += opening.moved(x, z=storey * _STOREY + 66)
    return mesh


def _plain_side(plan: House, length: float, random: Random) -> Mesh:
    return join(
        facade.window(plan.woodwork, random.random() < 0.5).moved(x, z=storey * _STOREY + 66)
        for storey in range(plan.storeys)
        for x in spread(int(length // 180), length)
        if random.random() < 0.75
    )


def _roof(plan: House) -> Mesh:
    width, depth = plan.width, plan.depth
    surface = m.stucco(plan.plaster)
    chimney = box(40, 40, 130, surface) + box(52, 52, 12, m.BRICK).moved(z=130)
    chimney = chimney.moved(width / 4, depth / 5)
    if plan.roof is Roof.HIPPED:
        return roofs.hipped(width, depth) + chimney
    if plan.roof is Roof.GABLED:
        return roofs.gabled(width, depth, m.stucco(plan.plaster, 0.68)) + chimney
    terrace = roofs.terraced(width, depth, m.stucco(Ramp.SAND, 0.72))
    if plan.roof is Roof.DOMED:
        radius = min(width, depth) * 0.32
        drum = lathe([(radius, 0), (radius, 50), (0, 50)], surface, 12, smooth=False)
        return terrace + drum + roofs.dome(radius).moved(z=50)
    stair_head = box(130, 120, 130, surface) + facade.arched(46, 96, m.PANE).moved(y=-60, z=6)
    stair_head += facade.awning(120, 90, plan.woodwork).moved(y=-60, z=130)
    return terrace + stair_head.moved(width / 2 - 100, depth / 2 - 90)
