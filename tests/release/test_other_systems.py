"""The conformance worlds on the Linux release, on Windows under Wine, and on ARM under qemu."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from zips import run, unpack

from support.command import bake
from support.fits import reported_errors
from support.paths import COMMAND, EXPECTED, GAME, REPOSITORY, STORED, contents, game_files
from support.tables import expected_table, read_table, required_part

NAMES = [path.stem.removeprefix("world-") for path in sorted(EXPECTED.iterdir())]
WINE = os.environ | {
    "WINEPREFIX": str(REPOSITORY / "build/cross/wine"),
    "WINEDEBUG": "-all",
    "LC_ALL": "C.UTF-8",
}


@pytest.fixture(params=["linux-x64", "windows-x64", "linux-arm64"])
def rglight(request, folder):
    if request.param == "linux-arm64":
        start = (
            "qemu-aarch64",
            "-L",
            "/usr/aarch64-linux-gnu",
            REPOSITORY / "build/cross/linux-arm64/rglight",
        )
    else:
        [command] = (unpack(request.param, folder) / "bin").iterdir()
        start = ("wine", command) if request.param == "windows-x64" else (command,)
    return lambda *arguments: run(*start, *arguments, env=WINE, cwd=folder.parent)


def test_command_gives_the_same_bits(rglight, folder):
    for name in NAMES:
        options = ["--world", name[:2], *(["--as-stored"] if "stored" in name else [])]
        rglight("bake", f"{folder.name}/Redguard", *options, "-o", f"{folder.name}/é.rgc")
        assert required_part(read_table(folder / "é.rgc")) == expected_table(name)
    assert "5 of 5" in rglight("check", f"{folder.name}/Redguard")


def test_command_traces_fits_and_draws(rglight, folder):
    game, traced = f"{folder.name}/Redguard", ("--world", 15, "--traced", "--rays", 4)
    rglight("bake", game, *traced, "-o", f"{folder.name}/traced.json")
    # The systems' sines differ in their last bit, and so a few rays go another way.
    ours, native = (
        [color & 255 for item in table["instances"] for color in item["colors"]]
        for table in (read_table(folder / "traced.json"), bake(GAME, *traced))
    )
    assert sum(abs(a - b) for a, b in zip(ours, native, strict=True)) < 0.05 * len(native)
    target, fitted = f"{folder.name}/traced.json", f"{folder.name}/fitted.rgm"
    said = rglight("fit", game, "--world", 15, "--target", target, "--lights", 3, "-o", fitted)
    before, after, *_ = reported_errors(said)
    assert after < before / 2
    rglight("render", game, "--world", 1, "-o", f"{folder.name}/view.png")
    assert (folder / "view.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(rglight("info", game, "--world", 15, "--json"))["world"] == 15


def test_command_patches_and_restores_the_same_files(rglight, folder, tmp_path):
    game, patch = f"{folder.name}/Redguard", STORED / "0.1.0/patch.json"
    wanted = shutil.copytree(GAME, tmp_path / "patched here")
    run(COMMAND, "patch", wanted, patch)
    rglight("patch", game, patch)
    # A ledger has the time of its save.
    assert contents(folder / "Redguard").keys() == contents(wanted).keys()
    assert game_files(folder / "Redguard") == game_files(wanted) != game_files(GAME)
    for name in "maps/room.rgm", "world.ini":
        rglight("restore", f"{game}/{name}")
    assert contents(GAME).items() <= contents(folder / "Redguard").items()


def test_paths_of_over_260_characters_are_read_saved_and_restored(rglight, folder):
    deep = folder.joinpath(*["a long name for a folder of mods"] * 9)
    game = shutil.copytree(GAME, deep / "Redguard").relative_to(folder.parent)
    assert len(str(game)) > 260
    rglight("patch", game, STORED / "0.1.0/patch.json")
    assert not contents(GAME).items() <= contents(deep / "Redguard").items()
    for name in "maps/room.rgm", "world.ini":
        rglight("restore", game / name)
    rglight("bake", game / "maps/../maps/ROOM.RGM", "--world", 15, "-o", game / "table.json")
    assert required_part(read_table(deep / "Redguard/table.json")) == expected_table(15)
    assert contents(GAME).items() <= contents(deep / "Redguard").items()


def test_windows_knows_the_games_own_map_in_any_spelling(folder):
    command = unpack("windows-x64", folder) / "bin/rglight.exe"
    arguments = "wine", command, "info", "REDGUARD\\Maps/room.rgm", "--world", "1"
    result = subprocess.run(arguments, env=WINE, cwd=folder, capture_output=True, check=False)
    assert result.returncode == 1
    assert b"not this map" in result.stderr


def test_windows_binding_gives_the_same_bits_and_locks_no_file(folder):
    unpack("windows-x64", folder)
    python = REPOSITORY / "build/cross/windows-python/python.exe"
    run(
        "wine",
        python,
        Path(__file__).with_name("through_binding.py"),
        *NAMES,
        env=WINE,
        cwd=folder,
        input="",
    )
    for name in NAMES:
        assert required_part(read_table(folder / f"{name}.json")) == expected_table(name)
