"""Where things are in the checkout."""

from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
COMMAND = REPOSITORY / "build/bin/rglight"
LIBRARY = REPOSITORY / "build/lib/librglight.so"
HEADER = REPOSITORY / "plugin/include/rglight.h"
GAME = REPOSITORY / "tests/conformance/Redguard"
EXPECTED = REPOSITORY / "tests/conformance/expected"
SAMPLE_GAME = REPOSITORY / "build/samples/Redguard"
VALIDATOR = REPOSITORY / "build/gltf-validator/node_modules/gltf-validator"
STORED = REPOSITORY / "tests/stored"
