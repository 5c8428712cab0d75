"""Everything that the add-on stores in a .blend. Names here are for ever: saved files use them."""

import bpy
from bpy.props import BoolProperty, IntProperty, IntVectorProperty, PointerProperty, StringProperty
from bpy.types import Context, PropertyGroup

_INT16 = {"min": -32768, "max": 32767}


def _tag_owner(group: PropertyGroup, _context: Context) -> None:
    """Blender reports no update when a script sets one of these, so ask for one."""
    group.id_data.update_tag()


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


class RGLIGHT_PG_world(PropertyGroup):
    """On a world's root empty."""

    uid: StringProperty(description="Tells this import from every other")
    snapshot: PointerProperty(type=bpy.types.Text, description="Holds the world's source files")
    next_light_id: IntProperty(description="Ids only rise, so that none is used twice")
    ambient: IntVectorProperty(
        name="Ambient",
        description="Added to every corner",
        soft_min=0,
        soft_max=255,
        update=_tag_owner,
    )
    sun_rgb: IntVectorProperty(
        name="Sun",
        description="Added to corners as far as they face the sun",
        soft_min=0,
        soft_max=255,
        update=_tag_owner,
    )
    sun_angle: IntProperty(
        name="Angle",
        description="Swings the sun from overhead towards the west; 2,048 is a whole turn",
        soft_min=0,
        soft_max=2047,
        update=_tag_owner,
    )
    sun_skew: IntProperty(
        name="Skew",
        description="Leans the sun to the south (most at 512) or to the north (most at 1,536)",
        soft_min=0,
        soft_max=2047,
        update=_tag_owner,
    )


class RGLIGHT_PG_object(PropertyGroup):
    section: StringProperty(name="Section", description="Of the record that this came from")
    index: IntProperty(name="Index", description="Of the record that this came from")
    root: PointerProperty(type=bpy.types.Object, description="The world that this belongs to")
    last_name: StringProperty(description="A copy inherits this but not the name, which shows it")
    world: PointerProperty(type=RGLIGHT_PG_world)


class RGLIGHT_PG_mesh(PropertyGroup):
    """Hashes of what was last written to the colour layers; 0 for nothing."""

    bake_hash: IntProperty(description="Of the last bake, in the game's corner order")
    layer_hash: IntProperty(description="Of the same colours, in this mesh's corner order")
    shown_hash: IntProperty(description="Of the colours that the materials read")


CLASSES = (RGLIGHT_PG_light, RGLIGHT_PG_world, RGLIGHT_PG_object, RGLIGHT_PG_mesh)

_OWNERS = {"Light": RGLIGHT_PG_light, "Object": RGLIGHT_PG_object, "Mesh": RGLIGHT_PG_mesh}


def attach() -> None:
    for owner, group in _OWNERS.items():
        getattr(bpy.types, owner).rglight = PointerProperty(type=group)


def detach() -> None:
    for owner in _OWNERS:
        del getattr(bpy.types, owner).rglight
