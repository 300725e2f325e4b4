"""Decompression, with the firmware's reading of `wbits` and its kind of result and error."""

import zlib
from typing import Any

from ..checks import byte_view, integer

__all__ = ["decompress"]

_DATA_ERROR = -3


def decompress(data: Any, wbits: int = 0, bufsize: int = 0, /) -> bytearray:
    """`wbits` only chooses the wrapping: gzip from 16, zlib from 0, and none below."""
    window = zlib.MAX_WBITS
    wrapping = 16 + window if integer(wbits) >= 16 else window if wbits >= 0 else -window
    try:
        return bytearray(zlib.decompress(byte_view(data), wrapping))
    except zlib.error:
        raise ValueError(_DATA_ERROR) from None
