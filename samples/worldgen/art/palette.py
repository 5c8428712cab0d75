"""A palette of sixteen ramps, each with sixteen shades from dark to light."""

from collections.abc import Mapping
from enum import IntEnum

import numpy as np

from ..formats.fields import Rgb

SHADES = 16
KEY_INDEX = 0


class Ramp(IntEnum):
    """A row of the palette."""

    IRON = 0
    LIME = 1
    SAND = 2
    OCHRE = 3
    ROSE = 4
    CLAY = 5
    WOOD = 6
    RED = 7
    BLUE = 8
    TEAL = 9
    LEAF = 10
    GRASS = 11
    SEA = 12
    STONE = 13
    FLAME = 14
    GLASS = 15


# Evenly spaced stops as 0xRRGGBB. Shadows lean to violet and highlights to yellow, as in paint.
Stops = tuple[int, ...]
_DAYLIGHT: dict[Ramp, Stops] = {
    Ramp.IRON: (0x0C0C12, 0x33343E, 0x6C6E78, 0xB8BAC0),
    Ramp.LIME: (0x5C5560, 0xA89C92, 0xE0D6C4, 0xFFFCF0),
    Ramp.SAND: (0x42322C, 0x947452, 0xD4B484, 0xFCEAC0),
    Ramp.OCHRE: (0x543424, 0xAC7434, 0xE8B058, 0xFFE29C),
    Ramp.ROSE: (0x54303A, 0xA86458, 0xE09C80, 0xFCD4B8),
    Ramp.CLAY: (0x341818, 0x843824, 0xC86436, 0xF4A868),
    Ramp.WOOD: (0x1C1010, 0x543420, 0x94663C, 0xD4AC74),
    Ramp.RED: (0x2C0C1C, 0x7C1828, 0xC43434, 0xF47C68),
    Ramp.BLUE: (0x101438, 0x20448C, 0x4484C8, 0xACD8F4),
    Ramp.TEAL: (0x0C2430, 0x146468, 0x34AC9C, 0xB0ECD4),
    Ramp.LEAF: (0x0C2018, 0x245428, 0x589434, 0xBCD864),
    Ramp.GRASS: (0x283020, 0x586C34, 0x98A04C, 0xDCD484),
    Ramp.SEA: (0x0C3460, 0x146C94, 0x38A8B8, 0xDCF8F0),
    Ramp.STONE: (0x2C2830, 0x70645E, 0xB4A48E, 0xECE0C8),
    Ramp.FLAME: (0x701808, 0xE86414, 0xFFC040, 0xFFFCD8),
    Ramp.GLASS: (0x141828, 0x202C48, 0x385070, 0x7094B0),
}

# Window panes are always drawn at full brightness, so the palette alone switches them on.
_LIT_WINDOWS: dict[Ramp, Stops] = {Ramp.GLASS: (0x60240C, 0xD07020, 0xFFBC50, 0xFFF0B0)}
# Light can only darken a texture, so the sea must be greyer at night to take the colour of a lamp.
_NIGHT_SEA: dict[Ramp, Stops] = {Ramp.SEA: (0x10243C, 0x4C6470, 0xD8D0B0, 0xFFFCF0)}
_EVENING_SEA: dict[Ramp, Stops] = {Ramp.SEA: (0x28487C, 0x4C7CA4, 0xC8B4A8, 0xFFE8C0)}


def shade_index(ramp: Ramp, shade: float) -> int:
    """The palette index of a shade between 0 (darkest) and 1."""
    return ramp * SHADES + round(shade * (SHADES - 1))


def _palette(ramps: Mapping[Ramp, Stops]) -> list[Rgb]:
    colors: list[Rgb] = []
    for ramp in Ramp:
        stops = np.array([list(stop.to_bytes(3, "big")) for stop in ramps[ramp]])
        along = np.linspace(0, len(stops) - 1, SHADES)
        channels = [np.interp(along, np.arange(len(stops)), channel) for channel in stops.T]
        colors += [(round(r), round(g), round(b)) for r, g, b in np.transpose(channels).tolist()]
    colors[KEY_INDEX] = (0, 0, 0)
    return colors


PALETTES = {
    "DAY": _palette(_DAYLIGHT),
    "NIGHTSKY": _palette(_DAYLIGHT | _LIT_WINDOWS | _NIGHT_SEA),
    "SUNSET": _palette(_DAYLIGHT | _LIT_WINDOWS | _EVENING_SEA),
}
