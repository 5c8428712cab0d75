"""A picture painted as a ramp and a shade per texel, with noise that tiles."""

import numpy as np

from ..arrays import Bytes, Floats, Mask
from .palette import KEY_INDEX, SHADES, Ramp

_TRANSPARENT = -1


class Canvas:
    """Starts transparent. `x` and `y` hold each texel's column and row."""

    def __init__(self, width: int, height: int, seed: int = 0) -> None:
        self.width, self.height = width, height
        self.x: Floats = np.tile(np.arange(width, dtype=float), (height, 1))
        self.y: Floats = np.tile(np.arange(height, dtype=float)[:, None], (1, width))
        # Unlike Generator, RandomState promises the same numbers in every NumPy release.
        self.random = np.random.RandomState(seed)
        self._ramp = np.full((height, width), _TRANSPARENT)
        self._shade = np.zeros((height, width))

    def paint(self, ramp: Ramp, shade: Floats | float, where: Mask | bool = True) -> None:
        """Cover texels with a ramp, at a shade between 0 and 1."""
        np.copyto(self._ramp, int(ramp), where=where)
        np.copyto(self._shade, shade, where=where)

    def lighten(self, amount: Floats | float, where: Mask | bool = True) -> None:
        """Move texels along their ramp; a negative amount darkens."""
        np.copyto(self._shade, self._shade + amount, where=where)

    def noise(self, across: int, down: int | None = None, octaves: int = 3) -> Floats:
        """Smooth noise, roughly -1 to 1, whose coarsest octave has this many bumps."""
        total = np.zeros((self.height, self.width))
        for octave in range(octaves):
            columns, rows = across << octave, (down or across) << octave
            lattice = self.random.uniform(-1, 1, (rows, columns))
            total += (
                _stretch_rows(_stretch_rows(lattice, self.height).T, self.width).T * 0.6**octave
            )
        return total

    def cells(self, count: int, jitter: float = 0.35) -> tuple[Floats, Floats, Floats]:
        """Split a square canvas into count x count irregular cells.

        Gives each texel's distance from its cell's border, a value from -1 to 1 for its cell,
        and how much it faces a light at the top left.
        """
        pitch = self.width / count
        rows, columns = np.divmod(np.arange(count * count), count)
        shifts = self.random.uniform(-jitter, jitter, (2, count * count))
        dx = _wrapped(self.x[..., None] - (columns + rows % 2 / 2 + shifts[0]) * pitch, self.width)
        dy = _wrapped(self.y[..., None] - (rows + shifts[1]) * pitch, self.height)
        distances = np.sqrt(dx * dx + dy * dy)
        nearest = distances.argmin(axis=-1)
        two_nearest = np.partition(distances, 1, axis=-1)
        facing = -np.take_along_axis(dx + dy, nearest[..., None], axis=-1)[..., 0] / pitch
        values = self.random.uniform(-1, 1, count * count)
        return two_nearest[..., 1] - two_nearest[..., 0], values[nearest], facing

    def per_block(self, column: Floats, row: Floats | float = 0.0) -> Floats:
        """One random value from -1 to 1 for each whole-numbered column and row."""
        values: Floats = self.random.uniform(-1, 1, (64, 64))
        chosen: Floats = values[np.asarray(row).astype(int) % 64, column.astype(int) % 64]
        return chosen

    def inset(self) -> Floats:
        """Each texel's distance from the nearest edge of the picture."""
        distance: Floats = np.minimum(
            np.minimum(self.x, self.width - 1 - self.x),
            np.minimum(self.y, self.height - 1 - self.y),
        )
        return distance

    def pixels(self) -> Bytes:
        """Palette indices. A little grain hides the steps between shades."""
        grain = self.random.uniform(-0.45, 0.45, self._shade.shape)
        steps = np.clip(np.rint(self._shade * (SHADES - 1) + grain), 0, SHADES - 1)
        opaque = np.maximum(self._ramp * SHADES + steps, KEY_INDEX + 1)
        return np.where(self._ramp == _TRANSPARENT, KEY_INDEX, opaque).astype(np.uint8)


def _wrapped(offset: Floats, period: int) -> Floats:
    return (offset + period / 2) % period - period / 2


def _stretch_rows(lattice: Floats, size: int) -> Floats:
    rows, fraction = np.divmod(np.arange(size) * len(lattice) / size, 1)
    above = rows.astype(int)
    weight = (fraction * fraction * (3 - 2 * fraction))[:, None]
    stretched: Floats = lattice[above] * (1 - weight) + lattice[(above + 1) % len(lattice)] * weight
    return stretched
