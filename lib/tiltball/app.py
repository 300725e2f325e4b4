"""The toy: its scenes, one after another."""

from __future__ import annotations

from micropython import const
from supervisor import reload

from ._heap import IS_SOURCE, has_room, set_reserve, tidy, withdraw
from ._loading import forget_needs, load, load_needed, machine_code, unload, unload_unneeded
from .kit import Kit, loop_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .scenes import Quota, Scene

_ALL_BALLS = const(256)
# Bytes. With fewer free, the old scene's code goes first, or the new one's would fill its gaps.
_ROOM_FOR_TWO = const(34_000)
_ROOM_FOR_SOUND = const(9_000)
_RESERVE = const(2_000)  # less than a program's: its frames allocate nothing, and it can recover
_FEWEST = const(3)  # balls. If fewer fit, a fresh heap is tried
_RELOADS = const(3)  # times that loading in an empty heap is tried, before balls are given up
NOTE_SIZE = const(16)  # bytes of the name that a restart is left
_CURE = ". Run: tiltball deploy" if IS_SOURCE else ""


def run(*own_scenes: type[Scene], kit: Kit | None = None) -> None:
    """Runs the toy for ever. Scenes of your own come first in the rotation."""
    if own_scenes or kit is not None:
        load("tiltball._checks").check_scenes(own_scenes, kit)
        unload("tiltball._checks")
    toy = _Toy(kit or Kit(sleep=True), own_scenes, not own_scenes and kit is None)
    while True:
        toy.frame()


class _Toy:
    def __init__(
        self, kit: Kit, own_scenes: tuple[type[Scene], ...], restarts: bool = False
    ) -> None:
        self.kit = kit
        self.loop = loop = loop_of(kit)
        withdraw(machine_code())  # a scene that does not fit takes fewer balls, at full speed
        self.own, self.names, self.name = load("tiltball._rotation").plan(
            kit, loop.settings, own_scenes
        )
        unload("tiltball._rotation")
        self.seed = 0  # counts frames, so that a person's timing picks the next maze
        self.alone = not own_scenes  # no code of the program's can hold a world past its scene
        if self.alone:
            set_reserve(_RESERVE)
        self.restarts = restarts
        self.opened = 0  # scenes. After the first, a restart would give more room
        self.scene: Scene | None = None
        loop.make_room = self.make_room
        self.open(self.name)

    def frame(self) -> None:
        try:
            action = self.kit.update()
        except MemoryError:
            if not self.alone:
                raise
            action = "shrink"  # out of this block, which holds on to all that the error passed
        self.seed = (self.seed + 1) & 0xFFFFFF
        if action == "next":
            self.open(self._following())
        elif action == "shrink":
            self.open(self.name, self.quota.granted * 2 // 3)
        elif self.loop.calibration:
            pass
        elif self.scene is None:
            self.open(self.name)  # it made way for a calibration
        else:
            if action == "relaunch":
                self.kit.paused = False
                self.scene.relaunch()
            if self.scene.finished and not self._build(self.quota.room):
                self.open(self.name)

    def open(self, name: str, room: int = _ALL_BALLS) -> None:
        """Opens that scene or, if it does not fit in memory, the next that does."""
        for _ in self.names + [name]:
            self._end_scene()
            self.name = name
            self.kit.paused = False
            self.opened += room == _ALL_BALLS  # with less, it is the same scene again
            may_restart = self.restarts and self.opened > 1
            if self._build(room, _FEWEST if may_restart else 1):
                break
            if may_restart:
                _restart(name)
                if self._build(min(room, _FEWEST - 1)):  # this board cannot
                    break
            self.kit.notify(f"Not enough memory for the scene {name}{_CURE}")
            name, room = self._following(), _ALL_BALLS
        else:
            raise MemoryError("no scene fits in this board's memory" + _CURE)
        count = self.quota.granted
        if 0 < count < self.quota.wanted:
            where = "on this screen" if self.quota.fills_screen else "in memory"
            self.kit.notify(f"TILTBALL_BALLS: only {count} fit {where}")
        self.loop.notices.title(self.loop.panel, name)
        print("Scene:", name)

    def make_room(self) -> None:
        self._end_scene()
        unload_unneeded(self.alone)

    def clear(self) -> None:
        """Lets go of the old scene first, since a small heap cannot hold two."""
        if self.loop.sound and self.alone:
            self.loop.sound.give_way()
        if self.scene is not None:
            load("tiltball.scenes").release(self.scene)
            self.scene = None
            tidy()

    def _end_scene(self) -> None:
        self.clear()
        unload("tiltball.scenes." + self.name, for_good=self.alone)
        forget_needs()
        if self.alone and (machine_code() or not has_room(_ROOM_FOR_TWO)):
            # Machine code may have given way to this scene's drawing. The next takes it again.
            unload("tiltball.physics.motion_kernels")
            unload_unneeded(True)
            tidy()

    def _following(self) -> str:
        place = self.names.index(self.name) if self.name in self.names else -1
        return self.names[(place + 1) % len(self.names)]

    def _build(self, room: int, fewest: int = 1) -> bool:
        """Tries ever fewer balls until the scene fits in memory. False if it never does."""
        self.clear()
        reloads = _RELOADS
        while room >= fewest:
            self.quota: Quota = load("tiltball.scenes").Quota(room)
            # Room for a message if the scene fits, and for taking it apart if it does not.
            reserve: list[bytearray] = []
            try:
                reserve.extend(bytearray(400) for _ in range(3))
                self._try_building()
                return True
            except MemoryError:
                pass
            finally:
                reserve.clear()
            self.clear()
            # Loading takes more than the code keeps, so it may succeed now that there is room.
            reloads -= 1
            try:
                if reloads < 0 or not load_needed(self.alone):
                    room = self.quota.granted * 2 // 3
            except MemoryError:
                break  # fewer balls would not help
        return False

    def _try_building(self) -> None:
        name = self.name
        make = self.own.get(name) or getattr(
            load("tiltball.scenes." + name), name[0].upper() + name[1:]
        )
        self.scene = make(self.kit, self.seed)
        load("tiltball.scenes").build(self.scene, self.quota)
        panel = self.loop.panel
        if panel.drawing is None:
            raise ValueError(f"the scene {name} must call make_world() in build()")
        panel.drawing.apply_changes()  # which needs code of its own
        unload_unneeded(self.alone)
        panel.prepare()  # last, so that the compositor is chosen with the old code gone
        if machine_code() and self.alone and self.loop.screen.origin and not panel.compositor:
            is_crowd = self.quota.bodies and not self.quota.wanted
            if is_crowd or (panel.drawing.lively and self.restarts and self.opened > 1):
                raise MemoryError  # fewer balls, or a fresh heap, are better than slow drawing
        if self.loop.sound and has_room(_ROOM_FOR_SOUND):
            load("tiltball.scenes._knocks").listen(self.scene)


def _restart(name: str) -> None:
    """Starts code.py afresh with that scene, if this board has a memory that outlasts it.

    A board keeps every name that it has loaded, so after many scenes only a new start has room.
    """
    try:
        from alarm import sleep_memory
    except ImportError:
        return
    sleep_memory[:NOTE_SIZE] = f"{name:16}".encode()
    reload()
