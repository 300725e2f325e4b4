"""Arrays whose items are as wide as a board's."""

import array as desktop_array
from typing import Any, Self

__all__ = ["array"]


class array(desktop_array.array):
    def __new__(cls, typecode: str, initializer: Any = ()) -> Self:
        return super().__new__(cls, {"l": "i", "L": "I"}.get(typecode, typecode), initializer)
