"""Seeds with one fault each. A fuzzer changes bytes, and seldom makes other sound JSON of them."""

import json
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


def binary_mutants(payload, span=160):
    """Its first and its last bytes, changed and cut."""
    places = sorted({*range(min(span, len(payload))), *range(len(payload))[-span:]})
    changed = [payload[:at] + bytes([payload[at] ^ 1]) + payload[at + 1 :] for at in places]
    return [payload + b"\0", *changed, *(payload[:at] for at in places[::8])]


def starved(reader, file, allocations):
    """For the target of that name: the first allocations, and ever fewer of the later ones."""
    victims = {round(1.03**step) + step for step in range(400)}
    return [struct.pack("<BH", reader, each) + file for each in victims if each < allocations]
