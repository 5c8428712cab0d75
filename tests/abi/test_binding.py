"""The add-on's ctypes binding against the record."""

import ctypes
import importlib

import pytest
from description import recorded

from support.paths import REPOSITORY

RECORD = recorded()
POINTERS = (ctypes.c_void_p, ctypes.c_char_p, ctypes._Pointer, ctypes._CFuncPtr)


@pytest.fixture(scope="module")
def abi():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(REPOSITORY / "blender_addon/rglight")
        return importlib.import_module("native.abi")


def matches(abi, ctype, spelling):
    spelling = RECORD["typedefs"].get(spelling, spelling).removeprefix("const ")
    if spelling.endswith("]"):
        element, _, length = spelling[:-1].partition("[")
        same_length = issubclass(ctype, ctypes.Array) and ctype._length_ == int(length)
        return same_length and matches(abi, ctype._type_, element)
    if "*" in spelling:
        return (
            ctype is not None and issubclass(ctype, POINTERS) and same_target(abi, ctype, spelling)
        )
    if spelling == "void":
        return ctype is None
    return ctype is (
        abi.STRUCTS.get(spelling) or getattr(ctypes, "c_" + spelling.removesuffix("_t"))
    )


def same_target(abi, pointer, spelling):
    """An untyped pointer suits anything; a typed one must have the right type."""
    target = spelling.removesuffix("*").strip()
    return not issubclass(pointer, ctypes._Pointer) or matches(abi, pointer._type_, target)


def test_binding_has_the_recorded_version_structs_and_functions(abi):
    assert RECORD["abi_version"] == abi.ABI_VERSION
    assert set(abi.STRUCTS) == set(RECORD["structs"])
    assert set(abi.FUNCTIONS) == set(RECORD["functions"])


@pytest.mark.parametrize("name", RECORD["structs"])
def test_struct_has_the_recorded_layout(abi, name):
    struct, layout = abi.STRUCTS[name], RECORD["structs"][name]
    assert ctypes.sizeof(struct) == layout["size"]
    for (field, ctype), expected in zip(struct._fields_, layout["fields"], strict=True):
        assert (field, getattr(struct, field).offset) == (expected["name"], expected["offset"])
        assert matches(abi, ctype, expected["type"]), field


@pytest.mark.parametrize("name", RECORD["functions"])
def test_function_has_the_recorded_types(abi, name):
    (restype, argtypes), expected = abi.FUNCTIONS[name], RECORD["functions"][name]
    spellings = [expected["returns"], *expected["parameters"]]
    for ctype, spelling in zip([restype, *argtypes], spellings, strict=True):
        assert matches(abi, ctype, spelling), spelling


def test_enums_have_every_recorded_value_under_their_prefix(abi):
    assert abi.ENUMS
    for prefix, enum in abi.ENUMS.items():
        members = {prefix + name: int(value) for name, value in enum.__members__.items()}
        assert members == {k: v for k, v in RECORD["constants"].items() if k.startswith(prefix)}
