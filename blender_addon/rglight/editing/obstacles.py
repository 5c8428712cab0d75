"""Whatever cannot be saved, for the Changes panel and for exports. Cheap enough for drawing."""

from collections.abc import Iterable, Iterator

import numpy as np
from bpy.types import Object
from mathutils import Vector

from .. import native
from ..base import axes, transforms
from ..base.wording import counted, name_some
from ..objects import groups, lights, props, roots
from ..objects.records import instance_name, record_of
from ..syncing.session import Session, Sibling
from . import missing

# With fewer statics than this, someone might well move them all on purpose.
_MANY_STATICS = 8
# In units: how far a level is taken to reach past its outermost static.
_OUTSKIRTS = 1000


def painted_names(session: Session) -> str:
    objects = session.members.instances
    return name_some(
        sorted(objects[index].name for index in session.colors.painted if index in objects)
    )


def _missing(sibling: Sibling) -> Iterator[str]:
    members, name = sibling.members, sibling.name
    if members.is_fragment() and not members.present:
        yield f"{name} has no objects; is it a copy of a root?"
    elif members.is_fragment():
        yield (
            f"{name} is only a fragment of a world, as pasting or appending makes: "
            f"{len(members.missing)} of its objects are not here. Import the map, and make these "
            "objects children of its root"
        )
    elif members.missing:
        yield (
            f"{name} lacks {counted(len(members.missing), 'object')} that rglight did not see "
            "being deleted. Say in the Changes panel whether they were"
        )


def _lights_off_the_map(sibling: Sibling) -> Iterator[str]:
    moved = native.Field.POSITION | native.Field.ADDED
    for edit in sibling.world.edits(native.Baseline.OPENED):
        if edit.subject == native.EditSubject.LIGHT and edit.fields & moved:
            try:
                native.check_light(sibling.world, edit.id)
            except native.RglightError as error:
                yield f"{sibling.members.lights[edit.id].name}: {error}"


def _refused_props(session: Session) -> Iterator[str]:
    members = session.members
    for record, cause in session.props.refused.items():
        index = session.records.instance(record)
        item = members.awaiting.get(record) if index is None else members.instances.get(index)
        if item is not None:
            yield f"{item.name}: {cause}"


def _has_every_static_moved(session: Session) -> bool:
    posing = native.Field.POSITION | native.Field.ROTATION
    edits = session.world.edits(native.Baseline.OPENED)
    moved = {e.id for e in edits if e.subject == native.EditSubject.INSTANCE and e.fields & posing}
    if len(moved) < _MANY_STATICS:
        return False
    in_file = ((index, session.records.as_in_file(index)) for index in session.members.instances)
    statics = {index for index, item in in_file if item and item.section == "MPSO"}
    return len(statics) >= _MANY_STATICS and statics <= moved


def blockers(session: Session) -> list[str]:
    """Why the map cannot be saved at all, by name: the library knows only numbers."""
    found: list[str] = []
    for sibling in session.siblings():
        found += [*_missing(sibling), *_lights_off_the_map(sibling)]
    found += _refused_props(session)
    for index, cause in session.placements.misplaced.items():
        if cause.status != native.Status.UNSUPPORTED:
            found.append(f"{session.members.instances[index].name}: {cause}")
    if _has_every_static_moved(session):
        found.append(
            f"Every static of {session.root.name} has moved, which would take the map off its "
            "terrain and scripts. Move the root instead"
        )
    return found


def _named(session: Session, indices: Iterable[int | None]) -> list[str]:
    opened, records = session.world.opened, session.records
    return [instance_name(opened[i], records.of_instance(i)) for i in indices if i is not None]


def _deleted(session: Session) -> list[str]:
    """Of what cannot leave the map."""
    if session.members.missing:
        return []
    ignored = {"Lights", *groups.left_out(session.root)}
    gone = (
        index
        for index, item in enumerate(session.world.opened)
        if index not in session.members.instances
        and item.prop is None
        and groups.group_of(item) not in ignored
    )
    unlit = (
        light
        for sibling in session.siblings()
        for light in sibling.records.lights.values()
        if light.id not in sibling.members.lights and not sibling.members.missing
    )
    return [
        *_named(session, gone),
        *(lights.light_name(light) for light in unlit if groups.group_of(light) not in ignored),
    ]


def _without_models(session: Session) -> list[Object]:
    """Copies of props, whose meshes do not say which model they are."""
    members, instances = session.members, session.world.instances
    strays = (i for i in members.strays if i.rglight.section in props.KINDS)
    added = (item for index, item in members.instances.items() if instances[index].removed)
    return [
        item
        for item in (*strays, *added, *members.awaiting.values())
        if not item.rglight.withheld and record_of(item) not in session.props.refused
    ]


def withheld(session: Session) -> list[Object]:
    return [item for item in session.members.strays if item.rglight.withheld]


def _names(objects: Iterable[Object]) -> list[str]:
    return [item.name for item in objects]


def left_out(session: Session) -> list[str]:
    """What a save passes over: one sentence for each kind that is present."""
    members, objects = session.members, session.members.instances
    strays = [item for sibling in session.siblings() for item in sibling.members.strays]
    reshaped = session.placements.reshaped | session.colors.recut
    instances = session.world.instances
    kinds = {
        "Only statics can be remodelled, so the game keeps its own geometry for": _names(
            objects[index]
            for index in reshaped & objects.keys()
            if instances[index].kind != native.InstanceKind.STATIC
        ),
        "Edits that are in no model, and so not in the game": [
            cause for index, cause in session.unencoded.items() if index in objects
        ],
        "Only statics, sprites and map lights can be added, so these are left out": _names(
            item for item in strays if item.rglight.section not in props.KINDS
        ),
        "Only statics, sprites and map lights can be deleted, so these stay in the game": _deleted(
            session
        ),
        "Left out, for having no model that the map can place": _names(_without_models(session)),
        "Copied with an earlier rglight, and left out until you say otherwise": _names(
            withheld(session)
        ),
        "Deleted with an earlier rglight, and in the map until you say otherwise": _named(
            session, map(session.records.instance, missing.deleted_earlier(session))
        ),
        "Placed in a way that the map cannot hold, so taken as in the file": [
            f"{objects[index].name} ({cause})"
            for index, cause in session.placements.misplaced.items()
        ],
        f'Not in the world\'s scene, "{members.home.name}", and so not in the game': _names(
            members.away
        ),
        "Moved, added or changed since the normals were fitted, so their light is stale": _names(
            objects[index] for index in session.world.stale_statics() if index in objects
        ),
        "In no world, until made real, local and children of a root": _names(members.outsiders),
    }
    return [f"{kind}: {name_some(sorted(names))}" for kind, names in kinds.items() if names]


def left_out_of_the_game(session: Session) -> list[str]:
    """The same, and what tables hold but maps do not."""
    found = left_out(session)
    if session.colors.painted:
        found.append(
            "The game stores no colours, so it will bake over the painted or imported ones of "
            + painted_names(session)
        )
    return found


def unmade_meshes(session: Session) -> list[str]:
    """Names the user's visible meshes that stand in the level. It is too slow for drawing."""
    places = [each.placement.position for each in session.world.opened if each.section == "MPSO"]
    if not places:
        return []
    low, high = np.min(places, axis=0) - _OUTSKIRTS, np.max(places, axis=0) + _OUTSKIRTS

    def is_in_level(item: Object) -> bool:
        middle = Vector(np.mean(item.bound_box, axis=0))
        place = axes.point_to_engine(transforms.relative_matrix(item, session.root) @ middle)
        return bool(((low <= place) & (place <= high))[::2].all())

    names = sorted(
        item.name
        for item in session.members.home.objects
        if item.type == "MESH"
        and not item.rglight.section
        and roots.root_of(item) in (None, session.root)
        and item.visible_get()
        and is_in_level(item)
    )
    return [f"Not in the game until you press Make Static: {name_some(names)}"] if names else []
