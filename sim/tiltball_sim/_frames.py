"""Tells frames, and the first of them, from the traffic on the buses alone."""

from collections.abc import Callable

_GAP = 0.008  # seconds without pixels that end a picture
_GAP_WHILE_STEERING = 0.04  # a program that reads its sensor marks its own frames
_LONGEST_PICTURE = 0.4
_ANIMATION_PICTURES = 4  # so many in a row, each soon after the last, are an animation
_ANIMATION_GAP = 0.25
_WAIT_AFTER_SENSOR = 1.0


class Frames:
    """A frame is a burst of pixels. The first is the one that follows the first sensor reading."""

    def __init__(self) -> None:
        self.count = 0
        self.drawing = False
        self.on_frame: Callable[[float], None] | None = None  # called with the frame's time
        self._began = self._last_pixel = 0.0
        self.restart(0.0)

    def restart(self, now: float) -> None:
        self.finish()
        self.first: float | None = None
        self._started = now
        self._first_reading: float | None = None
        self._pictures: list[float] = []

    def pixels_sent(self, now: float) -> None:
        if not self.drawing:
            self.drawing = True
            self._began = now
        self._last_pixel = now

    def sensor_read(self, now: float) -> None:
        self.finish()
        if self._first_reading is None:
            self._first_reading = now

    def notice_gap(self, now: float) -> None:
        """End the frame if its pixels have stopped coming."""
        gap = _GAP if self._first_reading is None else _GAP_WHILE_STEERING
        if now - self._last_pixel > gap or now - self._began > _LONGEST_PICTURE:
            self.finish()

    def finish(self) -> None:
        if not self.drawing:
            return
        self.drawing = False
        self.count += 1
        if self.first is None:
            self._judge(self._last_pixel)
        if self.on_frame:
            self.on_frame(self._last_pixel)

    def stop_waiting(self, now: float, patience: float) -> None:
        """Start the count now if no first frame is coming: no display, or a still picture."""
        if self.first is not None or self.drawing:
            return
        deadline = (self._pictures[0] if self._pictures else self._started) + patience
        if self._first_reading is not None:
            deadline = self._first_reading + _WAIT_AFTER_SENSOR
        if now >= deadline:
            self.first = now

    def _judge(self, time: float) -> None:
        self._pictures.append(time)
        run = self._pictures[-_ANIMATION_PICTURES:]
        if self._first_reading is not None:
            self.first = time
        elif len(run) == _ANIMATION_PICTURES and time - run[0] < _ANIMATION_GAP * (len(run) - 1):
            self.first = run[0]
