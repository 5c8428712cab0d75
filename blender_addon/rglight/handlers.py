"""Hooks the sessions and live mode into Blender's events."""

import bpy
from bpy.app.handlers import persistent

from .applying import gltf_repair
from .dressing import packs
from .editing import onlooker
from .modelling import edits, watching
from .objects import game_folders, roots
from .syncing import live, sessions, settling
from .tracing import cache, default_model, jobs, last_trace, results, showing, skins


@persistent
def _before_update(scene: bpy.types.Scene, *_: object) -> None:
    live.before_update(scene)


@persistent
def _after_update(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    default_model.settle(scene)
    # First, since live mode may remove objects that the list of updates points to.
    skins.follow(depsgraph)
    live.after_update(scene, depsgraph)
    watching.follow(depsgraph.view_layer)
    jobs.close_all_but(sessions.open_keys())


@persistent
def _after_frame_change(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if depsgraph.id_type_updated("OBJECT"):
        live.after_update(scene, depsgraph)


@persistent
def _before_undo(*_: object) -> None:
    live.notice_deletions(bpy.context)
    sessions.forget_objects()
    settling.forget()
    onlooker.forget()
    live.forget()


@persistent
def _after_undo(*_: object) -> None:
    skins.doubt_all()
    is_traced = any(map(results.has_layer, bpy.context.scene.objects))
    showing.follow_undo(is_traced=is_traced)
    last_trace.follow_undo(is_traced=is_traced)
    live.start_afresh(bpy.context, loading=False)
    watching.look_soon()


@persistent
def _before_save(path: str | None = None, *_: object) -> None:
    for scene in bpy.data.scenes:
        default_model.settle(scene)
    live.forget()
    live.notice_deletions(bpy.context)
    settling.settle()
    packs.remove_unused()
    for session in sessions.peek_all():
        game_folders.store(session.root, session.world.info().root, path or bpy.data.filepath)


@persistent
def _before_render(scene: bpy.types.Scene, *_: object) -> None:
    onlooker.before_render(scene)


@persistent
def _before_load(*_: object) -> None:
    sessions.close_all()
    jobs.close_all()
    last_trace.forget()
    skins.forget()
    watching.forget()
    settling.forget()
    onlooker.forget()
    cache.pictures.clear()
    live.forget()


@persistent
def _after_load(*_: object) -> None:
    _before_load()
    for scene in bpy.data.scenes:
        default_model.settle(scene, loading=True)
    for root in filter(roots.is_own_root, bpy.data.objects):
        game_folders.find_after_loading(root)
    live.start_afresh(bpy.context, loading=True)
    for session in sessions.peek_all():
        edits.release_unedited(session)
    bpy.app.timers.register(showing.resume)


_HANDLERS = {
    "depsgraph_update_pre": _before_update,
    "depsgraph_update_post": _after_update,
    "frame_change_post": _after_frame_change,
    "undo_pre": _before_undo,
    "redo_pre": _before_undo,
    "undo_post": _after_undo,
    "redo_post": _after_undo,
    "save_pre": _before_save,
    "render_pre": _before_render,
    "load_pre": _before_load,
    "load_post": _after_load,
}


def attach() -> None:
    for event, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, event).append(handler)


def detach() -> None:
    for event, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, event).remove(handler)
    if bpy.app.timers.is_registered(showing.resume):
        bpy.app.timers.unregister(showing.resume)
    gltf_repair.end()
    _before_load()
