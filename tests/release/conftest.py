import shutil

import pytest

from support.paths import GAME


@pytest.fixture
def folder(tmp_path):
    """Spaces, and letters that no one code page has."""
    place = tmp_path / "Jérôme's 游戏 and mods"
    shutil.copytree(GAME, place / "Redguard")
    return place
