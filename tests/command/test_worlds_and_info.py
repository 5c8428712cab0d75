import struct

from support.command import info, rglight
from support.paths import GAME
from support.tables import expected_table


def world_rows(root):
    return [line.split() for line in rglight("worlds", root).stdout.splitlines()[1:]]


def test_worlds_are_listed_by_rising_id_with_their_files():
    assert world_rows(GAME) == [
        ["1", "TOWN.RGM", "day", "DAY.COL", "TOWN.WLD"],
        *([world, "ROOM.RGM", "indoors", "DAY.COL", "-"] for world in ("15", "20", "23")),
        ["27", "TOWN.RGM", "night", "NIGHTSKY.COL", "TOWN.WLD"],
    ]


def test_world_whose_map_is_absent_is_listed_and_marked(game):
    (game / "maps/ROOM.RGM").unlink()
    assert [row[0] for row in world_rows(game) if "missing)" in row] == ["15", "20", "23"]


def test_info_counts_what_the_expected_table_holds():
    table, described = expected_table(27), info(GAME, "--world", 27)
    counts = described["counts"]
    assert (described["map"], described["world"], described["retained"]) == ("TOWN", 27, True)
    assert counts["retained_instances"] == len(table["instances"])
    assert counts["retained_corners"] == sum(len(item["colors"]) for item in table["instances"])
    assert counts["admitted_map_lights"] == len(table["light_order"])


def test_info_lists_the_admitted_lights_in_file_order():
    lights = info(GAME, "--world", 1)["lights"]
    admitted = [
        light["index"]
        for light in lights
        if light["section"] == "MPSL" and light["active"] and light["in_this_world"]
    ]
    assert admitted == sorted(expected_table(1)["light_order"])


def test_info_lists_every_map_light_record_with_its_world_and_activation_byte():
    data = (GAME / "maps/TOWN.RGM").read_bytes()
    at = data.index(b"MPSL") + 8
    [count] = struct.unpack_from("<I", data, at)
    records = struct.iter_unpack("<4xI23xB10x", data[at + 4 :][: 42 * count])
    assert [
        (light["index"], light["world"], light["in_this_world"], light["activation"])
        for light in info(GAME, "--world", 27)["lights"]
        if light["section"] == "MPSL"
    ] == [(i, world, world == 27, byte) for i, (world, byte) in enumerate(records)]


def test_info_in_words_gives_the_settings_and_keeps_warnings_apart():
    result = rglight("info", GAME, "--world", 1)
    for fact in ("TOWN.RGM", "64, 64, 64", "angle 256", "skew 512", "3244 corners"):
        assert fact in result.stdout
    assert "NOSUCH" in result.stderr
    assert "NOSUCH" not in result.stdout


def test_info_says_why_nothing_is_retained():
    assert "no active map light" in rglight("info", GAME, "--world", 20).stdout
