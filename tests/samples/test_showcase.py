"""What the demo and the pictures rely on in the showcase."""

import numpy as np
import pytest

from worldgen.formats.rgm import ObjectKind
from worldgen.showcase.props.paving import TILE
from worldgen.showcase.worlds import build_showcase

DAY, NIGHT = 1, 2


@pytest.fixture(scope="module")
def harbour():
    return build_showcase().harbour.records()


def light_on_ground(light, points):
    """The engine's falloff for upward-facing points, in levels of the strongest channel."""
    offsets = np.array(points, dtype=float) - light.position
    distances = np.linalg.norm(offsets, axis=-1)
    facing = np.maximum(offsets[..., 1], 0) / distances
    return max(map(abs, light.rgb)) * facing * (light.radius / 16 / distances) ** 2


def test_the_first_light_is_a_night_lamp_whose_move_shows_on_the_square(harbour):
    lamp = harbour.lights[0]
    assert (lamp.world, lamp.active) == (NIGHT, True)
    assert min(lamp.rgb) > 0
    x, _, z = lamp.position
    tiles = np.array([static.position for static in harbour.statics if static.model == "FLAGS"])
    for east in (x, x + 320):
        assert (np.abs(tiles[:, ::2] - (east, z)).max(axis=1) <= TILE / 2).any()
    ground = tiles[:, 1].max()
    below, aside = light_on_ground(lamp, [(x, ground, z), (x + 320, ground, z)])
    assert below > 255 > 2 * aside


def test_no_light_is_cut_off_visibly_at_the_edge_of_a_ground_tile(harbour):
    origins = np.array([s.position for s in harbour.statics if s.model in ("FLAGS", "COBBLES")])
    steps = np.linspace(-TILE / 2, TILE / 2, 5)
    points = origins[:, None] + [(x, 0, z) for x in steps for z in steps]
    for light in harbour.lights:
        left_out = ((origins - light.position) ** 2).sum(axis=1) - TILE**2 / 2 > light.radius**2
        assert light_on_ground(light, points[left_out]).max(initial=0) < 2, light


def test_the_harbour_uses_every_kind_of_record(harbour):
    assert 150 <= len(harbour.statics) <= 300
    day = [light for light in harbour.lights if light.world == DAY]
    assert any(light.active and max(light.rgb) < 0 for light in day)
    assert any(not light.active for light in day)
    assert {ObjectKind.ACTOR, ObjectKind.LIGHT} <= {item.kind for item in harbour.objects}
    assert {definition.non_moving for definition in harbour.definitions} == {True, False}
    assert all((harbour.sprites, harbour.ropes, harbour.markers))
