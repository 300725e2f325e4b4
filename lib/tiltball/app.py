"""The toy: its scenes, one after another."""

from __future__ import annotations

import gc

from ._optional import load_only, parts_of, unload_all_but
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
        self.kit = kit
        self.own = {scene.__name__.lower(): scene for scene in own_scenes}
        self.names = [scene.__name__.lower() for scene in own_scenes]
        self.names += [name for name in _NAMES if name not in self.own]
        self.seed = 0  # counts frames, so that a person's timing picks the next maze
        self.failures = 0
        self.scene: Any = None
        kit._make_room = self._make_room
        name = kit._settings.scene or self.names[0]
        if name not in self.names:
            kit.notify(f"TILTBALL_SCENE must be one of: {', '.join(self.names)}")
            name = self.names[0]
        self.open(name)

    def frame(self) -> None:
        kit = self.kit
        action = kit.update()
        self.seed = (self.seed + 1) & 0xFFFFFF
        if action == "next":
            self.open(self._following())
        elif kit._calibration:
            pass
        elif self.scene is None:
            self.open(self.name)  # it made way for a calibration
        else:
            if action == "relaunch":
                kit.paused = False
                self.scene.relaunch()
            if self.scene.finished:
                self._build(self.scene._room)

    def open(self, name: str) -> None:
        self.name = name
        self.kit.paused = False
        self._clear()
        _unload("tiltball.scenes.")
        if not self._build(256):
            return
        kit = self.kit
        count = self.scene._count
        if 0 < count < (kit._settings.balls or 0):
            where = "on this screen" if self.scene._crowded else "in memory"
            kit.notify(f"TILTBALL_BALLS: only {count} fit {where}")
        kit._notices.title(kit._panel, self.name)
        print("Scene:", self.name)

    def _following(self) -> str:
        return self.names[(self.names.index(self.name) + 1) % len(self.names)]

    def _build(self, room: int) -> bool:
        """Tries ever fewer balls until the scene fits in memory. If none does, moves on."""
        retries = 4
        while room:
            try:
                self._try_building(room)
                self.failures = 0
                return True
            except MemoryError:
                count = self.scene._count if self.scene else 0
                needed = parts_of(self.kit._world)
            self._clear()
            # Compiling takes four times a file's size, so it may succeed now that there is room.
            retries -= 1
            if not (retries > 0 and load_only(needed)):
                room = count * 2 // 3
        self.failures += 1
        if self.failures == len(self.names):
            raise MemoryError("no scene fits in this board's memory")
        self.kit.notify(f"Not enough memory for the scene {self.name}")
        self.open(self._following())
        return False

    def _try_building(self, room: int) -> None:
        self._clear()
        self.scene = self._scene_class()(self.kit, self.seed)
        self.scene._room = room
        self.scene.build()
        if self.kit._world is None:
            raise ValueError(f"the scene {self.name} must call make_world() in build()")
        unload_all_but(parts_of(self.kit._world))
        self.kit._panel.prepare()
        [bytearray(160) for _ in range(8)]  # a scene must leave room for a message

    def _scene_class(self) -> Any:
        name = self.name
        title = name[0].upper() + name[1:]
        return self.own.get(name) or getattr(
            __import__("tiltball.scenes." + name, None, None, [title]), title
        )

    def _make_room(self) -> None:
        self._clear()
        _unload("tiltball.scenes.")
        unload_all_but([])

    def _clear(self) -> None:
        """Lets go of the old scene first, since a small heap cannot hold two."""
        kit = self.kit
        if self.scene is None:
            return
        view: Any = kit._panel.view
        kit._panel.show(None)
        # A board's collector takes stale words on the stack for references, and one such word
        # would keep the whole scene. Taken apart, it keeps next to nothing.
        if view is not None:
            space = view._space
            space.bodies = space.kinds = space.flocks = space.crowd = space.course = None
            view.group = view._cast = view._scenery = view._wardrobe = None
            view._looks = view._worn = view._sprites = None
        self.scene = kit._world = kit._each_step = None
        gc.collect()
