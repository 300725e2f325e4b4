"""Marks a colour panel's dirty cells, and paints and sends them. Places are the panel's.

An item has `cells`, with a bit for each that its box is in, and `bands`: the first of those, and
five bits higher the one after the last. Both are 0 if it is off the panel.
"""

from __future__ import annotations

from ...physics._constants import PIXEL_BITS
from ..drawing._looks import SECTORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tiltball._viper import Array8, Array16, Array32

    from .bands import Bands

_BAND_BITS = 4
_ROWS = 1 << _BAND_BITS
_MOST_CELLS = 30
_ALL_CELLS = 0x3FFFFFFF
_SET_COLUMNS = 0x2A
_SET_ROWS = 0x2B
_WRITE = 0x2C


def locate(bands: Bands, item: Any, left: int, top: int, right: int, bottom: int) -> None:
    """Gives an item the `cells` and `bands` of that box."""
    if left < 0:
        left = 0
    if top < 0:
        top = 0
    if right > bands.width:
        right = bands.width
    if bottom > bands.height:
        bottom = bands.height
    if left < right and top < bottom:
        cell: int = bands.cell
        item.cells = _ALL_CELLS >> (_MOST_CELLS * cell - right) // cell & -1 << left // cell
        item.bands = top >> _BAND_BITS | bottom + _ROWS - 1 >> _BAND_BITS << 5
    else:
        item.cells = item.bands = 0


def mark(numbers: Array32, item: Any) -> None:
    dirty: Array32 = numbers
    cells: int = item.cells
    span: int = item.bands
    for band in range(span & 31, span >> 5):
        dirty[band] |= cells


def mark_box(bands: Bands, left: int, top: int, right: int, bottom: int, ink: int) -> None:
    """It takes an ink so that it can stand in for `fill`."""
    locate(bands, bands.spare, left, top, right, bottom)
    mark(bands.dirty, bands.spare)


def mark_slant(
    bands: Bands, left: int, top: int, right: int, bottom: int, side: int, lean: int
) -> None:
    """Marks the path of a square from corner to corner of a box, which is larger both ways."""
    dirty: Array32 = bands.dirty
    cell: int = bands.cell
    width: int = bands.width
    run = right - left - side
    rise = bottom - top - side
    y = top & -_ROWS if top > 0 else 0
    if bottom > bands.height:
        bottom = bands.height
    while y < bottom:
        near = (y - side - top) * run // rise if y - side > top else 0
        far = ((y + _ROWS - top) * run // rise + 1 if y + _ROWS - top < rise else run) + side
        start = left + near if lean > 0 else right - far
        end = start + far - near
        if start < 0:
            start = 0
        if end > width:
            end = width
        if start < end:
            cells = _ALL_CELLS >> (_MOST_CELLS * cell - end) // cell & -1 << start // cell
            dirty[y >> _BAND_BITS] |= cells
        y += _ROWS


def follow_sprites(bands: Bands) -> None:
    """Notes the `x`, `y`, and `spot` of each, and marks where it was and is."""
    x = y = spot = cells = right = bottom = 0  # the busiest locals come first
    dirty: Array32 = bands.dirty
    cell: int = bands.cell
    width: int = bands.width
    height: int = bands.height
    sprites = bands.sprites
    rolled: Array32 = bands.drawing.space.bodies.rolled
    sign_x: int = bands.sign_x
    sign_y: int = bands.sign_y
    shift_x: int = bands.shift_x
    shift_y: int = bands.shift_y
    for index in range(len(sprites)):
        sprite = sprites[index]
        stamp = sprite.image.stamp
        slot: int = sprite.slot
        xs: Array32 = stamp.xs
        ys: Array32 = stamp.ys
        x = (sign_x * xs[slot] + stamp.dx >> PIXEL_BITS) + shift_x
        y = (sign_y * ys[slot] + stamp.dy >> PIXEL_BITS) + shift_y
        sector: int = stamp.sector
        spot = 0
        if sector:
            places: Array16 = stamp.places
            spot = places[(rolled[slot] + (sector >> 1)) // sector % SECTORS]
        if x != sprite.x or y != sprite.y or spot != sprite.spot:
            sprite.x = x
            sprite.y = y
            sprite.spot = spot
            # This is `mark` and `locate`, spelt out since calls would double its time.
            cells = sprite.cells
            for band in range(sprite.bands & 31, sprite.bands >> 5):
                dirty[band] |= cells
            right = x + stamp.width
            bottom = y + stamp.height
            if x | y < 0 or right > width or bottom > height:
                locate(bands, sprite, x, y, right, bottom)
                mark(bands.dirty, sprite)
                continue
            sprite.cells = cells = (
                _ALL_CELLS >> (_MOST_CELLS * cell - right) // cell & -1 << x // cell
            )
            y >>= _BAND_BITS
            bottom = bottom + _ROWS - 1 >> _BAND_BITS
            sprite.bands = y | bottom << 5
            for band in range(y, bottom):
                dirty[band] |= cells


def link(bands: Bands) -> bool:
    """Chains each item into the dirty bands that it crosses. False if links run out."""
    count = cells = 0  # the busiest locals come first
    dirty: Array32 = bands.dirty
    heads: Array16 = bands.heads
    following: Array16 = bands.following
    linked: Array16 = bands.linked
    linked_cells: Array32 = bands.linked_cells
    most: int = len(bands.following)
    items = bands.items
    for band in range(len(bands.heads)):
        heads[band] = 0
    for index in range(len(items) - 1, -1, -1):
        item = items[index]
        cells = item.cells
        span: int = item.bands
        for band in range(span & 31, span >> 5):
            if dirty[band]:
                count += 1
                if count >= most:
                    return False
                linked[count] = index
                linked_cells[count] = cells
                following[count] = heads[band]
                heads[band] = count
    return True


def send_band(bands: Bands, band: int) -> None:
    """Paints and sends each run of its dirty cells, and cleans them."""
    dirty: Array32 = bands.dirty
    heads: Array16 = bands.heads
    clip: Array32 = bands.clip
    send = bands.send_command
    strips = bands.strips
    longest: int = len(strips)
    cell: int = bands.cell
    width: int = bands.width
    top = band << _BAND_BITS
    bottom = min(top + _ROWS, bands.height)
    clip[1] = top
    clip[3] = bottom
    _set_range(bands.rows, top + bands.row, bottom + bands.row)
    todo = dirty[band]
    dirty[band] = 0
    start = 0
    while todo:
        if not todo & 1:
            count = 1 if todo & 15 else 4
            todo >>= count
            start += count
            continue
        count = 1
        while count < longest and todo >> count & 7:  # a gap of two costs less than a new run
            count += 1
        strip = strips[count - 1]
        count = strip.cells
        right = (start + count) * cell
        if right > width:
            right = width
        left = right - count * cell
        clip[0] = left
        clip[2] = right
        todo >>= count
        start += count
        bands.bitmap = bitmap = strip.bitmap
        bitmap.fill(bands.background)
        if heads[band]:
            bands.words = strip.words
            cells = _ALL_CELLS >> (_MOST_CELLS * cell - right) // cell & -1 << left // cell
            _paint_chain(bands, heads[band], cells, left, top, right - left)
        _set_range(bands.columns, left + bands.column, right + bands.column)
        # A GC9A01A must be given both before each write, and in this order.
        send(_SET_COLUMNS, bands.columns)
        send(_SET_ROWS, bands.rows)
        send(_WRITE, bitmap if bottom - top == _ROWS else strip.short)


def _paint_chain(bands: Bands, at: int, cells: int, left: int, top: int, span: int) -> None:
    following: Array16 = bands.following
    linked: Array16 = bands.linked
    linked_cells: Array32 = bands.linked_cells
    bands.aimed = False
    while at:
        if linked_cells[at] & cells:
            item = bands.items[linked[at]]
            if item.slot:
                stamp = item.image.stamp
                x = item.x - left
                y = item.y - top
                put(bands, stamp.pixels, x, y, span)
                spot: int = item.spot
                if spot and -stamp.spot.height < y + (spot & 255) < _ROWS:
                    put(bands, stamp.spot.pixels, x + (spot >> 8), y + (spot & 255), span)
            else:
                bands.paint(item)
        at = following[at]


def put(bands: Bands, part: Any, x: int, y: int, span: int) -> None:
    """Copies a slice of a stamp, and those below it, to that place in a strip of that width."""
    right = x + part.width
    if x >= span or right <= 0:
        return
    while y < _ROWS:
        below = y + part.height
        if below > 0:
            skipped = 0
            if y < 0:
                skipped = -y
                y = 0
            bottom = below if below < _ROWS else _ROWS
            if x >= 0 and right <= span and skipped < part.starts:
                bands.arrayblit(bands.bitmap, part.views[skipped], x, y, right, bottom, part.clear)
            else:
                bands.put_cut(part, x, y, skipped, right if right < span else span, bottom)
        part = part.below
        if not part:
            return
        y = below


def fill(bands: Bands, left: int, top: int, right: int, bottom: int, ink: int) -> None:
    clip: Array32 = bands.clip
    x = clip[0]
    y = clip[1]
    left = left - x if left > x else 0
    top = top - y if top > y else 0
    right = (right if right < clip[2] else clip[2]) - x
    bottom = (bottom if bottom < clip[3] else clip[3]) - y
    if left < right and top < bottom:
        bands.fill_region(bands.bitmap, left, top, right, bottom, ink)


def _set_range(data: Array8, start: int, end: int) -> None:
    """As the panel takes it: the first and the last, with their high bytes first."""
    window: Array8 = data
    window[0] = start >> 8
    window[1] = start & 255
    window[2] = end - 1 >> 8
    window[3] = end - 1 & 255
