"""The light brush's settings. Saved files use these names."""

from bpy.props import EnumProperty, FloatProperty, FloatVectorProperty, IntProperty


class BrushSettings:
    color: FloatVectorProperty(
        name="Colour", subtype="COLOR_GAMMA", min=0, max=1, default=(1, 0.75, 0.45)
    )
    size: IntProperty(name="Size", subtype="PIXEL", default=80, min=2, max=2000, soft_max=500)
    strength: FloatProperty(name="Strength", subtype="FACTOR", default=0.5, min=0, max=1)
    blend: EnumProperty(
        name="Blend",
        items=[
            ("ADD", "Add", "Brighten by the colour. With Ctrl, darken"),
            ("MIX", "Mix", "Go towards the colour. With Ctrl, towards black"),
        ],
    )
