"""The land around the harbour town, and what grows on it."""

from dataclasses import replace
from random import Random

import numpy as np

from ..arrays import Floats
from ..terrain import grid_noise, grid_offsets, lowest_ground
from .props import plants
from .scene import Scene
from .town_plan import HALF_WIDTH, TERRACES

_BAY_HALF_WIDTH = 2600


def coast_heights() -> Floats:
    """An island with a bay in its south side and hills behind the town."""
    east, north = grid_offsets()
    beyond_bay = np.clip((np.abs(east) - _BAY_HALF_WIDTH) / 2600, 0, 1)
    from_bay = north + beyond_bay * (2200 + 900 * grid_noise(40, seed=5))
    from_ocean = 9000 - np.hypot(east / 1.15, north - 4500) + 1200 * grid_noise(20, seed=6)
    inland = np.minimum(from_bay, from_ocean)
    from_town = np.hypot(east, north - 1500)
    hills = np.clip((from_town - 2300) / 3200, 0, 1) * np.clip(inland / 4200, 0, 1)
    heights: Floats = np.interp(inland, (0, 200, 900, 3400), (0, 45, 90, 520))
    heights += hills * (760 + 520 * grid_noise(26, seed=7))
    for terrace in TERRACES:
        under = (np.abs(east) <= HALF_WIDTH) & (north >= terrace.south) & (north <= terrace.north)
        heights[under] = np.minimum(heights[under], terrace.level - 20)
    return heights


def plant_coast(scene: Scene, heights: Floats) -> None:
    """Scatter trees and rocks outside the town."""
    random = Random(3)
    # Terrain takes no local light, so shadows would be wasted here.
    palm = replace(plants.palm("PALMWILD", 400, 90), lights=())
    rocks, inland = plants.boulders("ROCKS"), (plants.thicket(), plants.cypress())
    planted = 0
    while planted < 64:
        east, north = random.uniform(-4200, 4200), random.uniform(-700, 5000)
        ground = lowest_ground(heights, east, north)
        in_town = abs(east) < HALF_WIDTH + 200 and north < TERRACES[-1].north + 200
        if ground > 0 and not in_town:
            prop = palm if ground < 200 else inland[planted % 3 == 0]
            scene.place(prop, (east, north, ground), random.randrange(360))
            planted += 1
    for east, north in ((-1950, 60), (-2250, 130), (1980, 40), (2600, -60), (-2900, -260)):
        scene.place(rocks, (east, north, 10), random.randrange(360))
