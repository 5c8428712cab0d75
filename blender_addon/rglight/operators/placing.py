"""Placing a model or a sprite, and replacing those of the selected props."""

from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event, Object

from .. import native
from ..base import axes, transforms
from ..base.wording import counted, name_some
from ..editing import catalogue
from ..editing.keepsakes import keeping_paint
from ..editing.placing import Placer
from ..modelling.originals import further_parts
from ..native import InstanceKind
from ..objects import props, roots
from ..syncing import live, sessions
from ..syncing.session import Session
from .base import ObjectModeOperator, Result, absolute, select_only

_HIDDEN = {"HIDDEN", "SKIP_SAVE"}

KINDS = [
    ("STATIC", "Models", "Statics, of the models in an archive"),
    ("SPRITE", "Sprites", "Pictures that turn to the camera"),
]


def _suggest(operator: Any, context: Context, _typed: str) -> list[str]:
    session = sessions.peek(sessions.root_to_show(context))
    if session is None or operator.archive:
        return []
    if operator.kind == "STATIC":
        return sorted({model.name for model in session.world.models() if model.can_be_placed})
    sprites = (item for item in session.world.instances if item.kind == InstanceKind.SPRITE)
    return sorted({item.model for item in sprites})


class _ModelOperator(ObjectModeOperator):
    model: StringProperty(
        name="Model",
        description="A model's name, or that of a sprite's image, such as D02013",
        search=_suggest,
        options={"SKIP_SAVE"},
    )
    kind: EnumProperty(items=KINDS, options=_HIDDEN)
    archive: StringProperty(
        description="Another map's .ROB to copy the model from: its name in the game, or a path",
        options=_HIDDEN,
    )

    def fetched_model(self, session: Session) -> str:
        if not self.model:
            raise native.RglightError("No model was given")
        archive = self.archive if self.kind == "STATIC" else ""
        path = absolute(archive) if archive.startswith("//") else archive
        return catalogue.fetch(session.world, path or "", self.model)


class RGLIGHT_OT_place_model(_ModelOperator):
    """Add this to the map, at the 3D cursor"""

    bl_idname = "rglight.place_model"
    bl_label = "Place Model"

    def run(self, context: Context) -> None:
        session = sessions.followed(context)
        cursor = context.scene.cursor.location
        place = transforms.world_matrix(session.root).inverted_safe() @ cursor
        placement = native.AT_ORIGIN._replace(position=axes.point_to_engine(place))
        with live.paused():
            model = self.fetched_model(session)
            item = Placer(session).add(model, placement, InstanceKind[self.kind])
            session.update_colors()
        select_only(context, [item])


class RGLIGHT_OT_replace_model(_ModelOperator):
    """Give the selected statics another model, or the selected sprites another image"""

    bl_idname = "rglight.replace_model"
    bl_label = "Replace Model"

    def _settle_kind(self, context: Context) -> None:
        """Unless it was given, it is that of the active object."""
        active = context.view_layer.objects.active
        if not self.properties.is_property_set("kind") and active:
            self.kind = props.KINDS.get(active.rglight.section, InstanceKind.STATIC).name

    def invoke(self, context: Context, _event: Event) -> Result:
        self._settle_kind(context)
        return self.execute(context) if self.model else self.open_dialog(context)

    def _chosen(self, context: Context, session: Session) -> list[Object]:
        section = props.SECTIONS[InstanceKind[self.kind]]
        selected = [i for i in context.view_layer.objects.selected if not roots.is_root(i)]
        members = (item for item in selected if session.instance_of(item) is not None)
        chosen = [item for item in members if item.rglight.section == section]
        if not chosen:
            raise native.RglightError(f"Select a {self.kind.lower()} of {session.root.name} first")
        if others := sorted(item.name for item in {*selected} - {*chosen}):
            self.warn(f"Left as they are, being no {self.kind.lower()}s of it: {name_some(others)}")
        return chosen

    def run(self, context: Context) -> None:
        self._settle_kind(context)
        session = sessions.current(context)
        chosen, active = self._chosen(context, session), context.view_layer.objects.active
        chosen.sort(key=lambda item: item != active)
        # A mesh that was split is one thing to its author.
        parts = {part for item in chosen for part in further_parts(item)}
        with live.paused():
            firsts = [item for item in chosen if item not in parts]
            with keeping_paint(session, [*firsts, *parts]) as painted:
                replaced = Placer(session).give_all(firsts, self.fetched_model(session))
            if parts:
                bpy.data.batch_remove(parts)
                session = sessions.current(context, session.root)
            session.update_colors()
        select_only(context, replaced)
        self.inform(f"Replaced the model of {counted(len(replaced), 'object')}")
        if painted:
            self.warn(f"The painted meshes stay in the file: {name_some(painted)}")


CLASSES = (RGLIGHT_OT_place_model, RGLIGHT_OT_replace_model)
