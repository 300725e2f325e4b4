"""boot.py changes USB only when asked, and never the drive or the console."""

import pytest

from tiltball_sim import VirtualBoard

MINIMAL = 'TILTBALL_USB = "minimal"'


@pytest.mark.parametrize(
    ("files", "disabled"),
    [
        ({}, set()),
        ({"settings.toml": MINIMAL}, {"hid", "midi"}),
        ({"settings.toml": "\ufefftiltball_usb\t= 'Minimal' # yes\r\n"}, {"hid", "midi"}),
        ({"settings.toml": "# " + MINIMAL}, set()),
        ({"settings.toml": 'TILTBALL_USB = "default"'}, set()),
        ({"settings.toml": 'TILTBALL_USB = "none"'}, set()),
        ({"settings.toml": MINIMAL, "lib/tiltball": None}, set()),
    ],
)
def test_usb(files, disabled):
    with VirtualBoard(files={"code.py": "print(open('/boot_out.txt').read())", **files}) as board:
        assert "Traceback" not in board.console
        assert board.rig.usb_disabled == disabled
