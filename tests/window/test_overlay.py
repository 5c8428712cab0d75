"""The marks on lights, in the window's own pixels."""

import modelling
import pytest
from mathutils import Vector
from town import DAY, choose, lamp

from window import import_world, look_down_on, pixels, step


@pytest.fixture
def green_pixels(game, tmp_path):
    """Counts them, with only one lamp in sight."""
    root = import_world(DAY, game)
    light = lamp().data.rglight
    light.radius, light.rgb, light.active = 1400, (0, 255, 0), True
    look_down_on(lamp().matrix_world.translation, 20)
    for item in root.children:
        item.hide_set(item != lamp())
    choose()

    def count():
        step()
        red, green, blue = pixels(tmp_path / "view.png").transpose(2, 0, 1)
        return ((green > red + 0.5) & (green > blue + 0.5)).sum()

    return count


def test_badge_has_the_lights_colour_and_a_shadows_only_on_its_rim(green_pixels):
    light, whole = lamp().data.rglight, green_pixels()
    light.rgb = 0, -255, 0
    assert 20 < green_pixels() < whole - 20
    light.active = False
    assert green_pixels() == 0


def test_wall_hides_a_badge_unless_its_light_is_selected(green_pixels):
    whole = green_pixels()
    modelling.square(half=30, location=lamp().matrix_world.translation + Vector((0, 0, 5)))
    assert green_pixels() == 0
    choose(lamp())
    assert green_pixels() == pytest.approx(whole, abs=20)


def test_selected_light_shows_its_pool_which_grows_with_its_strength(green_pixels):
    badge = green_pixels()
    choose(lamp())
    pool = green_pixels() - badge
    lamp().data.rglight.rgb = 0, 4 * 255, 0
    assert pool > 200
    assert green_pixels() - badge == pytest.approx(2 * pool, rel=0.2)
