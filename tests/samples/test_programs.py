"""The sample programs, run as the docs say."""

import os
import re
import subprocess
import sys

from support.command import rglight
from support.fits import reported_errors
from support.paths import GAME, LIBRARY, REPOSITORY


def run_sample(name, *arguments):
    binding = {"PYTHONPATH": str(REPOSITORY / "blender_addon"), "RGLIGHT_LIBRARY": str(LIBRARY)}
    command = [sys.executable, "-B", REPOSITORY / "samples" / name, *arguments]
    return subprocess.check_output(command, env=os.environ | binding, text=True)


def test_red_wall_tints_the_corners_beside_it_most():
    colors = [bytes.fromhex(text) for text in re.findall(r": (\w{6})", run_sample("trace_room.py"))]
    near, far = (red - green for red, green, _ in colors[:2])
    assert near > 2 * far > 0


def test_fitting_sample_writes_the_map_that_the_command_does(tmp_path):
    target, ours, theirs = (tmp_path / name for name in ("target.rgc", "a.rgm", "b.rgm"))
    rglight("bake", GAME, "--world", 1, "--traced", "--rays", 1, "-o", target)
    said = run_sample("fit_lights.py", GAME, "1", target, ours)
    command = rglight("fit", GAME, "--world", 1, "--target", target, "--lights", 10, "-o", theirs)
    assert reported_errors(said) == reported_errors(command.stdout)[:2]
    assert ours.read_bytes() == theirs.read_bytes()
