"""Blinka's bitmaptools, behind the firmware's checks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from .. import blinka
from ..checks import Memoryview, at_least, byte_view, in_range, integer, of_type
from .displayio import Bitmap

__all__ = [
    "BlendMode",
    "DitherAlgorithm",
    "alphablend",
    "arrayblit",
    "blit",
    "boundary_fill",
    "dither",
    "draw_circle",
    "draw_line",
    "draw_polygon",
    "fill_region",
    "readinto",
    "replace_color",
    "rotozoom",
]

_tools = blinka.load("bitmaptools")
BlendMode, DitherAlgorithm = _tools.BlendMode, _tools.DitherAlgorithm
alphablend, dither, readinto = _tools.alphablend, _tools.dither, _tools.readinto


def fill_region(dest_bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    _check_value(dest_bitmap, value)
    x1, y1, x2, y2 = _region(dest_bitmap, x1, y1, x2, y2)
    for row in range(y1, y2):
        _write_row(dest_bitmap, x1, row, [value] * (x2 - x1), None)
    dest_bitmap.dirty(x1, y1, x2, y2)


def draw_line(dest_bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    """Between two pixels that are equally near, Blinka's and the firmware's choose differently."""
    _check_value(dest_bitmap, value)
    steep = abs(integer(y2) - integer(y1)) > abs(integer(x2) - integer(x1))
    ends = [(y1, x1), (y2, x2)] if steep else [(x1, y1), (x2, y2)]
    (start, side), (end, last_side) = sorted(ends)
    length, rise, canvas = max(1, end - start), last_side - side, _Clipped(dest_bitmap)
    for step in range(end - start + 1):
        drift = (step * abs(rise) + (length - 1) // 2) // length
        point = (start + step, side + (drift if rise > 0 else -drift))
        canvas[point[::-1] if steep else point] = value


def draw_polygon(dest_bitmap: Bitmap, xs: Any, ys: Any, value: int, close: bool = True) -> None:
    _check_value(dest_bitmap, value)
    if len(byte_view(xs)) != len(byte_view(ys)):
        raise ValueError("Coordinate arrays have different lengths")
    corners: list[tuple[int, int]] = list(zip(xs, ys, strict=True))
    for start, end in pairwise(corners + corners[:1] if close else corners):
        draw_line(dest_bitmap, *start, *end, value)


def draw_circle(dest_bitmap: Bitmap, x: int, y: int, radius: int, value: int) -> None:
    _check_value(dest_bitmap, value)
    in_range(x, 0, dest_bitmap.width, "x")
    in_range(y, 0, dest_bitmap.height, "y")
    _tools.draw_circle(_Clipped(dest_bitmap), x, y, at_least(radius, 0, "radius"), value)


def blit(
    dest_bitmap: Bitmap,
    source_bitmap: Bitmap,
    x: int,
    y: int,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    *,
    skip_source_index: int | None = None,
    skip_dest_index: int | None = None,
) -> None:
    _check_source(dest_bitmap, source_bitmap)
    in_range(x, 0, dest_bitmap.width, "x")
    in_range(y, 0, dest_bitmap.height, "y")
    x1, y1, x2, y2 = _region(source_bitmap, x1, y1, x2, y2)
    width = min(x2 - x1, dest_bitmap.width - x)
    height = min(y2 - y1, dest_bitmap.height - y)
    rows = [_read_row(source_bitmap, x1, y1 + row, width) for row in range(height)]
    for row, values in enumerate(rows, y):
        _write_row(dest_bitmap, x, row, values, skip_source_index, skip_dest_index)
    dest_bitmap.dirty(x, y, x + width, y + height)


def rotozoom(dest_bitmap: Bitmap, source_bitmap: Bitmap, **options: Any) -> None:
    _check_source(dest_bitmap, source_bitmap)
    _tools.rotozoom(dest_bitmap, source_bitmap, **options)


def arrayblit(
    bitmap: Bitmap,
    data: Any,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    skip_index: int | None = None,
) -> None:
    """Blinka's own counts its data from the bitmap's corner, not the region's."""
    byte_view(data)
    values: Any = Memoryview(data)
    x1, y1, x2, y2 = _region(of_type(bitmap, Bitmap, "bitmap"), x1, y1, x2, y2)
    width = x2 - x1
    if len(values) < width * (y2 - y1):
        raise IndexError("index out of range")
    for row in range(y2 - y1):
        _write_row(bitmap, x1, y1 + row, values[row * width : (row + 1) * width], skip_index)
    bitmap.dirty(x1, y1, x2, y2)


def boundary_fill(
    dest_bitmap: Bitmap,
    x: int,
    y: int,
    fill_color_value: int,
    replaced_color_value: int | None = None,
) -> None:
    _check_value(dest_bitmap, fill_color_value)
    if not (0 <= integer(x) < dest_bitmap.width and 0 <= integer(y) < dest_bitmap.height):
        raise ValueError("out of range of target")
    replaced = dest_bitmap[x, y] if replaced_color_value is None else replaced_color_value
    _tools.boundary_fill(dest_bitmap, x, y, fill_color_value, replaced)


def replace_color(bitmap: Bitmap, old_color: int, new_color: int) -> None:
    _check_value(bitmap, old_color)
    _check_value(bitmap, new_color)
    for index in range(bitmap.width * bitmap.height):
        if bitmap[index] == old_color:
            bitmap[index] = new_color


class _Clipped:
    """Lines and circles may run off a bitmap."""

    def __init__(self, bitmap: Bitmap) -> None:
        self._bitmap = bitmap
        self.width, self.height = bitmap.width, bitmap.height

    def __setitem__(self, point: tuple[int, int], value: int) -> None:
        if 0 <= point[0] < self.width and 0 <= point[1] < self.height:
            self._bitmap[point] = value


def _read_row(bitmap: Bitmap, x: int, y: int, count: int) -> Sequence[int]:
    if bitmap.bits_per_value < 8:
        return [bitmap._get_pixel(column, y) for column in range(x, x + count)]
    start = y * bitmap._stride * 32 // bitmap.bits_per_value + x
    return bitmap.__buffer__(0)[start : start + count].tolist()


def _write_row(
    bitmap: Bitmap,
    x: int,
    y: int,
    values: Sequence[int],
    skip: int | None,
    keep: int | None = None,
) -> None:
    """Leaves out values equal to `skip`, and pixels that hold `keep`."""
    if bitmap.bits_per_value < 8 or keep is not None:
        for column, value in enumerate(values, x):
            if value != skip and bitmap._get_pixel(column, y) != keep:
                bitmap._write_pixel(column, y, value)
        return
    pixels, mask = bitmap.__buffer__(0), bitmap._bitmask  # many times faster than Blinka's way
    for at, value in enumerate(values, y * bitmap._stride * 32 // bitmap.bits_per_value + x):
        if value != skip:
            pixels[at] = value & mask


def _check_value(bitmap: Bitmap, value: int) -> None:
    if not 0 <= integer(value) < 1 << of_type(bitmap, Bitmap, "dest_bitmap").bits_per_value:
        raise ValueError("out of range of target")


def _check_source(dest: Bitmap, source: Bitmap) -> None:
    of_type(dest, Bitmap, "dest_bitmap")
    if dest.bits_per_value < of_type(source, Bitmap, "source_bitmap").bits_per_value:
        raise ValueError("source palette too large")


def _region(
    bitmap: Bitmap, x1: int, y1: int, x2: int | None, y2: int | None
) -> tuple[int, int, int, int]:
    width, height = bitmap.width, bitmap.height
    in_range(x1, 0, width, "x1")
    x2 = width if x2 is None else in_range(x2, x1, width, "x2")
    in_range(y1, 0, height, "y1")
    return x1, y1, x2, height if y2 is None else in_range(y2, y1, height, "y2")
