"""The command line, from an unpacked zip and in a Blender of its own."""

import os
import subprocess
import sys
import zipfile

import bpy
import numpy as np
import pytest
from driving import select
from lighting import apply, colors, dress, grid, is_close, lit_floor, quick_trace
from modelling import node_material, rgb

from support.glb import Glb
from support.paths import REPOSITORY, contents


def start(script, *words, folder):
    blender = [bpy.app.binary_path, "-b", "--factory-startup", "-P"]
    program = blender if bpy.app.binary_path else [sys.executable]
    profile = {f"BLENDER_USER_{each}": str(folder / "none") for each in ("RESOURCES", "SCRIPTS")}
    done = subprocess.run(
        [*program, script, "--", *words],
        cwd=folder,
        env=os.environ | profile,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert "Traceback" not in done.stdout + done.stderr
    return done


@pytest.fixture
def run(tmp_path, tmp_path_factory):
    unpacked = tmp_path_factory.mktemp("unpacked")
    with zipfile.ZipFile(os.environ["RGLIGHT_ZIP"]) as archive:
        archive.extractall(unpacked)
    return lambda *words: start(unpacked / "rglight/trace_blend.py", *words, folder=tmp_path)


def save(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True)


@pytest.mark.parametrize("folder", ["", "out"])
def test_obj_names_its_textures_by_relative_paths(run, tmp_path, folder):
    tree, shader = node_material(lit_floor())
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new("Stone", 2, 2)
    texture.image.filepath_raw = str(tmp_path / "my art/stone.png")
    texture.image.save()
    tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    save(tmp_path / "level.blend")
    (tmp_path / folder).mkdir(exist_ok=True)
    done = run("level.blend", "--rays", "2", "--export", str(tmp_path / folder / "lit.obj"))
    assert done.returncode == 0, done.stderr
    lines = (tmp_path / folder / "lit.mtl").read_text().splitlines()
    assert f"map_Kd {'../' if folder else ''}my art/stone.png" in lines


def test_it_traces_applies_saves_and_exports(run, tmp_path):
    floor = lit_floor()
    dress(floor, "plain")
    floor.hide_select = True
    select(bpy.data.objects["POINT"])
    save(tmp_path / "a level.blend")
    before = contents(tmp_path)
    names = [f"lit.{each}" for each in ("glb", "gltf", "fbx", "obj", "ply")]
    done = run("a level.blend", "--rays", "8", "-o", "lit.blend", *(f"--export={n}" for n in names))
    assert done.returncode == 0, done.stderr
    after = contents(tmp_path)
    assert set(after) == {*before, *names, "lit.blend", "lit.bin", "lit.mtl"}
    assert after["a level.blend"] == before["a level.blend"]
    assert b"mtllib lit.mtl" in after["lit.obj"]
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "lit.blend"))
    floor, glb = bpy.data.objects["Floor"], Glb(after["lit.glb"])
    assert floor.hide_select
    assert [item.name for item in bpy.context.view_layer.objects.selected] == ["POINT"]
    found = glb.array(glb.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"])
    found = found / (65535 if found.dtype.kind == "u" else 1)
    for bound in np.min, np.max:
        assert is_close(bound(found, axis=0), bound(colors(floor, "Traced"), axis=0))


def test_applied_meshes_keep_their_settings_and_the_input_is_replaced_on_request(run, tmp_path):
    floor = lit_floor()
    grid("Other", (3, 0, 0))
    quick_trace(floor)
    apply(floor, layer="Mine")
    old = rgb(floor, "Mine")
    bpy.data.objects["POINT"].location.x *= -1
    save(tmp_path / "level.blend")
    assert run("level.blend", "-o", "level.blend", "--overwrite", "--export=a.ply").returncode == 0
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    floor, other = bpy.data.objects["Floor"], bpy.data.objects["Other"]
    assert rgb(floor, "Mine").tolist() == rgb(floor).tolist() != old.tolist()
    assert np.array_equal(rgb(other, "Lit"), rgb(other))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("absent.blend -o out.blend", "no such file"),
        ("broken.blend -o out.blend", "cannot open broken.blend"),
        ("empty.blend -o out.blend", "no visible mesh"),
        ("level.blend", "nothing would be written"),
        ("level.blend -o ./level.blend", "is the input"),
        ("level.blend -o absent/out.blend", "no folder"),
        ("level.blend --export out.stl", "must end in"),
        ("level.blend -o out.blend --rays 0", "from 1 to"),
        ("level.blend -o out.blend --layer Traced", "pick another layer"),
        (f"level.blend -o out.blend --export {'x' * 245}.ply", "x.ply"),
    ],
    ids=lambda value: value[:44],
)
def test_failure_is_one_message_and_changes_no_file(run, words, message, tmp_path):
    save(tmp_path / "empty.blend")
    lit_floor()
    save(tmp_path / "level.blend")
    (tmp_path / "broken.blend").write_text("no scene")
    (tmp_path / "out.blend").write_text("the last build's")
    before = contents(tmp_path)
    done = run(*words.split())
    assert done.returncode in (1, 2)
    assert message in done.stderr.rpartition("error: ")[2]
    assert contents(tmp_path) == before


def test_sample_scene_has_a_shadow_on_its_floor(run, tmp_path):
    made = start(REPOSITORY / "samples/make_courtyard.py", "courtyard.blend", folder=tmp_path)
    assert made.returncode == 0
    done = run("courtyard.blend", "--rays", "8", "--apply", "gltf", "-o", "lit.blend")
    assert "Warning" not in done.stdout + done.stderr
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "lit.blend"))
    light = colors(bpy.data.objects["Floor"], "Lit")[:, 0]
    assert light.max() > 3 * light.min() > 0


@pytest.mark.parametrize(("budget", "added"), [("10", 10), ("0", 0), ("50%", None)])
def test_it_refines_within_the_budget(run, tmp_path, budget, added):
    before = 2 * len(lit_floor().data.polygons)
    save(tmp_path / "level.blend")
    done = run("level.blend", "--refine", budget, "--export", "lit.glb")
    assert done.returncode == 0, done.stderr
    glb = Glb((tmp_path / "lit.glb").read_bytes())
    after = len(glb.array(glb.json["meshes"][0]["primitives"][0]["indices"])) // 3
    most = before // 2 if added is None else added
    assert most - 1 <= after - before <= most
