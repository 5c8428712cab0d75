"""Pack the add-on and the library into a zip that Blender can install."""

import argparse
import zipfile
from pathlib import Path

_HERE = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    with zipfile.ZipFile(arguments.output, "w", zipfile.ZIP_DEFLATED) as archive:
        for source in sorted((_HERE / "rglight").rglob("*.py")):
            archive.write(source, source.relative_to(_HERE))
        archive.write(_HERE.parent / "LICENSE", "rglight/LICENSE")
        archive.write(arguments.library, f"rglight/native/{arguments.library.name}")


if __name__ == "__main__":
    main()
