"""Traces a .blend without a window. It lies in the add-on's folder, and needs no installing.

blender -b --factory-startup -P rglight/trace_blend.py -- level.blend --export level.glb
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import bpy

_FORMATS = (".glb", ".gltf", ".fbx", ".obj", ".ply")
#: Their files name other files beside them, so they must be written under their final name.
_WITH_COMPANIONS = (".gltf", ".obj")


class Failure(Exception):
    """Its message is all that the user needs."""


def _rays(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 16384:
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 16384")
    return int(text)


def _budget(text: str) -> dict[str, int]:
    number = text.removesuffix("%")
    if not number.isdecimal() or int(number) > 1_000_000:
        raise argparse.ArgumentTypeError("must be a whole number up to 1000000, with or without %")
    return {"triangles" if number == text else "percent": int(number)}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blender -b --factory-startup -P trace_blend.py --",
        description="Trace every visible mesh of a .blend. Settings that are not given are the "
        "scene's own, as the Trace tab shows them.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("blend", type=Path, help="the file to trace")
    add("-o", "--output", type=Path, metavar="BLEND", help="save the result as this file")
    add(
        "--export",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help=f"write one of {', '.join(_FORMATS)}; may be repeated, and implies --apply",
    )
    add("--overwrite", action="store_true", help="let the output be the input")
    add("--rays", type=_rays, help="for each corner")
    add("--refine", type=_budget, metavar="N", help="cut the meshes: add N triangles, or N%% more")
    add("--model", choices=("physical", "classic"))
    add("--apply", choices=("gltf", "fast64", "console", "scene"), help="apply the light so")
    add("--layer", help="the colour attribute that gets the light; implies --apply")
    add("--mode", choices=("multiply", "replace"), help="implies --apply")
    return parser


def _destinations(arguments: argparse.Namespace) -> list[Path]:
    return [*filter(None, [arguments.output]), *arguments.export]


def _check_paths(arguments: argparse.Namespace) -> None:
    source, destinations = arguments.blend, _destinations(arguments)
    if not source.is_file():
        raise Failure(f"{source}: there is no such file")
    if not destinations:
        raise Failure("nothing would be written; give --output, --export or both")
    if arguments.output and arguments.output.suffix != ".blend":
        raise Failure(f"{arguments.output}: the output must end in .blend; --export takes others")
    for path in arguments.export:
        if path.suffix not in _FORMATS:
            raise Failure(f"{path}: an export must end in one of {', '.join(_FORMATS)}")
    if len({path.resolve() for path in destinations}) < len(destinations):
        raise Failure("the same file is to be written twice")
    for path in destinations:
        if not path.parent.is_dir():
            raise Failure(f"{path}: there is no folder {path.parent}")
        if path.is_dir():
            raise Failure(f"{path}: is a folder")
        if path.exists() and path.samefile(source) and not arguments.overwrite:
            raise Failure(f"{path}: is the input; give --overwrite to replace it")


def _run(doing: str, operator: Any, **settings: Any) -> None:
    try:
        result = operator(**settings)
    except RuntimeError as error:
        # An exporter's message can be its whole traceback, which ends with the cause.
        lines = [each for each in str(error).splitlines() if each and not each.startswith("Locat")]
        raise Failure(f"{doing}: {''.join(lines[-1:]).removeprefix('Error: ')}") from None
    if "FINISHED" not in result:
        raise Failure(f"{doing}: Blender cancelled it")


def _enable_addon() -> None:
    if hasattr(bpy.types.Scene, "rglight"):
        return
    # Where Blender is a Python module, this exists only once bpy is imported.
    import addon_utils

    folder, errors = Path(__file__).resolve().parent, list[BaseException | None]()
    sys.path.insert(0, str(folder.parent))

    def note_error(*_: object) -> None:
        errors.append(sys.exc_info()[1])

    addon_utils.enable(folder.name, default_set=True, handle_error=note_error)
    if not hasattr(bpy.types.Scene, "rglight"):
        cause = errors[0] if errors else "this script must stay in the add-on's folder"
        raise Failure(f"cannot load the add-on from {folder}: {cause}")


@contextmanager
def _all_meshes_selected() -> Iterator[None]:
    """The operators work on the selection, which is saved as it was."""
    objects = bpy.context.view_layer.objects
    meshes = [each for each in objects if each.type == "MESH" and each.visible_get()]
    meshes = [each for each in meshes if not each.hide_render]
    if not meshes:
        raise Failure("the scene has no visible mesh")
    locked = [each for each in (*meshes, *bpy.data.collections) if each.hide_select]
    before = set(objects.selected)

    def select(chosen: set[Any]) -> None:
        bpy.context.view_layer.update()
        for item in objects:
            item.select_set(item in chosen)

    for each in locked:
        each.hide_select = False
    select(set(meshes))
    yield
    select(before)
    for each in locked:
        each.hide_select = True


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _trace(arguments: argparse.Namespace) -> None:
    settings = _given(rays=arguments.rays, model=arguments.model and arguments.model.upper())
    if arguments.refine:
        _run("cannot refine", bpy.ops.rglight.refine, **settings, **arguments.refine)
    else:
        _run("cannot trace", bpy.ops.rglight.trace, **settings)


def _apply(arguments: argparse.Namespace) -> None:
    preset = None if arguments.apply in (None, "scene") else arguments.apply.upper()
    mode = arguments.mode and arguments.mode.upper()
    settings = _given(preset=preset, layer=arguments.layer, mode=mode)
    if not settings and not arguments.apply:
        # What has the light applied already has followed the trace, with its own settings.
        for item in list(bpy.context.view_layer.objects.selected):
            is_due = "Traced" in item.data.color_attributes and not item.data.rglight.applied.is_set
            item.select_set(is_due)
        if not arguments.export or not bpy.context.view_layer.objects.selected:
            return
    _run("cannot apply the light", bpy.ops.rglight.apply_traced, **settings)


def _writer(suffix: str) -> tuple[Any, dict[str, Any]]:
    """Blender's own, with its defaults but for what the file's name or the colours need."""
    ops = bpy.ops
    ply = ops.wm.ply_export if "ply_export" in dir(ops.wm) else ops.export_mesh.ply
    writers: dict[str, tuple[Any, dict[str, Any]]] = {
        ".blend": (ops.wm.save_as_mainfile, {"copy": True}),
        ".glb": (ops.export_scene.gltf, {"export_format": "GLB"}),
        ".gltf": (ops.export_scene.gltf, {"export_format": "GLTF_SEPARATE"}),
        ".fbx": (ops.export_scene.fbx, {}),
        ".obj": (ops.wm.obj_export, {"export_colors": True}),
        ".ply": (ply, {}),
    }
    return writers[suffix]


def _shorten_texture_paths(materials: Path, folder: Path) -> None:
    """Blender has written whole paths, since no image lies in the draft's folder."""
    text = os.fsdecode(materials.read_bytes())
    for image in bpy.data.images:
        path = Path(os.path.normpath(bpy.path.abspath(image.filepath, library=image.library)))
        # No path leads to another drive.
        with suppress(ValueError):
            relative = Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
            for whole in (path, path.as_posix()) if path.is_absolute() else ():
                text = text.replace(f" {whole}\n", f" {relative}\n")
    materials.write_bytes(os.fsencode(text))


def _write_draft(path: Path, cleanup: ExitStack) -> dict[Path, Path]:
    """Returns the final name of each file that it wrote."""
    prefix = f".{os.getpid()}-unfinished-"
    if path.suffix in _WITH_COMPANIONS:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix=prefix, dir=path.parent))
        draft = Path(folder, path.name)
    else:
        # In the same folder, so that its relative paths hold.
        draft = path.with_name(prefix + path.name)
    operator, settings = _writer(path.suffix)
    # Exporters print a traceback for a file that they cannot create.
    draft.touch()
    draft.unlink()
    cleanup.callback(draft.unlink, missing_ok=True)
    _run(f"cannot write {path}", operator, filepath=str(draft), **settings)
    if not draft.is_file():
        raise Failure(f"cannot write {path}: Blender made no file")
    if path.suffix == ".obj":
        _shorten_texture_paths(draft.with_suffix(".mtl"), path.parent)
    companions = draft.parent.iterdir() if path.suffix in _WITH_COMPANIONS else ()
    return {each: path.with_name(each.name) for each in companions if each != draft} | {draft: path}


def _write(destinations: list[Path]) -> None:
    """No file is replaced until all are complete."""
    with ExitStack() as cleanup:
        finals: dict[Path, Path] = {}
        for path in destinations:
            try:
                finals |= _write_draft(path.absolute(), cleanup)
            except OSError as error:
                raise Failure(f"cannot write {path}: {error.strerror}") from None
        for draft, final in finals.items():
            draft.replace(final)
    for path in destinations:
        print(f"rglight: wrote {path}")


def main(words: list[str]) -> int:
    arguments = _parser().parse_args(words)
    try:
        _check_paths(arguments)
        _enable_addon()
        source = str(arguments.blend.absolute())
        _run(f"cannot open {arguments.blend}", bpy.ops.wm.open_mainfile, filepath=source)
        if bpy.context.mode != "OBJECT":
            _run("cannot enter Object Mode", bpy.ops.object.mode_set, mode="OBJECT")
        with _all_meshes_selected():
            _trace(arguments)
            _apply(arguments)
        _write(_destinations(arguments))
    except Exception as error:
        # Blender would print a traceback for any other, and then exit with 0.
        print(f"rglight: error: {error or type(error).__name__}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []))
