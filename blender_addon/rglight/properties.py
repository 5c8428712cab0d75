"""Everything that the add-on stores in a .blend. Names here are for ever: saved files use them."""

import inspect
import traceback
from collections.abc import Sequence

import bpy
from bpy.props import (
    BoolProperty,
    BoolVectorProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    IntVectorProperty,
    PointerProperty,
    StringProperty,
)
from bpy.types import Context, PropertyGroup

from .applying.settings import ApplySettings
from .base.progress import progress
from .editing.brush_settings import BrushSettings
from .fitting.settings import FitSettings
from .modelling.settings import ModelSettings
from .objects import picker
from .objects.siblings import SHOWN
from .refining.settings import RefineLimits
from .syncing import live, sessions
from .tracing import showing
from .tracing.looks import look_of
from .tracing.settings import TraceSettings

_INT16 = {"min": -32768, "max": 32767}


def _tag_owner(group: PropertyGroup, _context: Context) -> None:
    """Blender reports no update when a script sets one of these, so ask for one."""
    group.id_data.update_tag()


def _follow_daylight(group: PropertyGroup, context: Context) -> None:
    """A script may read the colours next, but a hand on a slider has no code behind it."""
    _tag_owner(group, context)
    if all(
        frame.f_globals is globals() for frame, _ in traceback.walk_stack(inspect.currentframe())
    ):
        live.expect_drag(group.id_data)


def _image_name(name: str, description: str, *, for_sky: bool) -> object:
    def search(group: PropertyGroup, _context: Context, _typed: str) -> list[str]:
        session = sessions.peek(group.id_data)
        return session.world.loose_images(for_sky=for_sky) if session else []

    return StringProperty(name=name, description=description, search=search, update=_tag_owner)


def _follow_shown_light(group: PropertyGroup, context: Context) -> None:
    _tag_owner(group, context)
    showing.aim_worlds_brush(group.id_data)


def _picker_for(numbers: str) -> object:
    """A colour picker for three bytes."""

    def get_color(group: PropertyGroup) -> list[float]:
        return [value / 255 for value in getattr(group, numbers)]

    def set_color(group: PropertyGroup, color: Sequence[float]) -> None:
        setattr(group, numbers, [round(part * 255) for part in color])

    return FloatVectorProperty(
        name="Colour", subtype="COLOR_GAMMA", min=0, max=1, get=get_color, set=set_color
    )


class RGLIGHT_PG_light(PropertyGroup):
    rgb: IntVectorProperty(
        name="RGB",
        description="The strengths that the map stores. Negative ones darken",
        default=(120, 90, 50),
        update=_tag_owner,
        **_INT16,
    )
    radius: IntProperty(
        name="Radius",
        description="In engine units, 64 to the metre. It sets both which objects the light "
        "reaches and how strong it is",
        default=512,
        soft_min=0,
        soft_max=4096,
        update=_tag_owner,
        **_INT16,
    )
    active: BoolProperty(
        name="Active",
        description="An inactive light stays in the map but takes no part in the bake",
        default=True,
        update=_tag_owner,
    )
    locked: BoolProperty(name="Locked", description="A fit neither retunes nor replaces it")

    picked: FloatVectorProperty(size=4, description="The colour and strength last picked")
    color: FloatVectorProperty(
        name="Colour",
        description="What the light adds, or what a negative light takes away",
        subtype="COLOR_GAMMA",
        min=0,
        max=1,
        get=picker.get_color,
        set=picker.set_color,
    )
    strength: FloatProperty(
        name="Strength",
        description="255 is full white at a sixteenth of the radius. Negative darkens",
        soft_min=-512,
        soft_max=512,
        step=100,
        precision=0,
        get=picker.get_strength,
        set=picker.set_strength,
        **_INT16,
    )

    # For Blender's own lamps, in a trace.
    range: FloatProperty(
        name="Full Strength To",
        description="Past this it fades by the inverse square. 0 takes it from the power",
        subtype="DISTANCE",
        min=0,
        max=1e6,
    )
    clearance: FloatProperty(
        name="Clearance",
        description="Nothing this near the lamp, such as its own bulb, casts its shadow",
        subtype="DISTANCE",
        min=0,
        max=1e6,
    )


class _WorldsOwn:
    """What each world of a map has for itself."""

    world_id: IntProperty(description="Its number in WORLD.INI")
    roster: StringProperty(
        description="The records that have objects here, unless some are missing"
    )
    labels: StringProperty(description="The fits and patches, as the library stores them")
    next_light_id: IntProperty(description="Ids only rise, so that none is used twice")
    shown_light: EnumProperty(
        name="Shown Light",
        items=[
            ("ENGINE", "Engine", ""),
            ("TRACED", "Traced", ""),
            ("PASS", "One Pass", ""),
            ("TARGET", "Fit Target", ""),
            ("ERROR", "Fit Error", ""),
        ],
        update=_follow_shown_light,
    )
    fit_target: StringProperty(description="The layer that holds the last fit's target")
    fit_collection: PointerProperty(type=bpy.types.Collection, description="For fitted lights")
    ambient: IntVectorProperty(
        name="Ambient",
        description="Added to every corner",
        soft_min=0,
        soft_max=255,
        update=_follow_daylight,
        **_INT16,
    )
    sun_rgb: IntVectorProperty(
        name="Sun",
        description="Added to corners as far as they face the sun",
        soft_min=0,
        soft_max=255,
        update=_follow_daylight,
        **_INT16,
    )
    sun_angle: IntProperty(
        name="Angle",
        description="Swings the sun from overhead towards the west; 2,048 is a whole turn",
        soft_min=0,
        soft_max=2047,
        update=_follow_daylight,
        **_INT16,
    )
    sun_skew: IntProperty(
        name="Skew",
        description="Leans the sun to the south (most at 512) or to the north (most at 1,536)",
        soft_min=0,
        soft_max=2047,
        update=_follow_daylight,
        **_INT16,
    )
    fog_rgb: IntVectorProperty(
        name="Fog", description="Also the background", soft_min=0, soft_max=255, update=_tag_owner
    )
    far_plane: IntProperty(
        name="Far Plane",
        description="How far the game draws, at 64 units to the metre. 0 takes SYSTEM.INI's",
        soft_min=0,
        soft_max=16000,
        update=_tag_owner,
    )
    waves: IntVectorProperty(
        name="Waves",
        description="Their height in units, their speed, and how close together they are",
        soft_min=0,
        soft_max=255,
        update=_tag_owner,
    )
    sky_image: _image_name("Sky", "A .BSI file among the game's art; empty for none", for_sky=True)
    sky_level: IntProperty(
        name="Level",
        description="The sky's Y, which is negative above the sea",
        soft_min=-16000,
        soft_max=-1,
        update=_tag_owner,
    )
    sky_scale: IntProperty(
        name="Scale",
        description="Texels from the sky's centre to its edge. More make smaller clouds",
        soft_min=1,
        soft_max=16000,
        update=_tag_owner,
    )
    sky_speed: IntProperty(
        name="Speed",
        description="Of the clouds, in sixteenths of a texel to the tick",
        soft_min=0,
        soft_max=255,
        update=_tag_owner,
    )
    disc_image: _image_name(
        "Sun", "Its disc: a .BSI file among the game's art; empty for none", for_sky=False
    )
    disc_rgb: IntVectorProperty(name="Colour", soft_min=0, soft_max=255, update=_tag_owner)
    disc_scale: IntProperty(
        name="Size",
        description="In per cent of its image",
        soft_min=1,
        soft_max=32000,
        update=_tag_owner,
    )


class RGLIGHT_PG_dormant(_WorldsOwn, PropertyGroup):
    """A world of the same map that is not shown."""


class RGLIGHT_PG_reshaping(PropertyGroup):
    """`name` is that of a model of the archive, which has another shape than at the import."""

    shape: StringProperty(description="The own model in its place; empty for the game's own")
    pack: PointerProperty(type=bpy.types.Text, description="Holds that own model")


class RGLIGHT_PG_world(_WorldsOwn, PropertyGroup):
    """On a root empty: what a map's worlds share, and the settings of the one that is shown."""

    uid: StringProperty(description="Tells this import from every other")
    schema: IntProperty(description="The version of how the world is stored", default=1)
    arrived_in_part: BoolProperty(description="It was pasted or appended without all its objects")
    snapshot: PointerProperty(type=bpy.types.Text, description="Holds the world's source files")
    lacks_palettes: BoolProperty(description="Its snapshot has none of the other worlds' palettes")
    next_prop_id: IntProperty(description="For added statics and sprites; it only rises")
    unshown: StringProperty(
        description="The props that stay in the map, though they have no object"
    )
    reshapings: CollectionProperty(type=RGLIGHT_PG_reshaping)
    dormant: CollectionProperty(type=RGLIGHT_PG_dormant)
    receipts: StringProperty(description="By which the saves of release 0.1.0 are known")
    live: BoolProperty(
        name="Live",
        description="Update the colours after every edit",
        default=True,
        update=_tag_owner,
    )
    show_lights: BoolProperty(
        name="Mark Lights",
        description="Mark lights with a plus or a minus, and show the radius of selected ones",
        default=True,
    )
    game_view: BoolProperty(
        name="Game View",
        description="Solid views draw the world as the game does, with its light, fog, sky and "
        "animation",
        default=True,
        update=_tag_owner,
    )
    show_fog: EnumProperty(
        name="Fog",
        items=[
            ("NEAR", "Up Close", "Fog and the far plane show from where a player might look"),
            ("ALWAYS", "Always", "From far away, they hide everything"),
            ("NEVER", "Never", "The whole world shows"),
        ],
        update=_tag_owner,
    )
    near_camera_only: BoolProperty(
        name="Only Near the Camera",
        description="As in the game, only the object lights in the 18 by 18 cells around the "
        "scene camera shine",
        update=_tag_owner,
    )
    editor_mode: BoolProperty(
        name="Editor Mode",
        description="As in the game's editor mode, the map lights shine a second time in place of "
        "the object lights",
        update=_tag_owner,
    )
    fits: StringProperty(description="The fits of schema 1, which its migration reads")
    game_folder: StringProperty(description="Where its game is, if not where the snapshot says")
    relative_game_folder: StringProperty(description="The same, from the file as it was last saved")
    left_out: StringProperty(description="The groups that were not imported, with commas between")
    ambient_color: _picker_for("ambient")
    sun_color: _picker_for("sun_rgb")
    fog_color: _picker_for("fog_rgb")
    disc_color: _picker_for("disc_rgb")


class RGLIGHT_PG_object(PropertyGroup):
    section: StringProperty(name="Section", description="Of the record that this came from")
    index: IntProperty(name="Index", description="Of the record that this came from")
    part: IntProperty(description="Which link of a rope")
    root: PointerProperty(type=bpy.types.Object, description="The world that this belongs to")
    placeholder_for: StringProperty(description="The model of a prop that is shown as an empty")
    withheld: BoolProperty(description="A copy that an earlier release left out of the map")
    dormant_in: IntProperty(description="A light's world, while that is not shown", default=SHOWN)
    was_hidden: BoolVectorProperty(size=2, description="In viewports and renders, before that")
    last_name: StringProperty(description="A copy inherits this but not the name, which shows it")
    given_turn: FloatVectorProperty(
        size=9, description="A patch's matrix, whose last bits rotation and scale cannot keep"
    )
    resting: FloatVectorProperty(
        size=32, description="An empty's frame and its basis in that, as last seen"
    )
    original: StringProperty(description="Names the user's object that this static was made from")
    original_of: StringProperty(description="That name, on the user's object")
    made_model: StringProperty(description="Of an original: the model that it became")
    below_static: FloatVectorProperty(size=16, description="Where that stood in its static's space")
    is_part: BoolProperty(description="It and its parent were one mesh, too large for one model")
    resting_size: FloatProperty(description="Its display size, as last seen")
    world: PointerProperty(type=RGLIGHT_PG_world)
    two_sided: BoolProperty(
        name="Two-Sided",
        description="In a trace, both sides reflect, and a corner shows the brighter",
    )


class RGLIGHT_PG_applied(ApplySettings, PropertyGroup):
    """How light was applied to a mesh, and how its colour layers stood before."""

    is_set: BoolProperty(description="Light is applied, with these settings")
    light_hash: IntProperty(description="Of Traced, when it was applied")
    order_before: StringProperty(description="The layers' names, as a JSON list")
    active_before: StringProperty(description="The layer that was active")
    rendered_before: StringProperty(description="The layer that rendered")


class _TraceMarks:
    traced_stamp: IntProperty(description="The stamp of the world when it was traced")
    traced_draft: BoolProperty(description="Its trace was stopped at the draft")
    traced_painted: BoolProperty(description="The last trace found Traced painted, and kept it")
    traced_classic: BoolProperty(description="Its last trace had the classic model")


class RGLIGHT_PG_parked(_TraceMarks, PropertyGroup):
    """What a mesh remembers of the trace of a world that is not shown."""

    world_id: IntProperty()


class RGLIGHT_PG_mesh(_TraceMarks, PropertyGroup):
    """Which model it is; and hashes of what was last written to its layers, or 0 for nothing."""

    kind: StringProperty(description="STATIC, SPRITE, ACTOR, ...; empty if it is not the game's")
    model: StringProperty(name="Model", description="Or a sprite's image")
    shape: StringProperty(description="The own model that stood for that when this was built")
    source: PointerProperty(type=bpy.types.Text, description="The snapshot that gives those names")
    archive: StringProperty(description="The file that gives them, for a lone model")
    pack: PointerProperty(type=bpy.types.Text, description="Holds what the snapshot lacks of it")
    link: StringProperty(
        description="The same in linked duplicates, which cannot share their colours"
    )
    predates_modelling: BoolProperty(description="It is from a release that saved no edits to it")
    parked: CollectionProperty(type=RGLIGHT_PG_parked)
    bake_hash: IntProperty(description="Of the last bake, in the game's corner order")
    layer_hash: IntProperty(description="Of the same colours, in this mesh's corner order")
    layout_hash: IntProperty(description="Of that order; 0 while it is the game's")
    painted: BoolProperty(description="Prelight was a hand edit when last looked at")
    shown_hash: IntProperty(description="Of the colours that the materials read")
    applied: PointerProperty(type=RGLIGHT_PG_applied)
    unrefined: PointerProperty(type=bpy.types.Mesh, description="What this was cut from")
    refined_print: StringProperty(description="Its fingerprint when it was cut")


def _start_from_average(group: PropertyGroup, _context: Context) -> None:
    if group.use_color and not group.is_property_set("color"):
        group.color = look_of(group.id_data).color


class RGLIGHT_PG_material(PropertyGroup):
    """Its row of the surface table."""

    texture: StringProperty(description="The game's texture or solid colour; empty for any other")
    paint: StringProperty(description="The name by which the library means that")
    style: StringProperty(description="How the engine draws it; empty if it is not the game's")
    roughness: FloatProperty(
        name="Roughness",
        description="The share of the light that it absorbs. It has nothing to do with Blender's",
        subtype="FACTOR",
        default=0.5,
        min=0,
        max=1,
    )
    shine: FloatProperty(
        name="Shine",
        description="The share of direct light that it throws on as a mirror does",
        subtype="FACTOR",
        min=0,
        max=1,
    )
    use_color: BoolProperty(
        name="Own Colour",
        description="Reflect this colour, not the material's average",
        update=_start_from_average,
    )
    color: FloatVectorProperty(
        name="Colour", subtype="COLOR_GAMMA", default=(1, 1, 1), min=0, max=1
    )
    lit_from: PointerProperty(type=bpy.types.Material, description="What this is a lit copy of")
    lit_recipe: StringProperty(description="Which layers a lit copy reads; empty for any other")
    lit_print: StringProperty(description="Its fingerprint when it was made")
    lit_source_print: StringProperty(description="Its original's fingerprint then")


class RGLIGHT_PG_image(PropertyGroup):
    checksum: IntProperty(description="Of the game's texture, as it was packed; 0 for any other")


class RGLIGHT_PG_applying(ApplySettings, PropertyGroup):
    pass


class RGLIGHT_PG_refining(RefineLimits, PropertyGroup):
    limit: EnumProperty(
        name="Limit",
        items=[
            ("TRIANGLES", "Count", "Add at most so many triangles"),
            ("PERCENT", "Share", "Add at most this share of the triangles"),
            ("ERROR", "Error", "Add triangles until the error is this low"),
        ],
    )


class RGLIGHT_PG_refined(PropertyGroup):
    """What the last Refine did, to all the meshes that it could cut."""

    triangles_before: IntProperty(description="0 if there is nothing to tell")
    triangles_after: IntProperty()
    error_before: FloatProperty(description="The RMS over the visible surface, from 0 to 255")
    error_after: FloatProperty()


class RGLIGHT_PG_modelling(ModelSettings, PropertyGroup):
    scope: EnumProperty(
        name="Edits Are For",
        items=[
            (
                "OBJECT",
                "This Object",
                "An edited static gets a model of its own, along with its linked duplicates",
            ),
            (
                "MODEL",
                "Every User",
                "The model itself changes, for every static and actor of the map that has it",
            ),
        ],
    )


class RGLIGHT_PG_fit(FitSettings, PropertyGroup):
    means: EnumProperty(
        name="Fit",
        items=[
            ("LIGHTS", "Lights", "Only add and retune map lights. Broad shade carries over"),
            ("NORMALS", "Lights and Normals", "Also give statics models that carry the shadows"),
        ],
        get=lambda group: int(group.normals),
        set=lambda group, value: setattr(group, "normals", bool(value)),
    )


class RGLIGHT_PG_brush(BrushSettings, PropertyGroup):
    pass


class RGLIGHT_PG_scene(TraceSettings, PropertyGroup):
    brush: PointerProperty(type=RGLIGHT_PG_brush)
    fit: PointerProperty(type=RGLIGHT_PG_fit)
    applying: PointerProperty(type=RGLIGHT_PG_applying)
    refining: PointerProperty(type=RGLIGHT_PG_refining)
    refined: PointerProperty(type=RGLIGHT_PG_refined)
    modelling: PointerProperty(type=RGLIGHT_PG_modelling)
    home_of: StringProperty(
        description="The uids of the worlds that live here, with spaces between"
    )
    changes_page: IntProperty(name="Page", description="Of the list of changes", default=1, min=1)
    retrace_model: StringProperty(description="What a script gave the last trace, if anything")
    light_alone: BoolProperty(description="Traced light is shown without the materials' colours")
    shown_pass: StringProperty(description="The pass that is shown alone; empty for none")
    progress: FloatProperty(
        subtype="PERCENTAGE",
        min=0,
        max=100,
        precision=0,
        get=lambda _group: 100 * progress.done,
        set=lambda _group, _value: None,
    )


_OWNERS = {
    "Light": RGLIGHT_PG_light,
    "Object": RGLIGHT_PG_object,
    "Mesh": RGLIGHT_PG_mesh,
    "Material": RGLIGHT_PG_material,
    "Image": RGLIGHT_PG_image,
    "Scene": RGLIGHT_PG_scene,
}

CLASSES = (
    RGLIGHT_PG_dormant,
    RGLIGHT_PG_reshaping,
    RGLIGHT_PG_parked,
    RGLIGHT_PG_world,
    RGLIGHT_PG_fit,
    RGLIGHT_PG_applying,
    RGLIGHT_PG_applied,
    RGLIGHT_PG_refining,
    RGLIGHT_PG_refined,
    RGLIGHT_PG_modelling,
    RGLIGHT_PG_brush,
    *_OWNERS.values(),
)


def attach() -> None:
    for owner, group in _OWNERS.items():
        getattr(bpy.types, owner).rglight = PointerProperty(type=group)


def detach() -> None:
    for owner in _OWNERS:
        del getattr(bpy.types, owner).rglight
