"""Works round faults of Blender's glTF exporter, for traced meshes and while it exports.

It has no hook for them, so a method of its own is wrapped. One that lacks the method is left
alone.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partialmethod
from typing import Any

import numpy as np

from ..base import compat
from ..display import applied
from ..display.layers import TRACED

_OLD_MODULE = "io_scene_gltf2.blender.exp.gltf2_blender_gather_primitives_extract"
_NEW_MODULE = "io_scene_gltf2.blender.exp.primitive_extract"

#: The exporter's class, a method's name, and its own method, while that is wrapped.
_wrapped: list[tuple[type, str, Any]] = []


def _read_by_corner(creator: Any, method: Any, attribute: dict[str, Any]) -> None:
    """Blender 3.4 looks up a corner's colour by its vertex's number, which scrambles them."""
    mesh, numbers = creator.blender_mesh, creator.dots["vertex_index"]
    vertices = numbers.copy()
    is_ours = TRACED in mesh.color_attributes or applied.layer_names(mesh)
    if is_ours and attribute["blender_domain"] == "CORNER":
        numbers[:] = np.arange(len(numbers))
    method(creator, attribute)
    numbers[:] = vertices


def _ask_for_alpha(creator: Any) -> None:
    color_0 = creator.vc_infos[0]
    if color_0["add_alpha"] or not applied.is_applied(creator.blender_mesh, color_0["color"]):
        return
    describe = sys.modules[type(creator).__module__].get_base_material
    for slot in creator.prim_indices:
        reads = describe(slot, creator.materials, creator.export_settings)[-1]["vc_info"]
        if reads["alpha_type"] and reads["alpha_mode"] != "OPAQUE":
            color_0.update(add_alpha=True, alpha=reads.get("alpha") or color_0["color"])
            return


def _give_to_all_materials(creator: Any) -> None:
    """Blender 5.3 whitens it for each material that differs from the first in reading alpha."""
    if applied.is_applied(creator.blender_mesh, creator.vc_infos[0]["color"]):
        for names in creator.material_idxs_using_vc.values():
            names.extend({"COLOR_0"} - {*names})


def _keep_alpha(creator: Any, method: Any, *arguments: Any) -> Any:
    """The first material that reads colours decides whether they get alpha. Once all of them read
    the light, an opaque one would take it from a blended one."""
    for repair in _ask_for_alpha, _give_to_all_materials:
        with suppress(AttributeError, LookupError, TypeError):
            repair(creator)
    return method(creator, *arguments)


def _wrap(module_name: str, method_name: str, wrapper: Callable[..., Any]) -> None:
    creator = getattr(sys.modules.get(module_name), "PrimitiveCreator", None)
    name = f"_PrimitiveCreator__{method_name}"
    if creator is not None and (method := getattr(creator, name, None)):
        _wrapped.append((creator, name, method))
        setattr(creator, name, partialmethod(wrapper, method))


def begin() -> None:
    end()
    if compat.gltf_scrambles_corners():
        _wrap(_OLD_MODULE, "get_color_attribute", _read_by_corner)
    for module_name in (_OLD_MODULE, _NEW_MODULE):
        _wrap(module_name, "manage_color_attributes", _keep_alpha)


def end() -> None:
    while _wrapped:
        setattr(*_wrapped.pop())
