"""What the operators share."""

from pathlib import Path

import bpy
from bpy.types import Context, Operator

from ..native import RglightError
from ..scene import audit
from ..scene.session import Session

Result = set[str]


class ReportingOperator(Operator):
    """Subclasses implement `run`. A failure becomes one message, never a traceback."""

    def run(self, context: Context) -> None:
        raise NotImplementedError

    def execute(self, context: Context) -> Result:
        try:
            self.run(context)
        except RglightError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}

    def inform(self, message: str) -> None:
        self.report({"INFO"}, message)

    def warn(self, *messages: str) -> None:
        for message in messages:
            self.report({"WARNING"}, message)

    def warn_of_hand_edits(self, session: Session) -> None:
        names = sorted(session.members.instances[index].name for index in session.painted)
        if names:
            self.warn(
                f"Kept the painted or imported colours of {audit.name_some(names)}; "
                "Discard Edits releases them"
            )

    def warn_if_nothing_retained(self, session: Session) -> None:
        reason = session.world.info().not_retained_because
        if reason:
            self.warn(
                f"{session.root.name}: nothing is retained, because {reason}. "
                "It is shown with ambient, brightness and sun"
            )


class FileOperator(ReportingOperator):
    """Opens Blender's file browser when run from a menu."""

    filepath: bpy.props.StringProperty(name="File", subtype="FILE_PATH", options={"SKIP_SAVE"})

    def invoke(self, context: Context, _event: bpy.types.Event) -> Result:
        try:
            self.prepare(context)
        except RglightError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def prepare(self, context: Context) -> None:
        """Fills in defaults before the browser opens."""

    def path(self) -> Path:
        if not self.filepath:
            raise RglightError("No file was given")
        return Path(bpy.path.abspath(self.filepath))


def file_filter(patterns: str) -> object:
    return bpy.props.StringProperty(default=patterns, options={"HIDDEN"})


def asks_before_overwriting() -> object:
    return bpy.props.BoolProperty(default=True, options={"HIDDEN"})
