"""COL: a palette of 256 colours."""

import struct
from collections.abc import Sequence

from .fields import Rgb

_FILE_SIZE = 776
_MAGIC = 0xB123


def encode_col(colors: Sequence[Rgb]) -> bytes:
    """Encode up to 256 colours; the remaining entries are black."""
    if len(colors) > 256:
        raise ValueError(f"a palette holds 256 colours, not {len(colors)}")
    channels = bytes(channel for color in colors for channel in color)
    return (struct.pack("<II", _FILE_SIZE, _MAGIC) + channels).ljust(_FILE_SIZE, b"\0")
