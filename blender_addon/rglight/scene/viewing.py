"""Sets a scene and its viewports up to show a world truly."""

import math

import bpy
import numpy as np
from bpy.types import Scene
from mathutils import Euler, Quaternion, Vector

from .. import native
from . import axes, transforms
from .session import Session

_OVERVIEW = Euler((math.radians(58), 0, math.radians(-25))).to_quaternion()
_TRUE_COLORS = {"view_transform": "Standard", "look": "None", "exposure": 0, "gamma": 1}


def shows_true_colors(scene: Scene) -> bool:
    return all(getattr(scene.view_settings, key) == value for key, value in _TRUE_COLORS.items())


def show_true_colors(scene: Scene) -> None:
    """The game has no tone mapping."""
    scene.display_settings.display_device = "sRGB"
    for key, value in _TRUE_COLORS.items():
        setattr(scene.view_settings, key, value)
    scene.render.dither_intensity = 0


def bounds(world: native.World) -> tuple[Vector, float]:
    """A centre and a radius around the statics, or around whatever else there is."""
    shown = [item for item in world.instances if item.mesh is not None]
    shown = [item for item in shown if item.kind == native.InstanceKind.STATIC] or shown
    if not shown:
        return Vector(), 10
    radii = {mesh: world.mesh(mesh).radius for mesh in {item.mesh or 0 for item in shown}}
    centres = np.array([axes.point_to_blender(item.placement.position) for item in shown])
    reach = np.array([[radii[item.mesh or 0] / axes.UNITS_PER_METRE] for item in shown])
    low, high = (centres - reach).min(axis=0), (centres + reach).max(axis=0)
    return Vector((low + high) / 2), max(float((high - low).max()) / 2, 1)


def face_sprites(session: Session, view_rotation: Quaternion = _OVERVIEW) -> int:
    """Turns the sprites to a viewer, as the game does in every frame. Returns their number."""
    facing = view_rotation @ Euler((-math.pi / 2, 0, 0)).to_quaternion()
    own = transforms.world_matrix(session.root).to_quaternion().inverted() @ facing
    sprites = [
        item
        for index, item in session.members.instances.items()
        if session.world.instances[index].kind == native.InstanceKind.SPRITE
    ]
    for item in sprites:
        item.rotation_euler = own.to_euler()
    return len(sprites)


def frame_world(scene: Scene, world: native.World) -> None:
    centre, radius = bounds(world)
    # New lights appear at the cursor, and a world lies hundreds of metres from the origin.
    scene.cursor.location = centre
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type != "VIEW_3D":
                continue
            space = area.spaces.active
            space.clip_start = max(space.clip_start, 0.1)
            space.clip_end = max(space.clip_end, 12 * radius, 2000)
            space.shading.type = "MATERIAL"
            # Every object is a child of the root, and each would draw a line to it.
            space.overlay.show_relationship_lines = False
            view = space.region_3d
            view.view_perspective = "PERSP"
            view.view_location = centre
            view.view_distance = 2 * radius
            view.view_rotation = _OVERVIEW
