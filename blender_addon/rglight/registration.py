"""Adds everything to Blender, and takes it off again."""

import bpy

from . import properties
from .operators import colors, import_world, rebake
from .scene import handlers
from .ui import menus, panels

_CLASSES = (
    *properties.CLASSES,
    *import_world.CLASSES,
    *rebake.CLASSES,
    *colors.CLASSES,
    *panels.CLASSES,
)
_HOOKS = (properties, menus, handlers)


def register() -> None:
    for item in _CLASSES:
        bpy.utils.register_class(item)
    for module in _HOOKS:
        module.attach()


def unregister() -> None:
    for module in reversed(_HOOKS):
        module.detach()
    for item in reversed(_CLASSES):
        bpy.utils.unregister_class(item)
