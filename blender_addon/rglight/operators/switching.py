"""Showing another world of the same map, and fetching what a world lacks."""

from pathlib import Path

from bpy.props import IntProperty, StringProperty
from bpy.types import Context, Object

from .. import preferences
from ..base.progress import progress
from ..base.wording import counted
from ..editing import switching
from ..modelling.edits import encoded_session
from ..objects import game_folders
from ..syncing import sessions
from ..syncing.session import Session
from ..tracing import last_trace
from .base import ObjectModeOperator, ReportingOperator, absolute


def switch_world(context: Context, root: Object | None, world_id: int) -> Session:
    session = encoded_session(context, root)
    if world_id != session.id:
        last_trace.forget()
    return switching.switch(context, session, world_id)


class RGLIGHT_OT_switch_world(ObjectModeOperator):
    """Show this world of the map, with its own lights, palette and sky"""

    bl_idname = "rglight.switch_world"
    bl_label = "Switch World"
    bl_options = {"UNDO"}

    world: IntProperty(description="The world's id in WORLD.INI", options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def poll(cls, context: Context) -> bool:
        return not progress.label and super().poll(context)

    def run(self, context: Context) -> None:
        self.warn_if_nothing_retained(switch_world(context, None, self.world))


class RGLIGHT_OT_refresh_from_game(ReportingOperator):
    """Fetch the fog tables and skies from the game's folder. Edits stay"""

    bl_idname = "rglight.refresh_from_game"
    bl_label = "Refresh from Game"
    bl_options = {"REGISTER", "UNDO"}

    root: StringProperty(
        name="Game Folder",
        description="If empty, the world's own, or else the one in the preferences",
        subtype="DIR_PATH",
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        session = sessions.current(context, colors=False)
        own, known = session.world.info().root, len(session.world.warnings())
        usual = own if game_folders.is_game(Path(own)) else str(preferences.game_folder() or own)
        folder = absolute(self.root) or usual
        switching.refresh(session, folder)
        session.root.update_tag()
        images = counted(len(session.world.loose_images(for_sky=False)), "image")
        self.inform(
            f"Read the fog and skies of {folder}; {session.root.name} has {images} for them"
        )
        self.warn(*session.world.warnings()[known:])


CLASSES = (RGLIGHT_OT_switch_world, RGLIGHT_OT_refresh_from_game)
