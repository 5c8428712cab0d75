from support.command import rglight
from support.paths import GAME, contents


def test_sound_game_passes_unchanged_and_the_report_names_nothing_of_it(game):
    before = contents(game)
    report = rglight("check", game).stdout
    assert "5 of 5" in report
    assert ["1", "64", "3244", "52"] in [line.split()[:4] for line in report.splitlines()]
    assert not any(word in report.upper() for word in ("TOWN", "ROOM", "NOSUCH", GAME.name.upper()))
    assert contents(game) == before


def test_damaged_map_fails_its_worlds_and_the_rest_are_still_tried(game):
    town = game / "maps/TOWN.RGM"
    town.write_bytes(town.read_bytes()[:999])
    result = rglight("check", game, status=1)
    assert result.stdout.count("FAILED to open: a .RGM file is not as expected, at byte") == 2
    assert "3 of 5" in result.stdout
    assert "TOWN" not in result.stdout
    assert str(town) in result.stderr


def test_what_is_missing_is_in_the_summary_and_named_on_standard_error(game):
    (game / "maps/TOWN.RGM").unlink()
    result = rglight("check", game)
    assert "3 of 5" in result.stdout
    assert "With no map: 2. With missing models or textures: 3." in result.stdout
    assert result.stdout.count("incomplete") == 3
    assert "NOSUCH" in result.stderr
