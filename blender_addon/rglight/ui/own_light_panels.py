"""Hides Blender's own settings of a game light, since its colour and power do nothing."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.types import Context

from ..objects import lights

_PREFIXES = "DATA_PT_EEVEE_", "DATA_PT_light", "DATA_PT_preview", "CYCLES_LIGHT_PT_"

Poll = Callable[[Context], bool]
#: By panel: the `poll` in its own class, or None if it inherits one.
_replaced: dict[type, Any] = {}


def _unless_game_light(poll: Poll) -> Any:
    def narrower(_panel: type, context: Context) -> bool:
        item = context.object
        is_ours = (
            item and lights.is_game_light(item) and getattr(context, "light", None) == item.data
        )
        return not is_ours and bool(poll(context))

    return classmethod(narrower)


def attach() -> None:
    for name in dir(bpy.types):
        panel = getattr(bpy.types, name) if name.startswith(_PREFIXES) else None
        if panel and hasattr(panel, "poll"):
            _replaced[panel] = vars(panel).get("poll")
            panel.poll = _unless_game_light(panel.poll)


def detach() -> None:
    while _replaced:
        panel, poll = _replaced.popitem()
        if poll:
            panel.poll = poll  # type: ignore[attr-defined]
        else:
            del panel.poll  # type: ignore[attr-defined]
