"""Sets a scene and its viewports up to show a world truly."""

import math
from collections.abc import Iterator

import bpy
from bpy.types import Object, Scene
from mathutils import Euler, Quaternion, Vector

from .. import native
from ..base import axes, compat, transforms
from ..display import camera
from ..syncing.session import Session

# Of a 3D view with its default lens, in a window of usual shape.
_VIEWPORT_ASPECT, _VIEWPORT_FOV = 1.5, 44
# Where the camera of a new Blender file stands.
_STARTUP_CAMERA = Vector((7.3589, -6.9258, 4.9583))
_TRUE_COLORS = {"view_transform": "Standard", "look": "None", "exposure": 0, "gamma": 1}


def shows_true_colors(scene: Scene) -> bool:
    return all(getattr(scene.view_settings, key) == value for key, value in _TRUE_COLORS.items())


def show_true_colors(scene: Scene) -> None:
    """The game has no tone mapping."""
    scene.display_settings.display_device = "sRGB"
    for key, value in _TRUE_COLORS.items():
        setattr(scene.view_settings, key, value)
    scene.render.dither_intensity = 0


def _overview(world: native.World, aspect: float, fov: float) -> tuple[Vector, Vector, Quaternion]:
    """The eye, its target, and the rotation of a camera between them."""
    view = native.overview(world, aspect, fov)
    eye, target = (
        Vector(axes.point_to_blender(view.eye)),
        Vector(axes.point_to_blender(view.target)),
    )
    return eye, target, (eye - target).to_track_quat("Z", "Y")


def _followed_objects() -> set[Object]:
    """To turn one of those would move others, and so edit the map."""
    followed = set()
    for item in bpy.data.objects:
        followed.add(item.parent)
        followed.update(getattr(each, "target", None) for each in item.constraints)
    return followed


def face_sprites(session: Session, view_rotation: Quaternion) -> int:
    """Turns the sprites to a viewer, as the game does in every frame. Returns their number."""
    session.facing = (
        transforms.world_matrix(session.root).to_quaternion().inverted() @ view_rotation
    )
    turn = (session.facing @ Euler((-math.pi / 2, 0, 0)).to_quaternion()).to_euler()
    sprites = {
        item
        for index, item in session.members.instances.items()
        if session.world.instances[index].kind == native.InstanceKind.SPRITE
    }
    if any(item.rotation_euler != turn for item in sprites):
        sprites -= _followed_objects()
    for item in sprites:
        if item.rotation_euler != turn and not item.library:
            item.rotation_euler = turn
    return len(sprites)


def _aim_untouched_camera(scene: Scene, world: native.World) -> None:
    item = scene.camera
    if item and item.type == "CAMERA" and (item.location - _STARTUP_CAMERA).length < 1e-3:
        aspect = scene.render.resolution_x / scene.render.resolution_y
        eye, target, rotation = _overview(world, aspect, camera.vertical_fov(scene, item))
        item.location, item.rotation_euler = eye, rotation.to_euler()
        item.data.clip_end = max(item.data.clip_end, 6 * (eye - target).length, 2000)


def _views() -> Iterator[bpy.types.SpaceView3D]:
    for window in bpy.context.window_manager.windows:
        yield from (area.spaces.active for area in window.screen.areas if area.type == "VIEW_3D")


def show_background() -> None:
    for space in _views():
        space.shading.use_scene_world = True


def _show_our_tab() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type == "UI":
                    compat.show_tab(region, "Redguard")


def open_sidebar() -> None:
    """It has no tabs until it has been drawn."""
    for space in _views():
        space.show_region_ui = True
    bpy.app.timers.register(_show_our_tab, first_interval=0.2)


def frame_world(scene: Scene, world: native.World) -> Quaternion:
    """Returns the views' rotation."""
    _aim_untouched_camera(scene, world)
    eye, centre, rotation = _overview(world, _VIEWPORT_ASPECT, _VIEWPORT_FOV)
    distance = (eye - centre).length
    # Only then is it safe to turn the sprites to the camera as a render starts.
    scene.render.use_lock_interface = True
    # New lights appear at the cursor, and a world lies hundreds of metres from the origin.
    scene.cursor.location = centre
    for space in _views():
        space.clip_start = max(space.clip_start, 0.1)
        space.clip_end = max(space.clip_end, 6 * distance, 2000)
        # The game view is lit at once, where materials have to be compiled first.
        space.shading.type, space.shading.show_backface_culling = "SOLID", True
        # Every object is a child of the root, and each would draw a line to it.
        space.overlay.show_relationship_lines = False
        view = space.region_3d
        view.view_perspective = "PERSP"
        view.view_location = centre
        view.view_distance = distance
        view.view_rotation = rotation
    return rotation
