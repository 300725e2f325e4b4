"""A ball that rolls whichever way you tilt the board."""

from tiltball import World
from tiltball.kit import Kit

kit = Kit()
world = World(kit.width, kit.height, drag=0.5, round=kit.round)
world.add_ball(kit.width / 2, kit.height / 2, radius=6, vx=80)
kit.show(world, gravity=300)
while True:
    kit.update()
