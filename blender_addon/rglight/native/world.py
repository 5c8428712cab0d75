"""One open world: its contents, its edits and its colours."""

import ctypes
import itertools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from ctypes import byref
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import abi
from .abi import Baseline, ColorLayer, InstanceKind, Kernel, LightKind, LightList, Origin
from .game import WorldEntry, entry_from_abi
from .library import (
    FilePath,
    Handle,
    call,
    copy_array,
    fill,
    load,
    path_argument,
    sized,
    take_bytes,
    text,
)
from .records import (
    Atmosphere,
    Blends,
    Colors,
    Edit,
    Environment,
    Instance,
    Label,
    Light,
    Material,
    Mesh,
    Model,
    Placement,
    Prop,
    Share,
    Texture,
    View,
    WorldInfo,
)
from .table import Table


def _optional(index: int) -> int | None:
    return None if index == abi.NONE else index


def _light_to_abi(light: Light) -> Any:
    return abi.Light(light.position, light.id, 0, 0, light.active, light.radius, light.rgb)


def _light_from_abi(light: Any) -> Light:
    return Light(
        light.id,
        tuple(light.position),
        light.radius,
        tuple(light.rgb),
        bool(light.active),
        LightKind(light.kind),
        light.record,
    )


def _prop_to_abi(prop: Prop) -> Any:
    model = (prop.model or "").encode()
    return abi.Prop(model, abi.Placement(*prop.placement), prop.id, prop.kind, prop.model is None)


def _model_from_abi(model: Any) -> Model:
    names = text(model.name), text(model.shape)
    switches = bool(model.is_own), bool(model.can_be_placed)
    return Model(
        model.index,
        *names,
        *switches,
        abi.Collision(model.collision),
        bool(model.keyed),
        text(model.true_model),
    )


def _blends_from_abi(mesh: Any) -> Blends | None:
    if not mesh.blends:
        return None
    words = copy_array(mesh.blends, 6 * mesh.corner_count, np.int32).reshape(-1, 6)
    return Blends(words[:, :3], words[:, 3:].copy().view(np.float32))


def _view_to_abi(view: View) -> Any:
    x, z = view.target or (0, 0)
    aimed = view.target is not None
    return sized(
        abi.View,
        has_target=aimed,
        target_x=x,
        target_z=z,
        editor_mode=view.editor_mode,
        forward=view.forward,
        up=view.up,
    )


class World(Handle):
    """Comes from `World.open` or `World.from_snapshot`. Everything is in engine units and axes."""

    def __init__(self, opener: str, *arguments: Any) -> None:
        super().__init__("rgl_world_close", opener, *arguments)
        #: By mesh: its corner count, and its true model if it is a lit copy.
        self._mesh_facts: dict[int | None, tuple[int, str]] = {None: (0, "")}
        self._instances: list[Instance] | None = None
        #: The instances as they were opened.
        self.opened = tuple(self.instances)

    @property
    def instances(self) -> list[Instance]:
        """As they now stand. Only `instance` is sure to give a record's present number."""
        if self._instances is None:
            self._instances = [self.instance(i) for i in range(self.info().instance_count)]
        return self._instances

    def reread_instances(self) -> None:
        """For after a call that may have changed any of them."""
        self._instances = None

    def _reread(self, indices: Iterable[int]) -> None:
        """New ones come last, so in rising order each extends the list."""
        if self._instances is not None:
            for index in sorted(indices):
                self._instances[index : index + 1] = [self.instance(index)]

    @classmethod
    def open(
        cls,
        source: FilePath,
        world: int | None = None,
        *,
        root: FilePath | None = None,
        world_ini: FilePath | None = None,
        as_stored: bool = False,
        npl: bool = False,
    ) -> "World":
        options = sized(
            abi.OpenOptions,
            has_world=world is not None,
            world=world or 0,
            as_stored=as_stored,
            npl=npl,
            root=path_argument(root),
            world_ini=path_argument(world_ini),
        )
        return cls("rgl_world_open", path_argument(source), byref(options))

    @classmethod
    def from_snapshot(cls, snapshot: bytes, root: FilePath | None = None) -> "World":
        """`root` is the game's folder, if that has moved."""
        return cls("rgl_world_load_snapshot_in", snapshot, len(snapshot), path_argument(root))

    def snapshot(self) -> bytes:
        return take_bytes("rgl_world_save_snapshot", self)

    def refresh(self, root: FilePath | None = None) -> None:
        """Reads from the game's folder what its snapshot may lack."""
        call("rgl_world_refresh", self, path_argument(root))

    def info(self) -> WorldInfo:
        info = fill("rgl_world_get_info", abi.WorldInfo, self)
        return WorldInfo(
            info.id,
            text(info.map),
            text(info.label),
            os.fsdecode(info.map_path),
            os.fsdecode(info.ini_path),
            text(info.retention_reason),
            info.mesh_count,
            info.material_count,
            info.texture_count,
            info.instance_count,
            info.unused_light_id,
            info.fog,
            info.far_plane,
            os.fsdecode(info.root),
            info.label_count,
            info.model_count,
            info.unused_prop_id,
            info.sibling_count,
            os.fsdecode(info.archive_path or b""),
            bool(info.as_stored),
            bool(info.npl),
            bool(info.is_software),
            bool(info.lacks_skies),
        )

    def siblings(self) -> list[WorldEntry]:
        """The worlds that use its map, itself too."""
        indices = range(self.info().sibling_count)
        return [
            entry_from_abi(fill("rgl_world_get_sibling", abi.WorldEntry, self, i)) for i in indices
        ]

    def open_sibling(self, world_id: int) -> "World":
        return World("rgl_world_open_sibling", self, world_id)

    def follow(self, sibling: "World") -> None:
        """Takes over its props, placements and shapes."""
        call("rgl_world_follow_sibling", self, World.checked(sibling))
        self.reread_instances()

    def warnings(self) -> list[str]:
        lines = (load().rgl_world_get_warning(self, i) for i in itertools.count())
        return [text(line) for line in itertools.takewhile(bool, lines)]

    def mesh(self, index: int) -> Mesh:
        mesh = fill("rgl_world_get_mesh", abi.Mesh, self, index)
        return Mesh(
            text(mesh.name),
            copy_array(mesh.positions, 3 * mesh.vertex_count, np.float32).reshape(-1, 3),
            copy_array(mesh.face_starts, mesh.face_count + 1, np.int32),
            copy_array(mesh.face_materials, mesh.face_count, np.int32),
            copy_array(mesh.corner_vertices, mesh.corner_count, np.int32),
            copy_array(mesh.corner_normals, 3 * mesh.corner_count, np.float32).reshape(-1, 3),
            copy_array(mesh.corner_uvs, 2 * mesh.corner_count, np.float32).reshape(-1, 2),
            mesh.radius,
            text(mesh.shape),
            text(mesh.true_model),
            _blends_from_abi(mesh),
        )

    def material(self, index: int) -> Material:
        item = fill("rgl_world_get_material", abi.Material, self, index)
        switches = bool(item.point_sampled), bool(item.keyed)
        return Material(
            _optional(item.texture),
            item.color,
            *switches,
            item.opacity,
            bool(item.two_sided),
            text(item.paint),
        )

    def texture(self, index: int) -> Texture:
        item = fill("rgl_world_get_texture", abi.Texture, self, index)
        return Texture(
            text(item.name),
            item.width,
            item.height,
            bool(item.missing),
            item.frame_count,
            item.frame_ticks,
        )

    def texture_png(self, index: int) -> bytes:
        return take_bytes("rgl_world_encode_texture", self, index)

    def instance(self, index: int) -> Instance:
        item = fill("rgl_world_get_instance", abi.Instance, self, index)
        mesh = _optional(item.mesh)
        if mesh not in self._mesh_facts:
            about = fill("rgl_world_get_mesh", abi.Mesh, self, mesh)
            is_copy = about.true_model != about.name
            self._mesh_facts[mesh] = about.corner_count, text(about.true_model) if is_copy else ""
        corner_count, true_model = self._mesh_facts[mesh]
        return Instance(
            InstanceKind(item.kind),
            text(item.section),
            -1 if item.removed else item.index,
            item.part,
            text(item.model),
            text(item.script),
            mesh,
            corner_count,
            bool(item.prelit and not item.removed),
            bool(item.moved),
            Placement(tuple(item.placement.position[:]), tuple(item.placement.matrix[:])),
            _optional(item.prop),
            bool(item.removed),
            true_model or text(item.model),
            bool(item.has_frames),
        )

    def place(self, index: int, placement: Placement | None) -> None:
        """None goes back to the file's placement."""
        given = byref(abi.Placement(*placement)) if placement else None
        call("rgl_world_place_instance", self, index, given)
        self._reread([index])

    def put_props(self, props: Sequence[Prop]) -> list[int | None]:
        """Adds, changes or removes them, all or none. Returns the instance of each."""
        given = (abi.Prop * len(props))(*map(_prop_to_abi, props))
        indices = (ctypes.c_uint32 * len(props))()
        call("rgl_world_put_props", self, given, len(props), indices)
        self._reread(set(indices) - {abi.NONE})
        return list(map(_optional, indices))

    def model(self, number: int) -> Model:
        return _model_from_abi(fill("rgl_world_get_model", abi.Model, self, number))

    def models(self) -> list[Model]:
        """Those of the archive, and then the own ones."""
        return [self.model(number) for number in range(self.info().model_count)]

    def find_model(self, name: str) -> Model:
        return _model_from_abi(fill("rgl_world_find_model", abi.Model, self, name.encode()))

    def load_mesh(self, kind: InstanceKind, model: str) -> int:
        """The index of the mesh that such a prop would have."""
        index = ctypes.c_uint32()
        call("rgl_world_load_mesh", self, kind, model.encode(), byref(index))
        return index.value

    def draw_mesh(self, index: int, side: int) -> NDArray[np.uint8]:
        """Rows of RGBA, top row first."""
        pixels = np.empty((side, side, 4), np.uint8)
        call("rgl_world_draw_mesh", self, index, side, pixels.ctypes.data)
        return pixels

    def reshape_model(self, model: str, shape: str | None) -> None:
        """None gives the model the game's own shape."""
        call("rgl_world_reshape_model", self, model.encode(), shape.encode() if shape else None)
        self.reread_instances()

    def pack_model(self, kind: InstanceKind, model: str) -> bytes:
        return take_bytes("rgl_world_pack_model", self, kind, model.encode())

    def take_model(self, pack: bytes) -> str:
        """Returns the name that it has here."""
        name = ctypes.c_char_p()
        call("rgl_world_take_model", self, pack, len(pack), byref(name))
        return text(name.value)

    def copy_model(self, model: str, normals: ArrayLike) -> str:
        """Makes a lit copy with a normal for each corner, and returns its name."""
        given, name = np.ascontiguousarray(normals, np.float32), ctypes.c_char_p()
        arguments = model.encode(), given.ctypes.data, given.size // 3
        call("rgl_world_copy_model", self, *arguments, byref(name))
        return text(name.value)

    def _listed(self, function: str, *arguments: Any) -> Any:
        """The last argument is the items' type."""
        (*which, item_type), count = arguments, ctypes.c_uint32()
        call(function, self, *which, None, 0, byref(count))
        items = (item_type * count.value)()
        call(function, self, *which, items, count.value, byref(count))
        return items

    def archive_size(self) -> int:
        """In bytes, as a save would write it."""
        size = ctypes.c_uint32()
        call("rgl_world_get_archive_size", self, byref(size))
        return size.value

    def stale_statics(self) -> list[int]:
        """Those whose lit copies were fitted for another place."""
        return list(self._listed("rgl_world_list_stale_statics", ctypes.c_uint32))

    def lights(self, which: LightList = LightList.ALL) -> list[Light]:
        return list(map(_light_from_abi, self._listed("rgl_world_list_lights", which, abi.Light)))

    def selected_lights(self, instance: int) -> list[Light]:
        found = self._listed("rgl_world_select_lights", instance, abi.Light)
        return list(map(_light_from_abi, found))

    def frame_lights(self, view: View) -> list[Light]:
        found = self._listed("rgl_world_list_frame_lights", byref(_view_to_abi(view)), abi.Light)
        return list(map(_light_from_abi, found))

    def shares(self, instance: int) -> list[Share]:
        found = self._listed("rgl_world_list_shares", instance, abi.Share)
        return [Share(_optional(share.light), tuple(share.rgb)) for share in found]

    def reached(self, light_id: int) -> list[int]:
        return list(self._listed("rgl_world_list_reached", light_id, ctypes.c_uint32))

    def set_light(self, light: Light) -> None:
        """Changes the light of that id, or adds a map light."""
        call("rgl_world_set_light", self, byref(_light_to_abi(light)))

    def remove_light(self, light_id: int) -> None:
        call("rgl_world_remove_light", self, light_id)

    def replace_lights(self, lights: Sequence[Light]) -> None:
        array = (abi.Light * len(lights))(*map(_light_to_abi, lights))
        call("rgl_world_replace_lights", self, array, len(lights))

    def environment(self) -> Environment:
        item = fill("rgl_world_get_environment", abi.Environment, self)
        return Environment(tuple(item.ambient), tuple(item.sun), item.sun_angle, item.sun_skew)

    def set_environment(self, environment: Environment | None) -> None:
        """None goes back to WORLD.INI's values."""
        given = byref(abi.Environment(*environment)) if environment else None
        call("rgl_world_set_environment", self, given)

    def atmosphere(self) -> Atmosphere:
        item = fill("rgl_world_get_atmosphere", abi.Atmosphere, self)
        return Atmosphere(
            tuple(item.fog),
            item.far_plane,
            tuple(item.waves),
            text(item.sky),
            text(item.disc),
            item.sky_level,
            item.sky_scale,
            item.sky_speed,
            tuple(item.disc_color),
            item.disc_scale,
        )

    def set_atmosphere(self, atmosphere: Atmosphere | None) -> None:
        """None goes back to WORLD.INI's values."""
        given = None
        if atmosphere:
            names = {"sky": atmosphere.sky.encode(), "disc": atmosphere.disc.encode()}
            given = byref(sized(abi.Atmosphere, **atmosphere._asdict() | names))
        call("rgl_world_set_atmosphere", self, given)

    def loose_images(self, *, for_sky: bool) -> list[str]:
        """The names of those that the sun's disc can show, or the sky."""
        names = (load().rgl_world_get_loose_image(self, for_sky, i) for i in itertools.count())
        return [text(name) for name in itertools.takewhile(bool, names)]

    def edits(self, since: Baseline = Baseline.ORIGINAL) -> list[Edit]:
        return [
            Edit(
                abi.EditSubject(e.subject),
                e.id,
                abi.Field(e.fields),
                _optional(e.label),
                _optional(e.record),
            )
            for e in self._listed("rgl_world_list_edits", since, abi.Edit)
        ]

    def revert(self, to: Baseline = Baseline.ORIGINAL, edits: Sequence[Edit] | None = None) -> None:
        """Takes back the edits of those records; with None, all."""
        items = [abi.Edit(edit.subject, edit.id) for edit in edits or ()]
        if items or edits is None:
            call("rgl_world_revert", self, to, (abi.Edit * len(items))(*items), len(items))
            self.reread_instances()

    def labels(self) -> list[Label]:
        """Its fits and patches, oldest first."""
        found = (
            fill("rgl_world_get_label", abi.Label, self, i) for i in range(self.info().label_count)
        )
        return [
            Label(
                abi.LabelKind(each.kind),
                text(each.name),
                *(getattr(each, name) for name in Label._fields[2:]),
            )
            for each in found
        ]

    def fitted_lights(self) -> set[int]:
        """The ids of those that fits added, and that are as those left them."""
        fits = {i for i, label in enumerate(self.labels()) if label.kind == abi.LabelKind.FIT}
        added = (edit for edit in self.edits() if edit.fields & abi.Field.ADDED) if fits else ()
        return {edit.id for edit in added if edit.label in fits}

    def withdraw_label(self, index: int) -> None:
        call("rgl_world_withdraw_label", self, index)
        self.reread_instances()

    def save_labels(self) -> bytes:
        return take_bytes("rgl_world_save_labels", self)

    def load_labels(self, labels: bytes) -> None:
        call("rgl_world_load_labels", self, labels, len(labels))

    def checkpoint(self) -> Callable[[], None]:
        """Calling the result takes back all that a fit, or its withdrawal, has done since."""
        lights, environment, labels = self.lights(), self.environment(), self.save_labels()
        instances = list(self.instances)

        def go_back() -> None:
            pairs = zip(instances, self.instances, strict=False)
            remodelled = (old for old, new in pairs if old.model != new.model)
            self.put_props([Prop(i.prop or 0, i.kind, i.model, i.placement) for i in remodelled])
            self.replace_lights(lights)
            self.set_environment(environment)
            self.load_labels(labels)

        return go_back

    def stamp(self) -> int:
        """A trace is stale once this differs."""
        stamp = ctypes.c_uint32()
        call("rgl_world_get_stamp", self, byref(stamp))
        return stamp.value

    def _changed(self, function: str, *arguments: Any) -> list[int]:
        changes = fill(function, abi.Changes, self, *arguments)
        changed: list[int] = copy_array(changes.instances, changes.count, np.uint32).tolist()
        return changed

    def bake(
        self, *, threads: int = 0, kernel: Kernel = Kernel.FASTEST, redo_all: bool = False
    ) -> list[int]:
        """Returns the instances whose baked colours changed."""
        options = sized(abi.BakeOptions, threads=threads, kernel=kernel, redo_all=redo_all)
        return self._changed("rgl_world_bake", byref(options))

    def shade(self, view: View | None = None) -> list[int]:
        """Returns the instances whose shown colours changed."""
        return self._changed("rgl_world_shade", byref(_view_to_abi(view or View())), None)

    def colors(self, instance: int, layer: ColorLayer = ColorLayer.RETAINED) -> Colors | None:
        address = load().rgl_world_get_colors(self, instance, layer)
        if not address:
            return None
        return copy_array(address, self.instances[instance].corner_count, np.uint32)

    def _lay_over(self, function: str, instance: int, colors: Colors | None) -> None:
        if colors is None:
            call(function, self, instance, None, 0)
        else:
            packed = np.ascontiguousarray(colors, np.uint32)
            call(function, self, instance, packed.ctypes.data, packed.size)

    def paint(self, instance: int, colors: Colors | None) -> None:
        """Puts colours in place of the baked ones; None takes them off."""
        self._lay_over("rgl_world_paint", instance, colors)

    def preview(self, instance: int, colors: Colors | None) -> None:
        """The same for what is shown only: no table takes these."""
        self._lay_over("rgl_world_preview", instance, colors)

    def table(self) -> Table:
        return Table("rgl_table_from_world", self)

    def table_of(self, colors: Mapping[int, Colors], origin: Origin = Origin.TRACED) -> Table:
        """The instances that are not given keep their retained colours."""
        packed = {index: np.ascontiguousarray(each, np.uint32) for index, each in colors.items()}
        items = [abi.InstanceColors(each.ctypes.data, each.size, i) for i, each in packed.items()]
        listed = (abi.InstanceColors * len(items))(*items)
        return Table("rgl_table_from_colors", self, origin, listed, len(items))

    def apply_table(self, table: Table) -> None:
        call("rgl_world_apply_table", self, Table.checked(table))


def handles_of(worlds: World | Sequence[World]) -> Any:
    """As an array for the library."""
    listed = worlds if isinstance(worlds, Sequence) else [worlds]
    return (ctypes.c_void_p * len(listed))(*(World.checked(w)._as_parameter_ for w in listed))
