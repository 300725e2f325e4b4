"""Buttons, scanned in the background into a queue of events."""

from collections import deque
from collections.abc import Sequence

from .. import current
from ..checks import Native, at_least, in_range, of_type
from ..clock import MS, SECOND
from ..pins import Peripheral, Pin

__all__ = ["Event", "EventQueue", "Keys", "ShiftRegisterKeys"]


class Event(Native):
    def __init__(
        self, key_number: int = 0, pressed: bool = True, timestamp: int | None = None
    ) -> None:
        self._key = (at_least(key_number, 0, "key_number"), bool(pressed))
        self._timestamp = current.machine().clock.ticks_ms if timestamp is None else timestamp

    key_number = property(lambda self: self._key[0])
    pressed = property(lambda self: self._key[1])
    released = property(lambda self: not self._key[1])
    timestamp = property(lambda self: self._timestamp)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<Event: key_number {self.key_number} {'pressed' if self.pressed else 'released'}>"


class EventQueue(Native):
    def __init__(self, size: int) -> None:
        self._size = size
        self._events: deque[Event] = deque()
        self._overflowed = False

    overflowed = property(lambda self: self._overflowed)

    def get(self) -> Event | None:
        return self._events.popleft() if len(self) else None

    def get_into(self, event: Event) -> bool:
        of_type(event, Event, "event")
        if found := self.get():
            event._key, event._timestamp = found._key, found._timestamp
        return found is not None

    def clear(self) -> None:
        self._events.clear()
        self._overflowed = False

    def __len__(self) -> int:
        current.machine().clock.poll()
        return len(self._events)

    def _record(self, event: Event) -> None:
        if len(self._events) < self._size:
            self._events.append(event)
        else:
            self._overflowed = True


class _Scanner(Peripheral):
    def _start(self, count: int, interval: float, max_events: int, threshold: int) -> None:
        self._events = EventQueue(at_least(max_events, 1, "max_events"))
        self._threshold = in_range(threshold, 1, 127, "debounce_threshold")
        self._pressed = [False] * count
        self._streaks = [0] * count  # scans in a row that disagree with `_pressed`
        self._machine.clock.every(max(MS, round(interval * SECOND)), self._scan)
        self._scan()

    key_count = property(lambda self: len(self._pressed))

    @property
    def events(self) -> EventQueue:
        self._check_alive()
        return self._events

    def reset(self) -> None:
        self._check_alive()
        self._pressed = [False] * len(self._pressed)
        self._scan()

    def deinit(self) -> None:
        self._machine.clock.cancel(self._scan)
        super().deinit()

    def _read(self) -> list[bool]:
        raise NotImplementedError

    def _scan(self) -> None:
        for key, pressed in enumerate(self._read()):
            self._streaks[key] = 0 if pressed == self._pressed[key] else self._streaks[key] + 1
            if self._streaks[key] >= self._threshold:
                self._pressed[key], self._streaks[key] = pressed, 0
                self._events._record(Event(key, pressed))


class Keys(_Scanner):
    def __init__(
        self,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        if len(set(pins)) < len(pins):
            raise TypeError("pins contains duplicate pins")
        super().__init__(**{f"pins[{index}]": pin for index, pin in enumerate(pins)})
        self._pins = [pin._name for pin in pins]
        self._active = bool(value_when_pressed)
        self._floating = bool(pull) and not self._active
        self._start(len(pins), interval, max_events, debounce_threshold)

    def _read(self) -> list[bool]:
        levels = map(self._rig.level, self._pins)
        return [(self._floating if level is None else level) == self._active for level in levels]


class ShiftRegisterKeys(_Scanner):
    def __init__(
        self,
        *,
        clock: Pin,
        data: Pin,
        latch: Pin,
        value_to_latch: bool = True,
        key_count: int,
        value_when_pressed: bool,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        super().__init__(clock=clock, data=data, latch=latch)
        self._pins = (clock._name, data._name, latch._name)
        self._latched, self._active = bool(value_to_latch), bool(value_when_pressed)
        self._start(at_least(key_count, 1, "key_count"), interval, max_events, debounce_threshold)

    def _read(self) -> list[bool]:
        rig, (clock, data, latch) = self._rig, self._pins
        rig.drive(latch, self._latched)
        pressed = []
        for _ in self._pressed:
            rig.drive(clock, False)
            pressed.append(bool(rig.level(data)) == self._active)
            rig.drive(clock, True)
        rig.drive(latch, not self._latched)
        return pressed
