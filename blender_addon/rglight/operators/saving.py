"""File > Export > Redguard Map."""

from pathlib import Path

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, UILayout

from .. import native
from ..base.notes import note
from ..base.wording import sentence_case
from ..editing import changes, findings, obstacles, saving
from ..modelling.edits import encoded_session
from ..syncing import sessions
from ..syncing.session import Session
from .base import FileOperator, absolute, asks_before_overwriting, file_filter, without_folders


def savable(session: Session) -> Session:
    if blockers := obstacles.blockers(session):
        raise native.RglightError(blockers[0])
    return session


def loadable(session: Session) -> list[str]:
    """Refuses what the game could not load. Returns the warnings of the check."""
    found = findings.check(savable(session))
    sentences = [findings.sentence(session, finding) for finding in found]
    if found and found[0].refused:
        raise native.RglightError(f"{sentences[0]}. Nothing was saved")
    return sentences


def draw_findings(layout: UILayout, context: Context, session: Session) -> None:
    for index, finding in enumerate(findings.last(session) or ()):
        icon = "CANCEL" if finding.refused else "ERROR"
        box = note(layout, context, findings.sentence(session, finding), icon)
        if findings.objects_of(session, finding):
            box.operator("rglight.select_finding", icon="RESTRICT_SELECT_OFF").index = index


def _left_out(session: Session) -> list[str]:
    return [*obstacles.left_out_of_the_game(session), *obstacles.unmade_meshes(session)]


class EditsExporter(FileOperator):
    """Its dialog says what is saved and what is not."""

    check_existing: asks_before_overwriting()

    def note_in_dialog(self, session: Session) -> None:
        self.world_name, self.summary = session.root.name, sentence_case(changes.summary(session))
        self.left_out = _left_out(session)

    def draw_summary(self, context: Context) -> None:
        if summary := getattr(self, "summary", ""):
            self.layout.label(text=self.world_name, icon="WORLD", translate=False)
            note(self.layout, context, summary, "INFO")

    def draw_left_out(self, context: Context) -> None:
        for sentence in getattr(self, "left_out", ()):
            note(self.layout, context, sentence, "ERROR")

    def warn_of_what_is_left_out(self, session: Session) -> None:
        self.warn(*_left_out(session))
        self.warn_if_nothing_retained(session)


class EXPORT_SCENE_OT_rgm(EditsExporter):
    """Save the edits of all the map's worlds, into the map and the files that go with it"""

    bl_idname = "export_scene.rgm"
    bl_label = "Export Redguard Map"

    filter_glob: file_filter("*.rgm")
    ini_path: StringProperty(
        name="WORLD.INI",
        description="Where ambient and sun edits go. If empty: the game's own for a map saved "
        "into the game, else a copy beside the map",
        options={"SKIP_SAVE"},
    )
    overwrite: BoolProperty(
        name="Overwrite Conflicts",
        description="Where the same value was changed on disk since the import, save yours over it",
        options={"SKIP_SAVE"},
    )
    tight_visibility: BoolProperty(
        name="Tight Visibility",
        description="Do not make the game draw what lies behind a static that has gone. That is "
        "faster, and leaves holes unless the static hid nothing",
        options={"SKIP_SAVE"},
    )

    def _save(self, session: Session, *, dry_run: bool) -> native.SaveReport:
        map_path, own = self.path(".RGM") if self.filepath else None, session.world.info().map_path
        if map_path in (None, Path(own)) and not Path(own).parent.is_dir():
            raise native.RglightError(
                f"{own}: its folder has gone. Press Find Game to Save, or save it elsewhere"
            )
        request = saving.Request(
            map_path, absolute(self.ini_path), self.overwrite, self.tight_visibility
        )
        return saving.save(session, request, dry_run=dry_run)

    def _session(self) -> Session | None:
        """The one that the dialog was opened for. It may have gone meanwhile."""
        uid = getattr(self, "uid", None)
        return next((s for s in sessions.peek_all() if s.root.rglight.world.uid == uid), None)

    def prepare(self, context: Context) -> None:
        session = savable(encoded_session(context))
        self.filepath = self.filepath or session.world.info().map_path
        self.uid = session.root.rglight.world.uid
        self.note_in_dialog(session)
        findings.check(session)
        self.check(context)

    def _try_out(self, session: Session) -> None:
        info = session.world.info()
        chosen = filter(None, map(absolute, (self.filepath, self.ini_path)))
        files = info.map_path, info.ini_path, *chosen
        try:
            warnings = self._save(session, dry_run=True).warnings
            self.forecast = [without_folders(warning, *files) for warning in warnings]
        except native.RglightError as error:
            # The rest is advice for after a save has failed.
            self.refusal = without_folders(str(error), *files).partition(". Nothing was saved")[0]

    def check(self, _context: Context) -> bool:
        """Tries the save out on whichever file is chosen."""
        self.refusal, self.forecast = "", []
        if session := self._session():
            self._try_out(session)
        return True

    def draw(self, context: Context) -> None:
        layout = self.layout
        self.draw_summary(context)
        if refusal := getattr(self, "refusal", ""):
            note(layout, context, f"Cannot save. {refusal}", "CANCEL")
        if session := self._session():
            draw_findings(layout, context, session)
        layout.prop(self, "overwrite")
        layout.prop(self, "tight_visibility")
        column = layout.column(align=True)
        column.label(text="WORLD.INI, if not the usual one:")
        column.prop(self, "ini_path", text="")
        for sentence in getattr(self, "forecast", ()):
            note(layout, context, sentence, "ERROR")
        self.draw_left_out(context)

    def run(self, context: Context) -> None:
        session = encoded_session(context)
        doubts = loadable(session)
        report = self._save(session, dry_run=False)
        written = ", ".join(report.written)
        outcome = f"Saved {written}" if written else f"{report.map_path} is up to date already"
        self.inform(f"{outcome} ({changes.summary(session)})")
        self.warn(*doubts, *report.warnings)
        self.warn_of_what_is_left_out(session)


CLASSES = (EXPORT_SCENE_OT_rgm,)
