"""Writing a mod, and installing, removing and repairing those of a game."""

import functools
from pathlib import Path
from typing import NamedTuple

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event

from .. import native, preferences
from ..base import wording
from ..base.notes import note
from ..modelling.edits import encoded_session
from ..native import PatchAction
from ..objects import game_folders, roots
from ..syncing import sessions
from .base import FileOperator, ReportingOperator, Result, absolute, file_filter, without_folders
from .patches import all_sessions, worlds_to_share
from .saving import EditsExporter, loadable, savable

_FRESH = {"SKIP_SAVE"}
_HIDDEN = {"HIDDEN", "SKIP_SAVE"}
_LIST = "rglight-mods/installed.json"
_WATCHED = (_LIST, "[Ww][Oo][Rr][Ll][Dd].[Ii][Nn][Ii]", "[Mm][Aa][Pp][Ss]/*.[Rr][Gg][Mm]")


class Listing(NamedTuple):
    mods: list[native.ModInfo]
    troubles: list[str]


def game_to_show(context: Context) -> Path | None:
    """The active world's, or else the one that was last used. Cheap enough for drawing."""
    session = sessions.peek(sessions.root_to_show(context))
    own = Path(session.world.info().root) if session else None
    return own if own and game_folders.is_game(own) else preferences.game_folder()


def has_had_mods(game: Path) -> bool:
    return (game / _LIST).is_file()


def _state_of_files(game: Path) -> tuple[object, ...]:
    try:
        found = [(path, path.stat()) for pattern in _WATCHED for path in game.glob(pattern)]
    except OSError:
        return ()
    return tuple((path, facts.st_mtime_ns, facts.st_size) for path, facts in found)


@functools.lru_cache(maxsize=1)
def _survey(game: Path, _state: object) -> Listing:
    try:
        with native.Mods(game) as mods:
            return Listing(mods.installed(), mods.troubles())
    except native.RglightError as error:
        return Listing([], [str(error)])


def listing(game: Path) -> Listing:
    """It is worked out again only when some program has written to the game."""
    return _survey(game, _state_of_files(game))


def title(mod: native.ModInfo) -> str:
    return f"{mod.texts.name} {mod.texts.version}".strip()


def _contents(path: Path) -> str:
    """From the file, since the scene also has other mods' edits, which it leaves out."""
    with native.Patch(path) as written:
        mod = native.mod_info(written)
    models = wording.counted(mod.model_count, "own model")
    return (
        f"{title(mod)}, for {mod.maps}: {models}, {wording.counted(mod.image_count, 'own image')}"
    )


def _game_property() -> object:
    return StringProperty(
        name="Game Folder", description="If empty, the active world's game", options=_HIDDEN
    )


def _chosen_game(context: Context, given: str) -> str:
    game = absolute(given) or game_to_show(context)
    if not game:
        raise native.RglightError("No game is known; import a world, or set it in the preferences")
    return str(game)


def _open_mods(context: Context, given: str) -> native.Mods:
    _survey.cache_clear()
    return native.Mods(_chosen_game(context, given))


def _report_change(operator: ReportingOperator, done: str, report: native.InstallReport) -> None:
    operator.warn(*report.warnings)
    opened = {session.world.info().root for session in sessions.peek_all()}
    is_stale = any(Path(path).is_relative_to(root) for path in report.written for root in opened)
    operator.inform(f"{done}. To see that, import the map into a new scene" if is_stale else done)


class EXPORT_SCENE_OT_rgm_mod(EditsExporter):
    """Write your edits, models and textures, with none of the game's data, as a file to share"""

    bl_idname = "export_scene.rgm_mod"
    bl_label = "Export Mod"

    filter_glob: file_filter("*.rgmod")
    all_worlds: BoolProperty(
        name="All Open Maps",
        description="One mod for every map in the scene, and not just the active one",
        default=True,
        options=_FRESH,
    )
    mod_name: StringProperty(
        name="Name",
        description="A mod replaces the installed one of its name. If empty, the file's",
        options=_FRESH,
    )
    version: StringProperty(name="Version", options=_FRESH)
    author: StringProperty(name="Author", options=_FRESH)
    about: StringProperty(name="Description", options=_FRESH)

    def prepare(self, context: Context) -> None:
        session = savable(encoded_session(context))
        self.filepath = self.filepath or f"{roots.file_stem(session.root)}.rgmod"
        self.note_in_dialog(session)
        game = Path(session.world.info().root)
        if has_had_mods(game) and listing(game).mods:
            self.summary += ". Those that belong to other mods are left out"

    def draw(self, context: Context) -> None:
        self.draw_summary(context)
        for name in "mod_name", "version", "author", "about", "all_worlds":
            self.layout.prop(self, name)
        advice = "Share this, and not your .blend, which holds the game's art and your folder names"
        note(self.layout, context, advice, "INFO")
        self.draw_left_out(context)

    def _texts(self, path: Path) -> native.ModTexts:
        """A mod that is written over another keeps the texts that are left empty."""
        given = self.mod_name, self.version, self.author, self.about
        try:
            with native.Patch(path) as earlier:
                kept = native.mod_info(earlier).texts
        except native.RglightError:
            kept = native.ModTexts()
        return native.ModTexts(*(new or old for new, old in zip(given, kept, strict=True)))

    def run(self, context: Context) -> None:
        path = self.path(".rgmod")
        chosen = all_sessions(context) if self.all_worlds else [encoded_session(context)]
        warnings = [sentence for session in chosen for sentence in loadable(session)]
        native.write_mod(worlds_to_share(chosen), path, self._texts(path))
        self.inform(f"Wrote {path} ({_contents(path)})")
        self.warn(*warnings)
        for session in chosen:
            self.warn_of_what_is_left_out(session)


class RGLIGHT_OT_install_mod(FileOperator):
    """Put a mod, or a newer version of one, into the game's files"""

    bl_idname = "rglight.install_mod"
    bl_label = "Install Mod"

    filter_glob: file_filter("*.rgmod;*.json")
    game: _game_property()
    action: EnumProperty(
        name="Action",
        items=[
            ("APPLY", "Ask About Conflicts", "If it sets a value that was changed before, ask"),
            ("KEEP", "Keep What Is There", "In a conflict, earlier mods and your own edits win"),
            ("OVERWRITE", "Overwrite", "In a conflict, this mod wins"),
        ],
        options=_FRESH,
    )
    conflict: StringProperty(description="What the dialog asks about", options=_HIDDEN)

    def prepare(self, context: Context) -> None:
        self.game = _chosen_game(context, self.game)

    def invoke(self, context: Context, event: Event) -> Result:
        return self.open_dialog(context) if self.conflict else super().invoke(context, event)

    def draw(self, context: Context) -> None:
        if not self.conflict:
            note(self.layout, context, f"Into {self.game}", "FILE_FOLDER")
            self.layout.column(align=True).prop(self, "action", expand=True)
            return
        note(self.layout, context, self.conflict, "ERROR", in_dialog=True)
        row = self.layout.row(align=True)
        row.prop_enum(self, "action", "KEEP")
        row.prop_enum(self, "action", "OVERWRITE")

    def _install(self, context: Context) -> None:
        with native.Patch(self.path()) as mod, _open_mods(context, self.game) as mods:
            report = mods.install(mod, PatchAction[self.action])
            _report_change(self, f"Installed {title(native.mod_info(mod))}", report)
            self.warn(*mods.troubles())

    def run(self, context: Context) -> None:
        try:
            self._install(context)
        except native.RglightError as error:
            if error.status != native.Status.CONFLICT or not self.options.is_invoke:
                raise
            bpy.ops.rglight.install_mod(
                "INVOKE_DEFAULT",
                filepath=self.filepath,
                game=self.game,
                action="KEEP",
                conflict=without_folders(str(error), self.path()),
            )


class RGLIGHT_OT_remove_mod(ReportingOperator):
    """Take this mod out of the game's files; other mods and your own edits stay"""

    bl_idname = "rglight.remove_mod"
    bl_label = "Remove Mod"

    game: _game_property()
    mod: StringProperty(name="Mod", description="Its name", options=_HIDDEN)

    def invoke(self, context: Context, _event: Event) -> Result:
        return self.open_dialog(context)

    def draw(self, context: Context) -> None:
        text = f'"{self.mod}" will be taken out. To have it back you will need its file'
        note(self.layout, context, text, "QUESTION", in_dialog=True)

    def run(self, context: Context) -> None:
        with _open_mods(context, self.game) as mods:
            _report_change(self, f"Removed {self.mod}", mods.remove(self.mod))


class RGLIGHT_OT_repair_mods(ReportingOperator):
    """Put the installed mods back after another program has rewritten the maps"""

    bl_idname = "rglight.repair_mods"
    bl_label = "Put Mods Back"

    game: _game_property()

    def run(self, context: Context) -> None:
        with _open_mods(context, self.game) as mods:
            report = mods.repair()
            names = [Path(path).name for path in report.written]
            done = f"Repaired {wording.name_some(names)}" if names else "No file was changed"
            _report_change(self, done, report)


class RGLIGHT_OT_export_loose_files(FileOperator):
    """Pick a mod, and write the game files that it changes into a folder for Mod Organizer 2"""

    bl_idname = "rglight.export_loose_files"
    bl_label = "Export Loose Files"

    filter_glob: file_filter("*.rgmod;*.json")
    game: _game_property()
    folder: StringProperty(
        name="Folder",
        description="A new or empty one. If not given, it is beside the mod and named after it",
        options=_FRESH,
    )

    def run(self, context: Context) -> None:
        folder = absolute(self.folder) or self.path().with_suffix("")
        with native.Patch(self.path()) as mod, _open_mods(context, self.game) as mods:
            report = mods.export(mod, folder)
        self.warn(*report.warnings)
        self.inform(f"Wrote {len(report.written)} files to {folder}. They hold the game's data")


CLASSES = (
    EXPORT_SCENE_OT_rgm_mod,
    RGLIGHT_OT_install_mod,
    RGLIGHT_OT_remove_mod,
    RGLIGHT_OT_repair_mods,
    RGLIGHT_OT_export_loose_files,
)
