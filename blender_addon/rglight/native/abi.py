"""rglight.h, as ctypes sees it. The ABI tests hold this to the recorded description."""

from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_char,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_int64,
)
from ctypes import c_uint32 as u32
from ctypes import c_uint64 as u64
from ctypes import c_void_p as pointer
from enum import IntEnum, IntFlag
from typing import Any

ABI_VERSION = 1
NONE = 0xFFFFFFFF


class Status(IntEnum):
    ARGUMENT = 1
    NOT_FOUND = 2
    IO = 3
    FORMAT = 4
    UNSUPPORTED = 5
    LIMIT = 6
    MEMORY = 7
    MISMATCH = 8
    CONFLICT = 9
    CANCELLED = 10
    NOTHING_TO_FIT = 11


class InstanceKind(IntEnum):
    STATIC = 0
    ACTOR = 1
    EMPTY_OBJECT = 2
    SPRITE = 3
    ROPE = 4
    MARKER = 5
    TERRAIN = 6
    LONE_MODEL = 7


class LightKind(IntEnum):
    MAP = 0
    OBJECT = 1


class LightList(IntEnum):
    ALL = 0
    AS_IN_FILE = 1
    ADMITTED_MAP = 2
    ADMITTED_OBJECT = 3
    SUMMING_ORDER = 4


class Kernel(IntEnum):
    FASTEST = 0
    PLAIN = 1
    PORTABLE = 2


class ColorLayer(IntEnum):
    BAKED = 0
    RETAINED = 1
    SHOWN = 2


class Origin(IntEnum):
    UNKNOWN = 0
    ENGINE = 1
    AS_STORED = 2
    TRACED = 3
    PAINTED = 4


class TraceFlag(IntFlag):
    RECEIVES = 1
    NO_SHADOW = 2
    TWO_SIDED = 4


class SunShadows(IntEnum):
    OUTDOORS = 0
    ON = 1
    OFF = 2


class LampKind(IntEnum):
    POINT = 0
    SUN = 1
    RECTANGLE = 2
    ELLIPSE = 3


class Pass(IntFlag):
    SKY = 1
    DIRECT = 2
    SPECULAR = 4
    DIFFUSE = 8
    CLOUDY_DAY = 9
    ALL = 15


class Sampling(IntEnum):
    AREA = 0
    POINT = 1


ENUMS: dict[str, type[IntEnum] | type[IntFlag]] = {
    "RGL_ERROR_": Status,
    "RGL_INSTANCE_": InstanceKind,
    "RGL_LIGHT_": LightKind,
    "RGL_LIST_": LightList,
    "RGL_KERNEL_": Kernel,
    "RGL_COLORS_": ColorLayer,
    "RGL_ORIGIN_": Origin,
    "RGL_TRACE_": TraceFlag,
    "RGL_SUN_SHADOWS_": SunShadows,
    "RGL_LAMP_": LampKind,
    "RGL_PASS_": Pass,
    "RGL_SAMPLING_": Sampling,
}

Progress = CFUNCTYPE(c_int32, pointer, c_float)

STRUCTS: dict[str, type[Structure]] = {}


def _struct(c_name: str, *runs: tuple[Any, str]) -> Any:
    """Declare a struct from runs of fields: a type, and the names that have it."""
    fields = [(name, field_type) for field_type, names in runs for name in names.split()]
    STRUCTS[c_name] = type(c_name, (Structure,), {"_fields_": fields})
    return STRUCTS[c_name]


Error = _struct(
    "rgl_error",
    (c_int64, "offset"),
    (c_int32, "kind"),
    (c_char * 1024, "file"),
    (c_char * 2052, "message"),
)
GameInfo = _struct("rgl_game_info", (u32, "size world_count"), (c_char_p, "root"))
WorldEntry = _struct(
    "rgl_world_entry",
    (u32, "size id"),
    (c_char_p, "map terrain palette label map_path"),
    (u32, "uses_source reserved"),
)
OpenOptions = _struct(
    "rgl_open_options",
    (u32, "size has_world world as_stored npl reserved"),
    (c_char_p, "root world_ini"),
)
WorldInfo = _struct(
    "rgl_world_info",
    (u32, "size id"),
    (c_char_p, "map label map_path ini_path retention_reason"),
    (u32, "retention as_stored npl mesh_count material_count texture_count instance_count"),
    (u32, "light_count warning_count unused_light_id fog far_plane"),
)
Mesh = _struct(
    "rgl_mesh",
    (u32, "size vertex_count face_count corner_count"),
    (c_char_p, "name"),
    (pointer, "positions face_starts face_materials face_brightness"),
    (pointer, "corner_vertices corner_normals corner_uvs"),
    (u64, "fingerprint"),
    (c_float, "radius"),
    (c_int32, "rob_attributes"),
)
Material = _struct(
    "rgl_material", (u32, "size texture color tinted point_sampled keyed opacity two_sided")
)
Texture = _struct(
    "rgl_texture",
    (u32, "size missing"),
    (c_char_p, "name"),
    (u32, "width height image_width image_height"),
)
Placement = _struct("rgl_placement", (c_float * 3, "position"), (c_float * 9, "matrix"))
Instance = _struct(
    "rgl_instance",
    (u32, "size kind"),
    (c_char_p, "section model script"),
    (u32, "index mesh prelit moved"),
    (Placement, "placement"),
    (u32, "part reserved"),
)
Light = _struct(
    "rgl_light",
    (c_double * 3, "position"),
    (u32, "id kind record active"),
    (c_int32, "radius"),
    (c_int32 * 3, "rgb"),
)
Environment = _struct(
    "rgl_environment", (c_int32 * 3, "ambient sun"), (c_int32, "sun_angle sun_skew")
)
BakeOptions = _struct("rgl_bake_options", (u32, "size threads kernel redo_all"))
Changes = _struct("rgl_changes", (u32, "size count"), (pointer, "instances"), (u64, "pair_count"))
View = _struct(
    "rgl_view", (u32, "size has_target"), (c_int32, "target_x target_z"), (u32, "editor_mode")
)
PointLight = _struct(
    "rgl_point_light", (c_float * 3, "position"), (c_float, "radius"), (c_float * 3, "rgb")
)
CornerJob = _struct(
    "rgl_corner_job",
    (u32, "size corner_count"),
    (pointer, "positions normals brightness tints retained placement lights"),
    (u32, "light_count"),
    (c_float, "radius"),
    (c_float * 3, "ambient sun_rgb sun_direction"),
    (u32, "kernel"),
)
TableInfo = _struct(
    "rgl_table_info",
    (u32, "size world"),
    (c_char_p, "map"),
    (pointer, "light_order"),
    (u32, "light_count entry_count origin exact"),
)
TableEntry = _struct(
    "rgl_table_entry",
    (u32, "size index"),
    (c_char_p, "section model"),
    (pointer, "colors"),
    (u64, "fingerprint"),
    (u32, "color_count reserved"),
)

LightRecord = _struct(
    "rgl_light_record",
    (Light, "light"),
    (c_int64, "world"),
    (u32, "activation"),
    (c_int32, "intensity"),
)
RenderOptions = _struct(
    "rgl_render_options",
    (u32, "size width height has_camera"),
    (c_float * 3, "eye target up"),
    (c_float, "vertical_fov near_plane far_plane"),
    (u32, "all_lights editor_mode threads left_out"),
)
GltfOptions = _struct("rgl_gltf_options", (u32, "size left_out"))
Share = _struct("rgl_share", (u32, "light"), (c_float * 3, "rgb"))
SaveOptions = _struct(
    "rgl_save_options",
    (u32, "size overwrite"),
    (c_char_p, "map_path ini_path"),
    (pointer, "receipts"),
    (u32, "receipt_count dry_run"),
)
SaveReport = _struct(
    "rgl_save_report",
    (u32, "size warning_count"),
    (POINTER(c_char_p), "warnings"),
    (c_char_p, "map_path ini_path"),
    (pointer, "receipts"),
    (u32, "receipt_count map_written ini_written reserved"),
)
PatchInfo = _struct("rgl_patch_info", (u32, "size world"), (c_char_p, "map"))
InstanceColors = _struct("rgl_instance_colors", (pointer, "colors"), (u32, "count instance"))
SurfaceEntry = _struct(
    "rgl_surface_entry",
    (u32, "size"),
    (c_float, "roughness"),
    (c_char_p, "texture"),
    (c_float, "shine"),
    (c_float * 3, "color"),
    (u32, "has_color reserved"),
)
TraceSurface = _struct(
    "rgl_trace_surface",
    (u32, "size flags"),
    (c_float * 3, "color"),
    (c_float, "roughness shine"),
    (u32, "width height reserved"),
    (pointer, "opacity"),
)
TraceMesh = _struct(
    "rgl_trace_mesh",
    (u32, "size flags vertex_count corner_count triangle_count reserved"),
    (pointer, "placement positions corner_vertices corner_normals corner_uvs"),
    (pointer, "triangle_corners triangle_surfaces"),
)
TraceWorldOptions = _struct(
    "rgl_trace_world_options",
    (u32, "size sun_shadows negative_lights has_clearance"),
    (c_float, "clearance"),
    (u32, "flag_count"),
    (pointer, "instance_flags surfaces"),
)
Lamp = _struct(
    "rgl_lamp",
    (u32, "size kind no_shadow"),
    (c_float * 3, "color position direction half_width half_height"),
    (c_float, "range cone clearance"),
)
TraceOptions = _struct(
    "rgl_trace_options",
    (u32, "size passes bounces rays sampling threads"),
    (c_float, "sky_range gather_falloff"),
    (u32, "has_sky_color"),
    (c_float * 3, "sky_color"),
    (Progress, "progress"),
    (pointer, "user"),
)
TraceInfo = _struct(
    "rgl_trace_info",
    (u32, "size mesh_count triangle_count corner_count sample_count lamp_count"),
    (u64, "rays_cast"),
)
FitOptions = _struct(
    "rgl_fit_options",
    (u32, "size lights daylight threads instance_count locked_count"),
    (pointer, "instances locked"),
)
FitReport = _struct(
    "rgl_fit_report",
    (u32, "size fitted_instances"),
    (c_float, "error_before error_after corner_error_before corner_error_after"),
    (u32, "added retuned daylight_changed active_lights most_on_one_instance spilled_instances"),
    (c_float, "spill"),
)

Signature = tuple[Any, list[Any]]


def _fallible(*parameters: Any) -> Signature:
    """A function that returns a status, and takes the error to fill last."""
    return c_int32, [*parameters, pointer]


FUNCTIONS: dict[str, Signature] = {
    "rgl_abi_version": (u32, []),
    "rgl_version": (c_char_p, []),
    "rgl_buffer_data": (pointer, [pointer]),
    "rgl_buffer_size": (u64, [pointer]),
    "rgl_buffer_close": (None, [pointer]),
    "rgl_game_open": _fallible(c_char_p, c_char_p, pointer),
    "rgl_game_close": (None, [pointer]),
    "rgl_game_get_info": _fallible(pointer, pointer),
    "rgl_game_get_world": _fallible(pointer, u32, pointer),
    "rgl_world_open": _fallible(c_char_p, pointer, pointer),
    "rgl_world_close": (None, [pointer]),
    "rgl_world_get_info": _fallible(pointer, pointer),
    "rgl_world_get_warning": (c_char_p, [pointer, u32]),
    "rgl_world_save_snapshot": _fallible(pointer, pointer),
    "rgl_world_load_snapshot": _fallible(pointer, u64, pointer),
    "rgl_world_get_mesh": _fallible(pointer, u32, pointer),
    "rgl_world_get_material": _fallible(pointer, u32, pointer),
    "rgl_world_get_texture": _fallible(pointer, u32, pointer),
    "rgl_world_get_instance": _fallible(pointer, u32, pointer),
    "rgl_world_read_texture": _fallible(pointer, u32, pointer, u64),
    "rgl_world_encode_texture": _fallible(pointer, u32, pointer),
    "rgl_world_place_instance": _fallible(pointer, u32, pointer),
    "rgl_world_list_lights": _fallible(pointer, u32, pointer, u32, pointer),
    "rgl_world_select_lights": _fallible(pointer, u32, pointer, u32, pointer),
    "rgl_world_set_light": _fallible(pointer, pointer),
    "rgl_world_remove_light": _fallible(pointer, u32),
    "rgl_world_replace_lights": _fallible(pointer, pointer, u32),
    "rgl_world_get_environment": _fallible(pointer, pointer),
    "rgl_world_set_environment": _fallible(pointer, pointer),
    "rgl_world_bake": _fallible(pointer, pointer, pointer),
    "rgl_world_shade": _fallible(pointer, pointer, pointer, pointer),
    "rgl_world_get_colors": (pointer, [pointer, u32, u32]),
    "rgl_world_paint": _fallible(pointer, u32, pointer, u32),
    "rgl_world_list_shares": _fallible(pointer, u32, pointer, u32, pointer),
    "rgl_world_list_reached": _fallible(pointer, u32, pointer, u32, pointer),
    "rgl_colors_to_floats": (None, [pointer, u32, pointer]),
    "rgl_colors_from_floats": (None, [pointer, u32, pointer]),
    "rgl_sun_direction": (None, [c_int32, c_int32, pointer]),
    "rgl_order_lights": _fallible(pointer, u32, pointer, u32, pointer),
    "rgl_select_lights": _fallible(pointer, c_float, pointer, u32, pointer, pointer),
    "rgl_bake_corners": _fallible(pointer, pointer),
    "rgl_table_from_world": _fallible(pointer, pointer),
    "rgl_table_read": _fallible(c_char_p, pointer),
    "rgl_table_close": (None, [pointer]),
    "rgl_table_write": _fallible(pointer, c_char_p),
    "rgl_table_check_path": _fallible(c_char_p),
    "rgl_table_get_info": _fallible(pointer, pointer),
    "rgl_table_get_entry": _fallible(pointer, u32, pointer),
    "rgl_world_apply_table": _fallible(pointer, pointer),
    "rgl_world_list_light_records": _fallible(pointer, pointer, u32, pointer),
    "rgl_world_list_frame_lights": _fallible(pointer, pointer, pointer, u32, pointer),
    "rgl_order_region_lights": _fallible(c_int32, c_int32, pointer, u32, pointer, pointer),
    "rgl_world_render": _fallible(pointer, pointer, pointer, u64),
    "rgl_world_write_png": _fallible(pointer, pointer, c_char_p),
    "rgl_world_write_glb": _fallible(pointer, pointer, c_char_p),
    "rgl_world_frame": _fallible(pointer, c_float, c_float, pointer, pointer),
    "rgl_world_save": _fallible(pointer, pointer, pointer),
    "rgl_world_check_light": _fallible(pointer, u32),
    "rgl_restore_backup": _fallible(c_char_p),
    "rgl_world_write_patch": _fallible(pointer, c_char_p),
    "rgl_patch_read": _fallible(c_char_p, pointer),
    "rgl_patch_close": (None, [pointer]),
    "rgl_patch_get_info": _fallible(pointer, pointer),
    "rgl_world_apply_patch": _fallible(pointer, pointer, pointer),
    "rgl_world_preview": _fallible(pointer, u32, pointer, u32),
    "rgl_table_from_colors": _fallible(pointer, u32, pointer, u32, pointer),
    "rgl_surfaces_create": _fallible(pointer),
    "rgl_surfaces_read": _fallible(c_char_p, pointer),
    "rgl_surfaces_from_world": _fallible(pointer, pointer),
    "rgl_surfaces_close": (None, [pointer]),
    "rgl_surfaces_add": _fallible(pointer, pointer),
    "rgl_surfaces_count": (u32, [pointer]),
    "rgl_surfaces_get": _fallible(pointer, u32, pointer),
    "rgl_surfaces_find": (u32, [pointer, c_char_p]),
    "rgl_surfaces_write": _fallible(pointer, c_char_p),
    "rgl_tracer_create": _fallible(pointer),
    "rgl_tracer_close": (None, [pointer]),
    "rgl_tracer_clear": (None, [pointer]),
    "rgl_tracer_add_surface": _fallible(pointer, pointer, pointer),
    "rgl_tracer_add_mesh": _fallible(pointer, pointer, pointer),
    "rgl_tracer_add_world": _fallible(pointer, pointer, pointer),
    "rgl_tracer_set_lamps": _fallible(pointer, pointer, u32),
    "rgl_tracer_run": _fallible(pointer, pointer),
    "rgl_tracer_read_colors": _fallible(pointer, u32, u32, pointer, u32),
    "rgl_tracer_get_info": _fallible(pointer, pointer),
    "rgl_fitter_create": _fallible(pointer, pointer, pointer, pointer),
    "rgl_fitter_close": (None, [pointer]),
    "rgl_fitter_run": _fallible(pointer, Progress, pointer),
    "rgl_fitter_apply": _fallible(pointer, pointer, u32, pointer),
    "rgl_colors_to_heat": (None, [pointer, pointer, u32, pointer]),
}
