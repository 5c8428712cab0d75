"""Seeds as people would type them, and some that pass a limit."""

import json

from containers import ROOM

SYSTEM_INI = b"[system]\r\nstatics_load=1\r\nropes_load=off;\n[xngine]\nfront_plane=7\nback_plane=9"

SURFACES = b"""{"format": "rglight-surfaces", "version": 1, "surfaces": [
    {"texture": "a", "color": [1, 0.5, 0], "shine": null},
    {"texture": " b ", "roughness": 0.5, "color": null}]}"""

OLD_FITS = b"""{"fits": [{"selection": [2, 3, 4, 5], "added": ["500", "ambient", "500"],
    "retuned": {"ambient": [1, 2, 3], "sun": [0, 0, 1], "500": [65535, -65535, 0]},
    "error_before": 9.5, "error_after": 2, "most_on_one_object": 3}],
    "left": {"500": [1, 2, 3, 99, 0, 99, 9, 1], "ambient": [40, 32, 24],
        "1": [], "2": [], "3": []}}"""


MANY_FITS = json.dumps({"fits": [{}] * 4097}).encode()

OLD_PATCH = b"""{"format": "rglight-patch", "version": 1, "map": "ROOM", "world": 15,
    "object_lights": {"before": "0000000000000001", "after": "0000000000000002",
        "edits": [{"light": 0, "radius": 9}]},
    "placements": [{"section": "MPOB", "index": 0, "position": [1, 2, 3],
        "before": "0000000000000001", "after": "0000000000000002"}]}"""

MANY_INSTANCES = json.dumps(
    {"format": "rglight-colors", "version": 1, "map": "ROOM", "world": ROOM}
    | {"light_order": [], "instances": [0] * 200_001}
).encode()

TWO_WORLDS = b"""{"format": "rglight-patch", "version": 2, "worlds": [
    {"map": "ROOM", "world": 15, "edits": [{"light": 1, "radius": 9}]},
    {"map": "ROOM", "world": 20, "sun_angle": 4}, {"map": "TOWN", "world": 1, "sun_angle": 4}]}"""

REFUSED_PATCHES = [
    TWO_WORLDS.replace(b'{"light": 1, "radius": 9}', edit)
    for edit in (
        b'{"reshape": "POOL", "model": "FENCE"}',
        b'{"reshape": "FLAGA001", "model": "FENCE"}',
        b'{"reshape": "POOL"}',
        b'{"object": 0, "remove": true}',
    )
]

MANY_EDITS = TWO_WORLDS.replace(b'"edits": [', b'"edits": [' + b"0," * 400_000)

MANY_WORLDS = json.dumps({"format": "rglight-patch", "version": 2, "worlds": [{}] * 1025}).encode()

TYPED_PATCH = b"""{"format": "rglight-patch", "version": 2, "id": "a", "worlds": [
    {"map": "ROOM", "world": 15, "edits": [{"light": 1, "active": false, "position": [1, null, 3]},
    {"light": 26, "active": false},
    {"object_light": 0, "remove": false},
    {"static": "new", "like": 2, "model": "POOL", "position": [900, 0, 900]}]},
    {"map": "ROOM", "world": 20, "sun_angle": 4}, {"map": "TOWN", "world": 1},
    {"map": "TOWN", "world": 27, "edits": [{"light": 4294967295, "radius": 1}]}]}"""

REGISTRY = b"""{"format": "rglight-mods", "version": 1, "mods": [
    {"name": "a", "copy": "0123456789abcdef", "overwrites": true, "maps": ["ROOM", "TOWN"]},
    {"name": "b", "copy": "0123456789abcdee", "maps": []},
    {"name": "c", "copy": "0123456789abcded", "maps": []},
    {"name": "d", "copy": "0123456789abcdec", "maps": []}]}"""

FULL_LIST = [{"name": str(number), "copy": "0" * 16, "maps": []} for number in range(256)]

LONG_REGISTRIES = [
    json.dumps(json.loads(REGISTRY) | {"mods": FULL_LIST}).encode(),
    REGISTRY.replace(b'"mods": [', b'"mods": [' + b"{}," * 256),
    REGISTRY.replace(b'"maps": [', b'"maps": [' + b'"A",' * 1024, 1),
]
