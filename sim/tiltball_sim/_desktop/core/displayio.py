"""Blinka's displayio, made to refuse what the firmware refuses."""

from array import array
from typing import Any

from .. import blinka, current
from ..checks import Native, in_range, integer

__all__ = [
    "Bitmap",
    "ColorConverter",
    "Colorspace",
    "Group",
    "OnDiskBitmap",
    "Palette",
    "TileGrid",
    "release_displays",
]

_Bitmap: Any = blinka.displayio.Bitmap
_Group: Any = blinka.displayio.Group
_OnDiskBitmap: Any = blinka.displayio.OnDiskBitmap
_Palette: Any = blinka.displayio.Palette
_TileGrid: Any = blinka.displayio.TileGrid
ColorConverter: Any = blinka.displayio.ColorConverter
Colorspace: Any = blinka.displayio.Colorspace


def exports(machine: object) -> dict[str, Any]:
    return {"CIRCUITPYTHON_TERMINAL": Group()}  # the console is not drawn


def release_displays() -> None:
    current.machine().displays.release()


def converted(base: Any, name: str, convert: Any) -> property:
    """The property `name` of `base`, with each new value passed through `convert`."""
    inherited = getattr(base, name)
    return property(inherited.fget, lambda self, value: inherited.fset(self, convert(value)))


def shader(value: Any) -> Any:
    if not isinstance(value, _Palette | ColorConverter):
        raise TypeError("unsupported pixel_shader type")
    return value


def _not_a_slice(index: Any) -> Any:
    if isinstance(index, slice):
        raise NotImplementedError("Slices not supported")
    return index


def _position(index: Any, width: int) -> tuple[int, int]:
    if isinstance(index, int):
        return index % width, index // width
    if not isinstance(_not_a_slice(index), tuple | list):
        raise TypeError(f"object '{type(index).__name__}' isn't a tuple or list")
    x, y = index
    return integer(x), integer(y)


class Bitmap(Native, _Bitmap):
    def __init__(self, width: int, height: int, value_count: int, /) -> None:
        in_range(width, 0, 32767, "width")
        in_range(height, 0, 32767, "height")
        in_range(value_count, 1, 65536, "value_count")
        bits = next(bits for bits in (1, 2, 4, 8, 16) if value_count <= 1 << bits)
        size = (width * bits + 31) // 32 * 4 * height
        if size > current.machine().rig.board.free_heap:
            raise MemoryError(f"memory allocation failed, allocating {size} bytes")
        # Blinka's own words are twice as wide as a board's on most desktops.
        self._from_buffer(width, height, bits, array("I", bytes(size)), False)

    bits_per_value = property(lambda self: self._bits_per_value)

    def __buffer__(self, flags: int) -> memoryview:
        """Rows are padded to four bytes. Below 8 bits a pixel, the layout is not a board's."""
        view = memoryview(self._data).cast("B")
        return view.cast("H") if self._bits_per_value == 16 else view

    def __getitem__(self, index: Any) -> int:
        return self._get_pixel(*self._checked(index))

    def __setitem__(self, index: Any, value: int) -> None:
        super().__setitem__(self._checked(index), int(in_range(value, 0, self._bitmask, "value")))

    def fill(self, value: int) -> None:
        word = in_range(value, 0, self._bitmask, "value") * (0xFFFFFFFF // self._bitmask)
        memoryview(self._data)[:] = array("I", [word]) * len(self._data)
        self.dirty()

    def deinit(self) -> None:
        """The desktop frees the memory by itself."""

    def _checked(self, index: Any) -> tuple[int, int]:
        width, height = self._bmp_width, self._bmp_height
        if isinstance(index, int) and not 0 <= index < width * height:
            raise IndexError(f"index must be 0-{width * height - 1}")
        x, y = _position(index, width)
        if not 0 <= x < width:
            raise IndexError(f"x must be 0-{width - 1}")
        if not 0 <= y < height:
            raise IndexError(f"y must be 0-{height - 1}")
        return x, y


class OnDiskBitmap(_OnDiskBitmap):
    def __new__(cls, file: Any) -> Any:
        """Blinka's own class, which its fast paths ask for, on a file from the drive."""
        opened = current.machine().files.open(file, "rb") if isinstance(file, str) else file
        return _OnDiskBitmap(opened)


class Palette(Native, _Palette):
    def __init__(self, color_count: int, *, dither: bool = False) -> None:
        super().__init__(in_range(color_count, 1, 32767, "color_count"), dither=dither)

    def __getitem__(self, index: int) -> int:
        return super().__getitem__(self._wrapped(index))

    def __setitem__(self, index: int, color: Any) -> None:
        index = self._wrapped(index)
        if isinstance(color, int) and not 0 <= color <= 0xFFFFFF:
            raise TypeError("color must be between 0x000000 and 0xffffff")
        if isinstance(color, tuple | list):
            color = bytes(integer(part) & 0xFF for part in color)
        if isinstance(color, bytes | bytearray) and len(color) not in (3, 4):
            raise ValueError("color buffer must be 3 bytes (RGB) or 4 bytes (RGB + pad byte)")
        super().__setitem__(index, color)

    def make_transparent(self, palette_index: int) -> None:
        super().make_transparent(self._checked(palette_index))

    def make_opaque(self, palette_index: int) -> None:
        super().make_opaque(self._checked(palette_index))

    def is_transparent(self, palette_index: int) -> bool:
        return super().is_transparent(self._checked(palette_index))

    def _checked(self, index: int) -> int:
        return in_range(index, 0, len(self) - 1, "palette_index")

    def _wrapped(self, index: int) -> int:
        if not -len(self) <= integer(index) < len(self):
            raise IndexError("Palette index out of range")
        return index % len(self)

    def _get_color(self, colorspace: Any, pixel: Any, color: Any) -> None:
        if pixel.pixel < len(self._colors):
            super()._get_color(colorspace, pixel, color)
        else:
            color.opaque = False  # Blinka raises for the first value past the end


class TileGrid(Native, _TileGrid):
    def __init__(self, bitmap: Any, *, pixel_shader: Any, **numbers: int) -> None:
        if not isinstance(bitmap, _Bitmap | _OnDiskBitmap):
            raise TypeError("unsupported bitmap type")
        numbers = {name: integer(value) for name, value in numbers.items()}
        if not numbers.get("tile_height"):
            numbers["tile_height"] = bitmap.height
        super().__init__(bitmap, pixel_shader=shader(pixel_shader), **numbers)

    x = converted(_TileGrid, "x", integer)
    y = converted(_TileGrid, "y", integer)
    hidden = converted(_TileGrid, "hidden", bool)
    flip_x = converted(_TileGrid, "flip_x", bool)
    flip_y = converted(_TileGrid, "flip_y", bool)
    transpose_xy = converted(_TileGrid, "transpose_xy", bool)
    pixel_shader = converted(_TileGrid, "pixel_shader", shader)

    def __setitem__(self, index: Any, tile: int) -> None:
        x, y = self._extract_and_check_index(index)
        in_range(tile, 0, self._tiles_in_bitmap - 1, "tile")
        if tile > 255 and isinstance(self._tiles, bytearray):
            self._tiles: Any = list(self._tiles)
        self._set_tile(x, y, tile)

    def _extract_and_check_index(self, index: Any) -> tuple[int, int]:
        x, y = _position(index, self._width_in_tiles)
        if not (0 <= x < self._width_in_tiles and 0 <= y < self._height_in_tiles):
            raise IndexError("Tile index out of bounds")
        return x, y

    def _get_previous_area(self, area: Any) -> bool:
        """What a removal must wipe. Blinka adds the place that was never drawn."""
        self._previous_area.copy_into(area)
        return not area.empty()

    def _finish_refresh(self) -> None:
        self._needs_refresh = False  # or a move around a full refresh leaves a ghost
        super()._finish_refresh()


class Group(Native, _Group):
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        super().__init__(scale=in_range(scale, 1, 32767, "scale"), x=integer(x), y=integer(y))

    x = converted(_Group, "x", integer)
    y = converted(_Group, "y", integer)
    scale = converted(_Group, "scale", integer)
    hidden = converted(_Group, "hidden", bool)

    def __getitem__(self, index: int) -> Any:
        return super().__getitem__(_not_a_slice(index))

    def __delitem__(self, index: int) -> None:
        super().__delitem__(_not_a_slice(index))

    def _layer_update(self, index: int) -> None:
        """Blinka does not tell a new layer whether this group is hidden."""
        super()._layer_update(index)
        if tell := getattr(self._layers[index], "_set_hidden_by_parent", None):
            tell(self._hidden_group or self._hidden_by_parent)

    def sort(self, key: Any = None, reverse: bool = False) -> None:
        super().sort(key, reverse)

    def _fill_area(self, colorspace: Any, area: Any, mask: Any, buffer: Any) -> bool:
        """Passing over distant layers here, without a call, makes crowded scenes much faster."""
        if self._hidden_group:
            return False
        left, top, right, bottom = area.x1, area.y1, area.x2, area.y2
        for layer in reversed(self._layers):
            box = getattr(layer, "_current_area", area)
            near = box.x1 < right and left < box.x2 and box.y1 < bottom and top < box.y2
            if near and layer._fill_area(colorspace, area, mask, buffer):
                return True
        return False


# Blinka takes its fast paths only for exactly the classes that it knows by these names.
vars(blinka.load("displayio._tilegrid")).update(Bitmap=Bitmap, Palette=Palette)
vars(blinka.load("displayio._ondiskbitmap")).update(Palette=Palette)
vars(blinka.load("vectorio._vectorshape")).update(Palette=Palette)
vars(blinka.load("bitmaptools")).update(Bitmap=Bitmap)
