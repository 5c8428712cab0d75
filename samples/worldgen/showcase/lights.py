"""Lights as a prop describes them, and the records they become at each time of day."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from ..formats.fields import Rgb, Vector
from ..formats.ini import World

LAMPLIGHT = (255, 168, 72)
FIRELIGHT = (255, 120, 36)

# The engine's falloff is (radius / 16 / distance) squared. With strengths of at most 255, a light
# adds about one level where selection cuts it off, so neighbouring instances show no seam.
_RADIUS_PER_REACH = 16


class Role(Enum):
    """What a light is for."""

    LAMP = auto()  # a map light that is switched off by day
    SHADE = auto()  # a negative map light, standing in for a shadow
    FIRE = auto()  # an object light, which also reaches actors


@dataclass(frozen=True)
class Light:
    """`reach` is the distance at which a surface that faces the light gets its whole colour.

    A shade stands in for something `caster_height` above the ground, and moves away from the sun.
    """

    role: Role
    position: Vector
    reach: float
    rgb: Rgb = LAMPLIGHT
    caster_height: float = 0

    @property
    def radius(self) -> int:
        """The radius to store."""
        return round(self.reach * _RADIUS_PER_REACH)


def lamp(position: Vector, reach: float, rgb: Rgb = LAMPLIGHT) -> Light:
    """A baked light."""
    return Light(Role.LAMP, position, reach, rgb)


def fire(position: Vector, reach: float) -> Light:
    """A run-time light."""
    return Light(Role.FIRE, position, reach, FIRELIGHT)


def shade(position: Vector, reach: float, caster_height: float = 0) -> Light:
    """A patch of shadow."""
    return Light(Role.SHADE, position, reach, caster_height=caster_height)


@dataclass(frozen=True)
class Mood:
    """A world, how brightly its lamps burn (0 is off) and the colour its shadows take away."""

    world: World
    lamps: float
    shadow: Rgb

    def color_of(self, light: Light) -> Rgb:
        """The strengths to store. A lamp that is off keeps its colour, ready to be switched on."""
        is_shade = light.role is Role.SHADE
        factor = -1 if is_shade else self.lamps or 1
        red, green, blue = (round(factor * c) for c in (self.shadow if is_shade else light.rgb))
        return red, green, blue

    def position_of(self, light: Light) -> Vector:
        """Where the light goes under this world's sun."""
        angle, skew = (a * math.tau / 2048 for a in (self.world.sun_angle, self.world.sun_skew))
        # A low sun would carry a round patch too far from whatever casts it.
        length = light.caster_height / max(math.cos(angle), 0.8)
        x, y, z = light.position
        return x + length * math.sin(angle), y + length * math.sin(skew), z
