"""Builds a world in a scene: all of it, or nothing."""

import itertools
from collections import defaultdict

import bpy
from bpy.types import Collection, Object, Scene

from .. import native
from ..native import InstanceKind
from . import axes, lights, roots, sessions, transforms
from .creation import Creation
from .layers import Layers
from .materials import MaterialShelf
from .members import enlist, instance_name
from .meshes import build_mesh
from .session import Session

_COLLECTIONS = {
    InstanceKind.STATIC: "Statics",
    InstanceKind.ACTOR: "Actors",
    InstanceKind.EMPTY_OBJECT: "Other objects",
}
_LIGHT_COLLECTIONS = {native.LightKind.MAP: "Lights", native.LightKind.OBJECT: "Object lights"}

# Linking an object searches its collection, so a huge one takes quadratic time to fill.
_LARGEST_COLLECTION = 2000


class _Builder:
    def __init__(self, world: native.World, creation: Creation) -> None:
        info = world.info()
        self.name = f"{info.map} {info.id} ({info.label})"
        self.world = world
        self.session = Session(world)
        self.own = creation.own
        self.shelf = MaterialShelf(world, creation)
        self.retains = not info.not_retained_because
        self.root = self.session.root = self._make_root()
        self.groups: dict[str, list[Object]] = defaultdict(list)

    def _make_root(self) -> Object:
        root = self.own(bpy.data.objects.new(self.name, None))
        settings = root.rglight.world
        settings.uid = roots.new_uid()
        self.own(roots.write_snapshot(root, self.world.snapshot()))
        settings.next_light_id = self.session.records.first_new_light_id
        roots.write_environment(root, self.world.environment())
        roots.remember_name(root)
        return root

    def _make_meshes(self, mesh_index: int, indices: list[int]) -> list[bpy.types.Mesh]:
        source = self.world.mesh(mesh_index)
        first = self.own(bpy.data.meshes.new(source.name))
        prelit = [self.world.instances[index].prelit for index in indices]
        build_mesh(source, first, self.shelf.material, prelight=self.retains and all(prelit))
        meshes = [first, *(self.own(first.copy()) for _ in indices[1:])]
        corner_count = len(source.corner_vertices)
        for index, mesh in zip(indices if corner_count else (), meshes, strict=False):
            self.session.write_instance(index, Layers(mesh, corner_count, pristine=True))
        return meshes

    def add_instances(self) -> None:
        """Blender keeps its lists sorted by name, and is slow unless names come in rising order."""
        instances = self.world.instances
        names = [instance_name(instance) for instance in instances]
        by_name = sorted(range(len(instances)), key=names.__getitem__)
        by_mesh = defaultdict(list)
        for index in by_name:
            by_mesh[instances[index].mesh].append(index)
        data: dict[int, bpy.types.Mesh] = {}
        for mesh_index, indices in by_mesh.items():
            if mesh_index is not None:
                data.update(zip(indices, self._make_meshes(mesh_index, indices), strict=True))
        for index in by_name:
            instance = instances[index]
            item = self.own(bpy.data.objects.new(names[index], data.get(index)))
            if instance.mesh is None:
                item.empty_display_type = "CUBE" if instance.model else "PLAIN_AXES"
                item.empty_display_size = 0.25
            matrix = axes.placement_to_blender(instance.placement)
            transforms.place_new_child(item, self.root, matrix)
            enlist(item, self.root, (instance.section, instance.index))
            self.session.members.instances[index] = item
            self.groups[_COLLECTIONS[instance.kind]].append(item)

    def add_lights(self) -> None:
        for light in sorted(self.world.lights(), key=lights.light_name):
            name = lights.light_name(light)
            item = self.own(bpy.data.objects.new(name, self.own(lights.new_light_data(name))))
            lights.write_values(item.data, light)
            item.parent = self.root
            item.location = axes.point_to_blender(light.position)
            enlist(item, self.root, (lights.SECTIONS[light.kind], light.record))
            self.session.members.lights[light.id] = item
            self.groups[_LIGHT_COLLECTIONS[light.kind]].append(item)

    def _fill(self, parent: Collection, name: str, objects: list[Object]) -> None:
        collection = self.own(bpy.data.collections.new(name))
        if len(objects) <= _LARGEST_COLLECTION:
            for item in objects:
                collection.objects.link(item)
        else:
            for part, start in enumerate(range(0, len(objects), _LARGEST_COLLECTION), 1):
                self._fill(collection, f"{name} {part}", objects[start:][:_LARGEST_COLLECTION])
        parent.children.link(collection)

    def collect(self) -> Collection:
        top = self.own(bpy.data.collections.new(self.name))
        top.objects.link(self.root)
        for group in itertools.chain(_LIGHT_COLLECTIONS.values(), _COLLECTIONS.values()):
            if self.groups[group]:
                self._fill(top, f"{group} of {self.root.name}", self.groups[group])
        return top


def build_world(scene: Scene, world: native.World) -> Session:
    world.bake()
    world.shade()
    with Creation() as creation:
        builder = _Builder(world, creation)
        builder.add_instances()
        builder.add_lights()
        # Linked last: until then, Blender has no view layer to keep in step with each object.
        scene.collection.children.link(builder.collect())
    sessions.remember(builder.root, builder.session)
    return builder.session
