"""What is measured."""

from typing import NamedTuple


class Case(NamedTuple):
    board: str  # "core" draws nothing
    # A scene, "game", "scatter", "baseline" or "stalls"; for the core, "walls", "colliding",
    # "pile" or "gripping".
    # "grains" is the baseline for sand, and a game of examples/ has its file's name.
    subject: str
    balls: int | None = None  # None for the scene's own number
    motion: str = "held"  # in three poses; or "sideways", the same on its side; or "settled"
    mhz: int | None = None  # TILTBALL_CPU_MHZ
    heap_kb: int | None = None  # all that is left free before the toy starts

    @property
    def name(self) -> str:
        count = f"-{self.balls}" if self.balls else ""
        settled = "-settled" if self.motion == "settled" else ""
        clock = f"-{self.mhz}mhz" if self.mhz else ""
        heap = f"-{self.heap_kb}kb" if self.heap_kb else ""
        return f"{self.board.removeprefix('pico-')}/{self.subject}{count}{settled}{clock}{heap}"


_GRAINS = {"pico-oled": 2000, "pico-tft": 1000}


def _on(board: str) -> list[Case]:
    return [
        *(Case(board, scene) for scene in ("launch", "drop", "glide", "elastic", "maze")),
        *(Case(board, scene) for scene in ("pegs", "fireworks", "fountain", "cradle", "pit")),
        *(Case(board, scene) for scene in ("blocks", "drum", "water")),
        *(Case(board, "fountain", drops) for drops in (64, 128)),
        *(Case(board, subject, n) for n in (8, 16, 32, 64) for subject in ("pit", "baseline")),
        Case(board, "pit", 32, "settled"),
        Case(board, "pit", 32, mhz=200),
        Case(board, "game", 24),
        *(Case(board, subject) for subject in ("scroll", "tiles", "sprites", "turning")),
        *(Case(board, example) for example in ("pinball", "labyrinth", "pool")),
        *(Case(board, example) for example in ("slingshot", "hill_climb")),
        Case(board, "fruit", 20),
        Case(board, "hourglass", motion="sideways" if board == "pico-oled" else "held"),
        *(Case(board, subject, _GRAINS[board]) for subject in ("sand", "grains")),
        # The second has enough balls for the OLED's compositor, if the heap has room.
        *(Case(board, "stalls", balls) for balls in (1, 17)),
    ]


CASES = [
    *_on("pico-oled"),
    *_on("pico-tft"),
    Case("pico-tft", "scatter", 64),
    Case("pico-oled", "sand", 3000),
    *(Case("pico-oled", subject, 1000, heap_kb=120) for subject in ("sand", "grains")),
    Case("pico-oled", "pit", 96),
    Case("core", "walls", 32),
    *(Case("core", pile, balls) for balls in (16, 32, 64, 128) for pile in ("pile", "gripping")),
    *(Case("core", "colliding", balls) for balls in (16, 32, 160)),
]
