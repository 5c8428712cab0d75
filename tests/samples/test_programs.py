"""The sample programs, run as the docs say."""

import os
import re
import subprocess
import sys

from support.paths import LIBRARY, REPOSITORY


def run_sample(name, *arguments):
    binding = {"PYTHONPATH": str(REPOSITORY / "blender_addon"), "RGLIGHT_LIBRARY": str(LIBRARY)}
    command = [sys.executable, "-B", REPOSITORY / "samples" / name, *arguments]
    return subprocess.check_output(command, env=os.environ | binding, text=True)


def test_red_wall_tints_the_corners_beside_it_most():
    colors = [bytes.fromhex(text) for text in re.findall(r": (\w{6})", run_sample("trace_room.py"))]
    near, far = (red - green for red, green, _ in colors[:2])
    assert near > 2 * far > 0
