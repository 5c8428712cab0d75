"""Colour tables as parsed JSON."""

import json

from .paths import EXPECTED
from .rgc import read_rgc


def read_table(path):
    data = path.read_bytes()
    return read_rgc(data) if path.suffix == ".rgc" else json.loads(data)


def expected_table(name):
    """The table of a conformance world, such as 1 or "15-as-stored"."""
    return read_table(EXPECTED / f"world-{name}.json")


def required_part(table):
    """Leave out the keys that a table may have beyond those of the expected ones."""
    head = {key: table[key] for key in ("format", "version", "map", "world", "light_order")}
    keys = ("section", "index", "model", "colors")
    return head | {"instances": [{key: item[key] for key in keys} for item in table["instances"]]}


def by_record(table):
    return {(item["section"], item["index"]): item["colors"] for item in table["instances"]}
