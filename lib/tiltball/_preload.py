"""Which code each call loads on its first use."""

from __future__ import annotations

from ._heap import attempt, has_room
from ._loading import load, need

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._loop import FrameLoop

_OBSTACLES = "physics.obstacles view.scenery view.tracing"
_PICTURED = _OBSTACLES + " view.scenery.pictures"
_MOVING = _OBSTACLES + " physics.movers view.tracker"
_TURNING = _MOVING + " physics.turning view.strips"
_LINES = "view.lines view.tracing view.strips"
_JOINTS = "physics.contacts physics.joints " + _LINES
_RIGID = "physics.rigid view.boxes view.tracing"
_PACKAGES = {
    "add_ball": "physics.contacts",
    "add_box": "physics.boxes",
    "collides": _RIGID,
    "add_hinge": _RIGID + " physics.rigid.hinges physics.grip",
    "friction": "physics.grip view.spots",
    "on_hit": "physics.hits",
    "add_emitter": "physics.particles",
    "add_peg": _PICTURED,
    "add_wall": _OBSTACLES,
    "one_way": _OBSTACLES + " physics.obstacles.one_way",
    "add_region": _PICTURED + " physics.obstacles.regions",
    "move_to": _MOVING + " view.scenery.pictures" + " physics.obstacles.roaming",
    "turn_to": _TURNING,
    "spin": _TURNING,
    "pivot": _TURNING + " physics.drums",
    "add_rod": _JOINTS,
    "add_rope": _JOINTS,
    "add_spring": _JOINTS + " physics.joints.springs",
    "add_line": _LINES,
    "add_text": "view.text",
    "add_mark": "view.marks",
    "touching": "physics.touching",
    "set_backdrop": "view.art view.backdrop",
    "paint": "view.art view.trails",
    "look_at": "view.camera",
    "follow": "view.camera",
    "many": "",
    "tone": "",
}
# The calls after which the compositor draws.
_COMPOSITED = "collides pivot turn_to spin add_rod add_rope add_spring add_line look_at follow many"


def preload(calls: tuple[str, ...], loop: FrameLoop) -> None:
    for call in calls:
        if not (isinstance(call, str) and call in _PACKAGES):
            raise ValueError(f"preload takes {', '.join(sorted(_PACKAGES))}, not {call!r}")
    # In this order the larger files come first, while a plain copy has room to compile them.
    for name in sorted(" ".join(_PACKAGES[call] for call in calls).split()):
        if name.startswith("view.") and name != "view.text":
            load("tiltball.view.drawing")
        need("tiltball." + name)
    is_composited = any(call in _COMPOSITED.split() for call in calls)
    if is_composited and attempt("drawing", loop.panel.load_compositor):
        if loop.screen.mono and has_room(0):
            load("tiltball.view.compositor.planes")
        if ("look_at" in calls or "follow" in calls) and has_room(0):
            load("tiltball.view.compositor.bars")
    if "tone" in calls and loop.sound:
        loop.sound.open()
