"""Adding, converting, editing, copying and reverting lights."""

from typing import Any, NamedTuple

from bpy.props import BoolProperty, EnumProperty, FloatProperty
from bpy.types import Context, Event, Object

from .. import native
from ..base import axes, compat, transforms
from ..base.wording import counted, name_some
from ..editing import light_writing, standing_off, switching
from ..objects import lights, roots, siblings
from ..objects.records import enlist_new_light
from ..syncing import sessions
from ..syncing.session import Session
from .base import ObjectModeOperator, Result, select_only


class Preset(NamedTuple):
    label: str
    description: str
    rgb: tuple[int, int, int]
    radius: int


PRESETS = {
    "LAMP": Preset("Lamp", "A warm street lamp", (255, 190, 110), 1400),
    "CANDLE": Preset("Candle", "A small glow", (220, 140, 60), 600),
    "FIRE": Preset("Fire", "A strong orange light", (320, 150, 40), 1800),
    "MOONLIGHT": Preset("Moonlight", "A wide, faint blue", (50, 70, 130), 3000),
    "SHADOW": Preset("Shadow", "A negative light that darkens", (-120, -120, -120), 1200),
    "CONTACT_SHADOW": Preset("Contact Shadow", "Darkens under one prop", (-160, -160, -160), 500),
    "DEEP_SHADOW": Preset("Deep Shadow", "Darkens a whole alley", (-255, -255, -255), 2000),
}
_SWITCHING = [("KEEP", "Keep", ""), ("ON", "On", ""), ("OFF", "Off", "")]


class _EditOperator(ObjectModeOperator):
    """Subclasses implement `edit`. The colours are brought up to date afterwards."""

    def edit(self, context: Context, session: Session) -> None:
        raise NotImplementedError

    def run(self, context: Context) -> None:
        session = sessions.current(context, colors=False)
        self.edit(context, session)
        sessions.current(context, session.root)


def selected_lights(context: Context, session: Session) -> dict[int, Object]:
    selected = set(context.view_layer.objects.selected)
    found = {i: item for i, item in sorted(session.members.lights.items()) if item in selected}
    if not found:
        raise native.RglightError(f"Select some lights of {session.root.name} first")
    return found


class RGLIGHT_OT_add_light(_EditOperator):
    """Add a map light to the world, at the 3D cursor, or just off the surface that this lies on"""

    bl_idname = "rglight.add_light"
    bl_label = "Add Redguard Light"

    preset: EnumProperty(
        name="Preset", items=[(key, item.label, item.description) for key, item in PRESETS.items()]
    )

    def edit(self, context: Context, session: Session) -> None:
        preset = PRESETS[self.preset]
        to_scene = transforms.world_matrix(session.root)
        # There the surface just gets the light's own colour.
        full_strength = native.light_pool(preset.radius, 1, 1) / axes.UNITS_PER_METRE
        place = to_scene.inverted_safe() @ standing_off.off_the_surface(
            context, context.scene.cursor.location, full_strength * to_scene.median_scale
        )
        light = native.Light(0, axes.point_to_engine(place), preset.radius, preset.rgb)
        item = light_writing.add_light(session, light)
        select_only(context, [item])
        session.lights.read(session.members, item.rglight.index)
        if not session.world.reached(item.rglight.index):
            self.warn(f"{item.name} reaches nothing from the 3D cursor, where it was put")


class RGLIGHT_OT_convert_lights(_EditOperator):
    """Turn the selected point lights into map lights of about the same colour and strength"""

    bl_idname = "rglight.convert_lights"
    bl_label = "Convert to Redguard Light"

    def edit(self, context: Context, session: Session) -> None:
        chosen = [
            item for item in context.view_layer.objects.selected if lights.is_plain_lamp(item)
        ]
        if not chosen:
            raise native.RglightError("Select an ordinary point light first")
        for item in sorted(chosen, key=lambda item: item.name):
            lamp = item.data
            light = native.map_light_from_watts(
                compat.lamp_power(lamp), lamp.color[:], axes.UNITS_PER_METRE
            )
            item.data = lights.new_light_data(lamp.name)
            lights.write_values(item.data, light)
            enlist_new_light(item, session.root)
        self.inform(f"Converted {counted(len(chosen), 'light')}")


class RGLIGHT_OT_edit_lights(_EditOperator):
    """Change all the selected lights at once"""

    bl_idname = "rglight.edit_lights"
    bl_label = "Edit Selected Lights"

    like_active: BoolProperty(
        name="Like the Active Light",
        description="First give them all the active light's colour and radius",
        options={"SKIP_SAVE"},
    )
    strength: FloatProperty(
        name="Strength Times", default=1, min=-1000, max=1000, options={"SKIP_SAVE"}
    )
    radius: FloatProperty(name="Radius Times", default=1, min=0, max=1000, options={"SKIP_SAVE"})
    switch: EnumProperty(name="Switch", items=_SWITCHING, options={"SKIP_SAVE"})
    lock: EnumProperty(name="Lock", items=_SWITCHING, options={"SKIP_SAVE"})

    def invoke(self, context: Context, _event: Event) -> Result:
        return set(context.window_manager.invoke_props_dialog(self))

    def edit(self, context: Context, session: Session) -> None:
        chosen = selected_lights(context, session)
        active = context.view_layer.objects.active
        if self.like_active and not (active and lights.is_game_light(active)):
            raise native.RglightError("The active object is not a Redguard light")
        model = (
            (active.data.rglight.rgb[:], active.data.rglight.radius) if self.like_active else None
        )
        lights.give_own_data(chosen.values())
        # Linked duplicates share their values, which must be scaled only once.
        for data in {item.data for item in chosen.values()}:
            settings = data.rglight
            rgb, radius = model or (settings.rgb[:], settings.radius)
            settings.rgb = [round(part * self.strength) for part in rgb]
            settings.radius = round(radius * self.radius)
            settings.active = settings.active if self.switch == "KEEP" else self.switch == "ON"
            settings.locked = settings.locked if self.lock == "KEEP" else self.lock == "ON"


# Blender does not keep the strings of a dynamic list alive.
_other_worlds: list[tuple[str, str, str]] = []


def _targets(context: Context) -> dict[str, tuple[Object, int]]:
    """By name: what the other roots show, and the other worlds of the active one's map."""
    own = sessions.root_to_show(context)
    others = (item for item in context.scene.objects if roots.is_root(item) and item != own)
    found = {root.name: (root, root.rglight.world.world_id) for root in others}
    if session := sessions.peek(own):
        map_name = session.world.info().map
        for entry in session.world.siblings():
            if entry.id != session.id:
                found.setdefault(
                    siblings.name_for(map_name, entry.id, entry.label), (own, entry.id)
                )
    return found


def _list_other_worlds(_operator: Any, context: Context | None) -> list[tuple[str, str, str]]:
    if context is not None:
        _other_worlds[:] = [(name, name, "") for name in _targets(context)]
    return _other_worlds or [("NONE", "No other world is open", "")]


class RGLIGHT_OT_copy_lights(_EditOperator):
    """Copy the selected lights to the same places in another world, such as the night's"""

    bl_idname = "rglight.copy_lights"
    bl_label = "Copy Lights to World"

    target: EnumProperty(name="World", items=_list_other_worlds)

    def edit(self, context: Context, session: Session) -> None:
        chosen = selected_lights(context, session)
        root, world_id = _targets(context).get(self.target, (None, 0))
        if root is None:
            raise native.RglightError("Import the world that the lights should go to first")
        other = switching.find(sessions.current(context, root, colors=False), world_id)
        present = {light.values for light in other.world.lights()}
        selected = [light for light in session.world.lights() if light.id in chosen]
        lamps = [light for light in selected if light.kind == native.LightKind.MAP]
        copies = [light for light in lamps if light.values not in present]
        for light in copies:
            light_writing.add_light(other, light)
        sessions.current(context, root)
        self.inform(f"Copied {counted(len(copies), 'light')} to {other.name}")
        if len(copies) < len(lamps):
            self.warn(f"{other.name} has {len(lamps) - len(copies)} of them already")
        if others := [chosen[light.id].name for light in selected if light not in lamps]:
            self.warn(f"Object lights cannot be added, so were not copied: {name_some(others)}")


CLASSES = (
    RGLIGHT_OT_add_light,
    RGLIGHT_OT_convert_lights,
    RGLIGHT_OT_edit_lights,
    RGLIGHT_OT_copy_lights,
)
