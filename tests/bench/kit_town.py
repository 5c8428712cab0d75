"""A seeded town of boxes that run through each other and the ground, with lamps. Z is up."""

from typing import NamedTuple

import numpy as np

LAMP_WATTS = 100
SUNLIGHT = (0.48, 0.36, -0.8)


class Piece(NamedTuple):
    positions: np.ndarray
    quads: np.ndarray


def sheet(start, across, along, cuts):
    steps = np.linspace(0, 1, cuts + 1)
    positions = start + steps[None, :, None] * across + steps[:, None, None] * along
    firsts = (np.arange(cuts)[:, None] * (cuts + 1) + np.arange(cuts)).reshape(-1, 1)
    return Piece(positions.reshape(-1, 3), firsts + np.array([0, 1, cuts + 2, cuts + 1]))


def joined(pieces):
    starts = np.cumsum([0] + [len(piece.positions) for piece in pieces])
    quads = [piece.quads + start for piece, start in zip(pieces, starts, strict=False)]
    return Piece(np.concatenate([piece.positions for piece in pieces]), np.concatenate(quads))


def box(random, start):
    """Half of the boxes are square to the axes."""
    turn = random.uniform(0, 2 * np.pi) * random.integers(2)
    axes = np.array([[np.cos(turn), np.sin(turn), 0], [-np.sin(turn), np.cos(turn), 0], [0, 0, 1]])
    edges = axes * random.uniform(1, 8, (3, 1))
    cuts = random.integers(1, 6)
    sides = []
    for axis in range(3):
        first, second = edges[(axis + 1) % 3], edges[(axis + 2) % 3]
        sides += [
            sheet(start, second, first, cuts),
            sheet(start + edges[axis], first, second, cuts),
        ]
    return joined(sides)


def generate(objects=1500, lamps=200):
    """Returns the pieces, the ground first, and the lamps' places."""
    random = np.random.default_rng(1998)
    width = 6 * np.sqrt(objects)
    ground = sheet(np.zeros(3), np.array([width, 0, 0]), np.array([0, width, 0]), int(width / 4))
    places = random.uniform((0, 0, -1), (width - 4, width - 4, 2), (objects, 3))
    pieces = [ground, *(box(random, place) for place in places)]
    return pieces, random.uniform((0, 0, 2), (width, width, 10), (lamps, 3))


def triangle_corners(piece):
    return np.arange(piece.quads.size).reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
