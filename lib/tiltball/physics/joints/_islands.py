"""The part: all of a world's joints, sorted into islands."""

from __future__ import annotations

from tiltball._loading import need

from .._constants import TOP_SPEED, const
from .._handles import remove, space_of, state_of
from .._part import Part
from .._sleep import CALM
from ._island import Island
from ._surfaces import Surfaces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._handles import Thing
    from .._space import Space
    from ._link import End, Link

SPRINGS = "tiltball.physics.joints.springs"

_MOST_JOINTS = const(256)


def joints_of(space: Space) -> Joints:
    return space.find_part(Joints.name) or Joints(space)  # type: ignore[return-value]


class Joints(Part):
    """It is also an observer, which hears of a ball's removal but not of a change of its kind."""

    name = "joints"
    rank = 5  # between the start and the finish of the contacts' solver

    def __init__(self, space: Space) -> None:
        self.space = space
        self.links: list[Link] = []  # oldest first
        self.islands: list[Island] = []
        self.surfaces = Surfaces(space)
        space.add_part(self)
        space.observers.append(self)

    def add(self, link: Link) -> None:
        if len(self.links) == _MOST_JOINTS:
            raise ValueError(f"a world holds from 0 to {_MOST_JOINTS} joints")
        self.links.append(link)
        self._sort(link)

    def remove(self, link: Link) -> None:
        self.links.remove(link)
        self._sort(link)
        if not self.links:
            self.space.remove_part(self)
            self.space.observers.remove(self)

    def added(self, thing: Thing) -> None:
        pass

    moved = added

    def removed(self, thing: Thing) -> None:
        body = state_of(thing)
        for link in [link for link in self.links if body in (link.a.body, link.b.body)]:
            remove(self.space, link.handle)

    def constrain(self) -> None:
        for island in self.islands:
            if island.ends[0].body.awake:
                island.constrain()
                self.space.speed_bound = TOP_SPEED  # to be measured again

    def end_step(self) -> None:
        for island in self.islands:
            if island.ends[0].body.awake:
                island.note_stirring()
                island.restore()

    def spread_waking(self) -> bool:
        spread = False
        for island in self.islands:
            awake = False
            for end in island.ends:
                awake = awake or end.body.awake
            for end in island.ends:
                if awake and not end.body.awake:
                    end.body.calm = end.body.stay = 0
                    self.space.enlist(end.body)
                    spread = True
        return spread

    def spread_unrest(self) -> bool:
        spread = False
        for island in self.islands:
            restless = False
            for end in island.ends:
                restless = restless or end.body.calm < CALM
            for end in island.ends:
                if restless and end.body.calm >= CALM:
                    end.body.calm = CALM - 1
                    spread = True
        return spread

    def state(self) -> Iterator[int]:
        for link in self.links:
            for body in (link.a.body, link.b.body):
                yield from (self.space.bodies.index(body) if body.mass else -1, body.x, body.y)
            yield from link.state()

    def release(self) -> None:
        self.links, self.islands, self.surfaces.slots = [], [], []

    def _sort(self, changed: Link) -> None:
        """Makes the islands afresh, after a link has come or gone."""
        space = self.space
        self.islands = _islands(space, self.surfaces, self.links)
        for ball in (changed.a.body, changed.b.body):
            if ball.mass:
                own = [link for link in self.links if ball in (link.a.body, link.b.body)]
                ball.joined = bool(own)
                ball.stay = ball.stay_x = ball.stay_y = 0  # so that no step stores one first
                ball.mates = [link.beyond(ball) for link in own if link.may_overlap()]
        for ball in (changed.a.body, changed.b.body):
            if ball.mass and space_of(ball.handle):  # a removed ball must not come back to life
                space.wake(ball)
                space.detach(ball)


def _islands(space: Space, surfaces: Surfaces, links: list[Link]) -> list[Island]:
    # Links that share a ball must share its End.
    ends: dict[object, End] = {}
    links_at: dict[End, list[Link]] = {}
    for link in links:
        link.a = ends.setdefault(link.a.body, link.a)
        link.b = ends.setdefault(link.b.body, link.b)
        for end in (link.a, link.b):
            links_at.setdefault(end, []).append(link)
    islands = []
    placed: set[object] = set()
    for link in links:
        if link in placed:
            continue
        island = Island(space, surfaces)
        reached = [link.a]
        placed.add(link.a)
        for end in reached:  # which grows on the way
            for other in links_at[end]:
                if other not in placed:
                    placed.add(other)
                    (island.coils if other.is_spring else island.links).append(other)  # type: ignore[arg-type]
                    far = other.b if other.a is end else other.a
                    if far not in placed:
                        placed.add(far)
                        reached.append(far)
        island.ends = [end for end in reached if end.body.mass]
        island.strands = _strands(island.links, links_at)
        if island.coils:
            need(SPRINGS).share_load(island.coils)
        surfaces.reserve(len(island.ends))
        islands.append(island)
    return islands


def _strands(links: list[Link], links_at: dict[End, list[Link]]) -> list[list[Link]]:
    """Lays the links end to end, each `b` on the next one's `a`. No strand meets itself."""
    strands = []
    loose = set(links)
    for link in links:
        if link not in loose:
            continue
        loose.remove(link)
        strand = [link]
        passed = {link.a, link.b}
        for _ in range(2):  # grows it at one end, turns it round, and grows it at the other
            tip = None
            while tip is not strand[-1].b:
                tip = strand[-1].b
                for other in links_at[tip]:
                    if other in loose and not (other.a in passed and other.b in passed):
                        if other.a is not tip:
                            other.reverse()
                        loose.remove(other)
                        passed.add(other.b)
                        strand.append(other)
                        break
            strand.reverse()
            for other in strand:
                other.reverse()
        strands.append(strand)
    return strands
