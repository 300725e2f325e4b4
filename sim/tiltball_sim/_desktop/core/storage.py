"""Who may write to the drive. A program writes to a temporary copy."""

from .. import current
from ..usb import switch

__all__ = ["disable_usb_drive", "enable_usb_drive", "remount"]


def remount(
    mount_path: str, readonly: bool = False, *, disable_concurrent_write_protection: bool = False
) -> None:
    machine = current.machine()
    if not machine.booting and "drive" not in machine.rig.usb_disabled:
        raise RuntimeError("Cannot remount path when visible via USB.")
    machine.files.writable = not readonly


def disable_usb_drive() -> None:
    switch("drive", False)


def enable_usb_drive() -> None:
    switch("drive", True)
