"""Edits to a map's bytes that share no code with the library, to check it against."""

import struct

LIGHT_SIZE, STATIC_SIZE = 42, 66


def split_sections(data):
    sections, at = {}, 0
    while data[at : at + 4] != b"END ":
        (size,) = struct.unpack_from(">I", data, at + 4)
        sections[data[at : at + 4].decode()] = bytearray(data[at + 8 : at + 8 + size])
        at += 8 + size
    return sections, data[at:]


class MapBytes:
    def __init__(self, path):
        self.sections, self.tail = split_sections(path.read_bytes())
        payload = self.sections["MPSL"]
        self.lights = [payload[at : at + LIGHT_SIZE] for at in range(4, len(payload), LIGHT_SIZE)]

    def light(self, index):
        record = self.lights[index]
        world, x, y, z, radius, red, green, blue, active = struct.unpack_from(
            "<4xI3ih2x3hxB", record
        )
        values = {"position": (x, y, z), "radius": radius, "rgb": (red, green, blue)}
        return values | {"world": world, "active": active == 1}

    def edit_light(self, index, position=None, radius=None, rgb=None, active=None):
        record = self.lights[index]
        if position is not None:
            struct.pack_into("<3i", record, 8, *position)
        if radius is not None:
            struct.pack_into("<h", record, 20, radius)
        if rgb is not None:
            struct.pack_into("<3h", record, 24, *rgb)
        if active is not None:
            record[31] = active

    def shift_light(self, index, dx=0, dy=0, dz=0):
        x, y, z = self.light(index)["position"]
        self.edit_light(index, position=(x + dx, y + dy, z + dz))

    def add_light(self, world, position, radius, rgb):
        record = struct.pack("<4xI3ih2x3h8s4x", world, *position, radius, *rgb, bytes(range(8)))
        self.lights.append(bytearray(record))

    def shift_static(self, index, dx=0, dy=0, dz=0):
        at = 4 + STATIC_SIZE * index + 16
        x, y, z = struct.unpack_from("<3i", self.sections["MPSO"], at)
        struct.pack_into("<3i", self.sections["MPSO"], at, x + dx, y + dy, z + dz)

    def set_static_matrix(self, index, *elements):
        at = 4 + STATIC_SIZE * index + 28
        struct.pack_into("<9i", self.sections["MPSO"], at, *(m << 28 for m in elements))

    def to_bytes(self):
        sections = self.sections | {
            "MPSL": struct.pack("<I", len(self.lights)) + b"".join(self.lights)
        }
        framed = (
            tag.encode() + struct.pack(">I", len(data)) + data for tag, data in sections.items()
        )
        return b"".join(framed) + self.tail

    def write(self, path):
        path.write_bytes(self.to_bytes())
        return path
