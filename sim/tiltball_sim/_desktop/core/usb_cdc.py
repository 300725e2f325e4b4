"""Whether the console is offered over USB."""

from ..usb import switch

__all__ = ["disable", "enable"]


def enable(*, console: bool = True, data: bool = False) -> None:
    switch("console", console)


def disable() -> None:
    switch("console", False)
