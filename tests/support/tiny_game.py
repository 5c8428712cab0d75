"""A game of one world, simple enough that its colours can be worked out by hand."""

from worldgen.formats.col import encode_col
from worldgen.formats.ini import World, encode_world_ini
from worldgen.formats.model import Corner, Face, Model, solid
from worldgen.formats.rgm import Map, MapLight, Static, encode_rgm
from worldgen.formats.rob import Segment, encode_rob
from worldgen.game_root import write_files

PLACE = (1000, 0, 1000)
TILE = Static("TILE", PLACE)
BLACK_LIGHT = MapLight(1, PLACE, 10, (0, 0, 0))
PALETTE = [(40, 80, 120), (255, 255, 255), (19, 31, 47)]
WHITE = solid(1)


def triangle(material=WHITE, brightness=0, corners=(0, 1, 2), **options):
    """A face that looks up, with its first corner at the origin."""
    face = Face([Corner(vertex) for vertex in corners], material, brightness, normal=(0, -1, 0))
    return Model([(0, 0, 0), (10, 0, 0), (0, 0, 10)], [face], **options)


def write_tiny_game(root, segments=None, files=None, **records):
    """World 1 has an ambient of 64 and no sun. Keywords replace the map's lists of records."""
    world = World(1, "TINY", "TINY", ambient=(64, 64, 64), sun=(0, 0, 0))
    records = {"statics": [TILE], "lights": [BLACK_LIGHT]} | records
    game = {
        "WORLD.INI": encode_world_ini([world]),
        "maps/TINY.RGM": encode_rgm(Map(**records)),
        "fxart/TINY.ROB": encode_rob(segments or [Segment("TILE", triangle())]),
        "fxart/TINY.COL": encode_col(PALETTE),
    }
    write_files(root, game | (files or {}))
    return root
