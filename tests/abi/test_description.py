"""The record against the header and the library, and the rule that it only grows."""

import subprocess

import pytest
from description import breaks, describe, recorded

from support.paths import HEADER, LIBRARY

SMALL_HEADER = """
#include <stdint.h>
#define RGL_ABI_VERSION 2
enum { RGL_A = 1, RGL_B };
typedef struct rgl_fixed { float xyz[3]; } rgl_fixed;
typedef struct rgl_sized { uint32_t size; const char *name; uint32_t last; } rgl_sized;
int32_t rgl_call(const rgl_sized *options, uint32_t count);
"""


def test_header_is_as_recorded():
    assert describe(HEADER.read_text()) == recorded(), "run `make record-abi`"


def test_library_exports_exactly_the_recorded_functions():
    listing = subprocess.check_output(["nm", "-D", "--defined-only", LIBRARY], text=True)
    assert {line.split()[-1] for line in listing.splitlines()} == set(recorded()["functions"])


def test_library_never_prints_or_ends_the_process():
    listing = subprocess.check_output(["nm", "-D", "--undefined-only", LIBRARY], text=True)
    imported = {line.split()[-1].partition("@")[0] for line in listing.splitlines()}
    banned = {"abort", "exit", "_exit", "__assert_fail", "printf", "puts", "perror"}
    assert not imported & {*banned, "stdout", "stderr"}


def test_no_struct_is_passed_by_value():
    description = recorded()
    for name, function in description["functions"].items():
        types = {item.removeprefix("const ") for item in function["parameters"]}
        assert not {function["returns"], *types} & set(description["structs"]), name


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("RGL_B }", "RGL_B, RGL_C }", []),
        ("uint32_t count);", "uint32_t renamed); void rgl_more(void);", []),
        ("last;", "last; uint64_t more;", []),
        ("last;", "last; uint32_t in_padding;", ["rgl_sized has changed"]),
        ("uint32_t last", "int32_t last", ["rgl_sized has changed"]),
        ("xyz[3];", "xyz[3]; float w;", ["rgl_fixed has changed"]),
        ("uint32_t count", "uint64_t count", ["rgl_call has changed"]),
        ("rgl_call", "rgl_other", ["rgl_call is gone"]),
        ("RGL_B }", "RGL_C, RGL_B }", ["RGL_B has changed"]),
        ("VERSION 2", "VERSION 1", ["the ABI version went down"]),
    ],
)
def test_only_additions_can_be_recorded(old, new, found):
    assert breaks(describe(SMALL_HEADER), describe(SMALL_HEADER.replace(old, new))) == found
