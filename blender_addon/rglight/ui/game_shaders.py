"""The game view's shaders. They follow libcore/frame, on encoded values from 0 to 255.

Scripts can give a shader few constants and only float textures, so all else comes in tables: a
colour is one float, 0xRRGGBB.
"""

from enum import IntEnum
from functools import cache

from gpu.types import GPUShader, GPUShaderCreateInfo, GPUStageInterfaceInfo

from ..base import compat
from .sheets import WHOLE_VIEW_VERTEX, compiled, sheet_shader_info, with_samplers

TABLE_WIDTH = 8192
#: A texture starts at a multiple of this among the texels, so that a float can hold where.
TEXEL_GRAIN = 64


class Row(IntEnum):
    """Of the table `shot`. Four numbers each."""

    RIGHT = 0  # This and the next two: the camera's axes, and the eye's X, Y and Z.
    DOWN = 1
    FORWARD = 2
    FOG = 3  # Colour, whether it shows, far plane, ticks.
    GROUND = 4  # The least X and Z of the terrain that is drawn, and the greatest.
    LENS = 5  # From a pixel to its ray: two factors and two offsets.
    SKY = 6  # Its Y less the eye's, its scale, and the texel over the eye.
    SKY_IMAGE = 7  # Start, width, height; 0 wide for none.
    DISC = 8  # Its offset from the eye, and its colour.
    DISC_SIZE = 9  # Half its width and height, and the share of the image that is filled.
    DISC_IMAGE = 10
    FOG_TABLE = 11
    SKY_FOG_TABLE = 27


_COMMON = (
    "".join(f"#define {row.name} {row.value}\n" for row in Row)
    + f"""
#define AT(i) ivec2((i) % {TABLE_WIDTH}, (i) / {TABLE_WIDTH})
#define SHOT(i) texelFetch(shot, AT(i), 0)
#define GRAIN {TEXEL_GRAIN}
"""
)

_PIXELS = """
ivec3 unpacked(float color)
{
    int whole = int(color);
    return ivec3(whole >> 16, whole >> 8, whole) & 255;
}

ivec3 texel_at(ivec3 image, ivec2 at)
{
    at &= image.yz - 1;
    return unpacked(texelFetch(texels, AT(image.x + at.y * image.y + at.x), 0).r);
}

ivec3 filtered(ivec3 image, vec2 place)
{
    ivec2 steps = ivec2(floor(place * 16.0)) - 8;
    ivec2 at = steps >> 4;
    ivec2 weight = steps & 15;
    ivec2 rest = 16 - weight;
    ivec3 top = texel_at(image, at) * rest.x + texel_at(image, at + ivec2(1, 0)) * weight.x;
    ivec3 low = texel_at(image, at + ivec2(0, 1)) * rest.x + texel_at(image, at + 1) * weight.x;
    return ((top >> 4) * rest.y + (low >> 4) * weight.y) >> 4;
}

int fog_entry(int table, int index)
{
    return int(SHOT(table + index / 4)[index % 4]);
}

ivec3 fogged(ivec3 color, int table, float depth)
{
    int bits = floatBitsToInt(1.0 / max(depth, 1.001));
    int code = min(((126 - (bits >> 23)) << 12) + ((~bits >> 11) & 4095) + 1, 65535);
    int entry = fog_entry(table, code >> 10);
    int rise = (4 * (fog_entry(table, min((code >> 10) + 1, 63)) - entry)) & 255;
    int density = entry + ((rise * ((code >> 2) & 255)) >> 10);
    return clamp(color + (((unpacked(SHOT(FOG).x) - color) * (density + 1)) >> 8), 0, 255);
}
"""

_WORLD_VERTEX = """
vec4 fact(int i)
{
    return texelFetch(facts, AT(i), 0);
}

void main()
{
    int slot = int(refers.x) * 4;
    vec4 rows[3] = vec4[3](texelFetch(places, AT(slot), 0), texelFetch(places, AT(slot + 1), 0),
                           texelFetch(places, AT(slot + 2), 0));
    vec4 kind = texelFetch(places, AT(slot + 3), 0); /* Shown, sprite, mirrored, terrain. */
    vec3 eye = vec3(SHOT(RIGHT).w, SHOT(DOWN).w, SHOT(FORWARD).w);
    vec3 offset = position * mat3(rows[0].xyz, rows[1].xyz, rows[2].xyz);
    if (kind.y != 0.0 && stage == 0) {
        offset = SHOT(RIGHT).xyz * position.x + SHOT(DOWN).xyz * position.y;
    }
    vec3 from_eye = vec3(rows[0].w, rows[1].w, rows[2].w) - eye + offset;
    ground = kind.w != 0.0 ? position.xz : (SHOT(GROUND).xy + SHOT(GROUND).zw) / 2.0;
    depth = dot(from_eye, SHOT(FORWARD).xyz);
    gl_Position = kind.x != 0.0 ? projection * vec4(from_eye, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    if (stage != 0) {
        /* Rounding must not let Blender's own faces through. */
        float margin = 0.25 + 5e-4 * abs(depth);
        vec4 nearer = projection * vec4(from_eye - SHOT(FORWARD).xyz * margin, 1.0);
        gl_Position.z = depth > 16.0 ? nearer.z / nearer.w * gl_Position.w : gl_Position.z;
    }

    vec4 texture_facts = fact(int(refers.y) * 2); /* Start, width, height, frames. */
    style = fact(int(refers.y) * 2 + 1); /* Ticks to a frame, key, opacity, flags. */
    ivec4 whole = ivec4(texture_facts);
    int frame = int(SHOT(FOG).w) / int(style.x) % whole.w;
    image = ivec3(whole.x * GRAIN + frame * whole.y * whole.z, whole.yz);
    mirrored = int(kind.z);
    place = uv * texture_facts.yz;
    /* Linear on the screen. Mesa's own way to ask for that blackens some clipped triangles. */
    light = vec4(color.bgr * 255.0, 1.0) * max(abs(gl_Position.w), 1e-6);
}
"""

# Stage 0 draws the colours. The others draw only the depth of what Blender drew: 1 where it culls.
_WORLD_FRAGMENT = """
void main()
{
    int flags = int(style.w); /* Point-sampled, two-sided. */
    bool is_back = gl_FrontFacing == (mirrored != 0);
    result = vec4(0.0);
    if (is_back && (stage == 1 || (stage == 0 && (flags & 2) == 0))) {
        discard;
    }
    if (stage != 0) {
        return;
    }
    vec4 fog = SHOT(FOG);
    vec4 window = SHOT(GROUND);
    bool is_beyond = depth > fog.z || ground != clamp(ground, window.xy, window.zw);
    if (fog.y != 0.0 && is_beyond) {
        discard;
    }
    ivec3 shown = ivec3(light.rgb / light.w + 0.5);
    if (image.y > 0) {
        bool is_sharp = (flags & 1) != 0;
        ivec3 texel = is_sharp ? texel_at(image, ivec2(floor(place))) : filtered(image, place);
        if (style.y >= 0.0 && texel == unpacked(style.y)) {
            discard;
        }
        shown = (texel * (shown + 1)) >> 8;
    }
    result = vec4(vec3(fog.y != 0.0 ? fogged(shown, FOG_TABLE, depth) : shown), style.z) / 255.0;
}
"""

_BACKDROP_FRAGMENT = """
const float REACH = 65000.0;
const float DIP = 24.0 * 6.2831852 / 2048.0;

ivec3 image_in(int row)
{
    return ivec3(SHOT(row).xyz) * ivec3(GRAIN, 1, 1);
}

ivec3 sky_color(vec3 ray, ivec3 behind)
{
    vec4 sky = SHOT(SKY);
    vec2 heading = length(SHOT(FORWARD).xz) > 1e-6 ? normalize(SHOT(FORWARD).xz) : vec2(0.0, 1.0);
    float ahead = dot(ray.xz, heading);
    float depth = sky.x / (ray.y - ahead * tan(DIP));
    vec2 point = (ray.xz + heading * ahead * (1.0 / cos(DIP) - 1.0)) * depth / REACH;
    bool is_hit = depth >= 1.0 && depth <= REACH && max(abs(point.x), abs(point.y)) <= 1.0;
    if (SHOT(SKY_IMAGE).y == 0.0 || !is_hit) {
        return behind;
    }
    vec2 place = sky.zw + sky.y * point * vec2(1.0, -1.0);
    return fogged(filtered(image_in(SKY_IMAGE), place), SKY_FOG_TABLE, depth);
}

ivec3 with_disc(vec2 aside, ivec3 behind)
{
    vec4 disc = SHOT(DISC);
    vec4 size = SHOT(DISC_SIZE);
    vec3 centre = disc.xyz * mat3(SHOT(RIGHT).xyz, SHOT(DOWN).xyz, SHOT(FORWARD).xyz);
    vec2 across = (aside * centre.z - centre.xy) / size.xy;
    if (SHOT(DISC_IMAGE).y == 0.0 || centre.z < 1.0 || max(abs(across.x), abs(across.y)) >= 1.0) {
        return behind;
    }
    vec2 place = (across + 1.0) / 2.0 * size.zw * SHOT(DISC_IMAGE).yz;
    int opacity = filtered(image_in(DISC_IMAGE), place).b;
    return min(((unpacked(disc.w) * (opacity + 1)) >> 8) + ((behind * (256 - opacity)) >> 8), 255);
}

void main()
{
    vec2 aside = gl_FragCoord.xy * SHOT(LENS).xy + SHOT(LENS).zw;
    vec3 ray = SHOT(RIGHT).xyz * aside.x + SHOT(DOWN).xyz * aside.y + SHOT(FORWARD).xyz;
    result = vec4(vec3(with_disc(aside, sky_color(ray, unpacked(SHOT(FOG).x)))) / 255.0, 1.0);
}
"""

# Blender's smoothed edges reach a pixel past its faces, so the nearest depth around counts.
_SHEET_FRAGMENT = """
void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = 1.0;
    for (int i = 0; i < 9; i++) {
        ivec2 beside = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), textureSize(depths, 0) - 1);
        depth = min(depth, texelFetch(depths, beside, 0).r);
    }
    gl_FragDepth = depth;
    vec3 encoded = texelFetch(colors, pixel, 0).rgb;
    vec3 high = pow((encoded + 0.055) / 1.055, vec3(2.4));
    result = vec4(mix(encoded / 12.92, high, step(0.04045, encoded)), 1.0);
}
"""

_PLAIN_FRAGMENT = """
void main()
{
    gl_FragDepth = 1.0;
    result = vec4(color, 0.0);
}
"""


@cache
def world() -> GPUShader:
    varying = GPUStageInterfaceInfo("rglight_game")
    varying.smooth("VEC2", "place")
    varying.smooth("VEC2", "ground")
    varying.smooth("FLOAT", "depth")
    varying.smooth("VEC4", "light")
    varying.flat("VEC4", "style")
    varying.flat("IVEC3", "image")
    varying.flat("INT", "mirrored")
    info = with_samplers("shot", "texels", "facts", "places")
    attributes = {"position": "VEC3", "uv": "VEC2", "refers": "VEC2", "color": "VEC4"}
    for slot, (name, kind) in enumerate(attributes.items()):
        info.vertex_in(slot, kind, name)
    info.vertex_out(varying)
    info.push_constant("MAT4", "projection")
    info.push_constant("INT", "stage")
    return compiled(info, _COMMON + _WORLD_VERTEX, _COMMON + _PIXELS + _WORLD_FRAGMENT)


@cache
def backdrop() -> GPUShader:
    info = with_samplers("shot", "texels")
    info.vertex_in(0, "VEC2", "position")
    return compiled(info, WHOLE_VIEW_VERTEX, _COMMON + _PIXELS + _BACKDROP_FRAGMENT)


@cache
def sheet() -> GPUShader:
    return compiled(sheet_shader_info(), WHOLE_VIEW_VERTEX, _SHEET_FRAGMENT)


@cache
def plain() -> GPUShader:
    info = GPUShaderCreateInfo()
    info.vertex_in(0, "VEC2", "position")
    info.push_constant("VEC3", "color")
    compat.declare_depth_write(info)
    return compiled(info, WHOLE_VIEW_VERTEX, _PLAIN_FRAGMENT)
