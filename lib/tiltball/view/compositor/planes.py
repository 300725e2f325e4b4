"""Keeps an OLED's figures, and its letters, each in a plane that is repainted only in part."""

from __future__ import annotations

from struct import pack_into

from micropython import const

from ..._loading import load_now
from .._figures import FAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .pages import Pages

_POURING = "tiltball.view.compositor.sand_pages"
_CHUNK = const(16)  # columns that are wiped at a time


class Planes:
    def __init__(self, pages: Pages) -> None:
        self.pages = pages
        self.under = bytearray(len(pages.frame))  # the figures
        self.over = bytearray(len(pages.frame))  # the letters
        self.over_words = memoryview(self.over).cast("H")
        pages.aim_words(0, 0, 256)
        # The box of the panel in which each is out of date.
        self.stale_under = [0, 0, FAR, FAR]
        self.stale_over = [0, 0, FAR, FAR]

    def touch(self, box: list[int], is_text: bool) -> None:
        left, top, right, bottom = box
        pages = self.pages
        if left < right > 0 and top < bottom > 0 and left < pages.width and top < pages.height:
            stale = self.stale_over if is_text else self.stale_under
            if left < stale[0]:
                stale[0] = left
            if top < stale[1]:
                stale[1] = top
            if right > stale[2]:
                stale[2] = right
            if bottom > stale[3]:
                stale[3] = bottom

    def scroll(self, x: int, y: int) -> None:
        pages = self.pages
        for label in pages.drawing.labels:
            pages.touch(label)
        pages.x, pages.y = x, y
        for label in pages.drawing.labels:
            pages.touch(label)
        _spoil(self.stale_under)

    def repaint(self, everything: bool) -> None:
        pages = self.pages
        if self.stale_under[2]:
            self._paint_figures()
        if everything:
            _spoil(self.stale_over)
        if self.stale_over[2]:
            self._begin(self.stale_over, self.over)
            self._wipe()
            for label in pages.labels:
                pages.paint_text(label)

    def lay_letters_over(self) -> None:
        """Over the frame, two columns at a time."""
        pages = self.pages
        frame = pages.frame_words
        over = self.over_words
        for label in pages.labels:
            if label.left < label.right:
                left, top, right, bottom = pages.locate(
                    label, label.left, label.top, label.right, label.bottom
                )
                left = left >> 1 if left > 0 else 0
                right = min(right, pages.width) + 1 >> 1
                for page in range(max(top, 0) >> 3, min(bottom, pages.height) + 7 >> 3):
                    start = pages.LEAD + page * pages.pitch >> 1
                    for at in range(start + left, start + right):
                        frame[at] |= over[at]

    def _paint_figures(self) -> None:
        pages = self.pages
        drawing = pages.drawing
        sand = None if drawing.backdrop else drawing.sand
        if sand:
            _spoil(self.stale_under)
        self._begin(self.stale_under, self.under)
        if sand:
            sand.sender = sand.sender or load_now(_POURING).Pourer(sand, pages)
            sand.sender.pour()
        else:
            self._wipe()
        left, right = pages.left - pages.x, pages.right - pages.x
        top, bottom = pages.top - pages.y, pages.bottom - pages.y
        for figure in drawing.figures:
            is_near = figure.top < bottom and figure.bottom > top
            if is_near and figure.left < right and figure.right > left and figure is not sand:
                figure.paint(pages, pages.x, pages.y)

    def _begin(self, stale: list[int], plane: bytearray) -> None:
        """Aims at the whole chunks and pages around a stale box, and forgets that."""
        pages = self.pages
        left, top, right, bottom = stale
        right = min(right, pages.width) + _CHUNK - 1 & -_CHUNK
        bottom = min(bottom, pages.height) + 7 & -8
        pages.aim(max(left, 0) & -_CHUNK, max(top, 0) & -8, right, bottom)
        stale[0] = stale[1] = FAR
        stale[2] = stale[3] = 0
        pages.plane = pages.words = plane
        pages.changed = True

    def _wipe(self) -> None:
        pages = self.pages
        clip = pages.clip
        for page in range(clip[1] >> 3, clip[3] >> 3):
            start = pages.LEAD + page * pages.pitch
            for at in range(start + clip[0], start + clip[2], _CHUNK):
                pack_into("16s", pages.plane, at, b"")


def _spoil(stale: list[int]) -> None:
    stale[0] = stale[1] = 0
    stale[2] = stale[3] = FAR
