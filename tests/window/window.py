"""Keys, tabs, buttons, dialogs and file browsers of Blender's one window."""

import os

import bpy
import driving
import numpy as np
import watching
from bpy_extras.view3d_utils import location_3d_to_region_2d
from event_loop import settle, turn, wait_until

_FIRST_PANELS = {
    "Redguard": "RGLIGHT_PT_world",
    "Place": "RGLIGHT_PT_browser",
    "Changes": "RGLIGHT_PT_changes",
    "Trace": "RGLIGHT_PT_trace",
    "Fit": "RGLIGHT_PT_fit",
}
_MOST_TABS = 10

_pointer = {"x": 0, "y": 0}


def window():
    return bpy.context.window_manager.windows[0]


def area(kind="VIEW_3D"):
    return next((each for each in window().screen.areas if each.type == kind), None)


def region(kind="WINDOW", of="VIEW_3D"):
    return next(each for each in area(of).regions if each.type == kind)


def inside(kind="VIEW_3D"):
    return bpy.context.temp_override(window=window(), area=area(kind), region=region(of=kind))


def point_at(place, right=0, height=0.5):
    _pointer.update(x=place.x + place.width // 2 + right, y=place.y + int(place.height * height))
    window().event_simulate("MOUSEMOVE", "NOTHING", **_pointer)
    settle()


def point_to(place):
    """At a place in the scene."""
    x, y = location_3d_to_region_2d(region(), area().spaces.active.region_3d, place)
    _pointer.update(x=region().x + round(x), y=region().y + round(y))
    window().event_simulate("MOUSEMOVE", "NOTHING", **_pointer)
    settle()


def drag(start, *others, before_release=None, **modifiers):
    """With the left button, through places in the scene."""
    point_to(start)
    window().event_simulate("LEFTMOUSE", "PRESS", **_pointer, **modifiers)
    settle()
    for place in others:
        point_to(place)
    if before_release:
        press(before_release)
    window().event_simulate("LEFTMOUSE", "RELEASE", **_pointer)
    settle()


def look_down_on(place, distance):
    """With nothing in front of the view."""
    space = area().spaces.active
    space.show_region_ui = space.show_region_toolbar = False
    view = space.region_3d
    view.view_perspective, view.view_rotation = "PERSP", (1, 0, 0, 0)
    view.view_location, view.view_distance = place, distance
    redraw(["WINDOW"])


def queue_key(key, unicode="", **modifiers):
    typed = {"unicode": unicode} if unicode else {}
    window().event_simulate(key, "PRESS", **typed, **_pointer, **modifiers)
    window().event_simulate(key, "RELEASE", **_pointer, **modifiers)


def press(key, **modifiers):
    queue_key(key, **modifiers)
    settle()


def start(operator, **arguments):
    """As a button does it, with an undo step. Blender has not had its turn yet on return."""
    with inside():
        return operator("INVOKE_DEFAULT", True, **arguments)


def invoke(operator, **arguments):
    result = start(operator, **arguments)
    settle()
    return result


def outcome(operator):
    """Waits for a modal operator to end."""
    return wait_until(lambda: watching.results[operator.idname()] & {"FINISHED", "CANCELLED"})


def click(drawing, name, number=0):
    """Blender does not tell where a button is, so this runs what the button was given."""
    operator, arguments = watching.operator_and_arguments(drawing.buttons(name)[number])
    return invoke(operator, **arguments)


def redraw(kinds=("UI", "TOOL_PROPS")):
    """Returns what was drawn, by class name. The 3D view itself is slow with no graphics card."""
    watching.drawn.clear()
    for each in window().screen.areas:
        for part in each.regions:
            if part.type in kinds:
                part.tag_redraw()
    settle()
    return dict(watching.drawn)


def pixels(path):
    """Of the 3D view's area, in rows from the bottom."""
    redraw(["WINDOW"])
    with inside():
        bpy.ops.screen.screenshot_area(filepath=str(path))
    image = bpy.data.images.load(str(path))
    found = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(found)
    width, height = image.size
    bpy.data.images.remove(image)
    return found.reshape(height, width, 4)[..., :3]


def tab(name):
    """The panels of a tab of the sidebar, by the ends of their class names."""
    for _ in range(_MOST_TABS):
        drawn = redraw()
        if _FIRST_PANELS[name] in drawn:
            point_at(region())
            return {key.removeprefix("RGLIGHT_PT_"): value for key, value in drawn.items()}
        point_at(region("UI"), height=0.97)
        press("TAB", ctrl=True)
    raise AssertionError(f"There is no {name} tab")


def shown(class_name):
    return wait_until(lambda: watching.drawn.get(class_name))


def popup(opener, name):
    """Opens a menu or a panel by itself, and closes it again."""
    watching.drawn.pop(name, None)
    invoke(opener, name=name)
    drawing = shown(name)
    press("ESC")
    return drawing


def folded(name):
    """A panel that is closed at first, by the end of its class name."""
    return popup(bpy.ops.wm.call_panel, f"RGLIGHT_PT_{name}")


def _class_name(operator):
    return operator.idname()


def dialog(operator, **arguments):
    """Leaves it open: `press("RET")` confirms, and `press("ESC")` cancels."""
    watching.drawn.pop(_class_name(operator), None)
    assert invoke(operator, **arguments) == {"RUNNING_MODAL"}
    return watching.drawn.get(_class_name(operator))


class Browser:
    """The file browser of an operator, open until it is confirmed or cancelled."""

    def __init__(self, operator):
        self.name = _class_name(operator)
        assert invoke(operator) == {"RUNNING_MODAL"}
        wait_until(lambda: area("FILE_BROWSER"))
        point_at(region(of="FILE_BROWSER"))

    @property
    def _space(self):
        return area("FILE_BROWSER").spaces.active

    @property
    def options(self):
        return self._space.active_operator

    @property
    def file_name(self):
        return self._space.params.filename

    def enter(self, folder):
        with inside("FILE_BROWSER"):
            self._space.params.directory = os.fsencode(folder)
        settle()
        return self

    def name_new(self, path):
        with inside("FILE_BROWSER"):
            self._space.params.directory = os.fsencode(path.parent)
            self._space.params.filename = path.name
        settle()
        return self

    def _select_row_of(self, name):
        with inside("FILE_BROWSER"):
            for y in range(bpy.context.region.height, 0, -10):
                bpy.ops.file.select(mouse_x=40, mouse_y=y, open=False)
                if self.file_name == name:
                    return True
        return False

    def pick(self, path):
        """From the list, which a thread fills: setting the name would not tell the operator."""
        self.name_new(path.with_name("unpicked"))
        wait_until(lambda: self._select_row_of(path.name))
        return self

    def drawing(self):
        return redraw()[self.name]

    def _close(self, key):
        press(key)
        wait_until(area)
        point_at(region())

    def confirm(self):
        self._close("RET")

    def cancel(self):
        self._close("ESC")


def step(message="Edit"):
    """Ends an edit made by a test as a user's would end: seen by Blender, and with an undo step."""
    bpy.context.view_layer.update()
    bpy.ops.ed.undo_push(message=message)
    settle()


def import_world(world, game, **options):
    """In solid shading, since compiling materials takes seconds with no graphics card."""
    root = driving.import_world(world, game, set_up_view=False, **options)
    step("Import")
    return root


def start_afresh():
    """A failed test may have left something open."""
    press("ESC")
    with bpy.context.temp_override(window=window()):
        bpy.ops.wm.read_homefile(use_empty=True, load_ui=area() is None)
    turn()
    view = area().spaces.active
    if not view.show_region_ui:
        view.show_region_ui = True
    view.shading.type = "SOLID"
    view.show_gizmo = view.overlay.show_floor = view.overlay.show_outline_selected = False
    with inside():
        bpy.ops.wm.tool_set_by_id(name="builtin.select_box")
    step("Start")
    point_at(region())
    watching.forget()
