"""The colours that a fit aims at, from a layer or from a table."""

from collections.abc import Container
from typing import NamedTuple

from bpy.types import Object

from .. import native
from ..scene import audit, layers, tables
from ..scene.session import Session


class Target(NamedTuple):
    table: native.Table
    colors: dict[int, native.Colors]
    #: The layer that holds it; None if there is none that will last.
    layer: str | None


def from_table(session: Session, path: str) -> Target:
    table = native.Table.read(path)
    return Target(table, tables.by_instance(session, table), None)


def from_layer(session: Session, name: str) -> Target:
    colors = tables.layer_colors(session, name)
    if not colors:
        others = audit.name_some(layers.names_in(session.members.instances.values()))
        advice = "use Trace first" if name == layers.TRACED else f"it has: {others or 'none'}"
        raise native.RglightError(f'{session.root.name} has no colour layer "{name}"; {advice}')
    # Prelight's paint must be discarded before the fit can show.
    return Target(session.world.table_of(colors), colors, None if name == layers.PRELIGHT else name)


def selected_instances(session: Session, target: Target, selected: Container[Object]) -> list[int]:
    objects = session.members.instances
    chosen = [index for index in target.colors if objects.get(index) in selected]
    if not chosen:
        raise native.RglightError(
            f"Selected Only is on, but no selected object of {session.root.name} has target colours"
        )
    return chosen


def keep(session: Session, target: Target) -> None:
    """Leaves it where the heat map can find it."""
    session.root.rglight.world.fit_target = target.layer or layers.FIT_TARGET
    for index, colors in target.colors.items() if target.layer is None else ():
        if own := session.layers(index):
            own.write_colors(layers.FIT_TARGET, colors)
