"""The release zips, and running what is in them."""

import subprocess

from support.paths import REPOSITORY

LIBRARIES = {
    "windows-x64": "rglight.dll",
    "linux-x64": "librglight.so",
    "macos-arm64": "librglight.dylib",
    "macos-x64": "librglight.dylib",
}


def zip_for(platform):
    [path] = (REPOSITORY / "build/cross" / platform).glob(f"rglight-*-{platform}.zip")
    return path


def run(*command, **options):
    result = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
        **options,
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


def unpack(platform, folder):
    run("unzip", "-q", zip_for(platform), "-d", folder)
    return folder / "rglight"
