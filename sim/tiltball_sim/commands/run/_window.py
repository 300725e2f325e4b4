"""Runs a board in step with the real clock, and reloads it when a file is saved."""

import math
import os
import time
from contextlib import suppress
from typing import Self

import pygame

from tiltball_sim._errors import UserError
from tiltball_sim._script import Action
from tiltball_sim.chips.oled import Oled
from tiltball_sim.chips.tft import Tft

from ._face import Face
from ._hands import Hands
from ._loudspeaker import Loudspeaker
from ._pictures import GIF_STEP
from ._playback import Playback

_LOOK_FOR_SAVES = 0.3  # seconds between looks at the files
_MOST_BEHIND = 0.1  # beyond this the board runs slow, so that the window stays lively
_NO_SCREEN = (
    "There is no screen to open a window on. To run without one and save a picture:\n"
    "    tiltball run --headless --seconds 5 --gif tiltball.gif"
)


class Window:
    def __init__(self, playback: Playback, scale: int | None) -> None:
        self._playback = playback
        self._board = playback.board
        rig = self._board.rig
        assert rig.board.display
        _open_screen()
        self._hands = Hands(rig)
        self._loudspeaker = Loudspeaker(rig.speaker)
        self.face = Face(
            rig.board.display,
            mono=isinstance(rig.panel, Oled),
            round_glass=isinstance(rig.panel, Tft) and rig.panel.glass.round,
            keys=len(self._hands.legend()),
            scale=scale,
        )
        pygame.display.set_caption(f"tiltball: {rig.board.name}")
        self.surface = pygame.display.set_mode(self.face.size)
        self._stamps = self._board._drive.stamps()
        self._looked_at = -math.inf
        self._problem: str | None = None
        self._draw(started=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pygame.quit()

    def run(self, seconds: float | None) -> None:
        """Until the window is closed, or the board has run for `seconds`."""
        limit = math.inf if seconds is None else seconds
        due = time.monotonic()
        with suppress(KeyboardInterrupt):  # as good as closing the window
            while self.step(limit) and self._playback.seconds < limit:
                now = time.monotonic()
                due = max(due + GIF_STEP, now - _MOST_BEHIND)
                time.sleep(max(0, due - now))

    def step(self, limit: float = math.inf) -> bool:
        """One frame. False once the window has been closed."""
        wanted = self._files_were_saved()
        staying = True
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                staying = False
            wanted = wanted or key == pygame.K_F5
            self._hands.handle(event, self.face.panel, self.face.dial)
        self._hands.hold(GIF_STEP)
        self._playback.step(limit)
        self._loudspeaker.follow()
        if wanted:
            self._reload()
        self._draw()
        return staying

    def _files_were_saved(self) -> bool:
        if time.monotonic() - self._looked_at < _LOOK_FOR_SAVES:
            return False
        self._looked_at = time.monotonic()
        try:
            before, self._stamps = self._stamps, self._board._drive.stamps()
        except (OSError, UserError):  # some editors remove a file for a moment as they save it
            return False
        return before != self._stamps

    def _reload(self) -> None:
        try:
            self._board._perform(Action("reload", ()))
            self._problem = None
        except UserError as error:
            self._problem = str(error)

    def _draw(self, started: bool = True) -> None:
        face, rig = self.face, self._board.rig
        face.draw_panel(self.surface, self._board.image() if started else None)
        face.draw_tilt(self.surface, *rig.motion.gravity[:2])
        face.draw_keys(self.surface, self._hands.legend())
        trouble = self._problem or self._playback.error
        news = trouble or rig.console.recent if started else "Starting..."
        face.draw_news(self.surface, list(filter(None, news.splitlines())), bool(trouble))
        pygame.display.flip()


def _open_screen() -> None:
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(_NO_SCREEN) from error
    # With no screen, SDL falls back on a driver that shows nothing.
    driver = pygame.display.get_driver()
    if driver in ("dummy", "offscreen") and os.environ.get("SDL_VIDEODRIVER") != driver:
        pygame.quit()
        raise UserError(_NO_SCREEN)
    pygame.font.init()
