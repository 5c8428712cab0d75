"""Pictures of single things: doors, panes, leaves, rugs and sprites."""

import math

import numpy as np

from ..arrays import Bytes
from .canvas import Canvas
from .palette import Ramp


def door(ramp: Ramp) -> Bytes:
    """Two boarded leaves with iron straps and rings."""
    canvas = Canvas(32, 64, 20)
    canvas.paint(ramp, 0.5 + 0.06 * canvas.per_block(canvas.x // 4) + 0.05 * canvas.noise(16, 2, 2))
    canvas.lighten(-0.14, canvas.x % 4 == 0)
    canvas.lighten(-0.25 * (1 - canvas.y / 64) ** 3 - 0.2 * (canvas.x == 16))
    canvas.paint(Ramp.IRON, 0.25 + 0.3 * (canvas.x % 4 == 2), np.isin(canvas.y, (20, 21, 52, 53)))
    ring = np.hypot(np.abs(canvas.x - 16) - 4, canvas.y - 37)
    canvas.paint(Ramp.OCHRE, 0.7, (ring > 0.9) & (ring < 2.1))
    return canvas.pixels()


def shutter(ramp: Ramp) -> Bytes:
    """Louvres in a frame."""
    canvas = Canvas(16, 32, 21)
    canvas.paint(ramp, 0.36 + 0.1 * (canvas.y % 3))
    canvas.paint(ramp, 0.56 + 0.05 * canvas.noise(4), canvas.inset() < 2)
    return canvas.pixels()


def pane(ramp: Ramp = Ramp.GLASS) -> Bytes:
    """Glass behind glazing bars, brightest in the middle as if a flame stood behind it."""
    canvas = Canvas(32, 32, 22)
    canvas.paint(ramp, 0.98 - np.hypot(canvas.x - 15.5, canvas.y - 19) / 42)
    bars = (np.abs(canvas.x - 15.5) < 1) | np.isin(canvas.y, (11, 21)) | (canvas.inset() < 1)
    canvas.paint(Ramp.WOOD, 0.14, bars)
    return canvas.pixels()


def crate() -> Bytes:
    """Boards in a braced frame."""
    canvas = Canvas(32, 32, 23)
    grain = 0.06 * canvas.noise(2, 16, 2)
    canvas.paint(Ramp.WOOD, 0.62 + grain - 0.2 * (canvas.y % 6 == 0))
    from_frame = np.minimum(canvas.inset() - 1, np.abs(canvas.x - canvas.y))
    canvas.lighten(-0.2, from_frame < 4)
    canvas.paint(Ramp.WOOD, 0.82 + grain, from_frame < 3)
    return canvas.pixels()


def staves() -> Bytes:
    """The side of a barrel."""
    canvas = Canvas(32, 32, 24)
    canvas.paint(Ramp.WOOD, 0.68 + 0.1 * canvas.per_block(canvas.x // 4))
    canvas.lighten(-0.18, canvas.x % 4 == 0)
    canvas.paint(Ramp.IRON, 0.4, np.isin(canvas.y, (2, 3, 9, 10, 21, 22, 28, 29)))
    return canvas.pixels()


def sailcloth(ramp: Ramp) -> Bytes:
    """Seamed canvas with two dyed bands."""
    canvas = Canvas(64, 64, 25)
    shade = 0.05 * canvas.noise(3) - 0.1 * (canvas.x % 8 == 0)
    canvas.paint(Ramp.LIME, 0.88 + shade)
    canvas.paint(ramp, 0.62 + shade, np.isin(canvas.y // 3, (13, 14, 15, 17)))
    return canvas.pixels()


def rug(field: Ramp, border: Ramp) -> Bytes:
    """Nested diamonds inside a stepped border."""
    canvas = Canvas(64, 64, 26)
    pile = 0.05 * canvas.noise(8)
    diamond = np.abs(canvas.x - 31.5) + np.abs(canvas.y - 31.5)
    canvas.paint(field, 0.52 + pile - 0.14 * (diamond % 8 < 2))
    canvas.paint(border, 0.45 + pile, (diamond < 16) | (canvas.inset() < 9))
    teeth = ((canvas.x // 2 + canvas.y // 2) % 2 == 0) & (canvas.inset() // 2 == 2)
    lines = np.isin(canvas.inset(), (0, 8)) | np.isin(diamond, (1, 2, 3, 9, 16, 17))
    canvas.paint(Ramp.OCHRE, 0.76 + pile, teeth | lines)
    return canvas.pixels()


def sea_chart() -> Bytes:
    """A framed map of islands."""
    canvas = Canvas(64, 64, 27)
    land = canvas.noise(3, octaves=4) + np.minimum(canvas.inset(), 16) / 12 - 1.15
    canvas.paint(Ramp.SAND, 0.88 - 0.1 * ((canvas.x % 12 == 8) | (canvas.y % 12 == 8)))
    canvas.paint(Ramp.WOOD, 0.35, land > -0.1)
    canvas.paint(Ramp.GRASS, 0.8 - 0.5 * land, land > 0)
    canvas.paint(Ramp.WOOD, 0.3 + 0.1 * canvas.inset(), canvas.inset() < 3)
    return canvas.pixels()


def frond() -> Bytes:
    """A palm leaf with its tip at the top, on the key colour."""
    canvas = Canvas(32, 64, 28)
    from_rib = np.abs(canvas.x - 15.5)
    outline = 15 * np.sin(math.pi * ((canvas.y + 1) / 66) ** 0.8) ** 0.7
    leaflet = (canvas.y + 0.7 * from_rib) % 4 < 3.8 - from_rib / 7
    shade = 0.52 + from_rib / 60 + 0.2 * (1 - canvas.y / 64) + 0.08 * canvas.noise(2, 16, 1)
    canvas.paint(Ramp.LEAF, shade, (from_rib < outline) & leaflet)
    canvas.paint(Ramp.GRASS, 0.8, from_rib < 1)
    return canvas.pixels()


def flame(frames: int = 6) -> Bytes:
    """An animated sprite of tongues of fire."""
    pictures = []
    for frame in range(frames):
        canvas = Canvas(32, 32, 29)
        flicker = np.roll(canvas.noise(6, 2, 2), -frame * 32 // frames, axis=0)
        height = 1 - canvas.y / 31
        heat = 1.15 - ((canvas.x - 15.5) / 12) ** 2 - height * (1.3 - 0.5 * flicker)
        canvas.paint(Ramp.FLAME, 0.25 + 0.8 * heat, (heat > 0.1) & (canvas.inset() > 0))
        pictures.append(canvas.pixels())
    return np.stack(pictures)
