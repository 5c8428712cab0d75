"""In Blender: installs a zip, runs the main job, and updates it. Arguments: ZIP FOLDER."""

import os
import sys
import zipfile
from pathlib import Path

import bpy

archive, folder = map(Path, sys.argv[sys.argv.index("--") + 1 :])
AS_EXTENSION = bpy.app.version >= (4, 2)
MODULE = "bl_ext.user_default.rglight" if AS_EXTENSION else "rglight"


def install(path):
    if AS_EXTENSION:
        bpy.ops.extensions.package_install_files(filepath=str(path), repo="user_default")
    else:
        bpy.ops.preferences.addon_install(filepath=str(path))
    bpy.ops.preferences.addon_enable(module=MODULE)


def next_version():
    """It differs in one of its modules, and in its library."""
    path = folder / "update.zip"
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(
                name,
                old.read(name)
                .replace(b"Reference Picture", b"Reference Updated")
                .replace(b"is not prelit, or", b"is not UPDATE, or"),
            )
    return path


install(archive)
bpy.ops.import_scene.rgm(filepath=str(folder / "Redguard/maps/ROOM.RGM"), world=15)
bpy.ops.export_scene.rgm_colors(filepath=str(folder / "before.json"))

bpy.ops.preferences.addon_disable(module=MODULE)
install(next_version())
assert bpy.context.preferences.addons[MODULE].preferences.game_folder == str(folder / "Redguard")
assert bpy.ops.rglight.render.get_rna_type().name == "Reference Updated"
native = sys.modules[f"{MODULE}.native"]
try:
    native.World.open(folder / "Redguard", 15).paint(9999, None)
except native.RglightError as error:
    (folder / "message.txt").write_text(str(error))

lamp = next(item for item in bpy.data.objects if item.rglight.section == "MPSL")
lamp.location.x += 2
lamp.data.rglight.rgb, lamp.data.rglight.radius = (200, 0, 0), 2000
bpy.ops.rglight.trace(rays=1)
bpy.ops.rglight.fit_lights(lights=2)
bpy.ops.export_scene.rgm_colors(filepath=str(folder / "after.json"))
bpy.ops.export_scene.rgm()
sys.stdout.flush()
# Blender as a Python module can hang while it shuts down.
os._exit(0)
