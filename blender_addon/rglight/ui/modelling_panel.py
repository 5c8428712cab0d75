"""The Place tab's panel for making statics, and for the model of the active one."""

from bpy.types import Context, Object

from ..base.notes import note
from ..modelling.settings import COLLISIONS, ModelSettings
from ..native import InstanceKind
from ..syncing import sessions
from ..syncing.session import Session
from .sidebar import WorldPanel


class RGLIGHT_PT_modelling(WorldPanel):
    bl_category = "Place"
    bl_label = "Modelling"

    def _draw_state(self, context: Context, session: Session, index: int, item: Object) -> None:
        if index in session.unencoded:
            note(self.layout, context, session.unencoded[index], "ERROR")
        elif index in session.placements.reshaped or index in session.colors.recut:
            note(
                self.layout,
                context,
                "It has edits that the next save or export will encode",
                "INFO",
            )
        for remark in session.encoding_remarks:
            note(self.layout, context, remark, "INFO")
        column = self.layout.column(align=True)
        column.operator("rglight.make_static", text="Encode Now", icon="FILE_REFRESH")
        if item.rglight.original or item.rglight.is_part:
            column.operator("rglight.restore_original", icon="LOOP_BACK")

    def _draw_static(self, context: Context, session: Session, index: int) -> None:
        layout, instance = self.layout, session.world.instances[index]
        model = session.world.find_model(instance.model)
        reshaped = "the game's, reshaped" if model.shape != model.name else "the game's"
        layout.label(
            text=f"{model.name}: {'your own' if model.is_own else reshaped}",
            icon="MESH_DATA",
            translate=False,
        )
        layout.label(text="Edits are for:")
        layout.row().prop(context.scene.rglight.modelling, "scope", expand=True)
        column = layout.column(align=True)
        for name, label, _ in COLLISIONS:
            column.operator(
                "rglight.make_static", text=label, depress=model.collision.name == name
            ).collision = name
        keying = layout.operator("rglight.make_static", text="Colour-Keyed", depress=model.keyed)
        keying.keyed = "OFF" if model.keyed else "ON"
        self._draw_state(context, session, index, context.object)

    def draw(self, context: Context) -> None:
        session, item = sessions.peek(sessions.root_to_show(context)), context.object
        index = session.instance_of(item) if session and item else None
        instance = session.world.instances[index] if session and index is not None else None
        if (
            session
            and index is not None
            and instance
            and instance.kind == InstanceKind.STATIC
            and instance.corner_count
        ):
            self._draw_static(context, session, index)
            return
        column = self.layout.column()
        column.use_property_split, column.use_property_decorate = True, False
        for name in ModelSettings.__annotations__:
            column.prop(context.scene.rglight.modelling, name)
        self.layout.operator("rglight.make_static", icon="MESH_CUBE")


CLASSES = (RGLIGHT_PT_modelling,)
