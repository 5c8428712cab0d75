"""A table is written whole or not at all."""

import resource
import signal
from pathlib import Path

import pytest

from support.command import refusal, rglight, without_privilege
from support.paths import EXPECTED, GAME
from support.tables import expected_table, read_table, required_part

BAKE = ["bake", GAME, "--world", 1, "-o"]

needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture
def earlier(tmp_path):
    path = tmp_path / "table.json"
    path.write_text("earlier")
    return path


def test_earlier_table_is_replaced_and_nothing_else_is_left(earlier):
    assert "3244 corners" in rglight(*BAKE, earlier).stdout
    assert required_part(read_table(earlier)) == expected_table(1)
    assert list(earlier.parent.iterdir()) == [earlier]


def test_extension_picks_the_form_in_any_letter_case(tmp_path):
    rglight(*BAKE, tmp_path / "DAY.RGC")
    assert (tmp_path / "DAY.RGC").read_bytes().startswith(b"RGLCOLOR")


def test_replaced_table_keeps_its_permissions_and_links(earlier):
    earlier.chmod(0o640)
    link = earlier.with_name("link.json")
    link.symlink_to(earlier)
    rglight(*BAKE, link)
    assert link.is_symlink()
    assert read_table(earlier)["world"] == 1
    assert earlier.stat().st_mode & 0o777 == 0o640


def test_write_that_fails_halfway_leaves_the_earlier_table(earlier):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    assert f"{earlier}: cannot be written" in refusal(*BAKE, earlier, preexec_fn=limit_file_size)
    assert [path.read_text() for path in earlier.parent.iterdir()] == ["earlier"]


@pytest.mark.parametrize("name", ["absent/table.rgc", "table.json/table.rgc", "folder.rgc"])
def test_output_that_cannot_be_a_file_is_named(earlier, name):
    (earlier.parent / "folder.rgc").mkdir()
    assert f"{name}: cannot be written" in refusal(*BAKE, name, cwd=earlier.parent)


def test_read_only_table_is_not_replaced(earlier):
    earlier.chmod(0o444)
    assert f"{earlier}: cannot be written" in refusal(*BAKE, earlier, preexec_fn=without_privilege)
    assert earlier.read_text() == "earlier"


@needs_full_device
@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["worlds", GAME], 1), (["diff", EXPECTED / "world-15.json", EXPECTED / "world-23.json"], 2)],
    ids=["worlds", "diff"],
)
def test_full_standard_output_is_a_failure(arguments, status):
    with Path("/dev/full").open("w") as full:
        assert "standard output" in rglight(*arguments, status=status, stdout=full).stderr
