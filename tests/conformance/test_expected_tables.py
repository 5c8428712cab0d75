"""The command against the tables of a separate implementation."""

import pytest

from support.command import bake, rglight
from support.paths import EXPECTED, GAME
from support.tables import expected_table, required_part

WORLDS = {str(world): ["--world", world] for world in (1, 15, 20, 23, 27)}
WORLDS["15-as-stored"] = ["--world", 15, "--as-stored"]

each_world = pytest.mark.parametrize("name", WORLDS)
each_form = pytest.mark.parametrize("suffix", [".json", ".rgc"])


def test_every_expected_table_is_tested():
    assert {path.stem.removeprefix("world-") for path in EXPECTED.iterdir()} == set(WORLDS)


@each_world
@each_form
def test_every_corner_and_the_light_order_are_as_expected(name, suffix):
    assert required_part(bake(GAME, *WORLDS[name], suffix=suffix)) == expected_table(name)


@each_world
def test_both_forms_hold_the_same(name):
    assert bake(GAME, *WORLDS[name], suffix=".rgc") == bake(GAME, *WORLDS[name], suffix=".json")


@each_world
@each_form
def test_diff_finds_nothing_against_the_expected_table(name, suffix, tmp_path):
    table = tmp_path / f"table{suffix}"
    rglight("bake", GAME, *WORLDS[name], "-o", table)
    assert rglight("diff", table, EXPECTED / f"world-{name}.json").stdout == ""
