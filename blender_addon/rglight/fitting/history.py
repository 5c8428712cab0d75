"""What fits have changed in a world, so that a later fit or a trace can start from before them.

A value that the user has changed since is theirs, and so is a light that they have locked.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from bpy.types import Object

from .. import native
from ..scene.session import Session


class Fit(NamedTuple):
    """Saved files hold a JSON list of these, oldest first."""

    #: The instances that it was limited to; empty for a whole world.
    selection: list[int]
    added: list[int]
    #: A light's id, "ambient" or "sun"; then its colour before and after.
    retuned: list[tuple[int | str, list[int], list[int]]]
    error_before: float
    error_after: float
    most_on_one_object: int


class Lighting(NamedTuple):
    lights: dict[int, native.Light]
    environment: native.Environment

    def colors(self) -> dict[int | str, list[int]]:
        found: dict[int | str, list[int]] = {i: list(each.rgb) for i, each in self.lights.items()}
        return found | {name: list(getattr(self.environment, name)) for name in ("ambient", "sun")}


def read(root: Object) -> list[Fit]:
    return [Fit(**fields) for fields in json.loads(root.rglight.world.fits or "[]")]


def write(root: Object, fits: Sequence[Fit]) -> None:
    root.rglight.world.fits = json.dumps([fit._asdict() for fit in fits]) if fits else ""


def forget(root: Object) -> None:
    write(root, [])
    if root.rglight.world.shown_light in ("TARGET", "ERROR"):
        root.rglight.world.shown_light = "ENGINE"


def replaced_by(fits: Sequence[Fit], selection: Sequence[int]) -> list[Fit]:
    """A fit of some objects leaves those of other objects, whose look depends on them."""
    chosen = set(selection)
    return [fit for fit in fits if not chosen or (fit.selection and chosen >= set(fit.selection))]


def lighting_of(world: native.World) -> Lighting:
    return Lighting({light.id: light for light in world.lights()}, world.environment())


def describe(
    before: Lighting, after: Lighting, selection: list[int], report: native.FitReport
) -> Fit:
    old, new = before.colors(), after.colors()
    return Fit(
        selection,
        sorted(after.lights.keys() - before.lights.keys()),
        [(key, rgb, new[key]) for key, rgb in old.items() if rgb != new[key]],
        report.error_before,
        report.error_after,
        report.most_on_one_instance,
    )


def locked_lights(session: Session) -> set[int]:
    """A light that is linked from another file cannot be changed either."""
    objects = session.members.lights.items()
    return {i for i, item in objects if item.data.rglight.locked or item.data.library}


def without(session: Session, fits: Sequence[Fit]) -> Lighting:
    lights, environment = lighting_of(session.world)
    locked = locked_lights(session)
    for fit in reversed(fits):
        colors = Lighting(lights, environment).colors()
        for key, before, after in fit.retuned:
            if colors.get(key) != after or key in locked:
                continue
            if isinstance(key, int):
                lights[key] = lights[key]._replace(rgb=tuple(before))
            elif key == "sun":
                environment = environment._replace(sun=tuple(before))
            else:
                environment = environment._replace(ambient=tuple(before))
        for light_id in set(fit.added) - locked:
            lights.pop(light_id, None)
    return Lighting(lights, environment)


def _give(world: native.World, lighting: Lighting) -> None:
    world.replace_lights(list(lighting.lights.values()))
    world.set_environment(lighting.environment)
    world.bake()


@contextmanager
def withdrawn(session: Session, fits: Sequence[Fit]) -> Iterator[Lighting]:
    """Inside, the library's world is as before these fits. The session must be up to date."""
    now, earlier = lighting_of(session.world), without(session, fits)
    try:
        _give(session.world, earlier)
        yield earlier
    finally:
        _give(session.world, now)
