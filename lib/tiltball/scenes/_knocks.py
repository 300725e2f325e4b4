"""Sounds the hits in the toy's scenes. A silent board neither loads this nor listens for hits."""

from __future__ import annotations

from micropython import const
from supervisor import ticks_ms

from .._clock import TICKS, since
from .._heap import has_room
from .._loading import unload
from ..kit import loop_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware._sound import Sound
    from . import Scene

# For each scene that knocks: the pitch of its gentlest knock in Hz, and how fast that is, in
# hundredths of the screen's length a second. The others would never fall silent.
_VOICES = {
    "launch": (500, 15),
    "drop": (400, 15),
    "glide": (300, 10),
    "pit": (1400, 50),
    "maze": (300, 30),
    "cradle": (2600, 8),
}
_LONGEST_MS = const(20)
_PAUSE_MS = const(50)  # after any tone, so that a crowd rattles and does not buzz
_HIT_BYTES = const(64)  # for each body, in the world's queue
_CODE_BYTES = const(5_000)  # of the speaker and that queue


def listen(scene: Scene) -> None:
    """Call it last, so that sound gets only the heap that the scene has left."""
    unload(__name__)  # it stays for as long as the world has its listener
    voice = _VOICES.get(type(scene).__module__.replace("tiltball.scenes.", ""))
    sound = loop_of(scene.kit).sound
    if voice and sound and has_room(_CODE_BYTES + _HIT_BYTES * len(scene.world.bodies)):
        sound.may_open = True
        if sound.open():
            knocks = Knocks(scene, sound, *voice)
            scene.world.on_hit = knocks.on_hit
            sound.loop.each_step = knocks.each_step


class Knocks:
    def __init__(self, scene: Scene, sound: Sound, pitch: int, gentlest: int) -> None:
        self.sound = sound
        self.listener = scene.world.on_hit
        self.update = scene.update
        self.pitch = pitch
        self.gentlest = scene.long * gentlest // 100
        self.hardest = 2 * scene.long

    def on_hit(self, body: object, other: object, speed: int) -> None:
        """A harder knock is longer, which the ear takes for louder, and up to a fifth higher."""
        if self.listener:
            self.listener(body, other, speed)
        speaker = self.sound.speaker
        if speed < self.gentlest or not speaker or speaker.sounding or hasattr(other, "contains"):
            return
        force = min(speed / self.hardest, 1)
        seconds = _LONGEST_MS * (1 + 3 * force) / 4000
        # Begun now, it would last for as long as the frame takes to draw.
        if seconds > speaker.cued_seconds and ticks_ms() - speaker.ends & TICKS > _PAUSE_MS:
            speaker.cued_frequency = self.pitch * (1 + force / 2)
            speaker.cued_seconds = seconds

    def each_step(self) -> None:
        """A busy board has no wait in which to end a knock."""
        speaker = self.sound.speaker
        if speaker and speaker.sounding and since(speaker.ends, ticks_ms()) >= 0:
            speaker.stop()
        self.update()
