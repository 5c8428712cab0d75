"""Bakes worlds through an unpacked zip's binding, in the folder that holds it and the game."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path.cwd()))
from rglight import native

for name in sys.argv[1:]:
    world = native.World.open(Path("Redguard").resolve(), int(name[:2]), as_stored="stored" in name)
    world.table().write(Path(f"{name}.json").resolve())

# An update replaces the library while it is loaded.
native.library.library_path().unlink()
with native.Tracer() as tracer:
    tracer.add_world(world)
    shares = []
    tracer.run(native.TraceOptions(rays=1), shares.append)
    assert shares[-1] == 1
