"""Every difference between the Blender versions that the add-on supports."""

from contextlib import suppress
from typing import Any

import bpy
import numpy as np
from bpy.types import (
    ID,
    Collection,
    Light,
    Material,
    Mesh,
    Modifier,
    Node,
    NodeTree,
    Object,
    Region,
    ViewLayer,
    World,
)

from ..native.records import Floats, Indices, Point

_VERSION = bpy.app.version
#: Whether a mesh lists its positions, UVs, seams, creases and the like among its attributes.
HAS_ALL_AS_ATTRIBUTES = _VERSION >= (4, 0)


def grow_faces(mesh: Mesh, face_starts: Indices) -> None:
    """`face_starts` ends with the corner count."""
    mesh.polygons.add(len(face_starts) - 1 - len(mesh.polygons))
    mesh.polygons.foreach_set("loop_start", face_starts[:-1])
    if _VERSION < (3, 6):
        mesh.polygons.foreach_set("loop_total", np.diff(face_starts))


def set_faces(mesh: Mesh, face_starts: Indices) -> None:
    """Flat ones, for a new mesh."""
    grow_faces(mesh, face_starts)
    if _VERSION >= (4, 0):
        mesh.shade_flat()


def corner_normals(mesh: Mesh) -> Floats:
    normals = np.empty(3 * len(mesh.loops), np.float32)
    if _VERSION < (4, 1):
        mesh.calc_normals_split()
        mesh.loops.foreach_get("normal", normals)
    else:
        mesh.corner_normals.foreach_get("vector", normals)
    return normals


def lamp_power(light: Light) -> float:
    return float(light.energy * (2**light.exposure if _VERSION >= (4, 5) else 1))


def lamp_tint(light: Light) -> Point:
    """What Cycles multiplies its colour by."""
    if _VERSION < (4, 0) and light.type == "AREA":
        return (np.pi / 4,) * 3
    has_temperature = _VERSION >= (4, 5) and light.use_temperature
    return tuple(light.temperature_color) if has_temperature else (1, 1, 1)


def is_normalized(light: Light) -> bool:
    return bool(_VERSION < (4, 5) or light.normalize)


def has_soft_falloff(light: Light) -> bool:
    return bool(light.use_soft_falloff) if _VERSION >= (4, 1) else _VERSION < (4, 0)


def _cycles_setting(block: ID, group: str, name: str, *, default: bool) -> bool:
    """With Cycles switched off, its settings are only custom properties."""
    settings = getattr(block, group, None)
    if settings is None:
        return bool(block.get(group, {}).get(name, default))
    return bool(getattr(settings, name))


def casts_shadow(light: Light) -> bool:
    """Before 4.2, EEVEE and Cycles had a switch each."""
    in_cycles = _VERSION >= (4, 2) or _cycles_setting(light, "cycles", "cast_shadow", default=True)
    return bool(in_cycles and light.use_shadow)


def is_portal(light: Light) -> bool:
    return light.type == "AREA" and _cycles_setting(light, "cycles", "is_portal", default=False)


def linked_collections(item: Object) -> tuple[Collection | None, Collection | None]:
    """What its light shines on, and what blocks that light."""
    if _VERSION < (4, 0):
        return None, None
    return item.light_linking.receiver_collection, item.light_linking.blocker_collection


def lights_diffuse(world: World) -> bool:
    return _cycles_setting(world, "cycles_visibility", "diffuse", default=True)


def world_override(view_layer: ViewLayer) -> World | None:
    return getattr(view_layer, "world_override", None)


def has_sun_disc(sky: Node) -> bool:
    kinds = ("NISHITA", "SINGLE_SCATTERING", "MULTIPLE_SCATTERING")
    return sky.sky_type in kinds and sky.sun_disc


def alpha_threshold(material: Material) -> float | None:
    """Of Alpha Clip, which is a Math node from 4.2 on."""
    clips = _VERSION < (4, 2) and material.blend_method == "CLIP"
    return float(material.alpha_threshold) if clips else None


def add_group_socket(group: NodeTree, direction: str, socket_type: str, name: str) -> None:
    """`direction` is "INPUT" or "OUTPUT"."""
    if _VERSION < (4, 0):
        (group.inputs if direction == "INPUT" else group.outputs).new(socket_type, name)
    else:
        group.interface.new_socket(name, in_out=direction, socket_type=socket_type)


def enable_nodes(owner: Material | World) -> None:
    if _VERSION < (5, 0):
        owner.use_nodes = True


def uses_nodes(owner: Material | World | Light) -> bool:
    always_from = (5, 1) if isinstance(owner, Light) else (5, 0)
    return owner.node_tree is not None and (always_from <= _VERSION or owner.use_nodes)


def set_transparency(material: Material, *, keyed: bool, translucent: bool) -> None:
    if _VERSION >= (4, 2):
        material.surface_render_method = "BLENDED" if translucent else "DITHERED"
    else:
        material.blend_method = "BLEND" if translucent else "CLIP" if keyed else "OPAQUE"


def declare_depth_write(shader_info: Any) -> None:
    """A GPUShaderCreateInfo of a newer Blender must be told that its shader sets the depth."""
    if hasattr(shader_info, "depth_write"):
        shader_info.depth_write("ANY")


def gltf_scrambles_corners() -> bool:
    return bool(_VERSION < (3, 5))


def eevee_engine() -> str:
    return "BLENDER_EEVEE_NEXT" if (4, 2) <= _VERSION < (5, 0) else "BLENDER_EEVEE"


def drop_handlers(operator: str, label: str, extensions: str) -> list[type]:
    """The class that lets such files be dropped on a 3D view, where Blender has that."""
    if _VERSION < (4, 1):
        return []

    def poll_drop(_cls: type, context: bpy.types.Context) -> bool:
        return context.area is not None and context.area.type == "VIEW_3D"

    name = f"RGLIGHT_FH_{operator.split('.')[1]}"
    members = {
        "bl_idname": name,
        "bl_label": label,
        "bl_import_operator": operator,
        "bl_file_extensions": extensions,
        "poll_drop": classmethod(poll_drop),
    }
    return [type(name, (bpy.types.FileHandler,), members)]


def show_tab(sidebar: Region, name: str) -> None:
    """Before 4.1 a script cannot. Nor can it later, for a sidebar that was never drawn."""
    with suppress(AttributeError, TypeError):
        sidebar.active_panel_category = name
        sidebar.tag_redraw()


def save_knew_its_path() -> bool:
    """Of the open file. Before 3.6, Save As did not tell add-ons where it was going."""
    return bool(bpy.data.version >= (3, 6))


def modifier_input(modifier: Modifier, identifier: str) -> Any:
    """Of one with geometry nodes."""
    if hasattr(modifier, "properties"):
        return getattr(modifier.properties.inputs, identifier).value
    return modifier.get(identifier)
