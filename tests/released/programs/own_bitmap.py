"""Your own picture for a body. It is drawn centred on the body, and does not turn."""

from displayio import Bitmap, Palette

from tiltball import World
from tiltball.kit import Kit

FACE = (
    "....####....",
    "..########..",
    ".##########.",
    ".##oo##oo##.",
    "###oo##oo###",
    "############",
    "############",
    "##o######o##",
    ".##o####o##.",
    ".###oooo###.",
    "..########..",
    "....####....",
)

kit = Kit()
zoom = max(1, min(kit.width, kit.height) // 60)
size = len(FACE) * zoom
bitmap = Bitmap(size, size, 3)
for y in range(size):
    for x in range(size):
        bitmap[x, y] = ".#o".index(FACE[y // zoom][x // zoom])

palette = Palette(3)
palette.make_transparent(0)
palette[1] = 0xFFFFFF if kit.mono else 0xFFD020
palette[2] = 0x000000

world = World(kit.width, kit.height, drag=0.5, round=kit.round)
face = world.add_ball(kit.width / 2, kit.height / 2, radius=size / 2, vx=80)
view = kit.show(world, gravity=kit.width * 2)
view.paint(face, bitmap=bitmap, palette=palette)
while True:
    kit.update()
