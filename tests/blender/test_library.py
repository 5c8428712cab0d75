import subprocess

import bpy
import pytest
from driving import census, exported, import_world, map_path, refused

from rglight import native
from rglight.native import abi, library
from support.paths import GAME
from support.tables import expected_table


def compiled(path, source):
    subprocess.run(
        ["cc", "-shared", "-x", "c", "-", "-o", path], input=source, text=True, check=True
    )


def versioned(number):
    return lambda path: compiled(path, f"int rgl_abi_version(void) {{ return {number}; }}")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "is missing"),
        (lambda path: path.write_text("not a library"), "does not fit"),
        (versioned(999), "ABI version 999"),
        (versioned(abi.ABI_VERSION), "rgl_version"),
    ],
)
def test_missing_or_mismatched_library_gives_one_message(tmp_path, monkeypatch, make, cause):
    path = tmp_path / "librglight.so"
    make(path)
    monkeypatch.setenv("RGLIGHT_LIBRARY", str(path))
    library.load.cache_clear()
    before = census()
    message = refused(bpy.ops.import_scene.rgm, filepath=str(map_path()))
    assert str(path) in message
    assert cause in message
    assert census() == before


def test_the_installed_zip_is_what_runs():
    assert "profiles" in library.library_path().parts


def test_world_works_after_the_add_on_is_disabled_and_enabled():
    import_world()
    bpy.ops.preferences.addon_disable(module="rglight")
    assert not hasattr(bpy.types.Object, "rglight")
    bpy.ops.preferences.addon_enable(module="rglight")
    assert exported() == expected_table(1)


def test_path_or_another_handle_in_a_handles_place_is_no_crash():
    with native.World.open(GAME, 15) as world, world.table() as table:
        for mistake in (
            lambda: native.fit(world, "target.rgc"),
            lambda: native.fit(table, world),
            lambda: world.apply_table("table.rgc"),
            lambda: native.write_patch(table, "patch.json"),
        ):
            with pytest.raises(TypeError, match="is needed"):
                mistake()
