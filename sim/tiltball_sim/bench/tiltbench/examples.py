"""Plays the games of examples/ at their busiest. Each is beside this file, less its own loop."""

from __future__ import annotations

import gc

from tiltball.kit import Kit, loop_of

from .frames import measure_frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FLIP_STEPS = 6  # about what a flipper takes to swing, so that both are always moving
_BREAK_STEPS = 45  # the balls are racked again after 1.5 s, while nearly all still roll
_DROP_STEPS = 13  # as fast as the game lets a player drop fruit


def measure_example(kit: Kit, name: str, balls: int, motion: str) -> dict[str, Any]:
    player = Player(kit, name, balls)
    kit.update()
    gc.collect()
    free = gc.mem_free()  # type: ignore[attr-defined]
    result = measure_frames(player, name, balls, motion)
    result["free_kb"] = round(free / 1000, 1)
    kit.release()
    for label in loop_of(kit).panel.labels:
        label.write("")
    while len(kit.group):
        kit.group.pop()
    return result


class Player:
    """Stands in for the toy, with a game in place of a scene."""

    def __init__(self, kit: Kit, name: str, balls: int) -> None:
        self.kit = kit
        self.loop = loop_of(kit)
        self.balls = balls
        self.steps = self.made = 0
        self.game: Any = __import__("tiltbench." + name, None, None, ["Game"]).Game(kit)
        self.act = getattr(self, "play_" + name)
        self.loop.each_step = self.step
        if name == "pinball":
            self.game.keys = ("a", "b")
            kit.held = self.flipping  # type: ignore[method-assign]
        elif name == "pool":
            self.game.pockets = [(-99, -99)] * 6  # so that none is potted
            self.rack = [(ball, ball.x, ball.y) for ball in self.game.world.bodies]
        elif name == "fruit":
            for count in range(balls):
                unit = self.game.unit
                x, y = (6 + 12 * (count % 5)) * unit, (6 + 12 * (count // 5)) * unit
                self.add_fruit(x, kit.height - y)

    def step(self) -> None:
        self.act()
        self.game.step()
        self.steps += 1

    def flipping(self, name: str) -> bool:
        return self.steps // _FLIP_STEPS % 2 == 1

    def play_pinball(self) -> None:
        """The buttons do it all."""

    def play_labyrinth(self) -> None:
        """The tilt does it all."""

    def play_slingshot(self) -> None:
        """Shoots as soon as there is something to knock down."""
        game = self.game
        if game.targets and not game.flight:
            game.stones = 2
            game.angle = -20
            game.shoot(game.angle)

    def play_pool(self) -> None:
        if self.steps % _BREAK_STEPS == 0:
            for ball, x, y in self.rack:
                ball.x, ball.y, ball.vx, ball.vy = x, y, 0, 0
            self.game.angle = 1
            self.game.shoot(1)

    def play_fruit(self) -> None:
        """Takes the oldest from under the pile, as a merge would, and drops another."""
        game = self.game
        if self.steps % _DROP_STEPS == 0:
            game.world.remove(game.fruit.pop(0))
            self.add_fruit(game.world.width * (1 + self.steps % 7) / 8, game.brim + 8 * game.unit)

    def add_fruit(self, x: float, y: float) -> None:
        """Of five sizes by turns. Each is of a kind of its own, so that their number holds."""
        self.made += 1
        self.game.make(self.made * 2 % 5, x, y).kind = self.made
