"""The ctypes binding of librglight. It imports no bpy, so plain Python can use it too."""

from .abi import ColorLayer, InstanceKind, Kernel, LightKind, LightList, Status
from .game import WorldEntry, list_worlds
from .library import RglightError, load
from .pictures import Camera, Picture, overview, render, write_glb, write_png
from .records import Colors, Environment, Instance, Light, Material, Mesh, Placement, Share, View
from .saving import Patch, check_light, restore_backup, save_world, write_patch
from .table import Table
from .world import World

__all__ = [
    "Camera",
    "ColorLayer",
    "Colors",
    "Environment",
    "Instance",
    "InstanceKind",
    "Kernel",
    "Light",
    "LightKind",
    "LightList",
    "Material",
    "Mesh",
    "Patch",
    "Picture",
    "Placement",
    "RglightError",
    "Share",
    "Status",
    "Table",
    "View",
    "World",
    "WorldEntry",
    "check_light",
    "list_worlds",
    "load",
    "overview",
    "render",
    "restore_backup",
    "save_world",
    "write_glb",
    "write_patch",
    "write_png",
]
