"""The colour wheel."""

__all__ = ["colorwheel"]


def colorwheel(position: float) -> int:
    """From red at 0, through green and blue, to red again at 256."""
    position %= 256
    third = min(2, int(position // 85))
    rising = min(255, int((position - 85 * third) * 3))
    fading_shift, rising_shift = ((16, 8), (8, 0), (0, 16))[third]
    return (255 - rising) << fading_shift | rising << rising_shift
