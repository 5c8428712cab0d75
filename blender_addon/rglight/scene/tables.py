"""Between a world's colour layers and tables."""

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


def traced_colors(session: Session) -> dict[int, native.Colors]:
    found = ((index, session.traced_colors(index)) for index in session.members.instances)
    traced = {index: colors for index, colors in found if colors is not None}
    if not traced:
        raise native.RglightError(f"{session.root.name} has no Traced layer; use Trace first")
    return traced
