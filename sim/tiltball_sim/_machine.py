"""What `VirtualBoard` needs of a processor."""

from typing import Protocol


class Machine(Protocol):
    """A processor that runs a CIRCUITPY folder against a `Rig`. Made as `Machine(rig, drive)`.

    It keeps `rig.now` up to date before each use of the rig, and never sets it back, even at a
    reset. It reports through `rig.console.write`, `rig.program_started` (also after a reload or a
    reset), `rig.program_ended` and `rig.write_nvm`, and takes typing from `rig.console.typed`,
    where 0x03 is Ctrl-C. Buttons, plugs and typing change only between calls.
    """

    patience: float
    """Board seconds that a program may need to load, after its start or its first picture."""

    def run_until(self, seconds: float) -> None:
        """Run until `rig.now` is at least `seconds`. Time passes even if the program has ended."""

    def stall(self, seconds: float) -> None:
        """Hold the program up for that long, from now, while the clocks go on."""

    def reload(self) -> None:
        """Start code.py again, as after a save. Displays survive and boot.py does not run."""

    def reset(self) -> None:
        """Press the reset button. The chips keep their power, and nvm its contents."""

    def close(self) -> None: ...
