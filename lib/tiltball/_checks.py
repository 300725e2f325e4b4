"""Checks of what a program hands to `Kit` and `run`. Unloaded once they have passed."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .scenes import Scene


def check_parts(display: object, sensor: object) -> None:
    if display is not None and not (
        hasattr(display, "width") and hasattr(display, "refresh") and hasattr(display, "rotation")
    ):
        raise ValueError(f"display must be a running displayio display, or None, not {display!r}")
    # The class is asked first, since a driver's property would read the chip, and that can fail.
    if sensor is not None and not (
        hasattr(type(sensor), "acceleration") or hasattr(sensor, "acceleration")
    ):
        raise ValueError(f"sensor must have an acceleration in m/s^2, or be None, not {sensor!r}")


def check_scenes(scenes: tuple[type[Scene], ...], kit: object) -> None:
    from .kit import Kit
    from .scenes import Scene

    if not (kit is None or isinstance(kit, Kit)):
        raise ValueError(f"kit must be a Kit or None, not {kit!r}")
    names = []
    for scene in scenes:
        if not (isinstance(scene, type) and issubclass(scene, Scene)):
            raise ValueError(f"a scene must be a subclass of Scene, as in run(Mine), not {scene!r}")
        if scene.build is Scene.build:
            raise ValueError(f"{scene.__name__} needs a build() method")
        name = scene.__name__.lower()
        if name in names:
            raise ValueError(f"two scenes have the name {name}")
        names.append(name)
