"""Fits a few lights to a table, and saves the map. Arguments: GAME WORLD TABLE OUT.RGM."""

import sys

from rglight import native


def main(game: str, world_id: str, table: str, output: str) -> None:
    with native.World.open(game, int(world_id)) as world, native.Table.read(table) as target:
        report = native.fit(world, target, native.FitOptions(lights=10))
        native.save_world(world, output)
    print(f"Error {report.error_before:.2f} to {report.error_after:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
