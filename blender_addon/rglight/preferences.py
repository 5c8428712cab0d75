"""Where the game is: the folder that the user last used, or one of the usual ones."""

import functools
from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty
from bpy.types import AddonPreferences, Context

from . import native

# The folders in which GOG's installers and launchers, and Steam, put games.
_WINDOWS_LIBRARIES = (
    "GOG Games",
    "Program Files (x86)/GOG Galaxy/Games",
    "Program Files (x86)/Steam/steamapps/common",
)
_HOME_LIBRARIES = ("GOG Games", "Games", "Games/Heroic", ".steam/steam/steamapps/common")


def _usual_libraries() -> list[Path]:
    drives = Path("C:/"), Path("D:/"), Path.home() / ".wine/drive_c"
    on_drives = [
        drive / name for drive in drives if drive.is_absolute() for name in _WINDOWS_LIBRARIES
    ]
    return on_drives + [Path.home() / name for name in _HOME_LIBRARIES]


@functools.lru_cache(maxsize=4)
def _worlds_in(folder: str) -> list[native.WorldEntry]:
    """Kept, since menus ask at every redraw."""
    found = (
        path for library in _usual_libraries() for path in sorted(library.glob("*[Rr]edguard*"))
    )
    for candidate in [folder] if folder else found:
        try:
            return [world for world in native.list_worlds(candidate) if world.map_path]
        except native.RglightError:
            continue
    return []


def _own(context: Context) -> Any:
    return context.preferences.addons[__package__].preferences


def known_worlds(context: Context) -> list[native.WorldEntry]:
    return _worlds_in(bpy.path.abspath(_own(context).game_folder))


def game_folder(context: Context) -> Path | None:
    worlds = known_worlds(context)
    return Path(str(worlds[0].map_path)).parent.parent if worlds else None


def remember_game(context: Context, folder: Path) -> None:
    _worlds_in.cache_clear()
    if _own(context).game_folder != str(folder):
        _own(context).game_folder = str(folder)
        context.preferences.is_dirty = True


class RGLIGHT_AP_preferences(AddonPreferences):
    bl_idname = __package__

    game_folder: StringProperty(
        name="Game Folder",
        description="Each import sets it. If empty, the usual GOG and Steam folders are searched",
        subtype="DIR_PATH",
        update=lambda _preferences, _context: _worlds_in.cache_clear(),
    )

    def draw(self, context: Context) -> None:
        self.layout.prop(self, "game_folder")
        folder = game_folder(context)
        if folder:
            self.layout.label(
                text=f"{len(known_worlds(context))} worlds in {folder}", icon="CHECKMARK"
            )
        else:
            self.layout.label(text="No game found. Tracing your own meshes needs none", icon="INFO")


CLASSES = (RGLIGHT_AP_preferences,)
