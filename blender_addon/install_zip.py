"""Installs the zip that RGLIGHT_ZIP names into the running Blender's profile, and enables it."""

import os

import bpy


def install() -> None:
    bpy.ops.preferences.addon_install(filepath=os.environ["RGLIGHT_ZIP"])
    bpy.ops.preferences.addon_enable(module="rglight")


if __name__ == "__main__":
    install()
