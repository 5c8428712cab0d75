"""Making statics of meshes, and getting those back."""

from bpy.types import Context, Object

from ..base import settings
from ..base.wording import counted, name_some
from ..editing import keepsakes
from ..modelling import making, originals
from ..modelling.edits import encoded_session
from ..modelling.encoding import Order
from ..modelling.settings import ModelSettings
from ..native import RglightError
from ..native.abi import Collision
from ..objects import roots
from ..syncing import live, sessions
from ..syncing.session import Session
from .base import ObjectModeOperator, select_only

_KEYED = {"AUTO": None, "ON": True, "OFF": False}


def _selected(context: Context) -> list[Object]:
    """The active one comes first."""
    objects = context.view_layer.objects
    return sorted(objects.selected, key=lambda item: (item != objects.active, item.name))


class RGLIGHT_OT_make_static(ModelSettings, ObjectModeOperator):
    """Turn the selected meshes into statics of the map. Those that are statics already are encoded
    again, with their edits"""

    bl_idname = "rglight.make_static"
    bl_label = "Make Static"

    def _chosen(self, context: Context, session: Session) -> list[Object]:
        selected = [item for item in _selected(context) if not roots.is_root(item)]
        chosen = [item for item in selected if making.can_become_static(session, item)]
        others = name_some([item.name for item in selected if item not in chosen])
        if not chosen:
            raise RglightError(
                "Select a mesh of your own, or a static" + (f", not {others}" if others else "")
            )
        if others:
            self.warn(f"Left as they are, being neither statics nor meshes of your own: {others}")
        return chosen

    def run(self, context: Context) -> None:
        session = sessions.current(context)
        given = settings.given_to(self.properties, ModelSettings)
        wanted = settings.merged(given, context.scene.rglight.modelling, ModelSettings)
        for_new = Order(Collision[wanted.collision], _KEYED[wanted.keyed])
        for_old = Order(
            for_new.collision if "collision" in given else None,
            for_new.keyed if "keyed" in given else None,
        )
        chosen = self._chosen(context, session)
        statics, remarks = making.make_statics(context, session, chosen, wanted, (for_new, for_old))
        select_only(context, [item for item in statics if item in chosen or item.rglight.is_part])
        models = {item.data.rglight.shape for item in statics}
        self.inform(f"Made {counted(len(statics), 'static')}, of {counted(len(models), 'model')}")
        self.warn(*remarks)


class RGLIGHT_OT_restore_original(ObjectModeOperator):
    """Put your objects, as they were before Make Static, in place of the selected statics"""

    bl_idname = "rglight.restore_original"
    bl_label = "Back to Original"

    def run(self, context: Context) -> None:
        firsts = {
            item.parent if item.rglight.is_part and item.parent else item: None
            for item in _selected(context)
        }
        found = {item: original for item in firsts if (original := originals.find(item))}
        if not found:
            raise RglightError("Select a static that was made from an object of yours")
        session = encoded_session(context)
        root = session.root
        for item, original in found.items():
            index = session.instance_of(item)
            is_remodelled = (
                index is not None
                and session.world.instances[index].true_model != original.rglight.made_model
            )
            if is_remodelled or keepsakes.has_paint(session, item):
                item.data.use_fake_user = True
                self.warn(
                    f'Later work on {item.name} stays in the file, as mesh "{item.data.name}"'
                )
        with live.paused():
            restored = [originals.give_back(item, original) for item, original in found.items()]
            sessions.current(context, root)
        select_only(context, restored)
        self.inform(f"Restored {counted(len(restored), 'object')}")


CLASSES = (RGLIGHT_OT_make_static, RGLIGHT_OT_restore_original)
