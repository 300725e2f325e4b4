"""What the board offers over USB. Only boot.py can change it."""

from . import current


def switch(device: str, enabled: bool) -> None:
    machine = current.machine()
    if not machine.booting:
        raise RuntimeError("Cannot change USB devices now")
    if enabled:
        machine.rig.usb_disabled.discard(device)
    else:
        machine.rig.usb_disabled.add(device)
