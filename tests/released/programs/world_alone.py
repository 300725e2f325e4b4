"""The physics with no screen, sensor or clock. It prints the same on a board and a desktop."""

from tiltball import RUBBER, World

world = World(128, 64, gravity=(0, 200), drag=0.75)
ramp = world.add_wall(0, 24, 56, 40, elasticity=0.5)
peg = world.add_peg(88, 46, radius=4)
ball = world.add_ball(10, 6, radius=4, material=RUBBER)
names: dict[object, str] = {ramp: "ramp", peg: "peg"}


def on_hit(body: object, other: object, speed: int) -> None:
    # The arena's own walls come as words, such as "bottom".
    if speed > 30:
        print("Hit the", names.get(other, other), "at", speed, "px/s")


world.on_hit = on_hit
steps = 0
while not world.resting:
    world.step()
    steps += 1
print(f"At rest after {steps / world.rate:.1f} s, at ({ball.x:.0f}, {ball.y:.0f})")
print("Checksum:", world.checksum())
