"""Runs the add-on's tests inside Blender. Arguments after `--` go to pytest."""

import os
import sys
from pathlib import Path

import bpy
import pytest

arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
print(f"Blender {bpy.app.version_string}", flush=True)
status = pytest.main([*(arguments or [str(Path(__file__).parent)]), "--capture=fd"])
sys.stdout.flush()
# Blender as a Python module can hang or crash while it shuts down, which would hide the result.
os._exit(status)
