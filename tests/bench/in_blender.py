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
DRAGGED_LAMPS = 20


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096


def timed(action, *arguments):
    """Blender's update afterwards is part of what the user waits for."""
    start = time.perf_counter()
    action(*arguments)
    bpy.context.view_layer.update()
    return time.perf_counter() - start


def timed_import(operator, path):
    bpy.ops.wm.read_homefile(use_empty=True)
    return timed(lambda: operator(filepath=str(path)))


def time_dragging():
    """Live mode against the least that any add-on could cost: a moved light and one tagged mesh."""
    world = bpy.context.object.rglight.world
    lamps = [item for item in bpy.data.objects if item.rglight.section == "MPSL"]
    mesh = next(item.data for item in bpy.data.objects if item.rglight.section == "MPSO")
    handlers = (bpy.app.handlers.depsgraph_update_pre, bpy.app.handlers.depsgraph_update_post)
    ours = [list(listed) for listed in handlers]
    live, alone = [], []
    assert world.live

    def drag(lamp):
        lamp.location.x += 0.5

    def drag_and_tag(lamp):
        lamp.location.x -= 0.5
        mesh.update_tag()

    for lamp in lamps[:: len(lamps) // DRAGGED_LAMPS]:
        timed(drag, lamp)
        live += [timed(drag, lamp) for _ in range(ROUNDS)]
        for listed in handlers:
            listed.clear()
        alone += [timed(drag_and_tag, lamp) for _ in range(ROUNDS)]
        for listed, kept in zip(handlers, ours, strict=True):
            listed.extend(kept)
    return {"drag": statistics.median(live), "drag_alone": statistics.median(alone)}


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
    figures |= time_dragging()
    figures["rebake"] = statistics.median(timed(bpy.ops.rglight.rebake) for _ in range(ROUNDS))
    large_times.append(timed_import(bpy.ops.import_scene.rgm, large / "maps/ISLAND.RGM"))
    figures["large_import"] = min(large_times)
    (out / "blender.json").write_text(json.dumps(figures))


main(*(Path(name).resolve() for name in sys.argv[sys.argv.index("--") + 1 :]))
