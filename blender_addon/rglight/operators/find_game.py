"""Telling a world where its game has gone."""

from pathlib import Path

from bpy.props import StringProperty
from bpy.types import Context, Event

from .. import native
from ..objects import game_folders
from ..syncing import live, sessions
from .base import ReportingOperator, Result, absolute


class RGLIGHT_OT_find_game(ReportingOperator):
    """Pick the folder that the game is in now. Saves go there from then on, and your edits stay"""

    bl_idname = "rglight.find_game"
    bl_label = "Find Game"
    bl_options = {"UNDO"}

    directory: StringProperty(name="Game Folder", subtype="DIR_PATH", options={"SKIP_SAVE"})

    def invoke(self, context: Context, _event: Event) -> Result:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> None:
        if not self.directory:
            raise native.RglightError("No folder was given")
        session = sessions.current(context, colors=False)
        root, old = session.root, session.world.info().root
        folder = native.game_root(Path(str(absolute(self.directory))).resolve())
        moved = [each for each in sessions.peek_all() if each.world.info().root == old]
        for each in moved:
            game_folders.check_for_map(folder, old, each.world.info().map_path)
        for each in moved:
            game_folders.store(each.root, folder, "")
        live.start_afresh(context, loading=False)
        now = sessions.current(context, root, colors=False).world.info().root
        self.inform(f"Saves now go to {now}")


CLASSES = (RGLIGHT_OT_find_game,)
