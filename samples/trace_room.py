"""Traces a floor beside a red wall, from plain arrays. It needs no Blender and no game."""

from rglight import native

QUAD = {"corner_vertices": [0, 1, 2, 3], "triangle_corners": [0, 1, 2, 0, 2, 3]}
FLOOR = [(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0)]
WALL = [(0, 0, 0), (0, 2, 0), (0, 2, 2), (0, 0, 2)]


def main() -> None:
    with native.Tracer() as tracer:
        red = tracer.add_surface(native.Surface(color=(1, 0, 0), roughness=0.2))
        floor = tracer.add_mesh(native.Geometry(FLOOR, **QUAD))
        tracer.add_mesh(native.Geometry(WALL, **QUAD, triangle_surfaces=[red, red]))
        tracer.set_lamps([native.Lamp(native.LampKind.SUN, direction=(-1, 0, -1))])
        tracer.run()
        for corner, color in zip(FLOOR, tracer.colors(floor), strict=True):
            print(f"{corner}: {color:06X}")


if __name__ == "__main__":
    main()
