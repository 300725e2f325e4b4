"""Paints an OLED's planes, and finds what has changed. Places are the panel's."""

from __future__ import annotations

from ...physics._constants import PIXEL_BITS
from ..drawing._looks import SECTORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array8, Array16, Array32

    from ._stamp import Stamp
    from .pages import Pages

_LEAD = 2  # spare bytes at the start of a plane
_GAP = 7  # pairs of columns. Fewer cost less to send than a new window does


def fill(pages: Pages, left: int, top: int, right: int, bottom: int, ink: int) -> None:
    """An ink of 0 darkens, 1 lights and 2 turns over."""
    clip: Array32 = pages.clip
    if left < clip[0]:
        left = clip[0]
    if top < clip[1]:
        top = clip[1]
    if right > clip[2]:
        right = clip[2]
    if bottom > clip[3]:
        bottom = clip[3]
    plane: Array8 = pages.plane
    while top < bottom:
        below = (top | 7) + 1
        bits = 255 << (top & 7) & 255
        if below > bottom:
            bits &= 255 >> below - bottom
        keep = 255 if ink > 1 else ~bits
        if not ink:
            bits = 0
        start = _LEAD + (top >> 3) * pages.pitch
        for at in range(start + left, start + right):
            plane[at] = plane[at] & keep ^ bits
        top = below


def put(pages: Pages, stamp: Stamp, x: int, y: int) -> None:
    at = offset = 0  # the busiest locals come first
    plane: Array8 = pages.plane
    pixels: Array8 = stamp.pixels
    clip: Array32 = pages.clip
    width: int = stamp.width
    left = x if x > clip[0] else clip[0]
    right = x + width if x + width < clip[2] else clip[2]
    row = y & -8 if y > clip[1] else clip[1]  # the first of a page
    bottom = y + stamp.height
    if bottom > clip[3]:
        bottom = clip[3]
    while row < bottom:
        start = _LEAD + (row >> 3) * pages.pitch
        offset = (row + 7 - y) * width - x - start
        if stamp.dark:
            dark: Array8 = stamp.dark
            for at in range(start + left, start + right):
                plane[at] = plane[at] & ~dark[at + offset] | pixels[at + offset]
        else:
            for at in range(start + left, start + right):
                plane[at] |= pixels[at + offset]
        row += 8


def put_sprites(pages: Pages) -> None:
    at = offset = 0  # the busiest locals come first
    plane: Array8 = pages.plane
    pitch: int = pages.pitch
    right: int = pages.width
    bottom: int = pages.height
    sprites = pages.sprites
    rolled: Array32 = pages.drawing.space.bodies.rolled
    sign_x: int = pages.sign_x
    sign_y: int = pages.sign_y
    shift_x: int = pages.shift_x
    shift_y: int = pages.shift_y
    for index in range(len(sprites)):
        sprite = sprites[index]
        stamp = sprite.image.stamp
        slot: int = sprite.slot
        xs: Array32 = stamp.xs
        ys: Array32 = stamp.ys
        x = (sign_x * xs[slot] + stamp.dx >> PIXEL_BITS) + shift_x
        y = (sign_y * ys[slot] + stamp.dy >> PIXEL_BITS) + shift_y
        width: int = stamp.width
        end = y + stamp.height
        if x | y < 0 or x + width > right or end > bottom or stamp.dark:
            put(pages, stamp, x, y)
        else:  # as `put`, with nothing to cut off. That takes half the time
            pixels: Array8 = stamp.pixels
            start = _LEAD + (y >> 3) * pitch + x
            offset = (7 - (y & 7)) * width - start
            for _ in range(y >> 3, end + 7 >> 3):
                for at in range(start, start + width):
                    plane[at] |= pixels[at + offset]
                start += pitch
                offset += 8 * width - pitch
        sector: int = stamp.sector
        if sector:
            places: Array16 = stamp.places
            spot = places[(rolled[slot] + (sector >> 1)) // sector % SECTORS]
            put(pages, stamp.spot, x + (spot >> 8), y + (spot & 255))


def send_changes(pages: Pages, page: int) -> None:
    """Compares two columns at a time."""
    frame: Array16 = pages.frame_words
    shown: Array16 = pages.shown_words
    start = _LEAD + page * pages.pitch >> 1
    first = end = 0  # of the run so far
    for at in range(start, start + (pages.width + 1 >> 1)):
        if frame[at] != shown[at]:
            if not first:
                first = at
            elif at - end >= _GAP:
                pages.send_run(page, first - start << 1, end - start << 1)
                first = at
            end = at + 1
    if first:
        pages.send_run(page, first - start << 1, end - start << 1)
