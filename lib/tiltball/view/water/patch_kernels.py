"""Paints water pixel by pixel, exactly as `paint` in water_kernels would with boxes."""

from __future__ import annotations

from .water_kernels import WET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array8, Array16

    from ._patches import Patches


def paint(patches: Patches, first: int, top: int, right: int) -> None:
    """That part of the world, a square high, in the order that the panel takes it."""
    to = stop = 0  # the busiest locals come first
    water = patches.water
    bands = patches.bands
    pixels: Array16 = patches.pixels
    levels: Array8 = water.levels
    stride: int = water.stride
    size: int = water.size
    ink: int = patches.ink
    across: int = bands.sign_x  # from a pixel to the next
    down = bands.sign_y * (right - first)
    if bands.turns & 1:
        down = across
        across = bands.sign_y * size
    corner = -across * (first if across > 0 else right - 1)
    corner -= down * (top if down > 0 else top + size - 1)
    last_bottom = top + size
    while top < last_bottom:
        row = top // size
        bottom = min((row + 1) * size, last_bottom)
        at = (row + 1) * stride + first // size + 1
        left = first - first % size
        while left < right:
            near = levels[at]
            far = levels[at + 1]
            near_slope = 2 * (levels[at + stride] - near)
            far_slope = 2 * (levels[at + stride + 1] - far)
            near = 2 * size * (near - WET) + (top - row * size) * near_slope + (near_slope >> 1)
            far = 2 * size * (far - WET) + (top - row * size) * far_slope + (far_slope >> 1)
            least = max(left, first)
            most = min(left + size, right)
            for line in range(top, bottom):
                if near & far >= 0:
                    to = least
                    stop = most
                    if near ^ far < 0:
                        shore = left + (2 * size * near // (near - far) + 1 >> 1)
                        if near < 0:
                            to = shore if shore > least else least
                        elif shore < most:
                            stop = shore
                    if to < stop:
                        to = corner + line * down + to * across
                        stop = corner + line * down + stop * across
                        while to != stop:
                            pixels[to] = ink
                            to += across
                near += near_slope
                far += far_slope
            left += size
            at += 1
        top = bottom
