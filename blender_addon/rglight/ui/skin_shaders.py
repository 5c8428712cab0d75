"""The two shaders by which a solid view gets its materials' colours."""

from functools import cache

from gpu.types import GPUShader, GPUShaderCreateInfo, GPUStageInterfaceInfo

from .sheets import WHOLE_VIEW_VERTEX, compiled, sheet_shader_info

_SKIN_VERTEX = """
void main()
{
    place = uv;
    shade = color.rgb * mix(vec3(1.0), tint, color.a);
    gl_Position = projection * vec4(position, 1.0);
}
"""
# A script's textures have no mipmaps and do not repeat, so both are made up for here.
_SKIN_FRAGMENT = """
void main()
{
    vec2 size = vec2(textureSize(picture, 0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 within = (vec2(float(i % 3), float(i / 3)) - 1.0) / 3.0;
        vec2 tap = fract(place + within.x * dFdx(place) + within.y * dFdy(place));
        sum += texelFetch(picture, ivec2(min(tap * size, size - 1.0)), 0).rgb;
    }
    result = vec4(shade * sum / 9.0, 1.0);
}
"""

# Blender drew the same faces up to a pixel away, so the depth gives way by a pixel's slope.
_SHEET_FRAGMENT = """
float slope(float depth, float before, float after)
{
    return min(abs(depth - before), abs(after - depth));
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 low = max(pixel - 1, ivec2(0));
    ivec2 high = min(pixel + 1, textureSize(depths, 0) - 1);
    float depth = texelFetch(depths, pixel, 0).r;
    float across = slope(depth, texelFetch(depths, ivec2(low.x, pixel.y), 0).r,
                         texelFetch(depths, ivec2(high.x, pixel.y), 0).r);
    float along = slope(depth, texelFetch(depths, ivec2(pixel.x, low.y), 0).r,
                        texelFetch(depths, ivec2(pixel.x, high.y), 0).r);
    gl_FragDepth = depth - across - along - 5e-7;
    result = vec4(min(texelFetch(colors, pixel, 0).rgb, vec3(1.0)), alpha);
    if (depth == 1.0) {
        discard;
    }
}
"""


@cache
def skin() -> GPUShader:
    """Draws `color` times `picture`. The colour's alpha says whether the tints count."""
    varying = GPUStageInterfaceInfo("rglight_skin")
    varying.smooth("VEC2", "place")
    varying.smooth("VEC3", "shade")
    info = GPUShaderCreateInfo()
    info.vertex_in(0, "VEC3", "position")
    info.vertex_in(1, "VEC2", "uv")
    info.vertex_in(2, "VEC3", "tint")
    info.vertex_out(varying)
    info.push_constant("MAT4", "projection")
    info.push_constant("VEC4", "color")
    info.sampler(0, "FLOAT_2D", "picture")
    return compiled(info, _SKIN_VERTEX, _SKIN_FRAGMENT)


@cache
def sheet() -> GPUShader:
    """Lays `colors` over the view, at their `depths`."""
    info = sheet_shader_info()
    info.push_constant("FLOAT", "alpha")
    return compiled(info, WHOLE_VIEW_VERTEX, _SHEET_FRAGMENT)
