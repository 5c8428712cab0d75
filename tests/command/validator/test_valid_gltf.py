"""Exports against Khronos's validator, which `make test-gltf` installs."""

import json
import subprocess
from pathlib import Path

import pytest

from support.command import rglight
from support.paths import GAME, SAMPLE_GAME, VALIDATOR
from support.stage import wall, write_stage
from support.tiny_game import PLACE
from worldgen.formats.model import Model
from worldgen.formats.rgm import Static
from worldgen.formats.rob import Segment


def errors_in(path):
    script = Path(__file__).with_name("validate.js")
    return json.loads(subprocess.check_output(["node", script, VALIDATOR, path]))


@pytest.fixture
def exported(tmp_path):
    def export(*arguments):
        rglight("export", *arguments, "-o", tmp_path / "world.glb")
        return tmp_path / "world.glb"

    return export


@pytest.mark.parametrize("options", ["1", "15", "15 --as-stored", "20", "23", "27"])
def test_conformance_world_is_valid(exported, options):
    assert errors_in(exported(GAME, "--world", *options.split())) == []


@pytest.mark.parametrize("world", [1, 2, 3, 4])
def test_sample_world_is_valid(exported, world):
    assert errors_in(exported(SAMPLE_GAME, "--world", world)) == []


def test_lone_archive_is_valid(exported):
    assert errors_in(exported(GAME / "fxart/TOWN.ROB")) == []


def test_empty_world_is_valid(exported, tmp_path):
    assert errors_in(exported(write_stage(tmp_path, statics=[], lights=[]))) == []


def test_degenerate_models_and_matrices_are_valid(exported, tmp_path):
    segments = [Segment("TILE", wall(normal=(0, 0, 0))), Segment("BARE", Model([(0, 0, 0)], []))]
    matrices = [(0,) * 9, (1,) * 9, (-1, 0.5, 0, 0, 1, 0, 0, 0, 1), (-1, 0, 0, 0, 1, 0, 0, 0, 1)]
    statics = [Static(name, PLACE, matrix) for name in ("TILE", "BARE") for matrix in matrices]
    assert errors_in(exported(write_stage(tmp_path, segments=segments, statics=statics))) == []


def test_validator_notices_a_broken_export(exported, tmp_path):
    path = exported(write_stage(tmp_path))
    path.write_bytes(path.read_bytes().replace(b'"VEC3"', b'"VEC4"'))
    assert errors_in(path)
