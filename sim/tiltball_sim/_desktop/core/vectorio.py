"""Blinka's vectorio, made to refuse what the firmware refuses."""

from typing import Any

from .. import blinka
from ..checks import Native, integer
from .displayio import converted, shader

__all__ = ["Circle", "Polygon", "Rectangle"]

_Circle: Any = blinka.load("vectorio").Circle
_Polygon: Any = blinka.load("vectorio").Polygon
_Rectangle: Any = blinka.load("vectorio").Rectangle
_VectorShape: Any = blinka.load("vectorio._vectorshape")._VectorShape


def _point(point: Any) -> tuple[int, int]:
    x, y = point
    return integer(x), integer(y)


class _Shape(Native, _VectorShape):
    x = converted(_VectorShape, "x", integer)
    y = converted(_VectorShape, "y", integer)
    location = converted(_VectorShape, "location", _point)
    hidden = converted(_VectorShape, "hidden", bool)

    @property
    def pixel_shader(self) -> Any:
        return self._pixel_shader

    @pixel_shader.setter
    def pixel_shader(self, value: Any) -> None:
        self._pixel_shader = shader(value)
        self._shape_set_dirty()

    def __init__(self, *, pixel_shader: Any, **options: Any) -> None:
        for name in ("x", "y", "color_index"):
            integer(options.get(name, 0))
        super().__init__(pixel_shader=shader(pixel_shader), **options)

    def contains(self, x: int, y: int) -> bool:
        return self._shape_contains(integer(x), integer(y))


class Circle(_Shape, _Circle):
    _cover_kind = _Circle._cover_kind  # Blinka's fast path looks in the class itself
    radius = converted(_Circle, "radius", integer)
    color_index = converted(_Circle, "color_index", integer)


class Rectangle(_Shape, _Rectangle):
    _cover_kind = _Rectangle._cover_kind
    width = converted(_Rectangle, "width", integer)
    height = converted(_Rectangle, "height", integer)
    color_index = converted(_Rectangle, "color_index", integer)


class Polygon(_Shape, _Polygon):
    _cover_kind = _Polygon._cover_kind
    points = converted(_Polygon, "points", lambda points: [_point(point) for point in points])
    color_index = converted(_Polygon, "color_index", integer)
