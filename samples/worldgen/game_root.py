"""The files of a game root, and writing them to a folder."""

from collections.abc import Mapping
from pathlib import Path

# Contents by path relative to the root, with forward slashes.
Files = dict[str, bytes]


def write_files(root: Path, files: Mapping[str, bytes]) -> None:
    """Write the files under the root, leaving everything else there alone."""
    for name, contents in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
