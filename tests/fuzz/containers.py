"""Takes rglight's own binary files apart, and puts them together."""

import struct
import tempfile
import zlib
from pathlib import Path

ROOM = 15
CONTAINER_HEADER = 20


def written(write, name):
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, name))
        return Path(folder, name).read_bytes()


def with_payload(container):
    return [container, zlib.decompress(container[CONTAINER_HEADER:])]


def enveloped(signature, payload):
    header = struct.pack("<3I", 1, len(payload), zlib.crc32(payload))
    return signature + header + zlib.compress(payload)


def counted(block):
    return struct.pack("<I", len(block)) + block


def past(payload, at, blocks):
    for _ in range(blocks):
        at += 4 + int.from_bytes(payload[at : at + 4], "little")
    return at
