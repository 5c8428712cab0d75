import os
import shlex

import pytest
from zips import run

from support.paths import REPOSITORY


@pytest.mark.parametrize("libraries", ["lib", "lib64"])
def test_c_sample_and_command_run_from_a_staged_install(folder, tmp_path, libraries):
    stage, prefix = tmp_path / "stage", tmp_path / "my programs"
    places = f"DESTDIR={stage}", f"PREFIX={prefix}", f"LIBDIR={prefix / libraries}"
    run("make", "install", *places, cwd=REPOSITORY)
    assert not prefix.exists()
    (stage / prefix.relative_to("/")).rename(prefix)
    assert "5 of 5" in run(prefix / "bin/rglight", "check", folder / "Redguard")

    found = os.environ | {
        "PKG_CONFIG_PATH": str(prefix / libraries / "pkgconfig"),
        "LD_LIBRARY_PATH": str(prefix / libraries),
    }
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "rglight", env=found))
    program = tmp_path / "move_lamp"
    run("cc", REPOSITORY / "samples/move_lamp.c", *flags, "-o", program)
    assert "librglight.so.1]" in run("readelf", "--dynamic", program)
    run(program, folder / "Redguard", 15, folder / "moved.rgc", env=found)
    assert (folder / "moved.rgc").exists()
