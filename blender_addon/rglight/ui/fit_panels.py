"""The Fit tab of the 3D view's sidebar."""

from bpy.types import Context, Object, UILayout

from .. import native
from ..base.notes import note, progress_bar
from ..base.wording import counted
from ..display import layers
from ..fitting import staleness, targets
from ..syncing import sessions
from .sidebar import WorldPanel


class _FitPanel(WorldPanel):
    bl_category = "Fit"


class RGLIGHT_PT_fit(_FitPanel):
    bl_label = "Fit to the Game"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.rglight.fit
        if not progress_bar(layout, context):
            row = layout.row()
            row.scale_y = 1.4
            text = "Fit Lights" if settings.lights else "Retune Lights"
            text = "Fit Lights and Normals" if settings.normals else text
            row.operator("rglight.fit_lights", text=text, icon="LIGHT_POINT")
        layout.column(align=True).prop(settings, "means", expand=True)
        layout.prop(settings, "lights")
        if settings.normals:
            text = "Budget (MB)" if settings.budget else "Budget (game's)"
            layout.prop(settings, "budget", text=text)
        column = layout.column()
        row = column.row()
        row.active = not settings.table
        row.prop(settings, "layer")
        for name in ("table", "selected_only", "retune"):
            column.prop(settings, name)
        row = column.row()
        row.active = settings.retune
        row.prop(settings, "retune_edited")
        column.prop(settings, "all_worlds" if settings.normals else "daylight")
        self._draw_staleness(context)

    def _draw_staleness(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.rglight.fit
        session = sessions.peek(sessions.root_to_show(context))
        has_moved = False
        layer = (
            session
            and not settings.table
            and targets.likely_layer(session, settings.layer, by_sight=True)
        )
        if layer == layers.PRELIGHT != settings.layer:
            note(layout, context, "It aims at the painting, since no trace is shown", "BRUSH_DATA")
        if session and layer == layers.TRACED:
            stale = staleness.of_layers(session, session.members.instances)
            has_moved = stale.placements
            if any(stale):
                layout = note(layout, context, stale.sentence(), "ERROR")
                layout.operator("rglight.retrace", icon="FILE_REFRESH")
        # Only the fit finds out whether another world's trace is stale.
        has_others = session and session.dormant and settings.normals and settings.all_worlds
        if has_moved or has_others or settings.table or settings.stale:
            layout.prop(settings, "stale")


def _last_fit(context: Context) -> native.Label | None:
    session = sessions.peek(sessions.root_to_show(context))
    labels = reversed(session.world.labels()) if session else ()
    return next((label for label in labels if label.kind == native.LabelKind.FIT), None)


class RGLIGHT_PT_fit_result(_FitPanel):
    bl_label = "Last Fit"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return _last_fit(context) is not None

    def _draw_copies(self, context: Context, column: UILayout, fit: native.Label) -> None:
        session = sessions.peek(sessions.root_to_show(context))
        column.label(text=f"Statics with copies: {fit.copied_statics}")
        if session:
            column.label(text=f"Archive: {session.world.archive_size() / 1e6:.2f} MB")
        if stale := len(session.world.stale_statics()) if session else 0:
            moved = f"The light of {counted(stale, 'static')} is stale; trace and fit again"
            note(self.layout, context, moved, "ERROR")

    def draw(self, context: Context) -> None:
        root: Object = sessions.root_to_show(context)
        fit, shown = _last_fit(context), root.rglight.world.shown_light
        if fit is None:
            return
        column = self.layout.column(align=True)
        if fit.error_before or not fit.copied_statics:
            column.label(text=f"Error: {fit.error_before:.1f} before, {fit.error_after:.1f} after")
            column.label(text=f"Lights added: {fit.added}")
            column.label(text=f"Most on one object: {fit.most_on_one_instance}")
        if fit.copied_statics:
            self._draw_copies(context, column, fit)
        row = self.layout.row(align=True)
        for name in ("Engine", "Target", "Error"):
            button = row.operator("rglight.show_fit", text=name, depress=shown == name.upper())
            button.light = name.upper()
        if shown == "ERROR":
            note(self.layout, context, "Red is too bright, and blue too dark", "INFO")
        self.layout.operator("rglight.remove_fit", icon="TRASH")


CLASSES = (RGLIGHT_PT_fit, RGLIGHT_PT_fit_result)
