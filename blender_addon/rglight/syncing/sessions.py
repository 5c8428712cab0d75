"""The sessions of all worlds in the open .blend."""

from collections.abc import Iterator
from contextlib import contextmanager

from bpy.types import Context, Object, Scene, ViewLayer

from .. import native
from ..base import evaluation
from ..objects import game_folders, props, resting, roots, siblings
from ..objects.records import blaming
from . import census, fragments, members, migrations, roster
from .session import Session, Sibling

_by_uid: dict[str, Session] = {}
# Why a world cannot be followed. A handler has nowhere else to say it.
_troubles: dict[str, native.RglightError] = {}


class _Seen:
    #: Until then, as after switching the add-on on, whatever is found was there already.
    any_survey = False


def _uid(root: Object) -> str:
    return str(root.rglight.world.uid)


def remember(session: Session) -> None:
    _by_uid[_uid(session.root)] = session


def peek(root: Object | None) -> Session | None:
    """The session as it stands, for drawing. It never opens or changes anything."""
    session = _by_uid.get(_uid(root)) if root else None
    return session if session and session.members.is_of(root) else None


def peek_all() -> list[Session]:
    return [session for session in _by_uid.values() if session.members.has_root()]


def note_active(view_layer: ViewLayer) -> None:
    if session := peek(roots.root_of(view_layer.objects.active)):
        roots.Latest.uid = _uid(session.root)


def root_to_show(context: Context) -> Object | None:
    """The world that an operator would work on. Cheap enough for drawing."""
    root = roots.root_of(context.object)
    if root is not None:
        return root
    present = [session.root for session in peek_all() if session.members.home == context.scene]
    return roots.likely_root(context.view_layer, present) or roots.latest_among(present)


def trouble(root: Object) -> str:
    return str(_troubles.get(_uid(root), ""))


@contextmanager
def noting_trouble(root: Object) -> Iterator[None]:
    try:
        yield
        _troubles.pop(_uid(root), None)
    except native.RglightError as error:
        _troubles[_uid(root)] = error.with_traceback(None)


def _open_shown_world(root: Object) -> native.World:
    world, wanted = (
        native.World.from_snapshot(roots.read_snapshot(root), game_folders.of(root)),
        root.rglight.world.world_id,
    )
    if world.info().id == wanted:
        return world
    with world:
        return world.open_sibling(wanted)


def _open(root: Object) -> tuple[Session, bool]:
    """Also tells whether it is new, as it is when the root has another world or game folder."""
    old, folder = _by_uid.get(_uid(root)), game_folders.of(root)
    is_same_world = old and old.id == root.rglight.world.world_id
    if old and is_same_world and folder in (old.given_folder, old.world.info().root):
        return old, False
    if old:
        _by_uid.pop(_uid(root)).close()
    with blaming(root):
        session = _by_uid[_uid(root)] = Session(_open_shown_world(root))
    session.given_folder = folder
    return session, True


def _replace_snapshot(session: Session, household: census.Household) -> None:
    """Its text block was deleted."""
    snapshot = roots.write_snapshot(household.root, session.world.snapshot())
    for item in filter(props.has_model, household.objects):
        own = item.data.rglight
        if own.source is None and not own.archive:
            own.source = snapshot


def _take(sibling: Sibling, household: census.Household, dormant_id: int) -> None:
    if not sibling.members.is_of(household.root):
        sibling.members = members.Members()
    sibling.take(members.gather(household, sibling.records, sibling.members, dormant_id))


def _follow_dormant(session: Session, household: census.Household) -> None:
    wanted = siblings.dormant_ids(household.root)
    for world_id in session.dormant.keys() - wanted:
        session.dormant.pop(world_id).world.close()
    for world_id in wanted:
        if world_id not in session.dormant:
            with blaming(household.root):
                session.dormant[world_id] = Sibling(session.world.open_sibling(world_id))
        # Its patches may have added props.
        session.dormant[world_id].world.follow(session.world)
        _take(session.dormant[world_id], household, world_id)


def _follow(household: census.Household) -> None:
    root = household.root
    session, is_new = _open(root)
    if root.rglight.world.snapshot is None:
        _replace_snapshot(session, household)
    resting.follow([root, *household.objects])
    _take(session, household, siblings.SHOWN)
    _follow_dormant(session, household)
    if is_new:
        session.world.bake()


def _dissolve_fragments(households: list[census.Household], view_layer: ViewLayer) -> bool:
    arrivals = [h for h in households if _uid(h.root) not in _by_uid and h.objects]
    for household in arrivals:
        fragments.note_arrival(household)
    pieces = list(filter(fragments.is_piece, arrivals))
    whole = [h for h in households if pieces and h not in pieces and not fragments.is_small(h)]
    note_active(view_layer)
    # From Blender 5 on, pasting makes the pasted object the active one.
    hosts = [(piece, fragments.choose_host(piece, whole, roots.Latest.uid)) for piece in pieces]
    for piece, host in hosts:
        if host:
            fragments.dissolve(piece, host)
    return any(host for _, host in hosts)


def _find_worlds(scene: Scene, view_layer: ViewLayer, *, loading: bool) -> list[census.Household]:
    households = census.take(scene, view_layer, lambda root: peek(root) is not None)
    for uid in _by_uid.keys() - {_uid(household.root) for household in households}:
        _by_uid.pop(uid).close()
        _troubles.pop(uid, None)
    for household in households:
        if not migrations.is_current(household.root):
            with noting_trouble(household.root), blaming(household.root):
                migrations.migrate(household, arrived=not loading)
    return [household for household in households if migrations.is_current(household.root)]


def survey(scene: Scene, view_layer: ViewLayer, *, loading: bool = False) -> None:
    """Finds every world and its objects, and tells the library of them. No colour is written."""
    loading, _Seen.any_survey = loading or not _Seen.any_survey, True
    households = _find_worlds(scene, view_layer, loading=loading)
    if not loading and _dissolve_fragments(households, view_layer):
        households = _find_worlds(scene, view_layer, loading=loading)
    for household in households:
        with noting_trouble(household.root):
            _follow(household)


def read_hidden(session: Session, context: Context) -> None:
    """Reads the objects that Blender may not have evaluated. Not for a handler of updates."""
    home = session.members.home
    view_layer = context.view_layer if home == context.scene else home.view_layers[0]
    objects = [item for sibling in session.siblings() for item in sibling.members.objects()]
    for item in evaluation.evaluate_places(home, view_layer, objects):
        if session.read_light(item) is None and (index := session.instance_of(item)) is not None:
            session.placements.read(session.members, index, shape_too=False)


def current(context: Context, root: Object | None = None, *, colors: bool = True) -> Session:
    """For an operator: the session of a world, or of the active one, with every edit read, and with
    the colours brought up to date."""
    context.view_layer.update()
    survey(context.scene, context.view_layer)
    root = root or roots.active_root(context)
    if _uid(root) in _troubles:
        raise _troubles[_uid(root)]
    session = peek(root)
    if session is None:
        raise native.RglightError(f"{root.name} is linked from another file; make it local")
    read_hidden(session, context)
    session.inspect(range(len(session.world.instances)))
    if colors:
        objects = session.members.instances.values()
        if editing := next((item for item in objects if item.mode == "EDIT"), None):
            raise native.RglightError(f"{editing.name} is in Edit Mode; leave it first")
        session.update_colors()
    return session


def followed(context: Context, root: Object | None = None) -> Session:
    """A world's session as live mode keeps it, with no object inspected again."""
    context.view_layer.update()
    root = root or roots.active_root(context)
    session = None if _uid(root) in _troubles else peek(root)
    return session or current(context, root, colors=False)


def forget_objects() -> None:
    for session in _by_uid.values():
        for sibling in session.siblings():
            sibling.members = members.Members()
        session.colors.written.clear()


def open_keys() -> set[str]:
    return {roots.key_for(uid, session.id) for uid, session in _by_uid.items()}


def close_all() -> None:
    for session in _by_uid.values():
        session.close()
    _by_uid.clear()
    _troubles.clear()
    roster.forget()
    _Seen.any_survey, roots.Latest.uid = False, ""
