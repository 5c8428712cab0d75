"""Text that wraps, which Blender's labels do not."""

import textwrap

from bpy.types import Context, UILayout


def note(layout: UILayout, context: Context, text: str, icon: str) -> UILayout:
    box = layout.box()
    column = box.column(align=True)
    pixels = min(context.region.width, 420) if context.region else 300
    width = int(pixels / context.preferences.system.ui_scale / 7.5) - 6
    for number, line in enumerate(textwrap.wrap(text, max(width, 16))):
        column.label(text=line, icon="BLANK1" if number else icon)
    return box
