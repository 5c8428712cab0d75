"""Measures the tracer on plain arrays, and prints JSON. The argument multiplies the town's size."""

import json
import math
import resource
import sys
import time

import kit_town

from rglight import native


def peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def main(size):
    pieces, places = kit_town.generate(1500 * size)
    reach = math.sqrt(kit_town.LAMP_WATTS / (4 * math.pi))
    lamps = [
        native.Lamp(native.LampKind.POINT, position=tuple(place), range=reach) for place in places
    ]
    lamps.append(native.Lamp(native.LampKind.SUN, direction=kit_town.SUNLIGHT))
    before = peak_bytes()
    tracer = native.Tracer()
    for piece in pieces:
        tracer.add_mesh(
            native.Geometry(piece.positions, piece.quads, kit_town.triangle_corners(piece))
        )

    def trace_and_read():
        tracer.run()
        return [tracer.colors(mesh) for mesh in range(len(pieces))]

    tracer.set_lamps(lamps)
    figures = {"whole": timed(trace_and_read), "bytes": peak_bytes() - before}
    figures |= tracer.info()._asdict()
    if size == 1:
        direct = native.TraceOptions(native.Pass.DIRECT)
        tracer.set_lamps([])
        tracer.run(direct)
        tracer.set_lamps(lamps)
        figures["direct"] = timed(tracer.run, direct)
        moves = []
        for index in range(0, len(places), 25):
            lamps[index] = lamps[index]._replace(position=tuple(places[index] + 1))
            tracer.set_lamps(lamps)
            moves.append(timed(tracer.run, direct))
        figures["one_lamp"] = sum(moves) / len(moves)
    print(json.dumps(figures))


main(int(sys.argv[1]))
