"""Takes in a program's own bitmaps and palettes. Loaded only for one that has any."""

from __future__ import annotations

from displayio import Bitmap, ColorConverter, OnDiskBitmap, Palette

from .drawing._looks import Look

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .drawing._looks import Cache


def own_look(cache: Cache, plain: Look, bitmap: Bitmap | None, palette: Palette | None) -> Look:
    palette = palette_for(bitmap, palette)
    # Firmware writes outside a palette for the value just past its end, so we make no such pair.
    if bitmap is None and isinstance(palette, Palette) and len(palette) < len(plain.palette):
        raise ValueError("a palette without a bitmap must have 4 colours or more")
    if bitmap is not None and palette is None and bitmap.bits_per_value > 2:
        raise ValueError("a bitmap with more than 4 values needs a palette")
    # A board cannot hash a palette.
    key = (plain.color, plain.hollow, plain.trail, id(bitmap), id(palette))
    look = cache.recent(key, Look, plain.color, plain.hollow, plain.trail, plain.palette)
    look.bitmap, look.own = bitmap, True
    if palette is not None:
        look.palette = palette
    return look


def palette_for(bitmap: Any, palette: Any) -> Any:
    """Checks both. A bitmap on disk brings its own."""
    is_picture = isinstance(bitmap, (Bitmap, OnDiskBitmap)) and bitmap.width and bitmap.height
    if not (bitmap is None or is_picture):
        raise ValueError(f"bitmap must be a displayio Bitmap with some pixels, not {bitmap!r}")
    if not (palette is None or isinstance(palette, (Palette, ColorConverter))):
        raise ValueError(f"palette must be a displayio Palette, not {palette!r}")
    return getattr(bitmap, "pixel_shader", None) if palette is None else palette
