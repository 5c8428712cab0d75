"""A reader of 8-bit RGB and RGBA PNG files."""

import struct
import zlib

import numpy as np

CHANNELS = {2: 3, 6: 4}


def read_png(data):
    """Give the pixels as [row, column, channel], top row first."""
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    width, height, depth, kind, interlaced = struct.unpack_from(">2I2B2xB", data, 16)
    assert (depth, interlaced) == (8, 0)
    packed, at = b"", 8
    while at < len(data):
        size, tag = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8 : at + 8 + size] if tag == b"IDAT" else b""
        at += size + 12
    rows = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(height, -1)
    pixels = np.zeros((height + 1, width + 1, CHANNELS[kind]), int)
    pixels[1:, 1:] = rows[:, 1:].reshape(height, width, -1)
    for y in np.flatnonzero(rows[:, 0]):
        for x in range(width):
            guess = _predict(rows[y, 0], pixels[y + 1, x], pixels[y, x + 1], pixels[y, x])
            pixels[y + 1, x + 1] = (pixels[y + 1, x + 1] + guess) % 256
    return pixels[1:, 1:]


def _predict(method, left, above, corner):
    near = np.array([left, above, corner])
    paeth = np.choose(abs(left + above - corner - near).argmin(axis=0), near)
    return (left, above, (left + above) // 2, paeth)[method - 1]
