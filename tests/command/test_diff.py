"""Comparing tables, and reading those that were damaged or edited by hand."""

import json
import struct
import zlib

import pytest

from support.command import refusal, rglight
from support.paths import EXPECTED, GAME
from support.tables import expected_table

ORIGINAL = EXPECTED / "world-15.json"


@pytest.fixture
def table():
    return expected_table(15)


@pytest.fixture
def save(tmp_path):
    def write(contents, name="edited.json"):
        path = tmp_path / name
        path.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
        return path

    return write


@pytest.fixture(scope="module")
def rgc(tmp_path_factory):
    path = tmp_path_factory.mktemp("baked") / "table.rgc"
    rglight("bake", GAME, "--world", 15, "-o", path)
    return path.read_bytes()


def differences(path):
    return rglight("diff", ORIGINAL, path, status=1).stdout


def trouble(path):
    message = refusal("diff", ORIGINAL, path, status=2)
    assert message.startswith(f"rglight: {path}: ")
    return message.removeprefix(f"rglight: {path}: ")


def repack(rgc, payload):
    """Give another payload a sound envelope."""
    return rgc[:12] + struct.pack("<2I", len(payload), zlib.crc32(payload)) + zlib.compress(payload)


@pytest.mark.parametrize("bit", [0, 10, 23])
def test_one_changed_bit_is_found_and_measured(table, save, bit):
    colors = table["instances"][0]["colors"]
    colors[-1] ^= 1 << bit
    line = f"MPSO 2 FLOOR: 1 of {len(colors)} corners differ, by up to {1 << bit % 8}\n"
    assert line in differences(save(table))


@pytest.mark.parametrize("place", [0, -1])
def test_instance_that_one_side_lacks_is_named(table, save, place):
    gone = table["instances"].pop(place)
    line = f"{gone['section']} {gone['index']} {gone['model']}: only in {ORIGINAL}"
    assert differences(save(table)).splitlines()[:-1] == [line]
    assert line in rglight("diff", save(table), ORIGINAL, status=1).stdout


@pytest.mark.parametrize("change", [{"model": "WALL"}, {"colors": [0]}])
def test_other_model_or_corner_count_is_other_geometry(table, save, change):
    table["instances"][0] |= change
    assert "MPSO 2: other geometry" in differences(save(table))


def test_other_fingerprint_is_other_geometry(table, save, rgc):
    table["instances"][0]["geometry"] = "0123456789abcdef"
    result = rglight("diff", save(rgc, "baked.rgc"), save(table), status=1)
    assert "MPSO 2: other geometry" in result.stdout


@pytest.mark.parametrize("change", [{"world": 23}, {"map": "TOWN"}, {"light_order": [1]}])
def test_other_heading_differs_unless_only_colours_count(table, save, change):
    assert differences(save(table | change))
    rglight("diff", ORIGINAL, save(table | change), "--colors-only")


def test_order_of_the_lights_counts(table, save):
    table["light_order"].reverse()
    assert "light order" in differences(save(table))


def test_table_saved_by_another_program_is_the_same(table, save):
    table["instances"].reverse()
    table["instances"][0]["colors"] = list(map(float, table["instances"][0]["colors"]))
    text = json.dumps(table | {"note": "café"}, indent=2, sort_keys=True, ensure_ascii=False)
    rglight("diff", ORIGINAL, save(text.replace("\n", "\r\n").encode("utf-8-sig")))


@pytest.mark.parametrize("key", ["format", "version", "map", "world", "light_order", "instances"])
def test_missing_key_is_named(table, save, key):
    del table[key]
    assert key in trouble(save(table))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("colors", [color]) for color in (-1, 1 << 24, 0.5, "#ff0000", None, [1, 2, 3])),
        ("colors", 7),
        ("section", "MPSL"),
        ("index", -1),
        ("index", "2"),
        ("model", 7),
        ("geometry", "xyz"),
    ],
)
def test_bad_value_is_named_with_its_place(table, save, key, value):
    table["instances"][3][key] = value
    cause = trouble(save(table))
    assert 'item 3 of "instances"' in cause
    assert key in cause


def test_instance_listed_twice_is_refused(table, save):
    table["instances"].append(table["instances"][0])
    assert "MPSO record 2 twice" in trouble(save(table))


def test_newer_version_asks_for_an_update(table, save, rgc):
    assert "update" in trouble(save(table | {"version": 2}))
    assert "update" in trouble(save(rgc[:8] + struct.pack("<I", 2) + rgc[12:], "newer.rgc"))


def test_text_after_the_table_is_refused(save):
    trouble(save(ORIGINAL.read_bytes() * 2))


def test_syntax_error_is_given_with_its_line(save):
    assert "line 2" in trouble(save(ORIGINAL.read_bytes().replace(b'"index":', b'"index"', 1)))


@pytest.mark.parametrize("name", ["table.json", "table.rgc"])
def test_empty_absent_or_foreign_file_is_trouble(save, tmp_path, name):
    assert "cannot be read" in trouble(tmp_path / name)
    assert "empty" in trouble(save(b"", name))
    assert "not" in trouble(save((GAME / "maps/TOWN.RGM").read_bytes(), name))


def test_table_cut_short_is_called_so(save, rgc):
    assert "cut short" in trouble(save(ORIGINAL.read_bytes()[:999]))
    assert "cut short" in trouble(save(rgc[:999], "table.rgc"))


def test_changed_byte_fails_the_checksum(save, rgc):
    assert "damaged" in trouble(save(rgc[:16] + bytes([rgc[16] ^ 1]) + rgc[17:], "table.rgc"))


def test_payload_whose_counts_do_not_add_up_is_damaged(save, rgc):
    payload = zlib.decompress(rgc[20:])
    rglight("diff", ORIGINAL, save(repack(rgc, payload), "table.rgc"))
    for wrong in (payload[:-1], payload + b"\0", payload.replace(b"MPSO", b"MPSL")):
        assert "damaged" in trouble(save(repack(rgc, wrong), "table.rgc"))
