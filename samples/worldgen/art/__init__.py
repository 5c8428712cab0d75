"""The palette and the procedural textures."""
