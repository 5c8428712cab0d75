"""Keeps painted meshes in the file, when their objects get others."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bpy.types import Mesh, Object

from ..display import layers, parking, traced
from ..syncing.session import Session

_WRITTEN_BY_US = *layers.TRACED_LAYERS, layers.FIT_TARGET


def _is_users_work(mesh: Mesh, layer: str) -> bool:
    """A hidden world's `Prelight` is set aside only if it was painted, so it needs no look."""
    if parking.own_name(layer) in _WRITTEN_BY_US:
        return traced.is_painted(mesh, layer)
    return layer not in (layers.PRELIGHT, layers.SHOWN)


def has_paint(session: Session, item: Object) -> bool:
    """On any layer, and in any of the map's worlds."""
    if item.type != "MESH":
        return False
    return session.instance_of(item) in session.colors.painted or any(
        _is_users_work(item.data, layer.name) for layer in item.data.color_attributes
    )


@contextmanager
def keeping_paint(session: Session, objects: Iterable[Object]) -> Iterator[list[str]]:
    """Gives the kept meshes' names. A failure leaves those in use as they were."""
    meshes = [item.data for item in objects if has_paint(session, item)]
    fresh = [mesh for mesh in meshes if not mesh.use_fake_user]
    for mesh in fresh:
        mesh.use_fake_user = True
    try:
        yield sorted(mesh.name for mesh in meshes)
    except Exception:
        for mesh in fresh:
            mesh.use_fake_user = mesh.users == 1
        raise
