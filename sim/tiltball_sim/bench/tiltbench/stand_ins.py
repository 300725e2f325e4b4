"""The subjects that take the place of a scene's own contents."""

from __future__ import annotations

from tiltball import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def set_up(toy: Any, subject: str, balls: int) -> None:
    kit = toy.kit
    if subject == "scatter":
        from .core import scatter

        toy.clear()
        world = World(kit.width, kit.height, rate=30)
        scatter(world, balls, elasticity=1)
        kit.show(world)
    elif subject == "baseline":
        _swap_in_baseline(toy.loop)
    elif subject in ("sand", "grains"):
        sand = toy.scene.sand
        screen = (kit.width / 2, kit.height / 2, kit.width, kit.height)
        sand.take(*screen, max(0, sand.count() - balls))
        sand.add(*screen, balls - sand.count())
        if subject == "grains":
            from .grains import swap_in_grains

            swap_in_grains(toy)


def _swap_in_baseline(loop: Any) -> None:
    """The same balls, sensor and bus. Like most such programs, it takes one step a frame."""
    view = loop.panel.view
    loop.panel.show(None)
    view.release()
    from .baseline import Baseline, Circles

    baseline = loop.world = Baseline(loop.world, True)
    advance = loop.advance
    loop.advance = lambda world, steps: advance(world, 1)
    loop.draw = Circles(baseline, loop.screen.display).draw
