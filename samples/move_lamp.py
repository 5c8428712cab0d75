"""Opens a world with no Blender, moves its first lamp, and writes the colours as a table.

PYTHONPATH=blender_addon RGLIGHT_LIBRARY=build/lib/librglight.so \\
    python3 samples/move_lamp.py build/samples/Redguard 2 moved.json
"""

import sys

from rglight.native import RglightError, World


def main(source: str, world_id: str, table_path: str) -> None:
    with World.open(source, int(world_id)) as world:
        world.bake()
        for lamp in world.lights()[:1]:
            x, y, z = lamp.position
            world.set_light(lamp._replace(position=(x + 320, y, z)))
        print(len(world.bake()), "instances changed")
        world.table().write(table_path)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit("Usage: move_lamp.py SOURCE WORLD TABLE")
    try:
        main(*sys.argv[1:])
    except RglightError as error:
        sys.exit(str(error))
