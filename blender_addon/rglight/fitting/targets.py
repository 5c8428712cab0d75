"""The colours that a fit aims at, from a layer or from a table."""

from collections.abc import Container
from typing import NamedTuple

from bpy.types import Object

from .. import native
from ..base import wording
from ..display import layers, parking, traced
from ..editing import tables
from ..native.records import blends_between
from ..syncing.session import Session, Sibling


class Target(NamedTuple):
    table: native.Table
    colors: dict[int, native.Colors]
    #: The layer that holds it; None if there is none that will last.
    layer: str | None
    #: Each instance's, when its colours were read.
    meshes: list[int | None]
    is_file: bool = False


def _meshes(session: Session) -> list[int | None]:
    return [instance.mesh for instance in session.world.instances]


def has_fit(session: Session) -> bool:
    return any(label.kind == native.LabelKind.FIT for label in session.world.labels())


def from_table(session: Session, path: str) -> Target:
    table = native.Table.read(path)
    return Target(table, tables.by_instance(session, table), None, _meshes(session), is_file=True)


def _from_prelight(session: Session) -> Target:
    """Paint must be discarded before a fit can show. What was painted for the last fit is therefore
    in its copy, and `Prelight` holds only that fit's own bake."""
    colors = tables.layer_colors(session, layers.PRELIGHT)
    settings = session.root.rglight.world
    if has_fit(session) and settings.fit_target == layers.FIT_TARGET:
        copies = tables.layer_colors(session, layers.FIT_TARGET)
        colors |= {
            index: each for index, each in copies.items() if index not in session.colors.painted
        }
    return Target(session.world.table_of(colors), colors, None, _meshes(session))


def likely_layer(session: Session, name: str, *, by_sight: bool) -> str:
    """`Traced` gives way to a painting if there is no trace, or `by_sight` if none is shown."""
    painted, settings = session.colors.painted, session.root.rglight.world
    if name != layers.TRACED or not (painted or settings.fit_target == layers.FIT_TARGET):
        return name
    names = layers.names_in(session.members.instances.values())
    has_painting = painted or layers.FIT_TARGET in names
    is_hidden = by_sight and settings.shown_light not in ("TRACED", "PASS")
    return layers.PRELIGHT if has_painting and (name not in names or is_hidden) else name


def from_layer(session: Session, name: str) -> Target:
    names = layers.names_in(session.members.instances.values())
    if name == layers.PRELIGHT and name in names:
        return _from_prelight(session)
    colors = tables.layer_colors(session, name) if name in names else {}
    if not colors:
        others = wording.name_some(names) or "none"
        advice = "use Trace first, or Paint Light" if name == layers.TRACED else f"it has: {others}"
        raise native.RglightError(f'{session.root.name} has no colour layer "{name}"; {advice}')
    return Target(session.world.table_of(colors), colors, name, _meshes(session))


def of_dormant(session: Session, sibling: Sibling) -> native.Table | None:
    """Its trace, if it has one. Its handle must have followed the session's."""
    colors = tables.layer_colors(session, parking.parked_name(layers.TRACED, sibling.id))
    if not colors:
        return None
    theirs = tables.instances_by_record(sibling.world)
    records = {index: record for record, index in tables.instances_by_record(session.world).items()}
    return sibling.world.table_of({theirs[records[index]]: each for index, each in colors.items()})


def selected_instances(session: Session, target: Target, selected: Container[Object]) -> list[int]:
    objects = session.members.instances
    chosen = [index for index in target.colors if objects.get(index) in selected]
    if not chosen:
        raise native.RglightError(
            f"Selected Only is on, but no selected object of {session.root.name} has target colours"
        )
    return chosen


def _colors_now(world: native.World, target: Target, index: int) -> native.Colors | None:
    """The fit may have cut the static, or made it whole."""
    colors, old, new = target.colors.get(index), target.meshes[index], world.instances[index].mesh
    if colors is None or old is None or new is None:
        return None
    before = world.mesh(old)
    if len(colors) != len(before.corner_vertices):
        return colors if len(colors) == world.instances[index].corner_count else None
    blends = blends_between(before, world.mesh(new))
    return blends.mix_colors(colors) if blends else colors


def keep(session: Session, target: Target) -> list[str]:
    """Leaves it where the heat map can find it. Returns where paint on the last copy was put."""
    session.root.rglight.world.fit_target = target.layer or layers.FIT_TARGET
    objects, set_aside = session.members.instances, []
    for index, item in objects.items() if target.layer is None else ():
        own = session.colors.open_for_writing(objects, index)
        if own is None:
            continue
        if (colors := _colors_now(session.world, target, index)) is not None:
            kept = traced.write(item.data, layers.FIT_TARGET, own.spread(colors))
        else:
            kept = traced.remove(item.data, layers.FIT_TARGET)
        if kept:
            set_aside.append(f'{item.name} in "{kept}"')
    return set_aside
