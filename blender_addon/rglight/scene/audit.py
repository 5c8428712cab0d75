"""Finds the edits that the game cannot take, so that an export can name them."""

from collections.abc import Sequence

from ..native import LightKind
from .lights import light_name
from .members import instance_name
from .session import Session

_MOST_NAMES = 12


def name_some(names: Sequence[str]) -> str:
    shown = ", ".join(names[:_MOST_NAMES])
    return shown if len(names) <= _MOST_NAMES else f"{shown} and {len(names) - _MOST_NAMES} more"


def _reshaped(session: Session) -> list[str]:
    def has_other_corners(index: int) -> bool:
        layers = session.layers(index)
        return layers is not None and layers.reshaped

    objects = session.members.instances.items()
    return [item.name for i, item in objects if i in session.reshaped or has_other_corners(i)]


def _deleted(session: Session) -> list[str]:
    members = session.members
    names = [
        instance_name(instance)
        for index, instance in enumerate(session.world.instances)
        if index not in members.instances
    ]
    return names + [
        light_name(light)
        for light in session.records.lights.values()
        if light.kind == LightKind.OBJECT and light.id not in members.lights
    ]


def untakeable_edits(session: Session) -> list[str]:
    """One sentence for each kind that is present."""
    objects = session.members.instances
    kinds = {
        "The game keeps its own geometry, not the changed geometry of": _reshaped(session),
        "The game has no record for these added objects, so they are left out": [
            item.name for item in session.members.strays
        ],
        "Deleted here, but still in the game as the file has them": _deleted(session),
        "Placed in a way that the map cannot hold, so taken as in the file": [
            f"{objects[index].name} ({cause})" for index, cause in session.misplaced.items()
        ],
    }
    return [f"{kind}: {name_some(sorted(names))}" for kind, names in kinds.items() if names]
