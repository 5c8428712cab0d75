"""Draws a world as the game does, over what Blender drew of it.

It needs no materials, so it is there at once, and it reads the library's colours, so a drag need
not wait for the meshes. What is not the world's, or is being edited, is left as Blender drew it.
"""

from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import gpu
from bpy.types import Context, Object
from gpu.types import GPUFrameBuffer, GPUTexture
from mathutils import Color

from .. import native
from ..editing import onlooker
from ..modelling import edits
from ..native import frames
from ..syncing import live, sessions
from ..syncing.session import Session
from ..tracing import showing
from . import game_buffers, game_shaders, sheets
from .game_shot import Shot, Skies

_COLORS, _FRONTS, _BOTH_SIDES = range(3)
_DITHER, _DARK = 2 / 255, 0.1


class _Kept:
    """What is on the graphics card for one session."""

    def __init__(self) -> None:
        self.stock = game_buffers.Stock()
        self.update_count = -1
        self.skies: Skies | None = None
        #: By 3D view, since each can hide other objects.
        self.places: dict[int, GPUTexture | None] = {}
        #: Statics with edits that are in no model yet.
        self.edited: set[int] = set()


class _Drawn(NamedTuple):
    stock: game_buffers.Stock
    skies: Skies
    places: GPUTexture
    shot: Shot


_kept: WeakKeyDictionary[Session, _Kept] = WeakKeyDictionary()


def _is_shown(context: Context, session: Session) -> bool:
    if session.members.home != context.scene or not session.root.rglight.world.game_view:
        return False
    if context.space_data.shading.type == "SOLID":
        return not (context.scene.rglight.light_alone and showing.shows_light(context.area))
    is_lively = session.colors.are_behind or context.screen.is_animation_playing
    return bool(is_lively and context.space_data.shading.type != "WIREFRAME")


def _shown_sessions(context: Context) -> list[Session]:
    """The one whose sky is shown comes first."""
    root = sessions.root_to_show(context)
    shown = (session for session in sessions.peek_all() if _is_shown(context, session))
    return sorted(shown, key=lambda session: session.root != root)


def _is_plainly_visible(item: Object, context: Context) -> bool:
    is_solid = (
        item.type == "MESH" and item.mode == "OBJECT" and item.display_type in ("TEXTURED", "SOLID")
    )
    return bool(is_solid and item.visible_get(viewport=context.space_data))


def _shaded(session: Session) -> list[int]:
    """With Live off, what was added since the last bake has no colours."""
    world, indices = session.world, sorted(session.members.instances)
    if session.root.rglight.world.live:
        return [index for index in indices if world.instances[index].corner_count]
    return [index for index in indices if world.colors(index, native.ColorLayer.SHOWN) is not None]


def _unlike_their_models(session: Session, kept: _Kept) -> set[int]:
    doubted = session.unviewed
    if doubted:
        kept.edited = (kept.edited - doubted) | edits.edited_statics(session, doubted).keys()
        doubted.clear()
    placements, instances = session.placements, session.world.instances
    recut = {i for i in session.colors.recut if instances[i].kind != native.InstanceKind.STATIC}
    return kept.edited | recut | placements.reshaped | placements.misplaced.keys()


def _prepare(context: Context, session: Session, size: tuple[int, int]) -> _Drawn | None:
    """None if this view shows nothing of the world."""
    kept, world, objects = (
        _kept.setdefault(session, _Kept()),
        session.world,
        session.members.instances,
    )
    if kept.skies is None or kept.update_count != live.update_count():
        kept.stock.lay_out(world, _shaded(session))
        kept.update_count, kept.skies, kept.places = (
            live.update_count(),
            Skies(frames.backdrop(world)),
            {},
        )
    view = context.space_data.as_pointer()
    if view not in kept.places:
        unlike = _unlike_their_models(session, kept)
        shown = {
            index: item
            for index, item in objects.items()
            if index not in unlike and _is_plainly_visible(item, context)
        }
        kept.places[view] = game_buffers.places(world, shown) if shown else None
    places = kept.places[view]
    if places is None:
        return None
    shot = Shot(context, session, kept.skies, size)
    kept.stock.pose((session.colors.version, world.atmosphere().waves), shot.ticks)
    return _Drawn(kept.stock, kept.skies, places, shot)


def _draw_backdrop(drawn: _Drawn) -> None:
    shader = game_shaders.backdrop()
    shader.bind()
    shader.uniform_sampler("shot", drawn.shot.table)
    shader.uniform_sampler("texels", drawn.skies.texels)
    gpu.state.depth_test_set("NONE")
    sheets.fill_view(shader)


def _draw_faces(worlds: list[_Drawn], stage: int, *, translucent: bool) -> None:
    shader = game_shaders.world()
    shader.bind()
    shader.uniform_int("stage", stage)
    for stock, _, places, shot in worlds:
        shader.uniform_float("projection", shot.projection)
        shader.uniform_sampler("shot", shot.table)
        shader.uniform_sampler("places", places)
        for lot in stock.lots.values():
            shader.uniform_sampler("texels", lot.paints.texels)
            shader.uniform_sampler("facts", lot.paints.facts)
            if batch := (lot.batches if stage == _COLORS else lot.resting_batches).get(translucent):
                batch.draw(shader)


def _draw_apart(context: Context, buffer: GPUFrameBuffer, worlds: list[_Drawn]) -> None:
    """The colours are the game's, and the depths are those of the faces that they must cover."""
    gpu.state.blend_set("NONE")
    gpu.state.depth_mask_set(True)
    buffer.clear(depth=1)
    _draw_backdrop(worlds[0])
    gpu.state.depth_test_set("LESS")
    _draw_faces(worlds, _COLORS, translucent=False)
    gpu.state.blend_set("ALPHA")
    gpu.state.depth_mask_set(False)
    _draw_faces(worlds, _COLORS, translucent=True)
    gpu.state.depth_mask_set(True)
    buffer.clear(depth=1)
    shading = context.space_data.shading
    culls = shading.type == "SOLID" and shading.show_backface_culling
    for translucent in False, True:
        _draw_faces(worlds, _FRONTS if culls else _BOTH_SIDES, translucent=translucent)


def _brightest_background(context: Context) -> Color:
    shading = context.space_data.shading
    kind = shading.background_type if shading.type == "SOLID" else "THEME"
    if kind == "VIEWPORT":
        return Color(shading.background_color)
    if kind == "WORLD" and context.scene.world:
        return Color(context.scene.world.color)
    theme = context.preferences.themes[0].view_3d.space.gradients
    parts = (max(pair) + _DITHER for pair in zip(theme.gradient, theme.high_gradient, strict=True))
    return Color(tuple(parts)).from_srgb_to_scene_linear()


def _take_out_background(context: Context) -> None:
    """Blender has put it among the overlays, from where it would be added to the sky."""
    color, shader = _brightest_background(context), game_shaders.plain()
    shader.bind()
    shader.uniform_float("color", color[:])
    gpu.state.blend_set("SUBTRACT")
    # It also shows through smoothed edges, but to take a bright one from those dims the overlays.
    gpu.state.depth_test_set("NONE" if color.v < _DARK else "LESS_EQUAL")
    sheets.fill_view(shader)
    gpu.state.blend_set("NONE")


def _draw(context: Context, target: GPUFrameBuffer) -> None:
    sheet, worlds = sheets.sheet_like(target), []
    for session in _shown_sessions(context):
        # An edit that the library has not yet been told of, or has refused.
        with suppress(ReferenceError, native.RglightError):
            if drawn := _prepare(context, session, target.viewport_get()[2:]):
                worlds.append(drawn)
    if not worlds:
        return
    buffer = sheet.buffer()
    with buffer.bind():
        _draw_apart(context, buffer, worlds)
    game_shaders.sheet().bind()
    sheets.lay_over(target, sheet, game_shaders.sheet(), "NONE")
    _take_out_background(context)


def _is_wanted(context: Context) -> bool:
    onlooker.note_view(context)
    return bool(_shown_sessions(context))


_handlers = sheets.over_the_scene(_is_wanted, _draw)
attach, detach = _handlers.attach, _handlers.detach
