"""Another add-on may set a locale whose numbers have a decimal comma."""

import json
import locale
import subprocess

import bpy
import pytest
from driving import import_world, records

from support.glb import Glb


@pytest.fixture
def decimal_comma(tmp_path, monkeypatch):
    subprocess.run(
        ["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True
    )
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    before = locale.setlocale(locale.LC_NUMERIC)
    locale.setlocale(locale.LC_NUMERIC, "de_DE.UTF-8")
    assert locale.str(0.5) == "0,5"
    yield
    locale.setlocale(locale.LC_NUMERIC, before)


def test_files_are_written_and_read_as_in_any_other_locale(tmp_path, request):
    import_world(15)
    material = records("MPSO")[2].active_material
    material.rglight.shine = 0.25

    def written():
        bpy.ops.export_scene.rgm_gltf(filepath=str(tmp_path / "world.glb"))
        bpy.ops.export_scene.rglight_surfaces(filepath=str(tmp_path / "surfaces.json"))
        return Glb((tmp_path / "world.glb").read_bytes()).json, json.loads(
            (tmp_path / "surfaces.json").read_text()
        )

    usual = written()
    request.getfixturevalue("decimal_comma")
    assert written() == usual
    material.rglight.shine = 0
    bpy.ops.import_scene.rglight_surfaces(filepath=str(tmp_path / "surfaces.json"))
    assert material.rglight.shine == 0.25
