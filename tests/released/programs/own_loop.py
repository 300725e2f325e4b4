"""The Kit around a loop of your own: roll the ball onto the target, as often as you can."""

from tiltball import Random, World
from tiltball.kit import Kit

kit = Kit()
random = Random()
unit = max(3, min(kit.width, kit.height) // 16)
world = World(kit.width, kit.height, drag=1.5, round=kit.round)
view = kit.show(world, gravity=kit.width * 2)

ball = world.add_ball(kit.width / 2, kit.height / 2, radius=unit)
target = world.add_region(kit.width * 3 / 4, kit.height / 2, 4 * unit, 4 * unit)
view.paint(ball, 0xFFD020)
view.paint(target, 0x30E050, hollow=True)
# At the bottom, since the Kit draws its pause mark at the top.
label = view.add_text("00", kit.width / 2, kit.height - 1.5 * unit, scale=1 + unit // 8)
score = 0

while True:
    action = kit.update()
    if action == "relaunch":
        score = 0
        label.show_number(score)
    if target.contains(ball):
        score += 1
        label.show_number(score)
        # The next is on the other side, and near enough to the middle for a round screen.
        x = kit.width / 4 if target.x > kit.width / 2 else kit.width * 3 / 4
        y = random.randint(kit.height // 4, kit.height * 3 // 4)
        world.remove(target)
        target = world.add_region(x, y, 4 * unit, 4 * unit)
        view.paint(target, 0x30E050, hollow=True)
