"""Lamps and pictures from a modelling program, in the terms of the tracer and the engine."""

from ctypes import byref, c_float

import numpy as np
from numpy.typing import NDArray

from . import abi
from .abi import LampKind
from .library import RglightError, load
from .records import Floats, Light, Point
from .tracer import Lamp

_Rgb = c_float * 3


def lamp_from_watts(kind: LampKind, watts: float, tint: Point) -> Lamp:
    """Only its kind, colour and range are set. The range is in metres."""
    color, metres = _Rgb(), c_float()
    load().rgl_watts_to_lamp(kind, watts, _Rgb(*tint), color, byref(metres))
    return Lamp(kind, color=tuple(color), range=metres.value)


def map_light_from_watts(watts: float, tint: Point, units_per_metre: float) -> Light:
    """A map light at the origin that looks about like such a point lamp."""
    light = abi.Light()
    load().rgl_watts_to_map_light(watts, _Rgb(*tint), units_per_metre, byref(light))
    return Light(0, (0, 0, 0), light.radius, tuple(light.rgb))


def light_pool(radius: int, strength: float, level: float) -> float:
    """How far away a map light adds that much, in engine units."""
    return float(load().rgl_light_pool(radius, strength, level))


def encode_texels(rgba: Floats) -> None:
    """Display-encodes linear texels in place, since a picture can take hundreds of megabytes."""
    if rgba.dtype != np.float32 or not rgba.flags.c_contiguous or not rgba.flags.writeable:
        raise TypeError("a contiguous, writable array of float32 is needed")
    load().rgl_texels_encode(rgba.ctypes.data, rgba.size // 4)


def average_color(rgba: Floats, opacity: NDArray[np.uint8] | None = None) -> Point:
    """Of display-encoded texels. Those with an opacity below 128 are left out."""
    texels = np.ascontiguousarray(rgba, np.float32)
    count = texels.size // 4
    mask = None if opacity is None else np.ascontiguousarray(opacity, np.uint8)
    if mask is not None and mask.size != count:
        raise RglightError(f"There are {count} texels, but {mask.size} opacities")
    color = _Rgb()
    mask_address = None if mask is None else mask.ctypes.data
    load().rgl_texels_average(texels.ctypes.data, mask_address, count, color)
    return tuple(color)
