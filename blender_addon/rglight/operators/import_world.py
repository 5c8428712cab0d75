"""File > Import > Redguard World."""

import functools
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context

from .. import compat, native
from ..scene import building, live, viewing
from .base import FileOperator, Result, absolute, file_filter, select_only

_FIRST_WORLD = -1

EnumItem = tuple[str, str, str, int]


# The cache also keeps the items' strings alive, which Blender does not do.
@functools.lru_cache(maxsize=16)
def _choices(filepath: str, root: str) -> tuple[list[EnumItem], str]:
    """The worlds that a map can be opened as, and a hint for when that is not obvious."""
    try:
        worlds = native.list_worlds(bpy.path.abspath(filepath), absolute(root))
    except native.RglightError:
        return [], "Pick a map. If it is outside the game, name the game folder"
    users = [world for world in worlds if world.uses_source]
    items = [
        (str(world.id), f"{world.id}: {world.map}, {world.label}", world.palette, world.id)
        for world in users or worlds
    ]
    return items, "" if users else "Choose the world that this stands for"


def _world_items(operator: Any, _context: Context) -> list[EnumItem]:
    return _choices(operator.filepath, operator.root)[0]


def _listed_world(operator: Any) -> int:
    ids = [item[3] for item in _choices(operator.filepath, operator.root)[0]]
    return int(operator.world if operator.world in ids else next(iter(ids), _FIRST_WORLD))


def _set_world(operator: Any, world: int) -> None:
    operator.world = world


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
        name="Game Folder", description="Needed only for a map that is kept outside the game"
    )
    as_stored: BoolProperty(
        name="As Stored",
        description="Take face brightness and the palette as the files hold them, unconverted",
    )
    npl: BoolProperty(
        name="No Prelighting", description="As when the game is started with its npl switch"
    )
    set_up_view: BoolProperty(
        name="Set Up View",
        description="Frame the world, show its materials, and switch tone mapping off",
        default=True,
    )

    def invoke(self, context: Context, event: bpy.types.Event) -> Result:
        if not self.properties.is_property_set("filepath"):
            return super().invoke(context, event)
        # A file was dropped on the window.
        _choices.cache_clear()
        self.check(context)
        return set(context.window_manager.invoke_props_dialog(self))

    def prepare(self, _context: Context) -> None:
        native.load()
        _choices.cache_clear()

    def check(self, _context: Context) -> bool:
        """Picking another file in the browser must not leave the last one's world chosen."""
        self.world = _listed_world(self)
        return True

    def draw(self, _context: Context) -> None:
        layout = self.layout
        layout.use_property_split = True
        items, hint = _choices(self.filepath, self.root)
        if hint:
            layout.label(text=hint, icon="INFO")
        if items:
            layout.prop(self, "world_choice", expand=len(items) <= 6)
        for name in ("root", "as_stored", "npl", "set_up_view"):
            layout.prop(self, name)

    def run(self, context: Context) -> None:
        world = native.World.open(
            self.path(),
            None if self.world == _FIRST_WORLD else self.world,
            root=absolute(self.root),
            as_stored=self.as_stored,
            npl=self.npl,
        )
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        with live.adding_world(context.scene, context.view_layer):
            session = building.build_world(context.scene, world)
            select_only(context, [session.root])
        if self.set_up_view:
            viewing.show_true_colors(context.scene)
            viewing.frame_world(world)
        self.inform(
            f"Imported {session.root.name}: {len(session.members.instances)} objects and "
            f"{len(session.members.lights)} lights"
        )
        self.warn(*world.warnings())
        self.warn_if_nothing_retained(session)


CLASSES = (IMPORT_SCENE_OT_rgm, *compat.drop_handlers("import_scene.rgm", "Redguard map", ".rgm"))
