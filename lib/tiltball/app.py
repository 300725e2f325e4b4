"""The toy: its scenes, one after another."""

from __future__ import annotations

import gc

from .kit import Kit
from .settings import _unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .scenes import Scene

_NAMES = ("launch", "drop", "glide", "elastic", "fountain", "pit", "pegs", "maze", "fireworks")


def run(*own_scenes: type[Scene], kit: Kit | None = None) -> None:
    """Runs for ever. Scenes of your own come first in the rotation."""
    toy = _Toy(kit or Kit(), own_scenes)
    while True:
        toy.frame()


class _Toy:
    def __init__(self, kit: Kit, own_scenes: tuple[type[Scene], ...]) -> None:
        self._kit = kit
        self._own = {scene.__name__.lower(): scene for scene in own_scenes}
        self._names = [scene.__name__.lower() for scene in own_scenes]
        self._names += [name for name in _NAMES if name not in self._own]
        self._seed = 0  # counts frames, so that a person's timing picks the next maze
        self.scene: Any = None
        name = kit._settings.scene or self._names[0]
        if name not in self._names:
            kit.notify(f"TILTBALL_SCENE must be one of: {', '.join(self._names)}")
            name = self._names[0]
        self.open(name)

    def frame(self) -> None:
        kit = self._kit
        action = kit.update()
        self._seed = (self._seed + 1) & 0xFFFFFF
        if action == "next":
            self.open(self._names[(self._names.index(self._name) + 1) % len(self._names)])
        elif action == "relaunch":
            kit.paused = False
            kit._screen.revive()
            kit._panel.invalidate()
            self.scene.relaunch()
        if self.scene.finished:
            self._build(type(self.scene))

    def open(self, name: str) -> None:
        kit = self._kit
        self._name = name
        self._clear()
        _unload("tiltball.scenes.")
        if name in self._own:
            scene_class = self._own[name]
        else:
            title = name[0].upper() + name[1:]
            scene_class = getattr(__import__("tiltball.scenes." + name, None, None, [title]), title)
        kit.paused = False
        kit._screen.revive()
        self._build(scene_class)
        kit._notices.title(kit._panel, name)
        print("Scene:", name)

    def _build(self, scene_class: type[Scene]) -> None:
        self._clear()
        self.scene = scene_class(self._kit, self._seed)
        self.scene.build()
        if self._kit._world is None:
            raise ValueError(f"{scene_class.__name__}.build() must call self.make_world()")

    def _clear(self) -> None:
        """Lets go of the old scene first, since a small heap cannot hold two."""
        self.scene = self._kit._world = self._kit._each_step = None
        self._kit._panel.show(None)
        gc.collect()
