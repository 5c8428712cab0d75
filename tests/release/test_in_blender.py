"""The main job from an installed zip, with nothing of the checkout to lean on."""

import os
import shutil
from pathlib import Path

import pytest
from zips import run, unpack, zip_for

from support.paths import REPOSITORY
from support.tables import expected_table, read_table, required_part

SCRIPT = Path(__file__).with_name("main_job.py")


def check_main_job(archive, command, folder, version):
    profile = {
        "BLENDER_USER_RESOURCES": str(folder / "profile"),
        "BLENDER_USER_SCRIPTS": str(folder / "profile/scripts"),
        "PATH": f"/usr/bin:{os.environ['PATH']}",
    }
    (folder / "profile/scripts").mkdir(parents=True)
    system = (
        os.environ["BLENDER"],
        "--background",
        "--factory-startup",
        "--python-exit-code",
        1,
        "--python",
    )
    start = system if version == "system" else (REPOSITORY / "build/bpy" / version / "bin/python",)
    run(
        "xvfb-run",
        "-a",
        *start,
        SCRIPT,
        "--",
        archive,
        folder,
        env=os.environ | profile,
        cwd=folder,
    )
    assert required_part(read_table(folder / "before.json")) == expected_table(15)
    assert "UPDATE" in (folder / "message.txt").read_text()
    run(command, "bake", folder / "Redguard", "--world", 15, "-o", folder / "saved.json")
    assert (
        read_table(folder / "saved.json")
        == read_table(folder / "after.json")
        != read_table(folder / "before.json")
    )


@pytest.mark.parametrize("version", ["system", *os.environ["BPY_VERSIONS"].split()])
def test_release_zip_installs_runs_and_updates_without_a_restart(folder, version):
    command = unpack("linux-x64", folder / "unpacked") / "bin/rglight"
    check_main_job(zip_for("linux-x64"), command, folder, version)


def test_what_a_clone_installs_runs_with_the_clone_deleted(folder, tmp_path):
    clone = tmp_path / "clone"
    run("git", "clone", REPOSITORY.as_uri(), clone)
    run("make", "-j2", "zip", "install", f"PREFIX={tmp_path}/prefix", cwd=clone)
    [archive] = (shutil.copy(path, folder) for path in (clone / "dist").iterdir())
    shutil.rmtree(clone)
    check_main_job(archive, tmp_path / "prefix/bin/rglight", folder, "system")
