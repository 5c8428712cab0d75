"""File > Import > Redguard World."""

import functools
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Object

from .. import native, preferences
from ..base import compat
from ..base.notes import note
from ..display import sky
from ..editing import switching
from ..importing import building, viewing
from ..objects import groups, roots
from ..syncing import live, sessions
from .base import FileOperator, absolute, file_filter, leave_other_modes, select_only
from .import_models import import_models, is_model_file
from .switching import switch_world

_FIRST_WORLD = -1

EnumItem = tuple[str, str, str, int]


_UNCHOSEN = ("FIRST", "Choose a world", "", _FIRST_WORLD)


# The cache also keeps the items' strings alive, which Blender does not do.
@functools.lru_cache(maxsize=16)
def _choices(filepath: str, root: str) -> tuple[list[EnumItem], str]:
    """The worlds that a map can be opened as, and a hint for when that is not obvious."""
    path = Path(bpy.path.abspath(filepath))
    if not filepath or not path.is_file():
        return [], "Pick a map from the game's maps folder"
    try:
        worlds = native.list_worlds(path, absolute(root))
    except native.RglightError as error:
        return [], str(error).replace(str(path), path.name)
    users = [world for world in worlds if world.uses_source]
    items = [
        (str(world.id), f"{world.label.title()}: {world.map}, world {world.id}", "", world.id)
        for world in users or worlds
    ]
    if users:
        return items, ""
    return [_UNCHOSEN, *items], "No world has a map of this name. Which does it stand for?"


def _world_items(operator: Any, _context: Context) -> list[EnumItem]:
    return _choices(operator.filepath, operator.root)[0]


def _listed_world(operator: Any) -> int:
    ids = [item[3] for item in _choices(operator.filepath, operator.root)[0]]
    return int(operator.world if operator.world in ids else next(iter(ids), _FIRST_WORLD))


def _set_world(operator: Any, world: int) -> None:
    operator.world = world


def _root_to_switch(context: Context, world: native.World) -> Object | None:
    """That of an import of the same files, unless one shows that very world already."""

    def origin(each: native.World) -> tuple[object, ...]:
        info = each.info()
        return info.map, Path(info.map_path).resolve(), info.as_stored, info.npl

    context.view_layer.update()
    alike = [
        session
        for session in sessions.peek_all()
        if context.scene in session.root.users_scene
        and not session.members.is_fragment()
        and origin(session.world) == origin(world)
        and world.info().id in (entry.id for entry in session.world.siblings())
    ]
    if not alike or any(session.id == world.info().id for session in alike):
        return None
    return roots.likely_root(context.view_layer, [each.root for each in alike]) or alike[0].root


class IMPORT_SCENE_OT_rgm(FileOperator):
    """Import a Redguard world, lit as the game's Glide engine lights it"""

    bl_idname = "import_scene.rgm"
    bl_label = "Import Redguard World"
    bl_options = {"UNDO"}

    filter_glob: file_filter("*.rgm")
    world: IntProperty(
        description="The world's id in WORLD.INI; -1 for the first one that uses the map",
        default=_FIRST_WORLD,
        min=_FIRST_WORLD,
        options={"HIDDEN", "SKIP_SAVE"},
    )
    world_choice: EnumProperty(
        name="World",
        description="One map can serve several worlds, each with its own lights",
        items=_world_items,
        get=_listed_world,
        set=_set_world,
        options={"SKIP_SAVE"},
    )
    root: StringProperty(
        name="Game Folder",
        description="Needed only for a map that is kept outside the game",
        options={"SKIP_SAVE"},
    )
    as_stored: BoolProperty(
        name="As Stored",
        description="Take face brightness and the palette as the files hold them, unconverted",
    )
    npl: BoolProperty(
        name="No Prelighting", description="As when the game is started with its npl switch"
    )
    separate: BoolProperty(
        name="Separate",
        description="If another world of this map is in the scene, import this one beside it. "
        "Otherwise that one is switched to this",
        options={"SKIP_SAVE"},
    )
    terrain: BoolProperty(name="Terrain", default=True)
    actors: BoolProperty(name="Actors", default=True)
    sprites: BoolProperty(name="Sprites", default=True)
    ropes: BoolProperty(name="Ropes", default=True)
    markers: BoolProperty(name="Markers", default=True)
    placeholders: BoolProperty(
        name="Placeholders", description="Sounds and other objects with no model", default=True
    )
    object_lights: BoolProperty(
        name="Object Lights", description="They shine whether imported or not", default=True
    )
    set_up_view: BoolProperty(
        name="Set Up View",
        description="Frame the world, show it as the game does, and switch tone mapping off",
        default=True,
    )

    def start_folder(self) -> Path | None:
        worlds = preferences.known_worlds()
        return Path(str(worlds[0].map_path)).parent if worlds else None

    def prepare(self, context: Context) -> None:
        native.load()
        _choices.cache_clear()
        self.check(context)

    def check(self, _context: Context) -> bool:
        """Picking another file in the browser must not leave the last one's world chosen."""
        remembered = str(preferences.game_folder() or "")
        if self.root in ("", remembered):
            is_outside = (
                not _choices(self.filepath, "")[0] and _choices(self.filepath, remembered)[0]
            )
            self.root = remembered if is_outside else ""
        self.world = _listed_world(self)
        return True

    def draw(self, context: Context) -> None:
        layout = self.layout
        items, hint = _choices(self.filepath, self.root)
        if hint:
            note(layout, context, hint, "INFO")
        if items:
            layout.column(align=True).prop(self, "world_choice", expand=len(items) <= 6)
        layout.use_property_split = True
        for name in ("root", "as_stored", "npl", "separate", "set_up_view"):
            layout.prop(self, name)
        column = layout.column(heading="Include", align=True)
        for name in groups.OPTIONAL:
            column.prop(self, name)

    def run(self, context: Context) -> None:
        world = native.World.open(
            self.path(),
            None if self.world == _FIRST_WORLD else self.world,
            root=absolute(self.root),
            as_stored=self.as_stored,
            npl=self.npl,
        )
        if is_model_file(self.filepath):
            import_models(self, context, world)
            return
        leave_other_modes(context)
        root = None if self.separate else _root_to_switch(context, world)
        if root is None:
            self._build(context, world)
            return
        with world:
            session = switch_world(context, root, world.info().id)
        select_only(context, [root])
        self.inform(f"The map is in the scene already, and now shows {root.name}")
        self.warn_if_nothing_retained(session)

    def _build(self, context: Context, world: native.World) -> None:
        left_out = {group for name, group in groups.OPTIONAL.items() if not getattr(self, name)}
        selected = list(context.view_layer.objects.selected)
        with live.adding_world(context.scene, context.view_layer):
            session = building.build_world(context.scene, world, left_out)
            if not self.separate:
                switching.add_edited_siblings(session)
            for item in selected:
                item.select_set(False)
            session.root.select_set(True)
            context.view_layer.objects.active = session.root
            if self.set_up_view:
                viewing.show_true_colors(context.scene)
                viewing.face_sprites(session, viewing.frame_world(context.scene, world))
                session.update_colors()
                if not bpy.app.background:
                    viewing.open_sidebar()
                if sky.offer(context.scene, session.root, world):
                    viewing.show_background()
        preferences.remember_game(world.info().root)
        self.inform(
            f"Imported {session.root.name}: {len(session.members.instances)} objects and "
            f"{len(session.members.lights)} lights"
        )
        self.warn(*world.warnings())
        self.warn_if_nothing_retained(session)


CLASSES = (IMPORT_SCENE_OT_rgm, *compat.drop_handlers("import_scene.rgm", "Redguard map", ".rgm"))
