"""Notes level and upright walls as boxes, once. A scroll repaints their round ends every frame."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._figures import Fill
    from ..drawing._drawing import Drawing
    from ..scenery._capsule import CapsuleFigure

_THICKEST = 16  # px. A thicker one has many boxes, and is rare


def note_boxes(drawing: Drawing) -> None:
    """Walls of one shape share theirs."""
    figure: Any
    for figure in drawing.figures:
        is_new_bar = figure.solid and not (figure.image or figure.lean or figure.boxes)
        if is_new_bar and figure.thickness <= _THICKEST:
            key = (_Recorder, bytes(figure.outline))
            figure.boxes = drawing.cache.recent(key, _boxes_of, figure)


def _boxes_of(figure: CapsuleFigure) -> array[int]:
    recorder = _Recorder(figure.right - figure.left, figure.bottom - figure.top)
    figure.paint(recorder, -figure.left, -figure.top)
    return array("H", recorder.boxes)


class _Recorder:
    """A canvas that keeps the left, top, right and bottom of each box that is filled."""

    left = top = 0
    words = strip = None

    def __init__(self, width: int, height: int) -> None:
        self.right = width
        self.bottom = height
        self.boxes: list[int] = []
        self.fill: Fill = _record

    def ink(self, color: int) -> int:
        return 0


def _record(canvas: _Recorder, left: int, top: int, right: int, bottom: int, ink: int) -> None:
    boxes = canvas.boxes
    if boxes and (boxes[-4], boxes[-2], boxes[-1]) == (left, right, top):
        boxes[-1] = bottom
    else:
        boxes += (left, top, right, bottom)
