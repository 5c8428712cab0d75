"""From the library's arrays to Blender's data, and back."""
