"""Uses every name of the first release's reference, each argument by keyword and by place."""

import displayio

from tiltball import CLAY, RUBBER, STEEL, Material, Random, World
from tiltball.app import run
from tiltball.kit import Kit
from tiltball.scenes import Scene
from tiltball.view import View

World(64, 64, 50, (0, 0), 0, 0)
world = World(width=128, height=64, rate=60, gravity=(0, 90), drag=(1, 2), braking=3, round=False)
assert (world.width, world.height, world.rate) == (128, 64, 60)
assert (world.gravity, world.drag, world.braking, world.on_hit) == ((0, 90), (1, 2), 3, None)
world.gravity, world.drag, world.braking = (0, 100), 0.5, 0
world.set_gravity(x=0, y=200)

cork = Material(elasticity=0.5, density=0.25)
assert [(m.elasticity, m.density) for m in (RUBBER, STEEL, CLAY, Material(1, 2))] == [
    (0.875, 1),
    (0.625, 8),
    (0.0625, 2),
    (1, 2),
]
ball = world.add_ball(x=20, y=10, radius=4, vx=60, vy=0, elasticity=0.5, mass=9, collides=True)
ghost = world.add_ball(40, 10, 2, 0, 0, 1, collides=False, drag=1, braking=1, material=cork)
box = world.add_box(x=60, y=10, width=4, height=6, vx=0, vy=0, elasticity=1, drag=1, braking=1)
world.remove(world.add_box(60, 10, 4, 6, 0, 0, 1, material=CLAY))
assert (ball.x, ball.y, ball.vx, ball.vy, ball.radius, ball.mass) == (20, 10, 60, 0, 4, 9)
assert (box.width, box.height, ghost.mass, world.bodies) == (4, 6, 1, [ball, ghost, box])
ball.x, ball.y, ball.vx, ball.vy, ball.elasticity = 30, 12, 0, 0, 0.75
ball.launch(angle=90, speed=60)
ball.push(vx=0, vy=60)
assert (ball.vx, ball.vy, ball.elasticity) == (0, 120, 0.75)

peg = world.add_peg(x=90, y=30, radius=3, elasticity=1)
wall = world.add_wall(x1=0, y1=50, x2=60, y2=50, elasticity=1, thickness=2)
region = world.add_region(x=30, y=30, width=20, height=10)
for thing in (world.add_peg(9, 9, 1, 1), world.add_wall(0, 0, 9, 9, 1)):
    world.remove(thing=thing)
world.remove(world.add_region(9, 9, 2, 2))
peg.move_to(x=91, y=30)
assert (peg.x, peg.y, peg.radius, wall.x, wall.y, region.x) == (91, 30, 3, 30, 50, 30)
assert not region.contains(body=ball)

sparks = world.add_emitter(x=64, y=32, count=4, radius=1, vx=(-5, 5), vy=0, speed=9, repeat=False)
world.remove(world.add_emitter(9, 9, 1, angle=(0, 90), life=1, drag=1, open_top=True, seed=3))
sparks.move_to(x=100, y=20)
sparks.burst(count=3)
assert (sparks.flying, sparks.positions) == (3, [(100, 20)] * 3)

# Programs hang attributes of their own on these.
for thing in (world, ball, box, peg, wall, region, sparks):
    thing.points = 5

heard = []
world.on_hit = lambda body, other, speed: heard.append(other)
for _ in range(20):
    world.step()
assert heard[:2] == [region, wall] and not world.resting and world.checksum() >= 0
assert [Random(seed=5).randint(low=0, high=1000), Random(5).randint(0, 1000)] == [177] * 2

own = View(world=world, mono=False, background=0x000040)
own.update()
own.group.x = 3

kit = Kit(display=None, sensor=None, share_bus=False)
view = kit.show(world=world, gravity=100, background=0, each_step=lambda: None)
view.paint(thing=ball, color=0xFF0000, hollow=True, trail=2)
picture, inks = displayio.Bitmap(4, 4, 2), displayio.Palette(2)
for thing in (box, peg, wall, region, sparks):
    view.paint(thing, 0x00FF00)
    view.paint(thing, bitmap=picture, palette=inks)
label = view.add_text(text="Score 000", x=64, y=8, color=0xFFFFFF, scale=1)
label.text = "Hits 00"
label.show_number(number=7)
kit.group.append(displayio.Group())
kit.notify(text="hello")
kit.gravity, kit.paused = 200, False
assert kit.update() is None and kit.gravity == 200
assert kit.width > 0 and kit.height > 0 and kit.mono in (False, True) and not kit.round
assert abs(kit.tilt_x) < 0.1 and abs(kit.tilt_y - 1) < 0.1


class Mine(Scene):
    def build(self):
        made = self.make_world(rate=60, gravity=None, drag=0, background=0)
        assert made is self.world and self.kit is kit and not self.finished
        assert self.area() == (0, 0, self.width, self.height) and self.short <= self.long
        for _ in range(self.count(usual=2, most=9)):
            x = self.random.randint(9, 50)
            ball = made.add_ball(x, 9, elasticity=self.elasticity(usual=0.5))
            self.view.paint(ball, trail=self.trail(usual=1))
        self.steps = 0

    def update(self):
        self.steps += 1
        if self.steps == 5:
            print("Every name works")

    def relaunch(self):
        self.finished = True


run(Mine, kit=kit)
