"""What takes part in a trace: whatever both the viewport and a render show."""

from typing import Any

from bpy.types import Collection, Object, Scene

from ..native import TraceFlag


def _rendered(collection: Collection) -> set[Object]:
    shown = (child for child in collection.children if not child.hide_render)
    return {item for item in collection.objects if not item.hide_render}.union(
        *map(_rendered, shown)
    )


def _blocks(item: Object) -> bool:
    """One that is shown as wire is a cutter or a helper."""
    return bool(item.visible_shadow and item.display_type != "WIRE")


class Visibility:
    def __init__(self, scene: Scene) -> None:
        self._rendered = _rendered(scene.collection)

    def flags(self, item: Object) -> int:
        casts = item in self._rendered and _blocks(item)
        two_sided = TraceFlag.TWO_SIDED if item.rglight.two_sided else 0
        return (0 if casts else TraceFlag.NO_SHADOW) | two_sided

    def is_rendered(self, placed: Any) -> bool:
        """An instance shows even if its source is hidden, unless it comes with a collection."""
        source = placed.object.original
        if not placed.is_instance:
            return source in self._rendered
        host = placed.parent.original
        return host in self._rendered and not (
            host.instance_type == "COLLECTION" and source.hide_render
        )

    def casts(self, placed: Any) -> bool:
        host = placed.parent.original if placed.is_instance else None
        asked = (
            [host]
            if host and host.instance_type != "COLLECTION"
            else [placed.object.original, host]
        )
        return bool(
            placed.show_self
            and self.is_rendered(placed)
            and all(_blocks(item) for item in asked if item)
        )
