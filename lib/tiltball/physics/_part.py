"""How the optional parts join in a step: contacts, obstacles, particles and so on."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from ._handles import Thing

    Hook = Any  # a method, whose signature is the subclass's to give

    class Observer(Protocol):
        """Follows a world, as one of `space.observers`. It is told at once, even within a step."""

        def added(self, thing: Thing) -> None: ...

        def removed(self, thing: Thing) -> None: ...

        def moved(self, thing: Thing) -> None:
            """Of an obstacle. This may come on every step, so it must not allocate."""


# The phases of a step, in order. A step calls only those that a part has.
PHASES = ("begin_step", "constrain", "collide", "end_step")


class Part:
    """Give the part what it needs. `space.add_part` puts it to work."""

    name = ""  # what `space.find_part` knows it by
    rank = 0  # within a phase, the lower goes first

    # The phases, which are methods of the parts that have them.
    begin_step: Callable[[], None]  # before anything moves, even if every body sleeps
    constrain: Callable[[], None]  # corrects waking bodies' velocities, after gravity
    collide: Callable[[], None]  # answers the move that the waking balls have just made
    end_step: Callable[[], None]  # after all has moved, even if every body sleeps

    def _pass(self, body: int = 0, other: int = 0) -> Any:
        """What a part does about all that is not its concern."""

    # Each of these is told of a ball or a box.
    make_room: Hook = _pass  # it is about to take that slot. What can run out of memory goes here
    add_body: Hook = _pass  # it has joined the world, or another kind
    remove_body: Hook = _pass  # it is about to leave its kind
    forget_body: Hook = _pass  # it is about to leave the world too
    disturb: Hook = _pass  # it is awake, and the program throws it or puts it elsewhere

    # These two return true if they found any.
    spread_waking: Hook = _pass  # wakes the sleepers that a waking body holds up
    spread_unrest: Hook = _pass  # keeps awake the calm bodies that are tied to a restless one

    lets_pass: Hook = _pass  # whether it has joined two bodies so that they must not meet
    note_sleepers: Hook = _pass  # some bodies have just fallen asleep
    is_moving: Hook = _pass  # whether anything that the part moves by itself is under way
    state: Hook = _pass  # every number that bears on later steps, for the checksum
    release: Hook = _pass  # lets go of what it holds. The world is not used again
