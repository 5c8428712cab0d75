"""RGM: a map's statics, lights, objects, sprites, ropes and markers."""

import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from .fields import END_TAG, Rgb, Vector, chunk, fixed_point, name_field

Position = tuple[int, int, int]

IDENTITY = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)

_MATRIX_ONE = 1 << 28
_DEFINITION_SIZE = 165
_ATTRIBUTE_COUNT = 256
_NON_MOVING_ATTRIBUTE = 122
_BANK_COUNT = 512
_LEFTOVER_POINTER = 0x82F40000


@dataclass(frozen=True)
class Static:
    """An MPSO record. The matrix is nine numbers, row by row."""

    model: str
    position: Position
    matrix: Sequence[float] = IDENTITY


@dataclass(frozen=True)
class MapLight:
    """An MPSL record. Negative strengths darken."""

    world: int
    position: Position
    radius: int
    rgb: Rgb
    active: bool = True


class ObjectKind(IntEnum):
    """What an MPOB record stands for."""

    ACTOR = 1
    SOUND = 2
    SPRITE = 3
    TORCH = 4
    LIGHT = 6


@dataclass(frozen=True)
class MapObject:
    """An MPOB record. Angles are pitch, yaw and roll; a sprite is a bank and an image."""

    kind: int
    position: Vector
    script: str = ""
    model: str = ""
    frames: int = 1
    angles: tuple[int, int, int] = (0, 0, 0)
    sprite: tuple[int, int] = (0, 0)
    world: int = 0
    radius: int = 0
    rgb: Rgb = (0, 0, 0)


@dataclass(frozen=True)
class ActorDefinition:
    """What RAHD, RAAT and RAAN hold for the objects that run one script."""

    script: str
    models: Sequence[str] = ()
    non_moving: bool = False
    animated: bool = False
    texture_bank: int = 0


@dataclass(frozen=True)
class Sprite:
    """An MPSF record."""

    position: Position
    bank: int
    image: int


@dataclass(frozen=True)
class SpriteStyle:
    """A FLAT entry."""

    bank: int
    image: int
    flags: int = 0
    alpha: int = 255


@dataclass(frozen=True)
class Rope:
    """An MPRP record. The rope hangs from its position, 16 units a link."""

    position: Vector
    links: int
    link_model: str
    end_model: str = ""


@dataclass
class Map:
    """The records of one map, in file order."""

    statics: list[Static] = field(default_factory=list)
    lights: list[MapLight] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)
    definitions: list[ActorDefinition] = field(default_factory=list)
    sprites: list[Sprite] = field(default_factory=list)
    sprite_styles: list[SpriteStyle] = field(default_factory=list)
    ropes: list[Rope] = field(default_factory=list)
    markers: list[Position] = field(default_factory=list)


def encode_rgm(records: Map) -> bytes:
    """Encode every section, in the order of the game's maps; those for scripts stay empty."""
    model_lists = [_encode_model_list(definition) for definition in records.definitions]
    sections = {
        "RAHD": _encode_definitions(records, model_lists),
        **dict.fromkeys(["RAFS", "RAST", "RASB", "RAVA", "RASC", "RAHK", "RALC", "RAEX"], b""),
        "RAAT": b"".join(map(_encode_attributes, records.definitions)),
        "RAAN": b"".join(model_lists),
        "RAGR": b"",
        "RANM": b"",
        "MPOB": _linked([_encode_object(item) for item in records.objects]),
        "MPRP": _linked([_encode_rope(rope) for rope in records.ropes]),
        "MPSO": _linked([_encode_static(static) for static in records.statics]),
        "MPSL": _linked([_encode_light(light) for light in records.lights]),
        "MPSF": _linked([_encode_sprite(sprite) for sprite in records.sprites]),
        "MPMK": _encode_markers(records.markers),
        "MPSZ": b"",
        "WDNM": b"",
        "FLAT": _encode_sprite_styles(records.sprite_styles),
    }
    return b"".join(chunk(tag, payload) for tag, payload in sections.items()) + END_TAG


def _linked(records: Sequence[bytes]) -> bytes:
    """A count, then each record behind a stale list pointer such as the game's editor left."""
    parts = [struct.pack("<I", len(records))]
    for number, record in enumerate(records, start=1):
        pointer = _LEFTOVER_POINTER + number * (4 + len(record)) if number < len(records) else 0
        parts += [struct.pack("<I", pointer), record]
    return b"".join(parts)


def _encode_static(static: Static) -> bytes:
    matrix = (round(element * _MATRIX_ONE) for element in static.matrix)
    return name_field(static.model, 12) + struct.pack("<12i2x", *static.position, *matrix)


def _encode_light(light: MapLight) -> bytes:
    flags = bytes(range(8)) if light.active else bytes(8)
    return struct.pack(
        "<I3ih2x3h8s4x", light.world, *light.position, light.radius, *light.rgb, flags
    )


def _encode_object(item: MapObject) -> bytes:
    return struct.pack(
        "<Bx9s9sBx12s3iH2xh2xh3h",
        item.kind,
        name_field(item.script, 9),
        name_field(item.model, 9),
        item.frames,
        fixed_point(item.position),
        *item.angles,
        _sprite_word(*item.sprite),
        item.radius,
        item.world,
        *item.rgb,
    )


def _encode_rope(rope: Rope) -> bytes:
    models = name_field(rope.end_model, 9) + name_field(rope.link_model, 9)
    return struct.pack("<12s16xh18s28x", fixed_point(rope.position), rope.links, models)


def _encode_sprite(sprite: Sprite) -> bytes:
    return struct.pack("<4x3iH2x", *sprite.position, _sprite_word(sprite.bank, sprite.image))


def _sprite_word(bank: int, image: int) -> int:
    return bank << 7 | image


def _encode_markers(markers: Sequence[Position]) -> bytes:
    positions = b"".join(struct.pack("<3i", *marker) for marker in markers)
    return struct.pack("<I", len(markers)) + positions + b"\1" * len(markers)


def _encode_sprite_styles(styles: Sequence[SpriteStyle]) -> bytes:
    per_bank = Counter(style.bank for style in styles)
    counts = struct.pack(f"<{_BANK_COUNT}H", *(per_bank[bank] for bank in range(_BANK_COUNT)))
    by_bank = sorted(styles, key=lambda style: style.bank)
    return counts + b"".join(bytes([style.image, style.flags, style.alpha]) for style in by_bank)


def _encode_definitions(records: Map, model_lists: Sequence[bytes]) -> bytes:
    placed = Counter(item.script.upper() for item in records.objects)
    parts = [struct.pack("<I", len(records.definitions)), b"\x1b\x80\x37\x00"]
    model_list_at = 0
    for index, definition in enumerate(records.definitions):
        record = bytearray(_DEFINITION_SIZE)
        script = name_field(definition.script, 9)
        struct.pack_into("<9sH", record, 0x04, script, placed[definition.script.upper()])
        struct.pack_into(
            "<I4i",
            record,
            0x1D,
            index * _ATTRIBUTE_COUNT,
            len(definition.models),
            len(model_lists[index]),
            model_list_at,
            0 if definition.animated else -1,  # the highest animation group
        )
        struct.pack_into("<i", record, 0x85, len(definition.models))
        struct.pack_into("<h", record, 0x9B, definition.texture_bank)
        parts.append(bytes(record))
        model_list_at += len(model_lists[index])
    return b"".join(parts)


def _encode_attributes(definition: ActorDefinition) -> bytes:
    attributes = bytearray(_ATTRIBUTE_COUNT)
    attributes[_NON_MOVING_ATTRIBUTE] = definition.non_moving
    return bytes(attributes)


def _encode_model_list(definition: ActorDefinition) -> bytes:
    prefix = struct.pack("<4xBc", 1, b"c" if definition.animated else b"s")
    paths = (f"3dart\\{model.lower()}.3d\0" for model in definition.models)
    return b"".join(prefix + path.encode("ascii") for path in paths)
