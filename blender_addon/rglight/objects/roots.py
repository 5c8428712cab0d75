"""The root empties of imported worlds, and which world an object belongs to."""

import hashlib
import re
import uuid
from collections.abc import Iterable

import bpy
from bpy.types import Context, Object, Scene, Text, ViewLayer

from .. import native
from . import holders, homes

SNAPSHOT_KEY = "rglight_snapshot"


def is_root(item: Object) -> bool:
    return bool(item.type == "EMPTY" and not item.rglight.section and item.rglight.world.uid)


def is_own_root(item: Object) -> bool:
    """One that is linked from another file, or overrides such a one, could keep no edits."""
    return is_root(item) and not item.library and not item.override_library


def new_uid() -> str:
    return uuid.uuid4().hex


def key_for(uid: str, world_id: int) -> str:
    """Tells one world of an import from all others, its siblings too."""
    return f"{uid} {world_id}"


def shown_key(root: Object) -> str:
    return key_for(root.rglight.world.uid, root.rglight.world.world_id)


def original_first(claimants: Iterable[Object], known: Object | None = None) -> list[Object]:
    """Objects that claim one identity. A copy has a new name, and one that sorts later."""
    return sorted(
        claimants, key=lambda item: (item != known, item.name != item.rglight.last_name, item.name)
    )


def remember_name(item: Object) -> None:
    if item.rglight.last_name != item.name:
        item.rglight.last_name = item.name


def root_of(item: Object | None) -> Object | None:
    """The root above an object, or else the one that it was imported with."""
    ancestor = item
    while ancestor is not None:
        if is_root(ancestor):
            return ancestor
        ancestor = ancestor.parent
    return item and item.rglight.root


def scene_roots(scene: Scene) -> list[Object]:
    """A root that was deleted lives on for as long as its objects do, since they point to it."""
    return [
        root
        for root in bpy.data.objects
        if is_own_root(root) and (scene in root.users_scene or homes.is_home(scene, root))
    ]


def required_roots(scene: Scene) -> list[Object]:
    roots = scene_roots(scene)
    if not roots:
        raise native.RglightError("There is no Redguard world in this scene; import one first")
    return roots


def likely_root(view_layer: ViewLayer, roots: list[Object]) -> Object | None:
    """The world of the active object or of a selected one, or else the only world."""
    for item in (view_layer.objects.active, *view_layer.objects.selected):
        if root_of(item) in roots:
            return root_of(item)
    return roots[0] if len(roots) == 1 else None


class Latest:
    #: Of the world that last had the active object.
    uid = ""


def latest_among(roots: list[Object]) -> Object | None:
    return next((root for root in roots if root.rglight.world.uid == Latest.uid), None)


def active_root(context: Context) -> Object:
    """The world that an operator should work on."""
    roots = required_roots(context.scene)
    root = likely_root(context.view_layer, roots) or latest_among(roots)
    if root is None:
        names = ", ".join(root.name for root in roots)
        raise native.RglightError(f"Select an object of the world that you mean: {names}")
    return root


def write_snapshot(root: Object, snapshot: bytes) -> Text:
    holder = holders.new(f"{root.name} source", SNAPSHOT_KEY, snapshot, "a world's source files")
    root.rglight.world.snapshot = holder
    return holder


def read_snapshot(root: Object) -> bytes:
    snapshot = holders.read(root.rglight.world.snapshot, SNAPSHOT_KEY)
    if snapshot is None:
        raise native.RglightError(
            "the text block that held this world's source files was deleted; import the world again"
        )
    return snapshot


def receipts(root: Object) -> list[int]:
    """Who a save comes from. The first dates from the import, so no undo changes it."""
    settings = root.rglight.world
    own = int.from_bytes(hashlib.blake2b(settings.uid.encode(), digest_size=8).digest(), "little")
    return [own, *(int(receipt, 16) for receipt in settings.receipts.split())]


def file_stem(root: Object) -> str:
    return re.sub(r"\W+", "-", root.name).strip("-").lower()
