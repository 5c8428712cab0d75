"""Places map lights so that the bake does a known amount of work."""

from collections.abc import Sequence
from random import Random

import numpy as np

from ..formats.model import Model
from ..formats.rgm import MapLight, Position
from ..terrain import MAP_SIZE

_STATICS_PER_LIGHT = 11
_PAIRS_PER_LIGHT = 3125
_CANDIDATES = 6


def place_lights(
    world: int, count: int, origins: Sequence[Position], models: Sequence[Model], random: Random
) -> list[MapLight]:
    """Lights near the statics at these origins, every other one negative.

    Of a few random places for each light, the one that keeps the running totals of selected
    statics and corner-light pairs nearest their targets wins. So the work holds at any size.
    """
    centres = np.array(origins)
    radii = np.array([model.stored_radius for model in models])
    corners = np.array([model.corner_count for model in models])
    shares = np.stack([np.ones(len(models)) / _STATICS_PER_LIGHT, corners / _PAIRS_PER_LIGHT], 1)
    surplus = np.zeros(2)
    lights = []
    for index in range(count):
        radius = random.randint(300, 1800)
        places = [_near(random.choice(origins), random) for _ in range(_CANDIDATES)]
        squared_distances = ((np.array(places)[:, None] - centres) ** 2).sum(axis=-1)
        outcomes = surplus + (squared_distances - radii**2 <= radius**2) @ shares - 1
        best = int((outcomes**2).sum(axis=1).round(9).argmin())
        surplus = outcomes[best]
        strength = random.randint(80, 255)
        warm = strength, strength * 3 // 4, strength * 2 // 5
        dark = -strength, -strength, -strength
        lights.append(MapLight(world, places[best], radius, dark if index % 2 else warm))
    return lights


def _near(origin: Position, random: Random) -> Position:
    x, y, z = origin
    east, north = (min(max(at + random.randint(-400, 400), 0), MAP_SIZE - 1) for at in (x, z))
    return east, y - random.randint(60, 260), north
