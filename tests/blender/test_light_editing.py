import bpy
import pytest
from driving import (
    baked,
    exported,
    import_world,
    map_path,
    records,
    refused,
    reopen,
    reports,
    seen,
    select,
)
from map_bytes import MapBytes

from support.stage import quad, write_stage
from support.tables import by_record, expected_table
from support.tiny_game import write_tiny_game
from worldgen.formats.rgm import MapLight, Static

LAMP, OTHER_LAMP = 22, 18


def values(item):
    settings = item.data.rglight
    return settings.rgb[:], settings.radius, settings.active


@pytest.mark.parametrize(("preset", "sign"), [("LAMP", 1), ("SHADOW", -1)])
def test_preset_is_added_at_the_cursor(game, preset, sign):
    import_world(1, game).location.z = 50
    bpy.context.scene.cursor.location = records("MPSL")[LAMP].location
    bpy.context.scene.cursor.location.z += 50
    bpy.ops.rglight.add_light(preset=preset)
    rgb, radius, _ = values(bpy.context.object)
    assert all(part * sign > 0 for part in rgb)
    file = MapBytes(map_path(1, game))
    file.add_light(1, file.light(LAMP)["position"], radius, rgb)
    assert seen() == by_record(baked(file.write(map_path(1, game)), 1))


def test_first_light_of_a_world_makes_it_retain():
    import_world(20)
    bpy.ops.rglight.add_light()
    assert seen().keys() == by_record(expected_table(15)).keys()


def test_point_light_is_converted():
    import_world()
    bpy.ops.object.light_add(type="POINT", location=records("MPSL")[LAMP].location)
    item = bpy.context.object
    item.data.color, item.data.energy = (1, 0, 1), -(6.2832**2)
    assert seen() == by_record(expected_table(1))
    bpy.ops.rglight.convert_lights()
    assert values(item) == ((-255, 0, -255), 1024, True)
    assert item.rglight.section == "MPSL"
    assert seen() != by_record(expected_table(1))


def test_picker_and_strength_are_views_of_the_numbers():
    settings = bpy.data.lights.new("Light", "POINT").rglight
    settings.rgb = (-200, -100, 0)
    assert (settings.color[:], settings.strength) == ((1, 0.5, 0), -200)
    settings.strength = 0
    assert settings.rgb[:] == (0, 0, 0)
    settings.strength = 400
    assert settings.rgb[:] == (400, 200, 0)
    settings.color = (0.25, 0, 0.5)
    assert (settings.rgb[:], settings.strength) == ((100, 0, 200), 400)
    settings.rgb = (100, -50, 0)
    settings.strength *= 2
    assert settings.rgb[:] == (200, -100, 0)


def test_many_lights_are_edited_at_once():
    import_world()
    first, second = records("MPSL")[LAMP], records("MPSL")[OTHER_LAMP]
    first.data.rglight.rgb, first.data.rglight.radius = (10, 20, 30000), 100
    select(first, second)
    bpy.ops.rglight.edit_lights(like_active=True, strength=-2, radius=1.5, switch="OFF")
    assert values(first) == values(second) == ((-20, -40, -32768), 150, False)


def test_lights_are_copied_to_another_world(game):
    night, day = import_world(27, game), import_world(1, game, separate=True)
    night.location.y = -300
    select(records("MPSL", day)[LAMP])
    bpy.ops.rglight.copy_lights(target=night.name)
    file = MapBytes(map_path(1, game))
    light = file.light(LAMP)
    file.add_light(27, light["position"], light["radius"], light["rgb"])
    assert seen(night) == by_record(baked(file.write(map_path(1, game)), 27))
    assert seen(day) == by_record(expected_table(1))


def test_one_light_or_all_are_reverted():
    root = import_world()
    lamps = records("MPSL")
    before = values(lamps[LAMP]), lamps[LAMP].location[:]
    for index in (LAMP, OTHER_LAMP):
        lamps[index].location.x += 2
        lamps[index].data.rglight.rgb = (1, 2, 3)
    select(lamps[LAMP])
    bpy.ops.rglight.revert_lights()
    assert (values(lamps[LAMP]), lamps[LAMP].location[:]) == before
    assert values(lamps[OTHER_LAMP])[0] == (1, 2, 3)

    bpy.data.objects.remove(lamps[LAMP])
    bpy.ops.rglight.add_light()
    root.rglight.world.ambient = (1, 1, 1)
    select(root)
    bpy.ops.rglight.revert_lights(everything=True)
    assert seen() == by_record(expected_table(1))
    assert exported() == expected_table(1)


@pytest.fixture
def two_tiles(tmp_path):
    """Light 0 reaches only tile 0; light 1 reaches both. The tiles look up, at the lights."""
    statics = [Static("TILE", (1000, 0, 1000)), Static("TILE", (1500, 0, 1000))]
    lights = [
        MapLight(1, (1000, -64, 1000), 100, (-100, 0, 0)),
        MapLight(1, (1000, -64, 1000), 512, (0, 100, 0)),
    ]
    write_tiny_game(tmp_path, statics=statics, lights=lights)
    bpy.ops.import_scene.rgm(filepath=str(tmp_path / "maps/TINY.RGM"))


def selected():
    return {
        (item.rglight.section, item.rglight.index)
        for item in bpy.context.view_layer.objects.selected
    }


def test_selecting_from_lights_to_objects_and_back(two_tiles):
    select(records("MPSL")[0])
    bpy.ops.rglight.select_reached()
    assert selected() == {("MPSO", 0)}
    bpy.ops.rglight.select_shining()
    assert selected() == {("MPSL", 0), ("MPSL", 1)}
    select(records("MPSO")[1])
    bpy.ops.rglight.select_shining()
    assert selected() == {("MPSL", 1)}


def test_shares_say_what_each_light_adds(two_tiles):
    from rglight.syncing import sessions

    daylight, shadow, lamp = sorted(
        sessions.peek(bpy.context.object).world.shares(0),
        key=lambda share: -1 if share.light is None else share.light,
    )
    assert daylight == (None, (64, 64, 64))
    # Straight above, 64 away: (r * r + 3 * r) / 256 / (64 * 64 + 3 * 64) of the strength.
    assert shadow.rgb == pytest.approx((-100 * 10300 / 256 / 4288, 0, 0), rel=0.04)
    assert lamp.rgb == pytest.approx((0, 100 * 263680 / 256 / 4288, 0), rel=0.04)


def test_operators_say_what_to_select(capfd, tmp_path):
    import_world(1)
    for operator in (
        bpy.ops.rglight.edit_lights,
        bpy.ops.rglight.revert_lights,
        bpy.ops.rglight.select_reached,
        bpy.ops.rglight.convert_lights,
    ):
        assert "Select" in refused(operator)
    import_world(27, separate=True)
    select()
    reopen(tmp_path)
    assert "TOWN 1 (day), TOWN 27 (night)" in refused(bpy.ops.rglight.add_light)
    item = bpy.data.objects.new("Homeless", bpy.data.lights.new("Homeless", "POINT"))
    item.data.rglight.rgb = (1, 2, 3)
    bpy.context.scene.collection.objects.link(item)
    bpy.ops.rglight.rebake()
    assert "root: Homeless" in reports(capfd)


@pytest.mark.parametrize("height", [0, 0.5])
def test_lamp_added_on_a_floor_stands_off_it_and_lights_it(tmp_path, height):
    floor = quad([(-64, 0, 64), (-64, 0, -64), (64, 0, -64), (64, 0, 64)])
    write_stage(tmp_path, floor, ambient=0, lights=[MapLight(1, (9, 0, 9), 1, (0, 0, 0))])
    bpy.ops.import_scene.rgm(filepath=str(tmp_path / "maps/TINY.RGM"))
    bpy.context.scene.cursor.location = 1000 / 64, 1000 / 64, height
    bpy.ops.rglight.add_light()
    # A light has its full strength at a sixteenth of its radius.
    assert bpy.context.object.location.z == pytest.approx(height or 1400 / 16 / 64, abs=0.03)
    assert min(seen()["MPSO", 0]) >> 16 > 40
