"""What each zip holds, exports and depends on."""

import json
import re

import pytest
from zips import LIBRARIES, run, unpack, zip_for

from support.paths import REPOSITORY

each_platform = pytest.mark.parametrize("platform", LIBRARIES)
FUNCTIONS = set(json.loads((REPOSITORY / "tests/abi/abi.json").read_text())["functions"])
SYSTEM_LIBRARIES = (
    r"KERNEL32\.dll|api-ms-win-crt-.*|lib(c|m|pthread)\.so\.\d|ld-linux.*"
    r"|/usr/lib/libSystem\.B\.dylib|.*librglight\.dylib"
)


def exports(platform, library):
    if platform.startswith("windows"):
        return re.findall(r"Name: (\S+)", run("llvm-readobj", "--coff-exports", library))
    table = "--dynamic" if platform.startswith("linux") else "--extern-only"
    return [
        name.removeprefix("_")
        for name in run("llvm-nm", table, "--defined-only", "--just-symbol-name", library).split()
    ]


@each_platform
def test_only_the_abi_is_exported(platform, tmp_path):
    library = unpack(platform, tmp_path) / "native" / LIBRARIES[platform]
    linkers_own = {"__dso_handle", "_mh_dylib_header"} if platform.startswith("macos") else set()
    assert set(exports(platform, library)) == FUNCTIONS | linkers_own


@each_platform
def test_library_and_command_need_only_the_system(platform, tmp_path):
    package = unpack(platform, tmp_path)
    [command] = (package / "bin").iterdir()
    for program in command, package / "native" / LIBRARIES[platform]:
        needed = (
            run("llvm-readobj", "--needed-libs", program)
            .partition("NeededLibraries [")[2]
            .split()[:-1]
        )
        assert needed
        assert [name for name in needed if not re.fullmatch(SYSTEM_LIBRARIES, name)] == []
    assert {path.stem for path in (package / "licences").iterdir()} == {"cJSON", "libpng", "zlib"}


def test_linux_build_needs_no_glibc_after_2_28(tmp_path):
    package = unpack("linux-x64", tmp_path)
    symbols = run("llvm-nm", "--dynamic", package / "bin/rglight", package / "native/librglight.so")
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", symbols))) <= 28


@each_platform
def test_blenders_validator_passes_it(platform):
    validators = list(
        REPOSITORY.glob(
            "build/bpy/*/lib/*/site-packages/bpy/*/scripts/addons_core/bl_pkg/cli/blender_ext.py"
        )
    )
    assert validators
    for validator in validators:
        assert "Success" in run(
            validator.parents[9] / "bin/python", validator, "validate", zip_for(platform)
        )
