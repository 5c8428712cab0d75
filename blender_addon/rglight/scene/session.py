"""Keeps a library handle and a world's objects in step.

The .blend is the truth. A session only caches, and can be made again from it at any time.
"""

from collections.abc import Iterable

from bpy.types import Mesh, Object, Scene

from .. import native
from ..native import ColorLayer
from . import axes, lights, roots, transforms
from .layers import Layers
from .members import Members, Records, survey


class Session:
    def __init__(self, world: native.World) -> None:
        self.world = world
        self.records = Records(world)
        self.root: Object = None
        self.members = Members()
        #: Instances whose `Prelight` is not a bake, and which rebakes therefore skip.
        self.painted: set[int] = set()
        #: Why an instance's placement cannot be taken, by instance.
        self.misplaced: dict[int, str] = {}
        self._placements = [instance.placement for instance in world.instances]

    def forget_objects(self) -> None:
        self.root = None
        self.members = Members()

    def read_scene(self, scene: Scene, root: Object, *, adopts: bool) -> None:
        """Gives the library every light and placement, and the ambient and sun."""
        self.root = root
        self.members = survey(scene, root, self.records, adopts=adopts)
        self.world.replace_lights([])
        for light_id in sorted(self.members.lights):
            self.read_light(light_id)
        for index in range(len(self.world.instances)):
            self.read_placement(index)
        self.world.set_environment(roots.read_environment(root))

    def read_light(self, light_id: int) -> None:
        item = self.members.lights[light_id]
        try:
            self.world.set_light(lights.read_light(item, self.root, light_id))
        except native.RglightError as error:
            raise native.RglightError(f"{item.name}: {error}", error.status) from None

    def read_placement(self, index: int) -> None:
        item = self.members.instances.get(index)
        placement = self.world.instances[index].placement
        if item is not None:
            placement = axes.placement_to_engine(transforms.relative_matrix(item, self.root))
        if placement == self._placements[index]:
            return
        self._placements[index] = placement
        self.misplaced.pop(index, None)
        try:
            self.world.place(index, placement)
        except native.RglightError as error:
            self.world.place(index, None)
            self.misplaced[index] = str(error)

    def mesh(self, index: int) -> Mesh | None:
        """The mesh that takes an instance's colours, if one can be written now."""
        item = self.members.instances.get(index)
        if item is None or item.type != "MESH" or not self.world.instances[index].corner_count:
            return None
        if item.data.is_editmode or item.library:
            return None
        if item.data.users - item.data.use_fake_user > 1 or item.data.library:
            # Colours belong to the mesh, so no two placements can share one.
            item.data = item.data.copy()
        return item.data

    def layers(self, index: int) -> Layers | None:
        mesh = self.mesh(index)
        return None if mesh is None else Layers(mesh, self.world.instances[index].corner_count)

    def _read_hand_edits(self, index: int, layers: Layers | None) -> None:
        if not self.world.instances[index].prelit:
            return
        edits = layers.hand_edits(self.world.colors(index, ColorLayer.BAKED)) if layers else None
        if edits is not None:
            self.painted.add(index)
            self.world.paint(index, edits)
        elif index in self.painted:
            self.painted.remove(index)
            self.world.paint(index, None)

    def write_instance(self, index: int, layers: Layers) -> bool:
        """True if a layer was out of date."""
        written = False
        if index not in self.painted and self.world.instances[index].prelit:
            written = layers.write_bake(self.world.colors(index, ColorLayer.BAKED))
        shown = self.world.colors(index, ColorLayer.SHOWN)
        return (shown is not None and layers.write_shown(shown)) or written

    def update_colors(self, suspects: Iterable[int] = ()) -> list[int]:
        """Bakes, and rewrites what changed. `suspects` may have been edited in Blender.

        Returns the instances that were rewritten.
        """
        opened = {index: self.layers(index) for index in suspects}
        for index, layers in opened.items():
            self._read_hand_edits(index, layers)
        for index in self.world.bake():
            if index not in opened:
                opened[index] = self.layers(index)
                self._read_hand_edits(index, opened[index])
        opened.update({i: self.layers(i) for i in self.world.shade() if i not in opened})
        written = [i for i, layers in opened.items() if layers and self.write_instance(i, layers)]
        for index in written:
            self.members.instances[index].data.update_tag()
        return written

    def discard_edits(self, indices: Iterable[int]) -> None:
        """Puts the bake back into `Prelight`. Call `update_colors` on them afterwards."""
        for index in indices:
            layers = self.layers(index)
            if layers and self.world.instances[index].prelit:
                layers.write_bake(self.world.colors(index, ColorLayer.BAKED), force=True)
                self.members.instances[index].data.update_tag()
