"""Surface tables: how textures reflect traced light."""

from collections.abc import Iterable
from ctypes import byref
from typing import Any, NamedTuple

from . import abi
from .library import FilePath, Handle, call, fill, load, path_argument, text
from .records import Point
from .world import World


class SurfaceEntry(NamedTuple):
    """With no colour, the texture's own average is used."""

    texture: str
    roughness: float = 0.5
    shine: float = 0
    color: Point | None = None


class Surfaces(Handle):
    """Comes from `Surfaces.of`, `Surfaces.read` or `Surfaces.from_world`."""

    def __init__(self, opener: str, *arguments: Any) -> None:
        super().__init__("rgl_surfaces_close", opener, *arguments)

    @classmethod
    def of(cls, entries: Iterable[SurfaceEntry]) -> "Surfaces":
        table = cls("rgl_surfaces_create")
        for name, roughness, shine, color in entries:
            encoded = name.encode(errors="replace")
            entry = abi.SurfaceEntry(0, roughness, encoded, shine, color or (0, 0, 0), bool(color))
            call("rgl_surfaces_add", table, byref(entry))
        return table

    @classmethod
    def read(cls, path: FilePath) -> "Surfaces":
        return cls("rgl_surfaces_read", path_argument(path))

    @classmethod
    def from_world(cls, world: World) -> "Surfaces":
        return cls("rgl_surfaces_from_world", World.checked(world))

    def write(self, path: FilePath) -> None:
        call("rgl_surfaces_write", self, path_argument(path))

    def _entry(self, index: int) -> SurfaceEntry:
        entry = fill("rgl_surfaces_get", abi.SurfaceEntry, self, index)
        color = tuple(entry.color) if entry.has_color else None
        return SurfaceEntry(text(entry.texture), entry.roughness, entry.shine, color)

    def entries(self) -> list[SurfaceEntry]:
        return [self._entry(i) for i in range(load().rgl_surfaces_count(self))]

    def find(self, texture: str) -> SurfaceEntry | None:
        index = load().rgl_surfaces_find(self, texture.encode(errors="replace"))
        return None if index == abi.NONE else self._entry(index)
