"""Writing a world's edits into the game, backups, and light patches."""

import os
from collections.abc import Sequence
from ctypes import byref, c_uint32
from typing import NamedTuple

import numpy as np

from . import abi
from .library import FilePath, Handle, call, copy_array, fill, path_argument, sized, text
from .world import World


class SaveReport(NamedTuple):
    map_path: str
    ini_path: str
    map_written: bool
    ini_written: bool
    warnings: list[str]
    #: Pass them to a later save of the same edits, if that has another handle.
    receipts: list[int]


def save_world(
    world: World,
    map_path: FilePath | None = None,
    ini_path: FilePath | None = None,
    *,
    overwrite: bool = False,
    receipts: Sequence[int] = (),
) -> SaveReport:
    """With no paths, it saves to the files that the world was opened from."""
    earlier = np.array(receipts, np.uint64)
    options = sized(
        abi.SaveOptions,
        overwrite=overwrite,
        map_path=path_argument(map_path),
        ini_path=path_argument(ini_path),
        receipts=earlier.ctypes.data,
        receipt_count=earlier.size,
    )
    report = fill("rgl_world_save", abi.SaveReport, World.checked(world), byref(options))
    return SaveReport(
        os.fsdecode(report.map_path),
        os.fsdecode(report.ini_path),
        bool(report.map_written),
        bool(report.ini_written),
        [text(report.warnings[i]) for i in range(report.warning_count)],
        copy_array(report.receipts, report.receipt_count, np.uint64).tolist(),
    )


def check_light(world: World, light_id: int) -> None:
    """Raises what saving would, if the light does not fit its record."""
    call("rgl_world_check_light", World.checked(world), light_id)


def restore_backup(path: FilePath) -> None:
    call("rgl_restore_backup", path_argument(path))


def write_patch(world: World, path: FilePath) -> None:
    call("rgl_world_write_patch", World.checked(world), path_argument(path))


class Patch(Handle):
    def __init__(self, path: FilePath) -> None:
        super().__init__("rgl_patch_close", "rgl_patch_read", path_argument(path))
        info = fill("rgl_patch_get_info", abi.PatchInfo, self)
        self.map = text(info.map)
        self.world: int = info.world

    def apply(self, world: World) -> bool:
        """False if the world had every edit already."""
        changed = c_uint32()
        call("rgl_world_apply_patch", World.checked(world), self, byref(changed))
        return bool(changed.value)
