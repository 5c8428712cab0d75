"""Builds the tavern: one room, lit by its hearth, its candles and the moon."""

from ..art import details
from ..art.palette import Ramp
from ..geometry.shapes import spread
from . import materials as m
from .lights import fire, lamp, shade
from .props import cargo, furniture, room
from .props.people import townsperson
from .props.room import DEPTH, HEIGHT, WIDTH
from .scene import Scene

_NORTH, _EAST = DEPTH / 2, WIDTH / 2
_HEARTH_EAST = -250


def build_tavern(scene: Scene) -> None:
    """Fill the scene."""
    scene.add_light(lamp((0, -20, 215), 165, (255, 196, 116)))
    _raise_walls(scene)
    _furnish(scene)
    scene.place_character(townsperson(Ramp.RED), (230, 300, 0), -10)
    scene.place_character(townsperson(Ramp.BLUE), (120, 130, 0), 130)
    # Actors take no map light, so the bar and the chandelier need run-time lights too.
    scene.add_light(fire((170, 190, 170), 70))
    scene.add_light(fire((40, -20, 200), 90))
    scene.add_marker((135, 80 - _NORTH, 0))


def _raise_walls(scene: Scene) -> None:
    scene.place(room.floorboards(), (0, 0, 0))
    scene.place(room.ceiling(), (0, 0, HEIGHT))
    plain, lantern, window = room.plain_bay(), room.lantern_bay(), room.window_bay()
    north_wall, south_wall = [plain] * 4, [window, lantern, room.door_bay(), window]
    for east, back, front in zip(spread(4, WIDTH), north_wall, south_wall, strict=True):
        scene.place(back, (east, _NORTH, 0))
        scene.place(front, (east, -_NORTH, 0), 180)
    west_wall, east_wall = [window, lantern, window], [window, room.chart_bay(), lantern]
    for north, left, right in zip(spread(3, DEPTH), west_wall, east_wall, strict=True):
        scene.place(left, (-_EAST, north, 0), 90)
        scene.place(right, (_EAST, north, 0), -90)
    for east in (50 - _EAST, _EAST - 50):
        for north in (50 - _NORTH, _NORTH - 50):
            scene.add_light(shade((east, north, HEIGHT - 60), 46))


def _furnish(scene: Scene) -> None:
    scene.place_fixture(room.fireplace(), (_HEARTH_EAST, _NORTH, 0))
    scene.add_sprite(details.flame(), (_HEARTH_EAST, _NORTH - 92, 64), scale=2.6)
    scene.add_sound("CRACKLE", (_HEARTH_EAST, _NORTH - 92, 40))
    scene.place(furniture.rug(), (_HEARTH_EAST + 30, 100, 0))
    scene.place(furniture.counter(), (290, 210, 0))
    scene.place(furniture.shelves(), (150, _NORTH, 0))
    scene.place(furniture.cask_rack(), (410, _NORTH, 0))
    table = furniture.table()
    for east, north, turn in ((-370, -130, 20), (-50, -130, 75), (340, -110, 50)):
        scene.place(table, (east, north, 0), turn)
    scene.place_fixture(cargo.barrels(), (-460, -330, 0))
    scene.place_fixture(cargo.jars(), (-480, 340, 0))
    scene.place(cargo.crates(), (440, -345, 0))
    chain = cargo.rope_link("CHAIN", m.IRON)
    scene.add_rope((0, -20, HEIGHT - 26), 2, chain, furniture.chandelier())
