"""rglight.h, as ctypes sees it.

Generated from tests/abi/abi.json by `make record-abi`. Do not edit it.
"""

import ctypes as ct
import enum
from typing import Any

ABI_VERSION = 2
NONE = 4294967295
SOLID = 16777216
STAMP_LIGHTS = 32767
STAMP_PLACEMENTS = 1073709056


class Status(enum.IntEnum):
    OK = 0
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


class Retention(enum.IntEnum):
    RETAINED = 0
    NPL = 1
    STATICS_OFF = 2
    LIGHTS_OFF = 3
    NO_STATICS = 4
    NO_LIGHTS = 5


class InstanceKind(enum.IntEnum):
    STATIC = 0
    ACTOR = 1
    EMPTY_OBJECT = 2
    SPRITE = 3
    ROPE = 4
    MARKER = 5
    TERRAIN = 6
    LONE_MODEL = 7


class Collision(enum.IntEnum):
    SOLID = 0
    NONE = 1
    BALL = 2


class LightKind(enum.IntEnum):
    MAP = 0
    OBJECT = 1


class LightList(enum.IntEnum):
    ALL = 0
    AS_IN_FILE = 1
    ADMITTED_MAP = 2
    ADMITTED_OBJECT = 3
    SUMMING_ORDER = 4
    EDITED = 5


class Kernel(enum.IntEnum):
    FASTEST = 0
    PLAIN = 1
    PORTABLE = 2


class ColorLayer(enum.IntEnum):
    BAKED = 0
    RETAINED = 1
    SHOWN = 2


class Origin(enum.IntEnum):
    UNKNOWN = 0
    ENGINE = 1
    AS_STORED = 2
    TRACED = 3
    PAINTED = 4


class Baseline(enum.IntEnum):
    ORIGINAL = 0
    OPENED = 1


class EditSubject(enum.IntEnum):
    LIGHT = 0
    INSTANCE = 1
    DAYLIGHT = 2
    MODEL = 3
    FOG = 4
    SKY = 5
    SUN_DISC = 6


class Field(enum.IntFlag):
    POSITION = 1
    ROTATION = 2
    RADIUS = 4
    RGB = 8
    ACTIVE = 16
    AMBIENT = 32
    SUN = 64
    SUN_ANGLE = 128
    SUN_SKEW = 256
    MODEL = 512
    FAR_PLANE = 1024
    WAVES = 2048
    LEVEL = 4096
    SCALE = 8192
    SPEED = 16384
    ADDED = 32768
    REMOVED = 65536


class LabelKind(enum.IntEnum):
    FIT = 0
    PATCH = 1


class PatchAction(enum.IntEnum):
    APPLY = 0
    OVERWRITE = 1
    KEEP = 2
    REMOVE = 3


class TraceFlag(enum.IntFlag):
    RECEIVES = 1
    NO_SHADOW = 2
    TWO_SIDED = 4
    TINTED = 8
    ONLY_SHADOW = 16


class TraceModel(enum.IntEnum):
    CLASSIC = 0
    PHYSICAL = 1


class SunShadows(enum.IntEnum):
    OUTDOORS = 0
    ON = 1
    OFF = 2


class LampKind(enum.IntEnum):
    POINT = 0
    SUN = 1
    RECTANGLE = 2
    ELLIPSE = 3


class LampFlag(enum.IntFlag):
    SOFT_FALLOFF = 1
    NOT_NORMALIZED = 2


class Pass(enum.IntFlag):
    SKY = 1
    DIRECT = 2
    SPECULAR = 4
    DIFFUSE = 8
    CLOUDY_DAY = 9
    ALL = 15


class Sampling(enum.IntEnum):
    AREA = 0
    POINT = 1


Progress = ct.CFUNCTYPE(ct.c_int32, ct.c_void_p, ct.c_float)


class Error(ct.Structure):
    _fields_ = [
        ("offset", ct.c_int64),
        ("kind", ct.c_int32),
        ("file", ct.c_char * 1024),
        ("message", ct.c_char * 2052),
    ]


class GameInfo(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("world_count", ct.c_uint32),
        ("root", ct.c_char_p),
    ]


class WorldEntry(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("id", ct.c_uint32),
        ("map", ct.c_char_p),
        ("terrain", ct.c_char_p),
        ("palette", ct.c_char_p),
        ("label", ct.c_char_p),
        ("map_path", ct.c_char_p),
        ("uses_source", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class OpenOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("has_world", ct.c_uint32),
        ("world", ct.c_uint32),
        ("as_stored", ct.c_uint32),
        ("npl", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("root", ct.c_char_p),
        ("world_ini", ct.c_char_p),
    ]


class WorldInfo(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("id", ct.c_uint32),
        ("map", ct.c_char_p),
        ("label", ct.c_char_p),
        ("map_path", ct.c_char_p),
        ("ini_path", ct.c_char_p),
        ("retention_reason", ct.c_char_p),
        ("retention", ct.c_uint32),
        ("as_stored", ct.c_uint32),
        ("npl", ct.c_uint32),
        ("mesh_count", ct.c_uint32),
        ("material_count", ct.c_uint32),
        ("texture_count", ct.c_uint32),
        ("instance_count", ct.c_uint32),
        ("light_count", ct.c_uint32),
        ("warning_count", ct.c_uint32),
        ("unused_light_id", ct.c_uint32),
        ("fog", ct.c_uint32),
        ("far_plane", ct.c_uint32),
        ("root", ct.c_char_p),
        ("label_count", ct.c_uint32),
        ("model_count", ct.c_uint32),
        ("unused_prop_id", ct.c_uint32),
        ("sibling_count", ct.c_uint32),
        ("archive_path", ct.c_char_p),
        ("is_software", ct.c_uint32),
        ("lacks_skies", ct.c_uint32),
    ]


class Blend(ct.Structure):
    _fields_ = [
        ("corners", ct.c_uint32 * 3),
        ("weights", ct.c_float * 3),
    ]


class Mesh(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("vertex_count", ct.c_uint32),
        ("face_count", ct.c_uint32),
        ("corner_count", ct.c_uint32),
        ("name", ct.c_char_p),
        ("positions", ct.c_void_p),
        ("face_starts", ct.c_void_p),
        ("face_materials", ct.c_void_p),
        ("face_brightness", ct.c_void_p),
        ("corner_vertices", ct.c_void_p),
        ("corner_normals", ct.c_void_p),
        ("corner_uvs", ct.c_void_p),
        ("fingerprint", ct.c_uint64),
        ("radius", ct.c_float),
        ("rob_attributes", ct.c_int32),
        ("shape", ct.c_char_p),
        ("true_model", ct.c_char_p),
        ("blends", ct.c_void_p),
    ]


class Material(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("texture", ct.c_uint32),
        ("color", ct.c_uint32),
        ("tinted", ct.c_uint32),
        ("point_sampled", ct.c_uint32),
        ("keyed", ct.c_uint32),
        ("opacity", ct.c_uint32),
        ("two_sided", ct.c_uint32),
        ("paint", ct.c_char_p),
    ]


class Texture(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("missing", ct.c_uint32),
        ("name", ct.c_char_p),
        ("width", ct.c_uint32),
        ("height", ct.c_uint32),
        ("image_width", ct.c_uint32),
        ("image_height", ct.c_uint32),
        ("frame_count", ct.c_uint32),
        ("frame_ticks", ct.c_uint32),
    ]


class Placement(ct.Structure):
    _fields_ = [
        ("position", ct.c_float * 3),
        ("matrix", ct.c_float * 9),
    ]


class Instance(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("kind", ct.c_uint32),
        ("section", ct.c_char_p),
        ("model", ct.c_char_p),
        ("script", ct.c_char_p),
        ("index", ct.c_uint32),
        ("mesh", ct.c_uint32),
        ("prelit", ct.c_uint32),
        ("moved", ct.c_uint32),
        ("placement", Placement),
        ("part", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("prop", ct.c_uint32),
        ("removed", ct.c_uint32),
        ("has_frames", ct.c_uint32),
    ]


class Prop(ct.Structure):
    _fields_ = [
        ("model", ct.c_char_p),
        ("placement", Placement),
        ("id", ct.c_uint32),
        ("kind", ct.c_uint32),
        ("removed", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class Model(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("index", ct.c_uint32),
        ("name", ct.c_char_p),
        ("shape", ct.c_char_p),
        ("is_own", ct.c_uint32),
        ("can_be_placed", ct.c_uint32),
        ("collision", ct.c_uint32),
        ("keyed", ct.c_uint32),
        ("true_model", ct.c_char_p),
    ]


class SourceImage(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("width", ct.c_uint32),
        ("height", ct.c_uint32),
        ("largest_side", ct.c_uint32),
        ("rgba", ct.c_void_p),
        ("dither", ct.c_uint32),
        ("keyed", ct.c_uint32),
        ("as_shown", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class Paint(ct.Structure):
    _fields_ = [
        ("name", ct.c_char_p),
        ("color", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class SourceMesh(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("vertex_count", ct.c_uint32),
        ("face_count", ct.c_uint32),
        ("corner_count", ct.c_uint32),
        ("positions", ct.c_void_p),
        ("face_starts", ct.c_void_p),
        ("face_paints", ct.c_void_p),
        ("corner_vertices", ct.c_void_p),
        ("corner_normals", ct.c_void_p),
        ("corner_uvs", ct.c_void_p),
        ("paints", ct.c_void_p),
        ("paint_count", ct.c_uint32),
        ("collision", ct.c_uint32),
        ("keyed", ct.c_uint32),
        ("stay_in_place", ct.c_uint32),
        ("placement", ct.c_void_p),
        ("name", ct.c_char_p),
        ("earlier", ct.c_char_p),
        ("corner_origins", ct.c_void_p),
    ]


class ModelPart(ct.Structure):
    _fields_ = [
        ("model", ct.c_char_p),
        ("corner_sources", ct.c_void_p),
        ("placement", Placement),
    ]


class MadeModels(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("count", ct.c_uint32),
        ("parts", ct.c_void_p),
    ]


class Light(ct.Structure):
    _fields_ = [
        ("position", ct.c_double * 3),
        ("id", ct.c_uint32),
        ("kind", ct.c_uint32),
        ("record", ct.c_uint32),
        ("active", ct.c_uint32),
        ("radius", ct.c_int32),
        ("rgb", ct.c_int32 * 3),
    ]


class LightRecord(ct.Structure):
    _fields_ = [
        ("light", Light),
        ("world", ct.c_int64),
        ("activation", ct.c_uint32),
        ("intensity", ct.c_int32),
    ]


class Environment(ct.Structure):
    _fields_ = [
        ("ambient", ct.c_int32 * 3),
        ("sun", ct.c_int32 * 3),
        ("sun_angle", ct.c_int32),
        ("sun_skew", ct.c_int32),
    ]


class Atmosphere(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("fog", ct.c_int32 * 3),
        ("far_plane", ct.c_int32),
        ("waves", ct.c_int32 * 3),
        ("sky", ct.c_char_p),
        ("disc", ct.c_char_p),
        ("sky_level", ct.c_int32),
        ("sky_scale", ct.c_int32),
        ("sky_speed", ct.c_int32),
        ("disc_color", ct.c_int32 * 3),
        ("disc_scale", ct.c_int32),
        ("reserved", ct.c_uint32),
    ]


class BakeOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("threads", ct.c_uint32),
        ("kernel", ct.c_uint32),
        ("redo_all", ct.c_uint32),
    ]


class Changes(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("count", ct.c_uint32),
        ("instances", ct.c_void_p),
        ("pair_count", ct.c_uint64),
    ]


class View(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("has_target", ct.c_uint32),
        ("target_x", ct.c_int32),
        ("target_z", ct.c_int32),
        ("editor_mode", ct.c_uint32),
        ("forward", ct.c_float * 3),
        ("up", ct.c_float * 3),
    ]


class Share(ct.Structure):
    _fields_ = [
        ("light", ct.c_uint32),
        ("rgb", ct.c_float * 3),
    ]


class PointLight(ct.Structure):
    _fields_ = [
        ("position", ct.c_float * 3),
        ("radius", ct.c_float),
        ("rgb", ct.c_float * 3),
    ]


class CornerJob(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("corner_count", ct.c_uint32),
        ("positions", ct.c_void_p),
        ("normals", ct.c_void_p),
        ("brightness", ct.c_void_p),
        ("tints", ct.c_void_p),
        ("retained", ct.c_void_p),
        ("placement", ct.c_void_p),
        ("lights", ct.c_void_p),
        ("light_count", ct.c_uint32),
        ("radius", ct.c_float),
        ("ambient", ct.c_float * 3),
        ("sun_rgb", ct.c_float * 3),
        ("sun_direction", ct.c_float * 3),
        ("kernel", ct.c_uint32),
    ]


class TableInfo(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("world", ct.c_uint32),
        ("map", ct.c_char_p),
        ("light_order", ct.c_void_p),
        ("light_count", ct.c_uint32),
        ("entry_count", ct.c_uint32),
        ("origin", ct.c_uint32),
        ("exact", ct.c_uint32),
        ("stamp", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class TableEntry(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("index", ct.c_uint32),
        ("section", ct.c_char_p),
        ("model", ct.c_char_p),
        ("colors", ct.c_void_p),
        ("fingerprint", ct.c_uint64),
        ("color_count", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class InstanceColors(ct.Structure):
    _fields_ = [
        ("colors", ct.c_void_p),
        ("count", ct.c_uint32),
        ("instance", ct.c_uint32),
    ]


class RenderOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("width", ct.c_uint32),
        ("height", ct.c_uint32),
        ("has_camera", ct.c_uint32),
        ("eye", ct.c_float * 3),
        ("target", ct.c_float * 3),
        ("up", ct.c_float * 3),
        ("vertical_fov", ct.c_float),
        ("near_plane", ct.c_float),
        ("far_plane", ct.c_float),
        ("all_lights", ct.c_uint32),
        ("editor_mode", ct.c_uint32),
        ("threads", ct.c_uint32),
        ("left_out", ct.c_uint32),
        ("ticks", ct.c_uint32),
        ("wind", ct.c_uint32),
        ("without_fog", ct.c_uint32),
        ("without_sky", ct.c_uint32),
    ]


class LooseImage(ct.Structure):
    _fields_ = [
        ("texels", ct.c_void_p),
        ("palette", ct.c_void_p),
        ("width", ct.c_uint32),
        ("height", ct.c_uint32),
        ("image_width", ct.c_uint32),
        ("image_height", ct.c_uint32),
    ]


class Backdrop(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("has_fog", ct.c_uint32),
        ("fog_table", ct.c_uint8 * 64),
        ("sky_fog_table", ct.c_uint8 * 64),
        ("sky", LooseImage),
        ("disc", LooseImage),
        ("fog", ct.c_uint32),
        ("sky_level", ct.c_float),
        ("sky_scale", ct.c_float),
        ("sky_drift", ct.c_float),
        ("disc_color", ct.c_uint32),
        ("disc_offset", ct.c_float * 3),
        ("disc_half_size", ct.c_float * 2),
    ]


class GltfOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("left_out", ct.c_uint32),
    ]


class Edit(ct.Structure):
    _fields_ = [
        ("subject", ct.c_uint32),
        ("id", ct.c_uint32),
        ("fields", ct.c_uint32),
        ("label", ct.c_uint32),
        ("record", ct.c_uint32),
    ]


class Label(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("kind", ct.c_uint32),
        ("name", ct.c_char_p),
        ("edit_count", ct.c_uint32),
        ("added", ct.c_uint32),
        ("error_before", ct.c_float),
        ("error_after", ct.c_float),
        ("most_on_one_instance", ct.c_uint32),
        ("copied_statics", ct.c_uint32),
    ]


class SaveOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("overwrite", ct.c_uint32),
        ("map_path", ct.c_char_p),
        ("ini_path", ct.c_char_p),
        ("receipts", ct.c_void_p),
        ("receipt_count", ct.c_uint32),
        ("dry_run", ct.c_uint32),
        ("tight_visibility", ct.c_uint32),
        ("checked", ct.c_uint32),
    ]


class SaveReport(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("warning_count", ct.c_uint32),
        ("warnings", ct.POINTER(ct.c_char_p)),
        ("map_path", ct.c_char_p),
        ("ini_path", ct.c_char_p),
        ("receipts", ct.c_void_p),
        ("receipt_count", ct.c_uint32),
        ("map_written", ct.c_uint32),
        ("ini_written", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("written", ct.POINTER(ct.c_char_p)),
        ("written_count", ct.c_uint32),
        ("reserved_too", ct.c_uint32),
    ]


class Finding(ct.Structure):
    _fields_ = [
        ("message", ct.c_char_p),
        ("instances", ct.c_void_p),
        ("instance_count", ct.c_uint32),
        ("refused", ct.c_uint32),
    ]


class HistoryEntry(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("version", ct.c_uint32),
        ("time", ct.c_int64),
        ("description", ct.c_char_p),
        ("is_current", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class Restoration(ct.Structure):
    _fields_ = [
        ("path", ct.c_char_p),
        ("version", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class PatchInfo(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("world", ct.c_uint32),
        ("map", ct.c_char_p),
    ]


class InstallOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("action", ct.c_uint32),
        ("has_world", ct.c_uint32),
        ("world", ct.c_uint32),
        ("root", ct.c_char_p),
    ]


class InstallReport(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("written_count", ct.c_uint32),
        ("written", ct.POINTER(ct.c_char_p)),
        ("warnings", ct.POINTER(ct.c_char_p)),
        ("warning_count", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class ModOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("name", ct.c_char_p),
        ("version", ct.c_char_p),
        ("author", ct.c_char_p),
        ("description", ct.c_char_p),
    ]


class ModInfo(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("is_missing", ct.c_uint32),
        ("name", ct.c_char_p),
        ("version", ct.c_char_p),
        ("author", ct.c_char_p),
        ("description", ct.c_char_p),
        ("maps", ct.c_char_p),
        ("model_count", ct.c_uint32),
        ("image_count", ct.c_uint32),
    ]


class SurfaceEntry(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("roughness", ct.c_float),
        ("texture", ct.c_char_p),
        ("shine", ct.c_float),
        ("color", ct.c_float * 3),
        ("has_color", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class TracePicture(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("width", ct.c_uint32),
        ("height", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("rgb", ct.c_void_p),
    ]


class TraceSurface(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("flags", ct.c_uint32),
        ("color", ct.c_float * 3),
        ("roughness", ct.c_float),
        ("shine", ct.c_float),
        ("width", ct.c_uint32),
        ("height", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("opacity", ct.c_void_p),
        ("color_picture", ct.c_uint32),
        ("emission", ct.c_float * 3),
        ("emission_picture", ct.c_uint32),
        ("transmission", ct.c_float * 3),
        ("transmission_picture", ct.c_uint32),
        ("reserved_too", ct.c_uint32),
    ]


class TraceMesh(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("flags", ct.c_uint32),
        ("vertex_count", ct.c_uint32),
        ("corner_count", ct.c_uint32),
        ("triangle_count", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("placement", ct.c_void_p),
        ("positions", ct.c_void_p),
        ("corner_vertices", ct.c_void_p),
        ("corner_normals", ct.c_void_p),
        ("corner_uvs", ct.c_void_p),
        ("triangle_corners", ct.c_void_p),
        ("triangle_surfaces", ct.c_void_p),
        ("unlit_by", ct.c_uint64),
        ("no_shadow_from", ct.c_uint64),
        ("corner_tints", ct.c_void_p),
        ("link", ct.c_uint32),
        ("reserved_too", ct.c_uint32),
    ]


class TraceWorldOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("sun_shadows", ct.c_uint32),
        ("negative_lights", ct.c_uint32),
        ("has_clearance", ct.c_uint32),
        ("clearance", ct.c_float),
        ("flag_count", ct.c_uint32),
        ("instance_flags", ct.c_void_p),
        ("surfaces", ct.c_void_p),
    ]


class Lamp(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("kind", ct.c_uint32),
        ("no_shadow", ct.c_uint32),
        ("color", ct.c_float * 3),
        ("position", ct.c_float * 3),
        ("direction", ct.c_float * 3),
        ("half_width", ct.c_float * 3),
        ("half_height", ct.c_float * 3),
        ("range", ct.c_float),
        ("cone", ct.c_float),
        ("clearance", ct.c_float),
    ]


class LampOptics(ct.Structure):
    _fields_ = [
        ("radius", ct.c_float),
        ("blend", ct.c_float),
        ("spread", ct.c_float),
        ("flags", ct.c_uint32),
        ("link", ct.c_uint32),
    ]


class TraceOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("passes", ct.c_uint32),
        ("bounces", ct.c_uint32),
        ("rays", ct.c_uint32),
        ("sampling", ct.c_uint32),
        ("threads", ct.c_uint32),
        ("sky_range", ct.c_float),
        ("gather_falloff", ct.c_float),
        ("has_sky_color", ct.c_uint32),
        ("sky_color", ct.c_float * 3),
        ("progress", Progress),
        ("user", ct.c_void_p),
        ("model", ct.c_uint32),
        ("rounds", ct.c_uint32),
        ("draft", ct.c_uint32),
        ("exposure", ct.c_float),
        ("sky_picture", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class TraceInfo(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("mesh_count", ct.c_uint32),
        ("triangle_count", ct.c_uint32),
        ("corner_count", ct.c_uint32),
        ("sample_count", ct.c_uint32),
        ("lamp_count", ct.c_uint32),
        ("rays_cast", ct.c_uint64),
        ("clipped_share", ct.c_float),
        ("sky_share", ct.c_float),
    ]


class RefineGoal(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("triangles", ct.c_uint32),
        ("error", ct.c_float),
    ]


class RefineReport(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("triangles_before", ct.c_uint32),
        ("triangles_after", ct.c_uint32),
        ("error_before", ct.c_float),
        ("error_after", ct.c_float),
    ]


class CutTriangle(ct.Structure):
    _fields_ = [
        ("source", ct.c_uint32),
        ("vertices", ct.c_uint32 * 3),
        ("weights", ct.c_float * 9),
    ]


class FitSibling(ct.Structure):
    _fields_ = [
        ("world", ct.c_void_p),
        ("target", ct.c_void_p),
        ("locked", ct.c_void_p),
        ("locked_count", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class FitOptions(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("lights", ct.c_uint32),
        ("daylight", ct.c_uint32),
        ("threads", ct.c_uint32),
        ("instance_count", ct.c_uint32),
        ("locked_count", ct.c_uint32),
        ("instances", ct.c_void_p),
        ("locked", ct.c_void_p),
        ("normals", ct.c_uint32),
        ("archive_bytes", ct.c_uint32),
        ("sibling_count", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("siblings", ct.c_void_p),
    ]


class FitReport(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("fitted_instances", ct.c_uint32),
        ("error_before", ct.c_float),
        ("error_after", ct.c_float),
        ("corner_error_before", ct.c_float),
        ("corner_error_after", ct.c_float),
        ("added", ct.c_uint32),
        ("retuned", ct.c_uint32),
        ("daylight_changed", ct.c_uint32),
        ("active_lights", ct.c_uint32),
        ("most_on_one_instance", ct.c_uint32),
        ("spilled_instances", ct.c_uint32),
        ("spill", ct.c_float),
        ("copies", ct.c_uint32),
        ("copied_statics", ct.c_uint32),
        ("archive_bytes", ct.c_uint32),
        ("archive_models", ct.c_uint32),
        ("budget_bytes", ct.c_uint32),
        ("budget_is_short", ct.c_uint32),
        ("normal_change", ct.c_float),
    ]


class CutReport(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),
        ("statics", ct.c_uint32),
        ("triangles", ct.c_uint32),
        ("left_whole", ct.c_uint32),
        ("archive_bytes", ct.c_uint32),
    ]


#: Each function's result and parameters.
FUNCTIONS: dict[str, tuple[Any, list[Any]]] = {
    "rgl_abi_version": (ct.c_uint32, []),
    "rgl_version": (ct.c_char_p, []),
    "rgl_buffer_data": (ct.c_void_p, [ct.c_void_p]),
    "rgl_buffer_size": (ct.c_uint64, [ct.c_void_p]),
    "rgl_buffer_close": (None, [ct.c_void_p]),
    "rgl_game_open": (ct.c_int32, [ct.c_char_p, ct.c_char_p, ct.c_void_p, ct.c_void_p]),
    "rgl_game_close": (None, [ct.c_void_p]),
    "rgl_game_get_info": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_game_get_world": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_open": (ct.c_int32, [ct.c_char_p, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_close": (None, [ct.c_void_p]),
    "rgl_world_get_info": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_get_warning": (ct.c_char_p, [ct.c_void_p, ct.c_uint32]),
    "rgl_world_save_snapshot": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_load_snapshot": (ct.c_int32, [ct.c_void_p, ct.c_uint64, ct.c_void_p, ct.c_void_p]),
    "rgl_world_load_snapshot_in": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint64, ct.c_char_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_refresh": (ct.c_int32, [ct.c_void_p, ct.c_char_p, ct.c_void_p]),
    "rgl_world_get_sibling": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_open_sibling": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_follow_sibling": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_get_mesh": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_get_material": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_get_texture": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_get_instance": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_read_texture": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint64, ct.c_void_p],
    ),
    "rgl_world_read_frames": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint64, ct.c_void_p],
    ),
    "rgl_world_encode_texture": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_place_instance": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_put_props": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_get_model": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_find_model": (ct.c_int32, [ct.c_void_p, ct.c_char_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_load_mesh": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_char_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_draw_mesh": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_reshape_model": (ct.c_int32, [ct.c_void_p, ct.c_char_p, ct.c_char_p, ct.c_void_p]),
    "rgl_world_pack_model": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_char_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_take_model": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_uint64, ct.POINTER(ct.c_char_p), ct.c_void_p],
    ),
    "rgl_world_add_image": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.POINTER(ct.c_char_p), ct.c_void_p],
    ),
    "rgl_world_make_models": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_list_lights": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_select_lights": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_list_light_records": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_set_light": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_remove_light": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_world_replace_lights": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_world_get_environment": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_set_environment": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_get_atmosphere": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_set_atmosphere": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_get_loose_image": (ct.c_char_p, [ct.c_void_p, ct.c_uint32, ct.c_uint32]),
    "rgl_world_bake": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_list_frame_lights": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_shade": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_get_colors": (ct.c_void_p, [ct.c_void_p, ct.c_uint32, ct.c_uint32]),
    "rgl_world_paint": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p],
    ),
    "rgl_world_preview": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p],
    ),
    "rgl_world_list_shares": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_list_reached": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_colors_to_floats": (None, [ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_colors_from_floats": (None, [ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_sun_direction": (None, [ct.c_int32, ct.c_int32, ct.c_void_p]),
    "rgl_order_lights": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_order_region_lights": (
        ct.c_int32,
        [ct.c_int32, ct.c_int32, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_select_lights": (
        ct.c_int32,
        [ct.c_void_p, ct.c_float, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_bake_corners": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_table_from_world": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_table_from_colors": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_table_read": (ct.c_int32, [ct.c_char_p, ct.c_void_p, ct.c_void_p]),
    "rgl_table_close": (None, [ct.c_void_p]),
    "rgl_table_write": (ct.c_int32, [ct.c_void_p, ct.c_char_p, ct.c_void_p]),
    "rgl_table_check_path": (ct.c_int32, [ct.c_char_p, ct.c_void_p]),
    "rgl_table_get_info": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_table_get_entry": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_apply_table": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_ticks_from_seconds": (ct.c_uint32, [ct.c_double]),
    "rgl_world_frame": (
        ct.c_int32,
        [ct.c_void_p, ct.c_float, ct.c_float, ct.c_void_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_render": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_uint64, ct.c_void_p],
    ),
    "rgl_world_write_png": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_char_p, ct.c_void_p]),
    "rgl_world_get_backdrop": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_fog_density": (ct.c_uint32, [ct.c_void_p, ct.c_float]),
    "rgl_world_get_clearance": (ct.c_float, [ct.c_void_p, ct.c_void_p]),
    "rgl_world_pose_corners": (
        ct.c_int32,
        [
            ct.c_void_p,
            ct.c_void_p,
            ct.c_uint32,
            ct.c_uint32,
            ct.c_void_p,
            ct.c_void_p,
            ct.c_uint64,
            ct.c_void_p,
        ],
    ),
    "rgl_world_write_glb": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_char_p, ct.c_void_p]),
    "rgl_world_list_edits": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_revert": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p],
    ),
    "rgl_world_get_label": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_world_withdraw_label": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_world_save_labels": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_load_labels": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_uint64, ct.c_void_p]),
    "rgl_world_get_stamp": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_save": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_save_siblings": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_check": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_check_light": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_history_open": (ct.c_int32, [ct.c_char_p, ct.c_void_p, ct.c_void_p]),
    "rgl_history_close": (None, [ct.c_void_p]),
    "rgl_history_count": (ct.c_uint32, [ct.c_void_p]),
    "rgl_history_get": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_restore_versions": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_restore_backup": (ct.c_int32, [ct.c_char_p, ct.c_void_p]),
    "rgl_patch_write": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_char_p, ct.c_void_p]),
    "rgl_world_write_patch": (ct.c_int32, [ct.c_void_p, ct.c_char_p, ct.c_void_p]),
    "rgl_patch_read": (ct.c_int32, [ct.c_char_p, ct.c_void_p, ct.c_void_p]),
    "rgl_patch_close": (None, [ct.c_void_p]),
    "rgl_patch_world_count": (ct.c_uint32, [ct.c_void_p]),
    "rgl_patch_get_world": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_patch_get_info": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_use_patch": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_apply_patch": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_patch_install": (
        ct.c_int32,
        [ct.c_void_p, ct.c_char_p, ct.c_void_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_mod_write": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_char_p, ct.c_void_p],
    ),
    "rgl_patch_get_mod_info": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_mods_open": (ct.c_int32, [ct.c_char_p, ct.c_void_p, ct.c_void_p]),
    "rgl_mods_close": (None, [ct.c_void_p]),
    "rgl_mods_count": (ct.c_uint32, [ct.c_void_p]),
    "rgl_mods_get": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_mods_get_trouble": (ct.c_char_p, [ct.c_void_p, ct.c_uint32]),
    "rgl_mods_install": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_mods_remove": (ct.c_int32, [ct.c_void_p, ct.c_char_p, ct.c_void_p, ct.c_void_p]),
    "rgl_mods_repair": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_mods_pack": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_char_p, ct.c_void_p]),
    "rgl_mods_export": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_char_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_surfaces_create": (ct.c_int32, [ct.c_void_p, ct.c_void_p]),
    "rgl_surfaces_read": (ct.c_int32, [ct.c_char_p, ct.c_void_p, ct.c_void_p]),
    "rgl_surfaces_from_world": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_surfaces_close": (None, [ct.c_void_p]),
    "rgl_surfaces_add": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_surfaces_count": (ct.c_uint32, [ct.c_void_p]),
    "rgl_surfaces_get": (ct.c_int32, [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p]),
    "rgl_surfaces_find": (ct.c_uint32, [ct.c_void_p, ct.c_char_p]),
    "rgl_surfaces_write": (ct.c_int32, [ct.c_void_p, ct.c_char_p, ct.c_void_p]),
    "rgl_tracer_create": (ct.c_int32, [ct.c_void_p, ct.c_void_p]),
    "rgl_tracer_close": (None, [ct.c_void_p]),
    "rgl_tracer_clear": (None, [ct.c_void_p]),
    "rgl_tracer_add_picture": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_tracer_add_surface": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_tracer_add_mesh": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_tracer_add_world": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_tracer_set_lamps": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_tracer_set_optics": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_tracer_run": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_tracer_read_colors": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p],
    ),
    "rgl_tracer_read_light": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p],
    ),
    "rgl_tracer_get_info": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_tracer_refine": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_tracer_read_cuts": (
        ct.c_int32,
        [ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_watts_to_lamp": (None, [ct.c_uint32, ct.c_float, ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_watts_to_map_light": (None, [ct.c_float, ct.c_void_p, ct.c_float, ct.c_void_p]),
    "rgl_light_pool": (ct.c_float, [ct.c_int32, ct.c_float, ct.c_float]),
    "rgl_texels_encode": (None, [ct.c_void_p, ct.c_uint64]),
    "rgl_texels_average": (None, [ct.c_void_p, ct.c_void_p, ct.c_uint64, ct.c_void_p]),
    "rgl_world_withdraw_fits": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p]),
    "rgl_fitter_create": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_fitter_close": (None, [ct.c_void_p]),
    "rgl_fitter_run": (ct.c_int32, [ct.c_void_p, Progress, ct.c_void_p, ct.c_void_p]),
    "rgl_fitter_apply": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_take_cuts": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_world_copy_model": (
        ct.c_int32,
        [ct.c_void_p, ct.c_char_p, ct.c_void_p, ct.c_uint32, ct.POINTER(ct.c_char_p), ct.c_void_p],
    ),
    "rgl_world_get_archive_size": (ct.c_int32, [ct.c_void_p, ct.c_void_p, ct.c_void_p]),
    "rgl_world_list_stale_statics": (
        ct.c_int32,
        [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p, ct.c_void_p],
    ),
    "rgl_colors_to_heat": (None, [ct.c_void_p, ct.c_void_p, ct.c_uint32, ct.c_void_p]),
}
