"""Help, and the exit status for bad usage."""

import re

import pytest

from support.command import rglight
from support.paths import GAME

OPTIONS = {
    "worlds": ["--root"],
    "info": ["--world", "--json", "--root", "--as-stored", "--npl"],
    "bake": ["--world", "-o", "--root", "--as-stored", "--npl", "--threads"],
    "diff": [],
}


@pytest.mark.parametrize("word", ["--help", "-h", "help"])
def test_help_lists_every_command(word):
    listed = re.findall(r"^  (\w+) ", rglight(word).stdout, re.MULTILINE)
    assert set(OPTIONS) <= set(listed)


@pytest.mark.parametrize("command", OPTIONS)
def test_help_of_a_command_lists_its_options(command):
    text = rglight(command, "--help").stdout
    assert text.startswith(f"Usage: rglight {command} ")
    assert set(OPTIONS[command]) <= set(re.findall(r"-[\w-]+", text.partition("Options:")[2]))


def test_version_names_the_release_and_the_abi():
    assert re.fullmatch(r"rglight \d+\.\d+\.\d+ \(ABI \d+\)\n", rglight("--version").stdout)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([], "Usage"),
        (["bkae"], "bkae"),
        (["worlds"], "missing"),
        (["worlds", GAME, "extra"], "extra"),
        (["worlds", GAME, "--json"], "--json"),
        (["info", GAME], "--world"),
        (["info", GAME, "--wrold", 1], "--wrold"),
        (["info", GAME, "-xy"], "-x"),
        (["info", GAME, "--world"], "--world"),
        (["info", GAME, "--world", "night"], "night"),
        (["info", GAME, "--world", "1.5"], "1.5"),
        (["info", GAME, "--world", -1], "-1"),
        (["info", GAME, "--world", 2**32 + 1], str(2**32 + 1)),
        (["bake", GAME, "--world", 1], "--output"),
        (["bake", GAME, "--world", 1, "-o", "table.txt"], ".rgc or .json"),
        (["bake", GAME, "--world", 1, "-o", "table.rgc", "--threads", "many"], "many"),
        (["diff", "one.rgc"], "missing"),
    ],
)
def test_bad_usage_exits_with_2_names_the_slip_and_writes_nothing(arguments, named, tmp_path):
    result = rglight(*arguments, status=2, cwd=tmp_path)
    assert named in result.stderr
    assert result.stdout == ""
    assert not any(tmp_path.iterdir())
