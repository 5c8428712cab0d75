"""Drops cached references whenever Blender replaces its data."""

import bpy
from bpy.app.handlers import persistent

from . import sessions


@persistent
def _before_undo(*_: object) -> None:
    sessions.forget_objects()


@persistent
def _before_load(*_: object) -> None:
    sessions.close_all()


_HANDLERS = {"undo_pre": _before_undo, "redo_pre": _before_undo, "load_pre": _before_load}


def attach() -> None:
    for event, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, event).append(handler)


def detach() -> None:
    for event, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, event).remove(handler)
    sessions.close_all()
