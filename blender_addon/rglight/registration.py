"""Adds everything to Blender, and takes it off again."""

import bpy

from . import handlers, preferences, properties
from .operators import (
    apply_traced,
    changes,
    colors,
    explain,
    find_game,
    fit,
    history,
    import_models,
    import_world,
    lights,
    limits,
    modelling,
    mods,
    painting,
    patches,
    pictures,
    placing,
    radius,
    rebake,
    refine,
    saving,
    show_traced,
    surfaces,
    switching,
    trace,
)
from .ui import (
    apply_panel,
    browser_panel,
    brush_tool,
    changes_panel,
    files_panel,
    fit_panels,
    game_view,
    menus,
    modelling_panel,
    mods_panel,
    overlay,
    own_light_panels,
    panels,
    radius_handle,
    refine_panel,
    skin_overlay,
    trace_panels,
)

_CLASSES = (
    *preferences.CLASSES,
    *properties.CLASSES,
    *import_world.CLASSES,
    *import_models.CLASSES,
    *pictures.CLASSES,
    *rebake.CLASSES,
    *colors.CLASSES,
    *lights.CLASSES,
    *radius.CLASSES,
    *painting.CLASSES,
    *placing.CLASSES,
    *modelling.CLASSES,
    *switching.CLASSES,
    *find_game.CLASSES,
    *limits.CLASSES,
    *explain.CLASSES,
    *changes.CLASSES,
    *saving.CLASSES,
    *history.CLASSES,
    *patches.CLASSES,
    *mods.CLASSES,
    *trace.CLASSES,
    *refine.CLASSES,
    *show_traced.CLASSES,
    *apply_traced.CLASSES,
    *surfaces.CLASSES,
    *fit.CLASSES,
    *menus.CLASSES,
    *panels.CLASSES,
    *radius_handle.CLASSES,
    *browser_panel.CLASSES,
    *modelling_panel.CLASSES,
    *changes_panel.CLASSES,
    *files_panel.CLASSES,
    *mods_panel.CLASSES,
    *trace_panels.CLASSES,
    *refine_panel.CLASSES,
    *apply_panel.CLASSES,
    *fit_panels.CLASSES,
)
_HOOKS = (
    properties,
    browser_panel,
    menus,
    radius,
    brush_tool,
    own_light_panels,
    skin_overlay,
    game_view,
    overlay,
    handlers,
)


def register() -> None:
    for item in _CLASSES:
        bpy.utils.register_class(item)
    for module in _HOOKS:
        module.attach()


def unregister() -> None:
    for module in reversed(_HOOKS):
        module.detach()
    for item in reversed(_CLASSES):
        bpy.utils.unregister_class(item)
