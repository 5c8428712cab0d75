"""Where a world's game is. A saved file keeps that relative, so that the two can move together."""

from contextlib import suppress
from pathlib import Path, PureWindowsPath

import bpy
from bpy.types import Object

from ..base import compat
from ..native import RglightError

_FOLDERS_UP = 3


def of(root: Object) -> str | None:
    """None leaves it to the snapshot."""
    return root.rglight.world.game_folder or None


def store(root: Object, folder: str, blend: str) -> None:
    """For a save to the file `blend`, which may not be known."""
    settings = root.rglight.world
    settings.game_folder, settings.relative_game_folder = folder, ""
    if blend and bpy.context.preferences.filepaths.use_relative_paths:
        # No path leads from one drive to another.
        with suppress(ValueError):
            settings.relative_game_folder = bpy.path.relpath(folder, start=str(Path(blend).parent))


def is_game(folder: Path) -> bool:
    return any(folder.glob("[Ww][Oo][Rr][Ll][Dd].[Ii][Nn][Ii]"))


def check_for_map(folder: str, old: str, map_path: str) -> None:
    """Saves look for the map under its old name, in the `folder` that replaces the `old` one."""
    opened = PureWindowsPath(map_path)  # It takes either kind of slash.
    if opened.is_relative_to(old):
        name = opened.relative_to(old).as_posix()
        if not Path(folder, name).is_file():
            raise RglightError(f"{folder} has no {name}, so it is not the game that was imported")


def _places_to_look(old: str, relative: str) -> list[Path]:
    """The first Save As of an older Blender leaves no relative path. Then its name must do."""
    if relative:
        return [Path(bpy.path.abspath(relative.replace("\\", "/"))).resolve()]
    name = PureWindowsPath(old).name
    return [each / name for each in Path(bpy.data.filepath).parents[:_FOLDERS_UP]]


def find_after_loading(root: Object) -> None:
    settings = root.rglight.world
    old, relative = settings.game_folder, settings.relative_game_folder
    is_there = is_game(Path(old))
    if not old or (is_there and not (relative and compat.save_knew_its_path())):
        return
    found = next(filter(is_game, _places_to_look(old, relative)), None)
    if found and not (is_there and found.samefile(old)):
        settings.game_folder = str(found)
