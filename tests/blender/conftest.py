import shutil

import bpy
import pytest

from support.paths import GAME


@pytest.fixture(autouse=True)
def empty_file(capfd):
    """Every test starts from an empty file, and none may leave a traceback on the console."""
    bpy.ops.wm.read_homefile(use_empty=True)
    yield
    assert "Traceback" not in "".join(capfd.readouterr())


@pytest.fixture
def game(tmp_path):
    """A copy of the conformance game that a test may change."""
    return shutil.copytree(GAME, tmp_path / "Red guard é")
