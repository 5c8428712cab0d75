"""Textures that repeat: walls, floors, roofs, wood, cloth, ground and water."""

import math

import numpy as np

from ..arrays import Bytes
from .canvas import Canvas
from .palette import Ramp


def masonry(ramp: Ramp, seed: int = 0, course: int = 16, tone: float = 0.68) -> Bytes:
    """Dressed blocks in staggered courses."""
    canvas = Canvas(64, 64, seed)
    _lay_blocks(canvas, ramp, course, tone)
    return canvas.pixels()


def _lay_blocks(canvas: Canvas, ramp: Ramp, course: int, tone: float) -> None:
    row, down = np.divmod(canvas.y, course)
    shift = row * course + np.rint(canvas.per_block(row) * course / 3)
    column, along = np.divmod((canvas.x + shift) % canvas.width, 2 * course)
    canvas.paint(ramp, tone + 0.09 * canvas.per_block(column, row) + 0.06 * canvas.noise(8))
    canvas.lighten(0.1, (down == 1) | (along == 1))
    canvas.lighten(-0.08, (down == course - 1) | (along == 2 * course - 1))
    canvas.lighten(-0.26, (down == 0) | (along == 0))


def quay_wall() -> Bytes:
    """Blocks that turn dark and weedy toward the waterline at the bottom."""
    canvas = Canvas(128, 64, 3)
    _lay_blocks(canvas, Ramp.STONE, 16, 0.72)
    depth = canvas.y / 64 + 0.1 * canvas.noise(16, 2)
    canvas.lighten(-0.4 * depth**2)
    canvas.paint(Ramp.GRASS, 0.14 + 0.14 * canvas.noise(32, 8), depth > 0.76)
    return canvas.pixels()


def plaster(ramp: Ramp, seed: int = 0) -> Bytes:
    """A whole wall from eaves to ground: shaded on top, stained below, worn to brick in places."""
    canvas = Canvas(128, 128, seed)
    _lay_blocks(canvas, Ramp.CLAY, 4, 0.72)
    height = 1 - canvas.y / 127
    wear = canvas.noise(3, 5, octaves=4) - 0.55 * height
    intact = wear < 0.74
    canvas.paint(ramp, 0.86 + 0.04 * canvas.noise(4, octaves=4), intact)
    canvas.lighten(-0.16, ~intact & np.roll(intact, 1, axis=0))
    canvas.lighten(-0.07, intact & (wear > 0.62))
    streaks = 1 + 0.5 * canvas.noise(24, 1)
    canvas.lighten(-0.3 * height**14 * streaks - 0.25 * (1 - height) ** 4 * streaks)
    return canvas.pixels()


def stucco(ramp: Ramp, seed: int = 0, tone: float = 0.86) -> Bytes:
    """Plain mottled render."""
    canvas = Canvas(64, 64, seed)
    canvas.paint(ramp, tone + 0.05 * canvas.noise(4, octaves=4))
    return canvas.pixels()


def cobbles(ramp: Ramp, seed: int = 0, size: int = 128, count: int = 10) -> Bytes:
    """Rounded stones bedded in sand."""
    canvas = Canvas(size, size, seed)
    border, stone, facing = canvas.cells(count, jitter=0.28)
    shade = 0.7 + 0.08 * stone + 0.1 * facing + 0.04 * canvas.noise(16)
    canvas.paint(ramp, shade)
    canvas.paint(Ramp.SAND, shade - 0.02, np.abs(stone) < 0.22)
    canvas.lighten(-0.27 * np.clip(1 - border / 2.6, 0, 1))
    return canvas.pixels()


def flagstones() -> Bytes:
    """Worn square slabs with a terracotta diamond at every other joint."""
    canvas = Canvas(128, 128, 5)
    (column, along), (row, down) = np.divmod(canvas.x, 32), np.divmod(canvas.y, 32)
    wear = 0.05 * canvas.noise(8, octaves=4)
    canvas.paint(Ramp.SAND, 0.76 + 0.07 * canvas.per_block(column, row) + wear)
    canvas.lighten(0.08, (along == 1) | (down == 1))
    canvas.lighten(-0.24, (along == 0) | (down == 0))
    from_joint = np.abs(canvas.x % 64 - 32) + np.abs(canvas.y % 64 - 32)
    canvas.paint(Ramp.SAND, 0.5, from_joint < 10)
    canvas.paint(Ramp.CLAY, 0.72 + 2 * wear, from_joint < 8)
    return canvas.pixels()


def roof_tiles(ramp: Ramp, seed: int = 0) -> Bytes:
    """Overlapping half-round tiles, running down the picture."""
    canvas = Canvas(64, 64, seed)
    (column, along), (row, down) = np.divmod(canvas.x, 8), np.divmod(canvas.y, 16)
    roundness = np.sin((along + 0.8) / 8.6 * math.pi)
    canvas.paint(ramp, 0.28 + 0.42 * roundness + 0.1 * canvas.per_block(column, row) + down / 130)
    canvas.lighten(-0.26, down < 1 + 1.5 * roundness)
    canvas.lighten(0.05 * canvas.noise(4))
    return canvas.pixels()


def glazed_tiles(ramp: Ramp) -> Bytes:
    """A zigzag of glazed tiles with a gilt thread, for domes."""
    canvas = Canvas(64, 64, 6)
    band = (canvas.y + np.abs(canvas.x % 32 - 16)) % 32
    glaze = 0.08 * canvas.per_block(canvas.x // 4, canvas.y // 4)
    canvas.paint(ramp, 0.68 + glaze)
    canvas.paint(ramp, 0.48 + glaze, band < 10)
    canvas.paint(Ramp.OCHRE, 0.82 + glaze, (band >= 4) & (band < 6))
    return canvas.pixels()


def mosaic() -> Bytes:
    """Eight-pointed stars in blue and turquoise."""
    canvas = Canvas(32, 32, 7)
    dx, dy = np.abs(canvas.x - 15.5), np.abs(canvas.y - 15.5)
    star = np.minimum(np.maximum(dx, dy), (dx + dy) * 0.707)
    glaze = 0.06 * canvas.noise(8)
    canvas.paint(Ramp.TEAL, 0.6 + glaze)
    canvas.paint(Ramp.LIME, 0.92 + glaze, star < 12)
    canvas.paint(Ramp.BLUE, 0.42 + glaze, star < 9)
    canvas.paint(Ramp.OCHRE, 0.78 + glaze, star < 4)
    return canvas.pixels()


def planks(ramp: Ramp, seed: int = 0, tone: float = 0.62) -> Bytes:
    """Nailed boards, running across the picture."""
    canvas = Canvas(64, 64, seed)
    board, down = np.divmod(canvas.y, 8)
    along = (canvas.x + board * 24) % 64
    canvas.paint(ramp, tone + 0.09 * canvas.per_block(board) + 0.07 * canvas.noise(2, 32, 2))
    canvas.lighten(0.07, down == 1)
    canvas.lighten(-0.28, (down == 0) | (along == 0))
    canvas.lighten(-0.25, ((along == 3) | (along == 61)) & (down == 4))
    return canvas.pixels()


def timber(tone: float) -> Bytes:
    """Plain grain, running down the picture."""
    canvas = Canvas(32, 32, 8)
    canvas.paint(Ramp.WOOD, tone + 0.09 * canvas.noise(16, 2, 2))
    return canvas.pixels()


def stripes(ramp: Ramp, seed: int = 0) -> Bytes:
    """Sun-bleached cloth, striped down the picture."""
    canvas = Canvas(32, 32, seed)
    weave = 0.04 * canvas.noise(8, 2) + 0.03 * (canvas.y % 2)
    canvas.paint(Ramp.LIME, 0.88 + weave)
    canvas.paint(ramp, 0.62 + weave, canvas.x < 16)
    return canvas.pixels()


def bark() -> Bytes:
    """The ringed trunk of a palm."""
    canvas = Canvas(32, 32, 9)
    ring = (canvas.y + np.abs(canvas.x % 8 - 4) * 0.7) % 8
    canvas.paint(Ramp.WOOD, 0.86 - ring / 19 + 0.08 * canvas.noise(8))
    return canvas.pixels()


def foliage(blossom: Ramp | None = None, tone: float = 0.45) -> Bytes:
    """A dense mass of leaves, optionally in flower or fruit."""
    canvas = Canvas(64, 64, 10)
    border, leaf, facing = canvas.cells(12, jitter=0.5)
    canvas.paint(Ramp.LEAF, tone + 0.14 * leaf + 0.24 * facing + 0.1 * canvas.noise(4))
    if blossom is not None:
        canvas.paint(blossom, 0.8 + 0.3 * facing, (leaf > 0.25) & (border > 1))
    return canvas.pixels()


def fruit(ramp: Ramp) -> Bytes:
    """A heap of something round."""
    canvas = Canvas(32, 32, 11)
    border, piece, facing = canvas.cells(4, jitter=0.15)
    canvas.paint(ramp, 0.36 + 0.07 * piece + 0.25 * facing + 0.11 * np.minimum(border, 3))
    return canvas.pixels()


def earth(ramp: Ramp, tone: float, seed: int = 0, patches: Ramp | None = None) -> Bytes:
    """Sand or grass, optionally with patches of another kind of ground."""
    canvas = Canvas(64, 64, seed)
    shade = tone + 0.04 * canvas.noise(4) + 0.07 * canvas.noise(32, octaves=2)
    canvas.paint(ramp, shade)
    if patches is not None:
        # Patches keep off the edges, so that tiles match however they are turned.
        cover = canvas.noise(4, octaves=4) + np.minimum(canvas.inset(), 10) / 10
        canvas.paint(patches, shade, cover > 1.1)
    return canvas.pixels()


def rock(seed: int = 0) -> Bytes:
    """Weathered, cracked stone."""
    canvas = Canvas(64, 64, seed)
    border, slab, facing = canvas.cells(3, jitter=0.5)
    canvas.paint(Ramp.STONE, 0.62 + 0.05 * slab + 0.1 * facing + 0.1 * canvas.noise(6, 10))
    canvas.lighten(-0.15, border + 1.5 * canvas.noise(8) < 1)
    return canvas.pixels()


def water(tone: float = 0.42, frames: int = 6) -> Bytes:
    """Animated ripples with a net of glints."""
    pictures = []
    for frame in range(frames):
        canvas = Canvas(64, 64, 12)
        phase = math.tau * frame / frames
        swell = canvas.noise(3, 7) * math.cos(phase) + canvas.noise(3, 7) * math.sin(phase)
        canvas.paint(Ramp.SEA, tone + 0.06 * swell + 0.13 * np.clip(1 - np.abs(swell) * 7, 0, 1))
        pictures.append(canvas.pixels())
    return np.stack(pictures)
