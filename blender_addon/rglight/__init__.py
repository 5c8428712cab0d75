"""Redguard's worlds in Blender, lit as the game's Glide engine lights them."""

bl_info = {
    "name": "rglight: Redguard worlds and vertex lighting",
    "description": "Import Redguard worlds, relight them, and export colour tables or the map",
    "author": "The rglight maintainers",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "File > Import > Redguard World, and the 3D view's sidebar",
    "category": "Import-Export",
}


def register() -> None:
    # Imported here so that `rglight.native` can be used where there is no bpy.
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()
