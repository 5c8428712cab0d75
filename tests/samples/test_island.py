"""The benchmark island asks for the amount of work that the benchmarks say it does."""

import numpy as np
import pytest

from worldgen.island.world import build_island


def measure(island):
    """Corners, statics selected per light, and corner-light pairs."""
    statics, lights = island.records.statics, island.records.lights
    sizes = {name: (m.corner_count, m.stored_radius) for name, m in island.models.items()}
    corners, radii = np.array([sizes[static.model] for static in statics]).T
    origins = np.array([static.position for static in statics])
    selected = np.array(
        [((origins - each.position) ** 2).sum(1) - radii**2 <= each.radius**2 for each in lights]
    )
    return corners.sum(), selected.sum() / len(lights), (selected @ corners).sum()


def test_size_one_matches_the_games_largest_map():
    island = build_island(1)
    records = island.records
    assert (len(records.statics), len(records.objects), len(records.lights)) == (1691, 972, 400)
    assert len({static.model for static in records.statics}) == 356
    assert all(300 <= light.radius <= 1800 for light in records.lights)
    assert measure(island) == pytest.approx((365_000, 11, 1_250_000), rel=0.01)


@pytest.mark.parametrize("size", [0.1, 4.5])
def test_other_sizes_keep_the_work_per_corner_and_stay_on_the_map(size):
    island = build_island(size)
    corners, _, pairs = measure(island)
    assert corners == pytest.approx(365_000 * size, rel=0.02)
    assert pairs / corners == pytest.approx(1_250_000 / 365_000, rel=0.02)
    records = island.records
    places = np.array([r.position for r in (*records.statics, *records.lights, *records.objects)])
    assert places[:, ::2].min() >= 0
    assert places[:, ::2].max() <= 65535
