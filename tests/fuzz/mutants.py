"""Seeds with one fault each. A fuzzer changes bytes, and seldom makes other sound JSON of them."""

import json
import re
import struct

_WRONG_VALUES = None, "new", "", -1, 0, 1.5, 2**31, True, [], [1, "a", 3], [{}], {}


def _mutants(value):
    yield from _WRONG_VALUES
    if isinstance(value, dict):
        yield value | {"unknown": 1}
        for key, own in value.items():
            yield {other: each for other, each in value.items() if other != key}
            yield from (value | {key: mutant} for mutant in _mutants(own))
    elif isinstance(value, list) and value:
        yield [*value, value[0]]
        # One item of each shape.
        shapes = {tuple(item) if isinstance(item, dict) else (): i for i, item in enumerate(value)}
        for i in shapes.values():
            yield from ([*value[:i], mutant, *value[i + 1 :]] for mutant in _mutants(value[i]))


def json_mutants(*texts):
    documents = [each for text in texts for each in _mutants(json.loads(text))]
    return [*texts, *(json.dumps(each).encode() for each in documents)]


def hash_mutants(patch):
    """As if a field or two of a record had been changed since the patch was made."""
    digits = [
        at for found in re.finditer(rb'"was":\s*"(.{16})', patch) for at in range(*found.span(1), 4)
    ]
    return [patch[:at] + b"0" * size + patch[at + size :] for at in digits for size in (4, 8)]


def binary_mutants(payload, span=160):
    """Its first and its last bytes, changed and cut."""
    places = sorted({*range(min(span, len(payload))), *range(len(payload))[-span:]})
    changed = [payload[:at] + bytes([payload[at] ^ 1]) + payload[at + 1 :] for at in places]
    return [payload + b"\0", *changed, *(payload[:at] for at in places[::8])]


def byte_mutants(payload, at):
    """For a byte of flags, or a kind."""
    values = {0, 1, 2, 3, *(payload[at] ^ 1 << bit for bit in range(8))}
    return [payload[:at] + bytes([value]) + payload[at + 1 :] for value in values]


def starved(reader, file, places):
    """For the target of that name: each of the first places that allocate fails once."""
    return [struct.pack("<BH", reader, place) + file for place in range(places)]


def header_mutants(container):
    """The version, the size and the checksum, each a little wrong and very wrong."""
    changed = [
        container[:at] + bytes([container[at] ^ bits]) + container[at + 1 :]
        for at in range(8, 24)
        for bits in (1, 0x7F)
    ]
    return [container[:10], container[:-9], *changed]
