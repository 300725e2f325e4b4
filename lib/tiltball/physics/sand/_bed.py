"""The part of a world that holds the grains and moves them."""

from __future__ import annotations

from ..._heap import attempt
from ..._loading import load
from .._constants import const
from .._part import Part
from ..chance import Generator
from ._grid import choose
from ._moves import LONG_SLIDES, Moves
from ._walls import Walls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._handles import Thing
    from .._space import Space
    from ._grid import Grid

_MOVES = const(3)  # in a beat
_MOST_SLIDES = const(7)
# The slides take turns. A short one then sits out so many rounds, as does one that moved nothing.
_ROUNDS_OUT = const(9)


class Bed(Part):
    """`grains` is the set of cells that show one. `buried` has those that a wall has trapped."""

    name = "sand"
    pins: object = None  # only held
    rank = 9  # after whatever moves the walls

    def __init__(self, space: Space, grid: Grid, handle: Thing) -> None:
        self.space = space
        self.grid = grid
        self.handle = handle
        self.walls = Walls(space, grid)
        self.moves = Moves(grid, space.rate)
        self.generator = Generator(0)
        self.grains = self.buried = self.total = 0
        self.escapes = 0  # closed cells through which buried grains may come out
        self.owed = 0  # of a beat, in steps a second
        self.turn = 0  # the slide that was tried last
        self.untried = 0  # a bit for each slide that has not failed since a grain last moved
        self.waits = [0] * _MOST_SLIDES

    def add(self, cells: int, most: int) -> int:
        self.follow_walls()
        cells &= self.walls.open ^ self.grains
        cells, count = choose(cells, most, self.generator)
        if count:
            self.grains |= cells
            self.total += count
            self.wake()
        return count

    def take(self, cells: int, most: int) -> int:
        self.follow_walls()
        cells &= self.grains | self.buried if self.buried else self.grains
        cells, count = choose(cells, most, self.generator)
        if count:
            buried = cells & self.buried
            self.buried ^= buried
            self.grains ^= cells ^ buried if buried else cells
            self.total -= count
            self.dig_out(0)
        return count

    def wake(self) -> None:
        self.untried = (1 << len(self.moves.slides)) - 1

    def is_moving(self) -> bool:
        moves = self.moves
        space = self.space
        steady = moves.gx == space.gx and moves.gy == space.gy and not self.walls.stale
        return bool(self.total and (self.untried or not steady))

    def end_step(self) -> None:
        space = self.space
        moves = self.moves
        if moves.gx != space.gx or moves.gy != space.gy:
            slides = moves.slides
            moves.aim(space.gx, space.gy)
            if moves.slides != slides:
                self.wake()
        self.follow_walls()
        if self.untried and self.total:
            self.owed += moves.beats
            if self.owed >= space.rate:
                self.owed -= space.rate
                attempt("sand", self.beat)

    def beat(self) -> None:
        """A long fall, a short one, and slides. In a move all go one way, so that none collide."""
        moves = self.moves
        grains = self.grains
        free = self.walls.open ^ grains
        left = _MOVES

        move = moves.long_fall()
        if move:
            going = _able(grains, free, move) & self.walls.sieve
            if going:
                going |= going << move if move > 0 else going >> -move
                grains ^= going
                free ^= going
                left -= 1

        # Those that fall are set aside, since only the others may slide.
        move = moves.short_fall()
        fallen = _able(grains, free, move)
        if fallen:
            grains ^= fallen
            fallen = fallen << move if move > 0 else fallen >> -move
            free ^= fallen
            left -= 1

        stirred = left < _MOVES
        while left:
            left -= 1
            turn = self.next_turn()
            move = moves.slides[turn]
            going = _able(grains, free, move)
            if going and turn < LONG_SLIDES:
                going = _able(going, self.walls.open, moves.halves[turn])
            if going:
                going |= going << move if move > 0 else going >> -move
                grains ^= going
                if left:
                    free ^= going
                stirred = True
            else:
                self.waits[turn] += _ROUNDS_OUT
                self.untried &= ~(1 << turn)
        if stirred:
            self.grains = grains | fallen if fallen else grains
            self.wake()

    def next_turn(self) -> int:
        waits = self.waits
        while True:
            self.turn = turn = (self.turn + 1) % len(self.moves.slides)
            if not waits[turn]:
                waits[turn] = 0 if turn < LONG_SLIDES else _ROUNDS_OUT
                return turn
            waits[turn] -= 1

    def follow_walls(self) -> None:
        walls = self.walls
        if not walls.stale:
            return
        was_open = walls.open
        attempt("sand", walls.refresh)
        cells = self.grains | self.buried if self.buried else self.grains
        self.grains = cells & walls.open
        self.buried = cells ^ self.grains
        self.dig_out(was_open)

    def dig_out(self, was_open: int) -> None:
        if self.buried:
            self.escapes = self.escapes | was_open if self.escapes else was_open
            load("tiltball.physics.sand._burial").dig_out(self)
        self.escapes = self.escapes | self.walls.open if self.buried else 0
        self.wake()

    def state(self) -> Iterator[int]:
        moves = self.moves
        yield from (self.grid.cell, self.owed, self.turn, self.untried, moves.gx, moves.gy)
        yield from (moves.owed_down, moves.owed_long, moves.owed_short)
        yield from (self.generator.first, self.generator.second)
        yield from self.waits
        for cells in (self.grains, self.buried, self.escapes):
            yield from cells.to_bytes(self.grid.size, "little")

    def release(self) -> None:
        self.grains = self.buried = self.total = self.escapes = 0
        self.pins = None
        del self.walls


def _able(grains: int, free: int, move: int) -> int:
    """The grains for which the move ends on a free cell."""
    return grains & (free >> move if move > 0 else free << -move)
