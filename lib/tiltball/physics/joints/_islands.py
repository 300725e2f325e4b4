"""The part: all of a world's joints, sorted into islands."""

from __future__ import annotations

from tiltball._loading import need

from .._constants import const
from .._handles import remove
from .._part import Part
from .._sleep import CALM
from ..contacts import contacts_of
from ._island import Island

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator

    from .._space import Space
    from ..contacts._solver import Contacts
    from ._link import Link

SPRINGS = "tiltball.physics.joints.springs"

_MOST_JOINTS = const(256)


def joints_of(space: Space) -> Joints:
    return space.find_part(Joints.name) or Joints(space)


class Joints(Part):
    """The solver calls `tighten` between its start and its passes."""

    name = "joints"
    rank = 15

    def __init__(self, space: Space) -> None:
        self.space = space
        self.contacts = contacts_of(space)
        self.links: list[Link] = []  # oldest first
        self.islands: list[Island] = []
        self.contacts.joints = self
        space.held = True
        space.add_part(self)

    def add(self, link: Link) -> None:
        if len(self.links) == _MOST_JOINTS:
            raise ValueError(f"a world holds from 0 to {_MOST_JOINTS} joints")
        self._change(link, self.links + [link])

    def remove(self, link: Link) -> None:
        self._change(link, [other for other in self.links if other is not link])
        if not self.links:
            self.space.remove_part(self)
            self.contacts.joints = None

    def forget_body(self, body: int) -> None:
        for link in [link for link in self.links if body in (link.a, link.b)]:
            remove(self.space, link.handle)

    def lets_pass(self, a: int, b: int) -> bool:
        for link in self.links:
            if link.a + link.b == a + b and (link.a == a or link.a == b) and link.may_overlap():
                return True
        return False

    def tighten(self) -> None:
        for island in self.islands:
            if self.space.bodies.awake[island.balls[0]]:
                island.tighten()

    def tighten_again(self, bound: array[int]) -> bool:
        """The islands that have a bound body. False if all were still right."""
        changed = False
        for island in self.islands:
            for ball in island.balls:
                if bound[ball]:
                    changed = island.tighten_again() or changed
                    break
        return changed

    def end_step(self) -> None:
        for island in self.islands:
            if self.space.bodies.awake[island.balls[0]]:
                island.note_stirring()
                island.restore()

    def spread_waking(self) -> bool:
        awake = self.space.bodies.awake
        spread = False
        for link in self.links:
            if link.a and link.b and awake[link.a] != awake[link.b]:
                self.space.enlist(link.b if awake[link.a] else link.a)
                spread = True
        return spread

    def spread_unrest(self) -> bool:
        calm = self.space.bodies.calm
        spread = False
        for link in self.links:
            if link.a and link.b and (calm[link.a] >= CALM) != (calm[link.b] >= CALM):
                calm[link.a if calm[link.a] >= CALM else link.b] = CALM - 1
                spread = True
        return spread

    def state(self) -> Iterator[int]:
        for link in self.links:
            yield from (
                self.space.rank(link.a),
                self.space.rank(link.b),
                link.point_x,
                link.point_y,
            )
            yield from link.state()

    def release(self) -> None:
        self.links, self.islands = [], []

    def _change(self, link: Link, links: list[Link]) -> None:
        """Makes the islands afresh, as that link comes or goes."""
        space = self.space
        self.islands = _islands(self.contacts, links)
        if link.is_spring or space.find_part("springs"):
            need(SPRINGS).follow(self)
        self.links = links
        for ball in (link.a, link.b):
            if ball:
                space.bodies.joined[ball] = 1  # so that waking spreads, even along a new link
                space.disturb(ball)
                space.bodies.joined[ball] = int(any(ball in (it.a, it.b) for it in links))
                space.bodies.strain[ball] = 0
        self.contacts.mark_passing(link.a, link.b)


def _islands(contacts: Contacts, links: list[Link]) -> list[Island]:
    links_at: dict[int, list[Link]] = {}
    for link in links:
        for ball in (link.a, link.b):
            links_at.setdefault(ball, []).append(link)
    links_at[0] = []  # the ground connects nothing
    islands = []
    placed: set[Link] = set()
    for link in links:
        if link in placed:
            continue
        balls = [link.a or link.b]
        own = []
        for ball in balls:  # which grows on the way
            for other in links_at[ball]:
                if other not in placed:
                    placed.add(other)
                    own.append(other)
                    balls += [end for end in (other.a, other.b) if end and end not in balls]
        island = Island(contacts, balls)
        island.coils = [each for each in own if each.is_spring]  # type: ignore[misc]
        island.links = [each for each in own if not each.is_spring]
        island.strands = _strands(island.links, links_at)
        islands.append(island)
    return islands


def _strands(links: list[Link], links_at: dict[int, list[Link]]) -> list[list[Link]]:
    """Lays the links end to end, each `b` on the next one's `a`. No strand meets itself."""
    strands = []
    loose = set(links)
    for link in links:
        if link not in loose:
            continue
        loose.remove(link)
        strand = [link]
        passed = [link.a, link.b]
        for _ in range(2):  # grows it at one end, turns it round, and grows it at the other
            tip = -1
            while tip != strand[-1].b:
                tip = strand[-1].b
                for other in links_at[tip]:
                    far = other.a + other.b - tip
                    if other in loose and not (far and far in passed):
                        if other.a != tip:
                            other.reverse()
                        loose.remove(other)
                        passed.append(far)
                        strand.append(other)
                        break
            strand.reverse()
            for other in strand:
                other.reverse()
        strands.append(strand)
    return strands
