"""Library handles and a map's objects, kept in step.

The .blend is the truth. A session only caches, and can be made again from it at any time.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from bpy.types import Object
from mathutils import Quaternion

from .. import native
from ..display import camera, previews, sky
from ..display.mesh_colors import MeshColors
from ..dressing import fogging
from ..objects import props, siblings
from ..objects.records import Record, Records, enlist_new_prop, record_of
from .members import Members
from .prop_reading import PropReader
from .reading import LightReader, PlacementReader


class Sibling:
    """One world of a map, with what is its own: lights, daylight, fits and patches."""

    def __init__(self, world: native.World) -> None:
        self.world = world
        self.id = world.info().id
        self.records = Records(world)
        self.members = Members()
        self.lights = LightReader(world, self.records)

    @property
    def root(self) -> Object:
        return self.members.root

    @property
    def name(self) -> str:
        return siblings.name_of(self.world)

    def light_of(self, item: Object) -> int | None:
        light_id = self.records.light_id(record_of(item))
        is_member = light_id is not None and self.members.lights.get(light_id) == item
        return light_id if is_member else None

    def take(self, members: Members) -> None:
        """Reads the lights and labels."""
        self.members = members
        self.lights.read_all(members)
        self.world.load_labels(siblings.read_labels(members.settings))


class Session(Sibling):
    """The world that a root shows. It also has all that the worlds of the map share."""

    def __init__(self, world: native.World) -> None:
        super().__init__(world)
        self.props = PropReader(world, self.records)
        self.placements = PlacementReader(world, self.records)
        self.colors = MeshColors(world)
        #: Why a static's edits are in no model, by instance; and what the last ones lost by that.
        self.unencoded: dict[int, str] = {}
        self.encoding_remarks: list[str] = []
        #: Instances that may have been edited since they were last compared with their models.
        self.uncompared: set[int] = set()
        #: The same, since the game view last looked.
        self.unviewed: set[int] = set()
        #: By id. Their handles have the shared edits only as of the last `family` or survey.
        self.dormant: dict[int, Sibling] = {}
        #: The root's own game folder when it was opened, if it had one.
        self.given_folder: str | None = None
        #: The turn, below the root, of the viewer that the sprites last faced.
        self.facing: Quaternion | None = None
        self._shown_settings: tuple[native.Environment, native.Atmosphere] | None = None

    @property
    def name(self) -> str:
        return str(self.root.name)

    def siblings(self) -> list[Sibling]:
        """Itself, and then the dormant ones."""
        return [self, *(self.dormant[world_id] for world_id in sorted(self.dormant))]

    def family(self) -> list[Sibling]:
        """The same, with every handle up to date."""
        for sibling in self.dormant.values():
            sibling.world.follow(self.world)
        return self.siblings()

    @contextmanager
    def sharing_with(self, sibling: Sibling) -> Iterator[native.World]:
        """For an edit through a sibling's handle that may change what the worlds share."""
        if sibling is not self:
            sibling.world.follow(self.world)
        yield sibling.world
        if sibling is not self:
            self.world.follow(sibling.world)

    def close(self) -> None:
        for sibling in self.siblings():
            sibling.world.close()

    def read_light(self, item: Object) -> bool | None:
        """Whether it has changed; None if it is no light of any of the worlds."""
        for sibling in self.siblings() if item.type == "LIGHT" else ():
            if (light_id := sibling.light_of(item)) is not None:
                return sibling.lights.read(sibling.members, light_id)
        return None

    def instance_of(self, item: Object) -> int | None:
        index = self.records.instance(record_of(item))
        return index if index is not None and self.members.instances.get(index) == item else None

    def take(self, members: Members) -> None:
        """Also reads the instances that have no objects, or other ones than before."""
        before, after = self.members.instances, members.instances
        self.members = members
        if self.props.read_shapes(self.root):
            before = {}
            self.forget(range(len(self.world.instances)))
        known = range(len(self.world.instances))
        self.inspect(i for i in known if i not in after or before.get(i) != after[i])
        self.admit(members.newcomers)
        members.newcomers = []
        super().take(members)

    def admit(self, newcomers: Iterable[Object]) -> None:
        """Makes them props, along with those that are waiting to be."""
        members = self.members
        for item in newcomers:
            if item.data.users == 1 and item.data.rglight.link:
                item.data.rglight.link = ""
            members.awaiting[enlist_new_prop(item, self.root, self.world)] = item
        members.present.update(members.awaiting)
        admitted = self.props.read(members, members.awaiting)
        for index in admitted:
            members.instances[index] = members.awaiting.pop(self.records.of_instance(index))
        self.forget(admitted)
        self._inspect_meshes(admitted)

    def forget(self, indices: Iterable[int]) -> None:
        """For instances that the library has given other meshes."""
        for index in indices:
            self.placements.forget([index])
            self.colors.forget(index)

    def read_models(self, indices: Iterable[int]) -> bool:
        """True if any has changed."""
        records: dict[Record, Object | None] = {
            self.records.of_instance(index): self.members.instances.get(index)
            for index in indices
            if self.world.instances[index].section in props.KINDS
        }
        changed = self.props.read(self.members, records)
        self.forget(changed)
        return bool(changed)

    def _inspect_meshes(self, indices: Iterable[int]) -> None:
        for index in indices:
            self.placements.read(self.members, index, shape_too=True)
            self.colors.suspects.add(index)
            self.doubt([index])

    def doubt(self, indices: Collection[int]) -> None:
        """For instances that may no longer look like their models."""
        self.uncompared.update(indices)
        self.unviewed.update(indices)

    def inspect(self, indices: Iterable[int]) -> None:
        """For instances whose meshes may be edited or exchanged, or whose objects are gone."""
        listed = list(indices)
        self.read_models(listed)
        self._inspect_meshes(listed)

    def follow_backdrop(self) -> None:
        home = self.members.home
        sky.follow(home, self.root, self.world)
        fogging.show(home, self.world.info().fog)

    def view(self) -> native.View:
        return camera.view_of(self.members.home, self.root, self.facing)

    def update_colors(self) -> None:
        self.colors.update(self.members.instances, self.view(), previews.wanted(self.root))
        settings = self.world.environment(), self.world.atmosphere()
        if settings != self._shown_settings:
            self._shown_settings = settings
            self.follow_backdrop()
