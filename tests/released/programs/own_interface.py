"""A world as one part of your own interface: marbles in a frame, above a spirit level."""

from displayio import Group, Palette
from vectorio import Rectangle

from tiltball import World
from tiltball.kit import Kit
from tiltball.view import View

kit = Kit()
width = kit.width * 5 // 8
height = kit.height * 5 // 8
bar = max(2, height // 16)

world = World(width, height, drag=0.75)
for number in range(1, 4):
    world.add_ball(width * number / 4, height / 3, radius=height // 8, vx=20 * number)
view = View(world, mono=kit.mono)

white = Palette(1)
white[0] = 0xFFFFFF
black = Palette(1)
frame = Rectangle(pixel_shader=white, width=width + 2, height=height + 2, x=-1, y=-1)
inside = Rectangle(pixel_shader=black, width=width, height=height, x=0, y=0)
needle = Rectangle(pixel_shader=white, width=2 * bar, height=bar, x=0, y=height + bar)

interface = Group(x=(kit.width - width) // 2, y=(kit.height - height) // 2 - bar)
for layer in (frame, inside, view.group, needle):
    interface.append(layer)
kit.group.append(interface)  # with no Kit: display.root_group = interface

while True:
    # The Kit was not shown this world, so the gravity and the steps are the program's own.
    world.set_gravity(kit.tilt_x * 200, kit.tilt_y * 200)
    world.step()
    view.update()
    needle.x = round((1 + kit.tilt_x) * (width / 2 - bar))
    kit.update()
