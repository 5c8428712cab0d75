import os
import shlex

from zips import run

from support.paths import REPOSITORY


def test_c_sample_and_command_run_from_a_staged_install(folder, tmp_path):
    stage, prefix = tmp_path / "stage", tmp_path / "my programs"
    run("make", "install", f"DESTDIR={stage}", f"PREFIX={prefix}", cwd=REPOSITORY)
    assert not prefix.exists()
    (stage / prefix.relative_to("/")).rename(prefix)
    assert "5 of 5" in run(prefix / "bin/rglight", "check", folder / "Redguard")

    found = os.environ | {
        "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig"),
        "LD_LIBRARY_PATH": str(prefix / "lib"),
    }
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "rglight", env=found))
    program = tmp_path / "move_lamp"
    run("cc", REPOSITORY / "samples/move_lamp.c", *flags, "-o", program)
    assert "librglight.so.1]" in run("readelf", "--dynamic", program)
    run(program, folder / "Redguard", 15, folder / "moved.rgc", env=found)
    assert (folder / "moved.rgc").exists()
