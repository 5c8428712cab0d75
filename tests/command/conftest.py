import shutil

import pytest

from support.paths import GAME


@pytest.fixture
def game(tmp_path):
    """A copy of the conformance game that a test may change."""
    return shutil.copytree(GAME, tmp_path / "game")
