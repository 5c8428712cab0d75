"""SYSTEM.INI and the options that change a bake."""

import pytest

from support.command import bake, refusal, rglight
from support.paths import GAME
from support.tables import expected_table, read_table, required_part
from worldgen.formats.ini import encode_system_ini


def assert_nothing_retained(reason, output, *arguments):
    assert reason in rglight("bake", *arguments, "--world", 1, "-o", output).stderr
    table = read_table(output)
    assert (table["instances"], table["light_order"]) == ([], [])


@pytest.mark.parametrize(
    "text",
    [
        encode_system_ini(),
        encode_system_ini(flats_load="no", ropes_load="no"),
        encode_system_ini(lights_load=""),
        b"[system]\r\n;lights_load=no\r\n",
        b"",
    ],
    ids=["as shipped", "no sprites or ropes", "empty value", "commented out", "empty"],
)
def test_switches_are_on_unless_set_off(game, text):
    (game / "SYSTEM.INI").write_bytes(text)
    assert required_part(bake(game, "--world", 1)) == expected_table(1)


@pytest.mark.parametrize("key", ["statics_load", "lights_load"])
@pytest.mark.parametrize("spell", [bytes.lower, bytes.upper])
def test_nothing_is_retained_without_statics_or_lights(game, tmp_path, key, spell):
    (game / spell(b"system.ini").decode()).write_bytes(spell(encode_system_ini(**{key: "no"})))
    assert_nothing_retained(key, tmp_path / "table.json", game)


def test_only_the_actors_go_without_objects(game):
    (game / "SYSTEM.INI").write_bytes(encode_system_ini(objects_load="no"))
    expected = expected_table(1)
    expected["instances"] = [item for item in expected["instances"] if item["section"] == "MPSO"]
    assert required_part(bake(game, "--world", 1)) == expected


def test_switch_that_is_neither_yes_nor_no_is_refused_with_its_line(game):
    (game / "SYSTEM.INI").write_bytes(b"[system]\r\nlights_load=maybe\r\n")
    assert "SYSTEM.INI: line 2:" in refusal("info", game, "--world", 1)


def test_nothing_is_retained_with_npl(tmp_path):
    assert_nothing_retained("npl", tmp_path / "table.json", GAME, "--npl")


def test_table_says_how_its_colours_were_made():
    assert bake(GAME, "--world", 15)["origin"] == "engine"
    assert bake(GAME, "--world", 15, "--as-stored")["origin"] == "as-stored"


@pytest.mark.parametrize("threads", [0, 1, 1000])
def test_any_thread_count_is_accepted(threads):
    assert required_part(bake(GAME, "--world", 1, "--threads", threads)) == expected_table(1)
