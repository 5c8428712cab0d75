"""Fitting map lights to a look, showing how close they came, and taking them out again."""

from contextlib import ExitStack
from typing import Any

import bpy
from bpy.props import EnumProperty
from bpy.types import Context

from .. import native
from ..base.settings import given_to, merged
from ..base.wording import counted, name_some
from ..display import layers
from ..editing import obstacles, switching, writing
from ..fitting import staleness, targets
from ..fitting.settings import FitSettings, archive_bytes
from ..fitting.withdrawal import locked_lights, withdraw
from ..modelling.edits import encoded_session
from ..objects import roots
from ..syncing import live, sessions
from ..syncing.session import Session, Sibling
from .base import ReportingOperator, leave_other_modes
from .sliced import SlicedOperator

# The shipped game has 1,441 map lights in all its worlds together.
_MANY_LIGHTS = 400


def _lights_to_leave(sibling: Sibling, settings: Any) -> set[int]:
    present = {light.id for light in sibling.world.lights()}
    if not settings.retune:
        return present
    edited = () if settings.retune_edited else sibling.world.lights(native.LightList.EDITED)
    return present & {*locked_lights(sibling), *(light.id for light in edited)}


def _cost(report: native.FitReport) -> str:
    advice = "; a larger Budget would come closer" if report.budget_is_short else ""
    return (
        f"{counted(report.copied_statics, 'static')} got {counted(report.copies, 'lit model')}, "
        f"with normals changed by {report.normal_change:.0%}. The archive has "
        f"{report.archive_bytes / 1e6:.2f} of {report.budget_bytes / 1e6:.2f} MB{advice}"
    )


def _other_world(name: str, report: native.FitReport) -> str:
    if report.fitted_instances:
        return f"In {name}, error {report.error_before:.2f} to {report.error_after:.2f}"
    return f"{name} changed by {report.spill:.2f}"


class RGLIGHT_OT_fit_lights(FitSettings, SlicedOperator):
    """Find the map lights, and normals if you wish, whose engine bake comes closest to a colour
    layer or a table. It replaces the earlier fit"""

    bl_idname = "rglight.fit_lights"
    bl_label = "Fit Lights"
    doing = "Fitting"

    def start(self, context: Context) -> None:
        leave_other_modes(context)
        session = encoded_session(context)
        self.world_key = roots.shown_key(session.root)
        given = given_to(self.properties, FitSettings)
        settings = merged(given, context.scene.rglight.fit, FitSettings)
        if settings.table and ("table" in given or "layer" not in given):
            self.target = targets.from_table(session, bpy.path.abspath(settings.table))
        else:
            layer = (
                settings.layer
                if "layer" in given
                else targets.likely_layer(session, settings.layer, by_sight=self.options.is_invoke)
            )
            self.target = targets.from_layer(session, layer)
        self.selection = []
        if settings.selected_only:
            selected = set(context.view_layer.objects.selected)
            self.selection = targets.selected_instances(session, self.target, selected)
        self._check_staleness(self._staleness(session), "", allowed=settings.stale)
        self.normals = settings.normals
        self.other_targets: dict[int, native.Table] = {}
        if settings.normals and settings.all_worlds:
            self._find_other_targets(session, allowed=settings.stale)
        with writing.through_library(context, session, keep=False), ExitStack() as opened:
            withdraw(session, self.selection, self.other_targets)
            options = native.FitOptions(
                settings.lights,
                settings.daylight and ("daylight" in given or not settings.normals),
                self.selection or list(self.target.colors),
                _lights_to_leave(session, settings),
                normals=settings.normals,
                archive_bytes=archive_bytes(settings),
                siblings=self._siblings(session, settings, opened) if settings.normals else (),
            )
            self.fitter = native.Fitter(session.world, self.target.table, options)

    def _find_other_targets(self, session: Session, *, allowed: bool) -> None:
        for sibling in session.family()[1:]:
            if table := targets.of_dormant(session, sibling):
                stale = staleness.of_dormant_layers(session, sibling)
                self._check_staleness(stale, f"{sibling.name}: ", allowed=allowed)
                self.other_targets[sibling.id] = table

    def _siblings(
        self, session: Session, settings: Any, opened: ExitStack
    ) -> list[native.FitSibling]:
        """Those that were never shown get no objects until the fit is done."""
        siblings = [
            native.FitSibling(
                each.world, self.other_targets.get(each.id), _lights_to_leave(each, settings)
            )
            for each in session.dormant.values()
        ]
        for entry in session.world.siblings():
            if entry.id != session.id and entry.id not in session.dormant:
                world = opened.enter_context(session.world.open_sibling(entry.id))
                world.follow(session.world)
                siblings.append(native.FitSibling(world))
        return siblings

    def _staleness(self, session: Session) -> staleness.Staleness | None:
        if self.target.layer == layers.TRACED:
            return staleness.of_layers(session, self.selection or self.target.colors)
        if self.target.is_file and self.target.table.world == session.world.info().id:
            return staleness.of_stamps(session, [self.target.table.stamp])
        return None

    def _check_staleness(
        self, stale: staleness.Staleness | None, whose: str, *, allowed: bool
    ) -> None:
        if stale and stale.placements and not allowed:
            way = "switch to it and trace again" if whose else "trace again"
            raise native.RglightError(f"{whose}{stale.sentence()}; {way}, or tick Fit It Anyway")
        if stale and any(stale):
            self.warn(f"{whose}{stale.sentence()}; the fit aims at that look")

    def work(self, stop: native.Stop) -> bool:
        return self.fitter.run(stop)

    def finish(self, context: Context) -> None:
        worlds = roots.scene_roots(context.scene)
        root = next((item for item in worlds if roots.shown_key(item) == self.world_key), None)
        if root is None:
            raise native.RglightError("The world was deleted while its lights were being fitted")
        session = sessions.current(context, root)
        with live.paused():
            for entry in session.world.siblings() if self.normals else ():
                switching.find(session, entry.id)
        with self.fitter, writing.through_library(context, session):
            replaced = withdraw(session, self.selection, self.other_targets)
            fitted = session.siblings() if self.normals else [session]
            reports = {
                each.name: self.fitter.apply(each.world, each.members.settings.next_light_id)
                for each in fitted
            }
            report = reports.pop(session.name)
            if not report.error_after < report.error_before:
                raise native.RglightError(
                    "No lights come closer to the target; nothing was changed"
                )
            for each in fitted:
                if each.id in self.other_targets:
                    each.members.settings.fit_target = layers.TRACED
            if root.rglight.world.shown_light != "ERROR":
                root.rglight.world.shown_light = "ENGINE"
        with live.paused():
            set_aside = targets.keep(session, self.target)
            sessions.current(context, root)
        self._tell(session, report, reports, replaced)
        if set_aside:
            self.warn(f"Old colours that may have been painted are kept: {name_some(set_aside)}")

    def _tell(
        self,
        session: Session,
        report: native.FitReport,
        others: dict[str, native.FitReport],
        replaced: list[native.Label],
    ) -> None:
        sentences = [
            f"Error {report.error_before:.2f} to {report.error_after:.2f} on "
            f"{counted(report.fitted_instances, 'object')} (by corner, "
            f"{report.corner_error_before:.2f} to {report.corner_error_after:.2f})",
            f"Added {counted(report.added, 'light')} and retuned {report.retuned}; at most "
            f"{report.most_on_one_instance} reach one object",
        ]
        if report.spilled_instances:
            spilled = counted(report.spilled_instances, "other object")
            sentences.append(f"{spilled} changed, by {report.spill:.2f}")
        if report.copies:
            sentences.append(_cost(report))
        sentences += (_other_world(name, each) for name, each in others.items())
        if replaced and replaced[-1].error_before:
            sentences.append(
                f"The earlier fit, which reached {replaced[-1].error_after:.2f}, is replaced"
            )
        self.inform(". ".join(sentences))
        if session.colors.painted and (self.target.layer or self.target.is_file):
            painted = obstacles.painted_names(session)
            self.warn(f"The painting on {painted} was not the target; for that, fit to Prelight")
        else:
            self.warn_of_hand_edits(session)
        if report.active_lights > _MANY_LIGHTS:
            self.warn(f"The world has {report.active_lights} lights; the game's limit is not known")


class _FittedOperator(ReportingOperator):
    bl_options = {"UNDO"}

    def fitted_session(self, context: Context) -> Session:
        leave_other_modes(context)
        session = encoded_session(context)
        if not targets.has_fit(session):
            raise native.RglightError(f"{session.root.name} has no fit; use Fit Lights first")
        return session


class RGLIGHT_OT_show_fit(_FittedOperator):
    """Show the engine's light, the last fit's target, or the error between them"""

    bl_idname = "rglight.show_fit"
    bl_label = "Show"

    light: EnumProperty(
        name="Light",
        items=[
            ("ERROR", "Error", "Red where the engine is too bright, and blue where too dark"),
            ("TARGET", "Target", "What the last fit aimed at"),
            ("ENGINE", "Engine", "What the game would show"),
        ],
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        session = self.fitted_session(context)
        root, layer = session.root, session.root.rglight.world.fit_target
        if self.light != "ENGINE" and layer not in layers.names_in(
            session.members.instances.values()
        ):
            raise native.RglightError("The last fit's target is not in this .blend; fit again")
        root.rglight.world.shown_light = self.light
        sessions.current(context, root)


class RGLIGHT_OT_remove_fit(_FittedOperator):
    """Delete the fitted lights, and give back the retuned colours and the statics' own models.
    Lights that you have locked or edited stay"""

    bl_idname = "rglight.remove_fit"
    bl_label = "Remove Fit"

    def run(self, context: Context) -> None:
        session = self.fitted_session(context)
        settings = session.root.rglight.world
        with writing.through_library(context, session):
            withdraw(session, [], forget=True)
            if settings.shown_light in ("TARGET", "ERROR"):
                settings.shown_light = "ENGINE"


CLASSES = (RGLIGHT_OT_fit_lights, RGLIGHT_OT_show_fit, RGLIGHT_OT_remove_fit)
