"""Times the add-on on the benchmark worlds. Arguments: ROOT_AT_1 ROOT_AT_10 OUT_FOLDER."""

import json
import statistics
import sys
import time
from pathlib import Path

import bpy

sys.path.append(str(Path(__file__).parent))
import gltf_baseline

ROUNDS = 3


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096


def timed(action):
    """Blender's update afterwards is part of what the user waits for."""
    start = time.perf_counter()
    action()
    bpy.context.view_layer.update()
    return time.perf_counter() - start


def timed_import(operator, path):
    bpy.ops.wm.read_homefile(use_empty=True)
    return timed(lambda: operator(filepath=str(path)))


def main(small, large, out):
    island, glb = small / "maps/ISLAND.RGM", out / "baseline.glb"
    bpy.ops.wm.read_homefile(use_empty=True)
    before = resident_bytes()
    timed_import(bpy.ops.import_scene.rgm, island)
    figures = {"bytes": resident_bytes() - before}
    large_times = [timed_import(bpy.ops.import_scene.rgm, large / "maps/ISLAND.RGM")]
    figures["large_bytes"] = resident_bytes() - before

    bpy.ops.wm.read_homefile(use_empty=True)
    gltf_baseline.write(small, glb)
    ours, theirs = [], []
    for _ in range(ROUNDS):
        theirs.append(timed_import(bpy.ops.import_scene.gltf, glb))
        ours.append(timed_import(bpy.ops.import_scene.rgm, island))
    figures |= {"import": min(ours), "gltf_import": min(theirs)}
    figures["rebake"] = statistics.median(timed(bpy.ops.rglight.rebake) for _ in range(ROUNDS))
    large_times.append(timed_import(bpy.ops.import_scene.rgm, large / "maps/ISLAND.RGM"))
    figures["large_import"] = min(large_times)
    (out / "blender.json").write_text(json.dumps(figures))


main(*(Path(name).resolve() for name in sys.argv[sys.argv.index("--") + 1 :]))
