"""Drawing apart from a 3D view, to lay the result over what Blender drew."""

from collections.abc import Callable
from typing import NamedTuple

import bpy
import gpu
from bpy.types import Context
from gpu.types import GPUFrameBuffer, GPUShader, GPUShaderCreateInfo, GPUTexture
from gpu_extras.batch import batch_for_shader

from ..base import compat
from .draw_handlers import DrawHandlers

WHOLE_VIEW_VERTEX = """
void main()
{
    gl_Position = vec4(position, 0.0, 1.0);
}
"""


class Sheet(NamedTuple):
    colors: GPUTexture
    depths: GPUTexture

    def buffer(self) -> GPUFrameBuffer:
        return GPUFrameBuffer(color_slots=self.colors, depth_slot=self.depths)


#: That of the last view that was drawn, by its size.
_sheets: dict[tuple[int, int], Sheet] = {}


def sheet_like(target: GPUFrameBuffer) -> Sheet:
    size = target.viewport_get()[2:]
    if size not in _sheets:
        _sheets.clear()
        _sheets[size] = Sheet(
            GPUTexture(size, format="RGBA16F"), GPUTexture(size, format="DEPTH_COMPONENT32F")
        )
    return _sheets[size]


def with_samplers(*names: str) -> GPUShaderCreateInfo:
    info = GPUShaderCreateInfo()
    for slot, name in enumerate(names):
        info.sampler(slot, "FLOAT_2D", name)
    return info


def sheet_shader_info() -> GPUShaderCreateInfo:
    """With the inputs that `lay_over` gives to a shader."""
    info = with_samplers("colors", "depths")
    info.vertex_in(0, "VEC2", "position")
    compat.declare_depth_write(info)
    return info


def compiled(info: GPUShaderCreateInfo, vertex: str, fragment: str) -> GPUShader:
    info.fragment_out(0, "VEC4", "result")
    info.vertex_source(vertex)
    info.fragment_source(fragment)
    return gpu.shader.create_from_info(info)


def fill_view(shader: GPUShader) -> None:
    batch_for_shader(shader, "TRIS", {"position": ((-1, -1), (3, -1), (-1, 3))}).draw(shader)


def lay_over(target: GPUFrameBuffer, sheet: Sheet, shader: GPUShader, blend: str) -> None:
    """Where Blender drew nothing in front of it. The shader must be bound."""
    with target.bind():
        gpu.state.blend_set(blend)
        gpu.state.depth_test_set("LESS_EQUAL")
        gpu.state.depth_mask_set(False)
        shader.uniform_sampler("colors", sheet.colors)
        shader.uniform_sampler("depths", sheet.depths)
        fill_view(shader)
    gpu.state.blend_set("NONE")


def over_the_scene(
    is_wanted: Callable[[Context], bool], draw: Callable[[Context, GPUFrameBuffer], None]
) -> DrawHandlers:
    """After the scene, scripts get the overlays' buffer. So the scene's is noted before."""
    noted: list[GPUFrameBuffer] = []

    def before() -> None:
        space, view = bpy.context.space_data, bpy.context.region_data
        is_opaque = (
            not (space.shading.show_xray and space.shading.type == "SOLID")
            and not view.use_clip_planes
        )
        noted[:] = (
            [gpu.state.active_framebuffer_get()] if is_wanted(bpy.context) and is_opaque else []
        )

    def after() -> None:
        if noted:
            draw(bpy.context, noted.pop())
            gpu.state.depth_test_set("NONE")

    return DrawHandlers(PRE_VIEW=before, POST_VIEW=after)
