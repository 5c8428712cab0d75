"""The Redguard tab of the 3D view's sidebar, and the light's panel in Properties."""

from pathlib import Path

from bpy.types import Context, Object, Panel, UILayout

from .. import native, preferences
from ..base.notes import note
from ..importing import viewing
from ..objects import game_folders, lights
from ..objects.siblings import Settings
from ..syncing import sessions
from ..syncing.session import Session
from . import brush_tool
from .sidebar import SidebarPanel, WorldPanel

_MOST_SHARES = 12


def _draw_switch(layout: UILayout, session: Session) -> None:
    worlds = session.world.siblings()
    if len(worlds) < 2:
        return
    labels = [world.label for world in worlds]
    grid = layout.grid_flow(row_major=True, columns=min(len(worlds), 3), align=True)
    for world in worlds:
        text = world.label.title() if labels.count(world.label) == 1 else f"World {world.id}"
        is_shown = world.id == session.id
        grid.operator("rglight.switch_world", text=text, depress=is_shown).world = world.id


class RGLIGHT_PT_world(SidebarPanel):
    bl_label = "World"

    def draw(self, context: Context) -> None:
        layout = self.layout
        root = sessions.root_to_show(context)
        if root is None:
            layout.operator("import_scene.rgm", icon="IMPORT")
            if preferences.known_worlds():
                layout.menu("RGLIGHT_MT_worlds", text="Import by Name")
            layout.label(text="Or select an object of a world")
            return
        layout.label(text=root.name, icon="WORLD")
        if session := sessions.peek(root):
            _draw_switch(layout, session)
        layout.menu("RGLIGHT_MT_light_presets", text="Add Light", icon="LIGHT_POINT")
        brush_tool.draw_button(layout, context)
        row = layout.row()
        row.scale_y = 1.4
        if session and not game_folders.is_game(Path(session.world.info().root)):
            row.operator("rglight.find_game", text="Find Game to Save", icon="FILE_FOLDER")
        else:
            row.operator("export_scene.rgm", text="Save to Game", icon="FILE_TICK")
        row = layout.row(align=True)
        row.prop(root.rglight.world, "live", toggle=True, icon="PLAY")
        row.operator("rglight.rebake", icon="FILE_REFRESH")
        self._draw_notes(context, root)

    def _draw_notes(self, context: Context, root: Object) -> None:
        layout = self.layout
        if sessions.trouble(root):
            note(layout, context, sessions.trouble(root), "ERROR")
        if not viewing.shows_true_colors(context.scene):
            box = note(layout, context, "The scene's tone mapping alters the colours", "ERROR")
            box.operator("rglight.true_colors")
        session = sessions.peek(root)
        reason = session.world.info().not_retained_because if session else ""
        if reason:
            note(layout, context, f"Nothing is retained, because {reason}", "INFO")
        if session and session.colors.painted:
            text = f"Objects that keep painted or imported colours: {len(session.colors.painted)}"
            note(layout, context, text, "BRUSH_DATA").operator(
                "rglight.discard_edits"
            ).layer = "PRELIGHT"


def _draw_color(
    layout: UILayout, settings: Settings, label: str, picker: str, numbers: str
) -> None:
    column = layout.column(align=True)
    column.row().prop(settings, picker, text=label)
    column.row(align=True).prop(settings, numbers, text="")


class RGLIGHT_PT_daylight(WorldPanel):
    bl_label = "Ambient and Sun"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        root: Object = sessions.root_to_show(context)
        settings = root.rglight.world
        _draw_color(self.layout, settings, "Ambient", "ambient_color", "ambient")
        _draw_color(self.layout, settings, "Sun", "sun_color", "sun_rgb")
        column = self.layout.column(align=True)
        column.prop(settings, "sun_angle")
        column.prop(settings, "sun_skew")


class RGLIGHT_PT_atmosphere(WorldPanel):
    bl_label = "Fog and Sky"
    bl_options = {"DEFAULT_CLOSED"}

    def _draw_image(
        self, context: Context, root: Object, name: str, others: tuple[str, ...]
    ) -> None:
        settings, session = root.rglight.world, sessions.peek(root)
        column = self.layout.column(align=True)
        column.prop(settings, name)
        if not getattr(settings, name) or session is None:
            return
        for other in others:
            column.row().prop(settings, other)
        is_sky, atmosphere = name == "sky_image", session.world.atmosphere()
        known = session.world.loose_images(for_sky=is_sky)
        chosen = atmosphere.sky if is_sky else atmosphere.disc
        if known and chosen not in known:
            note(self.layout, context, f"The game's art has no {chosen} that fits", "ERROR")

    def draw(self, context: Context) -> None:
        root: Object = sessions.root_to_show(context)
        settings, session = root.rglight.world, sessions.peek(root)
        if session and session.world.info().lacks_skies:
            note(self.layout, context, "Refresh from Game fetches the fog and skies", "INFO")
        _draw_color(self.layout, settings, "Fog", "fog_color", "fog_rgb")
        self.layout.prop(settings, "far_plane")
        self._draw_image(context, root, "sky_image", ("sky_level", "sky_scale", "sky_speed"))
        self._draw_image(context, root, "disc_image", ("disc_color", "disc_scale"))
        column = self.layout.column(align=True)
        for index, label in enumerate(("Wave Height", "Wave Speed", "Wave Frequency")):
            column.prop(settings, "waves", index=index, text=label)
        self.layout.operator("rglight.refresh_from_game", icon="FILE_REFRESH")


class _LightPanel(Panel):
    @classmethod
    def poll(cls, context: Context) -> bool:
        item = context.object
        return item is not None and (lights.is_game_light(item) or lights.is_plain_lamp(item))

    def draw(self, context: Context) -> None:
        layout = self.layout
        if lights.is_plain_lamp(context.object):
            layout.operator("rglight.convert_lights", icon="LIGHT_POINT")
            return
        settings = context.object.data.rglight
        row = layout.row()
        row.prop(settings, "active")
        if lights.is_map_light(context.object):
            row.prop(settings, "locked")
        column = layout.column(align=True)
        column.prop(settings, "color", text="")
        column.prop(settings, "strength")
        column.row(align=True).prop(settings, "rgb", text="")
        layout.prop(settings, "radius")
        layout.menu("RGLIGHT_MT_selected_lights", text="More")


class RGLIGHT_PT_light(_LightPanel, SidebarPanel):
    bl_label = "Light"


class RGLIGHT_PT_light_data(_LightPanel):
    bl_label = "Redguard Light"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "data"


def _active_instance(context: Context) -> tuple[Session, int] | None:
    item = context.object
    session = sessions.peek(item.rglight.root) if item else None
    index = session.instance_of(item) if session else None
    return (session, index) if session and index is not None and item.type == "MESH" else None


def _draw_share(column: UILayout, session: Session, share: native.Share) -> None:
    row = column.split(factor=0.52, align=True)
    if share.light is None:
        row.label(text="Ambient, sun")
    else:
        name = session.members.lights[share.light].name
        row.operator("rglight.select_shining", text=name).light = share.light
    row.label(text=" ".join(f"{round(part)}" for part in share.rgb))


class RGLIGHT_PT_shares(SidebarPanel):
    bl_label = "Light on This Object"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return _active_instance(context) is not None

    def draw(self, context: Context) -> None:
        found = _active_instance(context)
        if found is None:
            return
        session, index = found
        if index in session.colors.painted:
            box = note(self.layout, context, "It keeps painted or imported colours", "BRUSH_DATA")
            button = box.operator("rglight.discard_edits", text="Discard Selected's")
            button.selected_only, button.layer = True, "PRELIGHT"
        shares = session.world.shares(index)
        shares.sort(key=lambda share: (share.light is not None, -sum(map(abs, share.rgb))))
        self.layout.label(text="Mean RGB added:")
        column = self.layout.column(align=True)
        for share in shares[:_MOST_SHARES]:
            _draw_share(column, session, share)
        if len(shares) > _MOST_SHARES:
            column.label(text=f"and {len(shares) - _MOST_SHARES} weaker lights")
        self.layout.operator("rglight.select_shining", icon="RESTRICT_SELECT_OFF")


class RGLIGHT_PT_view(WorldPanel):
    bl_label = "View"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        root: Object = sessions.root_to_show(context)
        self.layout.prop(root.rglight.world, "game_view")
        self.layout.prop(root.rglight.world, "show_fog")
        self.layout.prop(root.rglight.world, "show_lights")
        column = self.layout.column(align=True)
        column.label(text="Object lights:")
        column.prop(root.rglight.world, "near_camera_only")
        column.prop(root.rglight.world, "editor_mode")
        self.layout.operator("rglight.render", icon="RENDER_STILL")


CLASSES = (
    RGLIGHT_PT_world,
    RGLIGHT_PT_light,
    RGLIGHT_PT_shares,
    RGLIGHT_PT_daylight,
    RGLIGHT_PT_atmosphere,
    RGLIGHT_PT_view,
    RGLIGHT_PT_light_data,
)
