#!/usr/bin/env python3
"""Write a game root of original sample worlds, in the file formats of Redguard."""

import argparse
import math
import sys
from pathlib import Path

from worldgen.game_root import write_files
from worldgen.island.world import build_island
from worldgen.showcase.worlds import build_showcase

_EPILOG = """\
The showcase has four worlds: a harbour town by day (1), by night (2) and at
sunset (3), and a tavern (4). The benchmark has one world (1); at N = 1 it has
1,691 statics, 972 objects and 400 lights.

Every run writes the same bytes. Files of the same names in OUT_DIR are
replaced, and all others are left alone."""


def _positive_number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return number


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=_EPILOG, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out_dir", metavar="OUT_DIR", type=Path, help="the folder to write to")
    parser.add_argument(
        "--island",
        metavar="N",
        type=_positive_number,
        help="write the benchmark instead of the showcase, at N times the size of the game's "
        "largest map (such as 0.1, 1 or 10)",
    )
    arguments = parser.parse_args()
    game = build_island(arguments.island) if arguments.island else build_showcase()
    try:
        write_files(arguments.out_dir, game.files())
    except OSError as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
