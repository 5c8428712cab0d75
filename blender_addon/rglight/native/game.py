"""The list of a game's worlds."""

import os
from typing import Any, NamedTuple

from . import abi
from .library import FilePath, Handle, fill, path_argument, text


class WorldEntry(NamedTuple):
    id: int
    map: str
    palette: str
    label: str
    map_path: str | None
    uses_source: bool


def entry_from_abi(entry: Any) -> WorldEntry:
    return WorldEntry(
        entry.id,
        text(entry.map),
        text(entry.palette),
        text(entry.label),
        os.fsdecode(entry.map_path) if entry.map_path else None,
        bool(entry.uses_source),
    )


def game_root(source: FilePath) -> str:
    """The game's own folder, from that, from GOG's folder around it, or from a map in it."""
    with Handle("rgl_game_close", "rgl_game_open", path_argument(source), None) as game:
        return os.fsdecode(fill("rgl_game_get_info", abi.GameInfo, game).root)


def list_worlds(source: FilePath, root: FilePath | None = None) -> list[WorldEntry]:
    """`source` is the game's folder or a map in it; `root` is for a map kept outside."""
    paths = path_argument(source), path_argument(root)
    with Handle("rgl_game_close", "rgl_game_open", *paths) as game:
        count = fill("rgl_game_get_info", abi.GameInfo, game).world_count
        entries = (fill("rgl_game_get_world", abi.WorldEntry, game, i) for i in range(count))
        return list(map(entry_from_abi, entries))
