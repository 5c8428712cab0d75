"""A handle on the rim of the active light's pool, which drags its radius."""

from bpy.types import Context, GizmoGroup
from mathutils import Matrix, Vector

from ..objects import lights
from ..operators.radius import RGLIGHT_OT_scale_radius
from . import overlay

# So that it never lies on the light's own badge.
_LEAST_METRES = 0.25


def place_of(context: Context) -> Vector:
    item = context.object
    right = context.region_data.view_rotation @ Vector((1, 0, 0))
    return item.matrix_world.translation + right * max(lights.pool_size(item), _LEAST_METRES)


class RGLIGHT_GGT_radius(GizmoGroup):
    bl_label = "Light Radius"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_options = {"3D", "PERSISTENT"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        is_selected = context.object in context.selected_objects
        can_scale = is_selected and RGLIGHT_OT_scale_radius.poll(context)
        return bool(can_scale and overlay.marked([context.object]))

    def setup(self, _context: Context) -> None:
        self.handle = self.gizmos.new("GIZMO_GT_button_2d")
        self.handle.draw_options = {"BACKDROP", "OUTLINE"}
        self.handle.icon, self.handle.scale_basis = "ARROW_LEFTRIGHT", 0.14
        self.handle.color, self.handle.alpha = (0, 0, 0), 0.7
        self.handle.color_highlight, self.handle.alpha_highlight = (0.4, 0.4, 0.4), 0.9
        self.handle.target_set_operator("rglight.scale_radius").ends_on_release = True

    def draw_prepare(self, context: Context) -> None:
        self.handle.matrix_basis = Matrix.Translation(place_of(context))


CLASSES = (RGLIGHT_GGT_radius,)
