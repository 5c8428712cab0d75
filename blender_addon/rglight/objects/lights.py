"""Light objects, and the library's lights that they stand for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import bpy
from bpy.types import Object

from .. import native
from ..base import axes, transforms

_FARTHEST = 8e6
# Of 255.
_POOL_LEVEL = 48

SECTIONS = {native.LightKind.MAP: "MPSL", native.LightKind.OBJECT: "MPOB"}


def is_map_light(item: Object) -> bool:
    """Also true for a plain lamp whose rglight colour a script has set."""
    if item.type != "LIGHT":
        return False
    section = item.rglight.section
    return bool(section == "MPSL" or (not section and item.data.rglight.is_property_set("rgb")))


def is_game_light(item: Object) -> bool:
    return is_map_light(item) or bool(item.type == "LIGHT" and item.rglight.section == "MPOB")


def is_plain_lamp(item: Object) -> bool:
    return bool(item.type == "LIGHT" and item.data.type == "POINT" and not is_game_light(item))


def new_light_data(name: str) -> bpy.types.Light:
    data = bpy.data.lights.new(name, "POINT")
    # It only marks a place: the engine's lights are not physical lamps.
    data.energy = 0
    data.use_shadow = False
    return data


def write_values(data: bpy.types.Light, light: native.Light) -> None:
    settings = data.rglight
    settings.rgb, settings.radius, settings.active = light.rgb, light.radius, light.active


def new_light(light: native.Light, root: Object) -> Object:
    name = light_name(light)
    item = bpy.data.objects.new(name, new_light_data(name))
    write_values(item.data, light)
    item.parent = root
    item.location = axes.point_to_blender(light.position)
    return item


def give_own_data(objects: Iterable[Object]) -> None:
    """Before their values change, so that their other linked duplicates keep theirs."""
    by_data = defaultdict(list)
    for item in objects:
        by_data[item.data].append(item)
    for data, users in by_data.items():
        if data.library or data.users - data.use_fake_user > len(users):
            copy = data.copy()
            for item in users:
                item.data = copy


def darkens(rgb: Sequence[int]) -> bool:
    return sum(rgb) < 0


def pool_size(item: Object) -> float:
    """In metres of the scene: how far its light is plain to see."""
    settings = item.data.rglight
    units = native.light_pool(settings.radius, max(map(abs, settings.rgb)), _POOL_LEVEL)
    return units * metres_per_unit(item)


def metres_per_unit(item: Object) -> float:
    root = item.rglight.root
    return float(root.matrix_world.median_scale if root else 1) / axes.UNITS_PER_METRE


def light_name(light: native.Light) -> str:
    if light.kind == native.LightKind.OBJECT:
        return f"Object light {light.record:04}"
    return f"{'Shadow' if darkens(light.rgb) else 'Lamp'} {light.id:04}"


def read_light(item: Object, root: Object, light_id: int) -> native.Light:
    settings = item.data.rglight
    place = axes.point_to_engine(transforms.relative_matrix(item, root).translation)
    # A light flung out of range must still be there to revert. Saving refuses it, as off the map.
    position = tuple(max(-_FARTHEST, min(_FARTHEST, part)) for part in place)
    if item.rglight.section == "MPOB":
        # An object light has no switch in the map; off is black.
        rgb = settings.rgb[:] if settings.active else (0, 0, 0)
        return native.Light(light_id, position, settings.radius, rgb)
    return native.Light(light_id, position, settings.radius, settings.rgb[:], settings.active)
