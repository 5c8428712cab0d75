"""Traced lighting: from Blender's scene to the tracer, and back to colour layers."""
