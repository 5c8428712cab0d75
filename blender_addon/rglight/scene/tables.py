"""Puts a colour table into a world's `Prelight` layers."""

from .. import native
from .session import Session


def paint_from_table(session: Session, table: native.Table) -> int:
    """Returns how many of the table's instances have no object here to take their colours."""
    session.world.apply_table(table)
    entries = {session.records.instances[e.section, e.record, 0]: e.colors for e in table.entries()}
    session.painted.update(entries)
    # From a fresh bake, so that the table counts as an edit just where it differs from that.
    session.discard_edits(entries)
    absent = 0
    for index, colors in entries.items():
        layers = session.layers(index)
        if layers:
            layers.write_prelight(colors)
        else:
            absent += 1
    session.update_colors(entries)
    return absent
