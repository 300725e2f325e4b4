"""Worlds that CPython and MicroPython both run. Each returns (world, a function for each step)."""

from tiltball import CLAY, RUBBER, STEEL, Random, World

try:
    from micropython import heap_lock, heap_unlock
except ImportError:
    heap_lock = heap_unlock = int


def play(scene, steps):
    """Returns the checksum. On MicroPython, any allocation on the way raises MemoryError."""
    world, steer = scene
    heap_lock()
    try:
        for step in range(steps):
            if steer:
                steer(step)
            world.step()
    finally:
        heap_unlock()
    return world.checksum()


def tilting(world, strength, every):
    random = Random(1)

    def steer(step):
        if step % every == every - 1:
            x = random.randint(-1, 1) * random.randint(0, strength)
            world.set_gravity(x, random.randint(-1, 1) * strength)

    return steer


def paddle_mover(obstacle):
    obstacle.move_to(obstacle.x, obstacle.y)  # only the first move allocates
    return obstacle.move_to


def walls_only(is_round=False, collides=False):
    world = World(128, 96, gravity=(0, 200), drag=0.5, round=is_round)
    for n in range(12):
        losses = ({}, {"drag": 0}, {"braking": 40}, {"drag": (0.0625, 3)})[n % 4]
        bounce = (0.25, 0.75, 1)[n % 3]
        world.add_ball(30 + 6 * n, 20 + 4 * n, 2 + n % 3, 0, 0, bounce, collides=collides, **losses)
        world.bodies[-1].launch(37 * n, 90 * n)
    world.add_box(64, 48, 10, 6, 100, -150, 1)
    return world, tilting(world, 400, 120)


def round_arena():
    return walls_only(True)


def round_crowd():
    return walls_only(True, True)


def emitters():
    world = World(128, 64, 60, (0, 220))
    world.add_emitter(64, 62, 20, vx=(-30, 30), vy=(-180, -60), open_top=True, seed=3)
    sparks = world.add_emitter(64, 20, 12, speed=(30, 60), life=(0.5, 1), drag=1.5, repeat=False)
    tilt = tilting(world, 220, 150)

    def steer(step):
        tilt(step)
        if step % 40 == 0:
            sparks.move_to(10 + step % 100, 20)
            sparks.burst(8)

    return world, steer


def busy():
    world = World(160, 128, gravity=(0, 300), drag=0.25)
    for n in range(24):
        material = (RUBBER, STEEL, CLAY)[n % 3]
        world.add_ball(12 + n % 12 * 12, 8 + n // 12 * 12, 2 + n % 4, 9 * n, 0, material=material)
    for n in range(8):
        world.add_peg(15 + 18 * n, 45 + n % 2 * 12, 2 + n % 2, 0.75)
    world.add_wall(0, 75, 50, 90)
    world.add_wall(50, 90, 60, 80, 0.5, thickness=3)
    world.add_region(110, 90, 40, 20)
    move = paddle_mover(world.add_wall(70, 115, 100, 115, thickness=4))
    box = world.add_box(140, 100, 8, 8, -60, 20)
    ball = world.bodies[0]
    tilt = tilting(world, 300, 170)
    heard = {"Ball": 0, "Peg": 0, "Wall": 0, "Region": 0, "str": 0}

    def on_hit(body, other, speed):
        heard[type(other).__name__] += 1
        box.push(speed % 3 - 1, 0)  # so that the checksum covers what was heard

    def steer(step):
        tilt(step)
        move(30 + abs(step * 2 % 200 - 100), 115)
        if step % 90 == 0:
            ball.push(700, -900)
        assert step < 999 or min(heard["Peg"], heard["Wall"], heard["Region"], heard["Ball"])

    world.on_hit = on_hit
    return world, steer


def pinball():
    world = World(128, 128, 60, (0, 300), drag=0.125)
    world.add_wall(0, 80, 30, 100, kick=100)
    world.add_peg(64, 40, 6, kick=200)
    world.add_region(100, 30, radius=12)
    flipper = world.add_wall(30, 100, 60, 115, thickness=4, pivot=0)
    flipper.spin(0)  # only the first turn allocates
    world.add_wall(80, 90, 120, 90).spin(-400)
    for n in range(4):
        world.add_ball(20 + 25 * n, 10, 3)
    world.on_hit = lambda body, other, speed: None
    return world, lambda step: flipper.turn_to(-30 if step % 40 < 20 else 25, 1200)


def gripping():
    """A pile on a belt, beside a paddle wheel."""
    world = World(128, 96, 40, (0, 250), drag=0.25, friction=0.75)
    for n in range(20):
        ball = world.add_ball(8 + n % 10 * 12, 8 + n // 10 * 12, 3 + n % 3, friction=n % 5 / 4)
        ball.angular_velocity = 100 * n - 900
    world.add_wall(80, 60, 110, 60, thickness=4, friction=0.5).spin(90)
    move = paddle_mover(world.add_wall(-20, 70, 50, 70))
    tilt = tilting(world, 250, 200)

    def steer(step):
        tilt(step)
        move(abs(step % 60 - 30), 70)

    return world, steer


def boxes():
    """A tower, and a heap of boxes and balls among every kind of obstacle."""
    world = World(160, 96, 40, (0, 250), drag=0.25)
    for n in range(4):
        world.add_box(145, 91 - 10 * n, 10, 10, 0, 0, 0.125, collides=True)
    for n in range(5):
        world.add_box(12 + 22 * n, 12, 6 + 3 * n, 8, 20 * n, 0, n / 4, collides=True, angle=25 * n)
        world.add_ball(20 + 22 * n, 30, 2 + n, friction=n % 2)
    world.add_rope(world.bodies[4], (12, 0), 30)
    world.add_peg(60, 50, 4, kick=100)
    world.add_wall(0, 60, 40, 75, thickness=4)
    move = paddle_mover(world.add_wall(70, 80, 100, 80))
    world.on_hit = lambda body, other, speed: None
    tilt = tilting(world, 250, 120)

    def steer(step):
        tilt(step)
        move(70 + abs(step % 60 - 30), 80)

    return world, steer


def hinged():
    """A cart in a round arena, under a chain of planks."""
    world = World(128, 128, 30, (0, 200), round=True, contacts=False)
    cart = world.add_box(64, 112, 24, 6, collides=True)
    axles = []
    for x in (54, 74):
        wheel = world.add_ball(x, 117, 5, elasticity=0.25, friction=1)
        axles.append(world.add_hinge(wheel, cart, x, 117))
    link = None
    for x in (64, 80, 96):
        before, link = link, world.add_box(x + 8, 40, 16, 3, collides=True)
        world.add_hinge(link, before, x, 40)

    def steer(step):
        for axle in axles:
            axle.drive(step % 200 * 9 - 900, 9000)

    return world, steer


def water():
    """It splashes in a turning drum of one-way walls, over which a region roams."""
    world = World(96, 96, 30, (0, 200), round=True)
    corners = ((18, 18), (18, 78), (78, 78), (78, 18), (18, 18))
    for n in range(4):
        world.add_wall(*corners[n] + corners[n + 1], pivot=(48, 48), one_way=True).spin(60)
    world.add_water(6).add(48, 48, 30, 30)
    world.add_ball(48, 30, friction=0.5)
    world.on_hit = lambda body, other, speed: None
    move = paddle_mover(world.add_region(48, 48, 20, 20))
    tilt = tilting(world, 250, 90)

    def steer(step):
        tilt(step)
        move(step % 96, 60)

    return world, steer


def extreme_water(seed, make_world=World):
    """Takes each number from the ends of its range."""
    random = Random(seed)

    def pick(*choices):
        return choices[random.randint(0, len(choices) - 1)]

    size, drop = pick((1024, 8), (1024, 32), (256, 2), (64, 32), (16, 2))
    rate = pick(25, 120)
    world = make_world(size, size, rate, round=pick(0, 1))
    water = world.add_water(drop)
    for x in (size // 2, pick(0, size)):
        water.add(x, pick(x, size // 2), 6 * drop, 6 * drop, pick(1, 30))
    move = None
    if pick(0, 1):
        world.add_peg(size // 2, size // 2, pick(0.5, 40))
        world.add_wall(-64, -64, size + 64, size + 64, thickness=pick(0, 80)).spin(rate)
        move = paddle_mover(world.add_wall(-64, 0, size, size, thickness=pick(0, 80)))
    script = [(pick(2000, -2000, 0), pick(2000, -2000, 0)) for _ in range(4)]

    def steer(step):
        gx, gy = script[step // 8 % 4]
        world.set_gravity(gx, gy)
        if move:
            move(step * 24 % size, size // 2)

    return world, steer


def extreme_boxes(seed, make_world=World):
    """Takes each number from the ends of its range."""
    random = Random(seed)

    def pick(*choices):
        return choices[random.randint(0, len(choices) - 1)]

    size = pick(1024, 400, 200)
    rate = pick(25, 25, 120)
    top = 24 * rate

    def place():
        return pick(0, size, random.randint(0, 200), random.randint(0, 200))

    def speed():
        return pick(top, -top, 0, random.randint(-top, top))

    def pull():
        return pick(2000, -2000, 0, 100)

    world = make_world(size, size, rate, (pull(), pull()), pick(0, 0.125, 10), round=seed % 3 == 0)
    bodies = []
    axles = []
    for _ in range(pick(1, 3, 8)):
        x, y, motion = place(), place(), (speed(), speed(), pick(0, 1))
        options = {"mass": pick(1, 2000, None), "friction": pick(0, 1), "collides": True}
        if bodies and pick(0, 0, 1):
            body = world.add_ball(x, y, pick(1, 40), *motion, **options)
            reach = int(body.radius)
        else:
            width, height = pick((2, 2), (141, 141), (2, 199), (20, 10))
            body = world.add_box(x, y, width, height, *motion, angle=pick(0, 45, 100), **options)
            reach = max(width, height) // 2
        body.angular_velocity = pick(0, 1, -1) * (900 * rate // reach)
        if seed & 4:
            other = pick(None, *bodies)
            if other:
                x, y = body.x, body.y = other.x, other.y
            x += 0 if other else pick(0, min(2 * reach, 60))
            axles.append(world.add_hinge(body, other, x, y))
        elif bodies and seed & 8:
            pick(world.add_rod, world.add_spring)(body, pick(*bodies), pick(1, 100))
        bodies.append(body)
    move = None
    if seed % 2:
        world.add_wall(-64, -64, size + 64, size + 64, thickness=pick(0, 80), kick=pick(0, top))
        world.add_peg(place(), place(), pick(0.5, 40))
        world.add_wall(60, 100, 140, 100, thickness=pick(0, 8)).spin(30 * rate)
        move = paddle_mover(world.add_wall(-64, 0, 200, 200, thickness=pick(0, 80)))
    world.on_hit = lambda body, other, speed: None
    script = [(pull(), pull(), speed(), speed(), pick(60, -60) * rate) for _ in range(4)]

    def steer(step, script=script):
        if step % 10 == 9:
            gx, gy, vx, vy, turning = script[step // 10 % 4]
            world.set_gravity(gx, gy)
            bodies[step % len(bodies)].push(vx, vy)
            for axle in axles:
                axle.drive(turning, 200_000)
        if move:
            move(step % 10 * 24, 100)

    return world, steer


def extreme(seed):
    """Takes each number from the ends of its range."""
    random = Random(seed)

    def pick(*choices):
        return choices[random.randint(0, len(choices) - 1)]

    size = pick(1024, 1024, 1024, 200, 80)
    rate = pick(25, 25, 25, 120)
    top = 24 * rate

    def place():
        return pick(0, size, random.randint(0, size), random.randint(0, size))

    def speed():
        return pick(top, -top, random.randint(-top, top))

    def pull():
        return pick(2000, -2000, 2000, -2000, 0, 1)

    def drag():
        return pick(0, 0, 0.0009765625, 0.125, 10)

    losses = ((drag(), drag()), pick(0, 0, 0, 1, 2000))
    world = World(size, size, rate, (pull(), pull()), *losses, round=seed % 3 == 0)
    bounces = pick((1,), (0,), (0, 0.5, 1))
    radii = pick((40,), (1,), (1, 40), (1, 4, 13, 40))
    bodies = [
        world.add_ball(
            place(),
            place(),
            pick(*radii),
            speed(),
            speed(),
            pick(*bounces),
            mass=pick(1, 2000, None),
            friction=seed & 4 and pick(0.125, 1),
        )
        for _ in range(pick(1, 2, 6, 14))
    ]
    side = pick(1, size * 2 // 3)
    bodies.append(world.add_box(place(), place(), side, side, speed(), speed(), 1))
    spray = {"vx": (-top, top), "vy": -top, "speed": (0, top), "angle": (-36000, 36000)}
    world.add_emitter(place(), place(), 2, life=(0.0625, 60), open_top=True, **spray)
    move = None
    if seed % 2:
        world.add_wall(-64, -64, size + 64, size + 64, thickness=pick(0, 80))
        world.add_wall(size + 64, place(), -64, place(), pick(0, 1))
        world.add_peg(place(), place(), pick(0.5, 40))
        world.add_peg(size // 2, size, 40)
        world.add_region(place(), place(), pick(1, 1024), pick(1, 1024))
        far = pick(1, size + 64)
        move = paddle_mover(world.add_wall(-64, 0, far, far, thickness=pick(0, 80)))
    world.on_hit = lambda body, other, speed: None
    script = [(pull(), pull(), speed(), speed(), place(), place()) for _ in range(8)]

    # A call to a closure of more than four names would allocate.
    def steer(step, script=script, size=size):
        gx, gy, vx, vy, x, y = script[step // 40 % 8]
        if step % 40 == 39:
            world.set_gravity(gx, gy)
            bodies[step % len(bodies)].push(vx, vy)
        if move:
            stroke = step % 40 * 24
            move(min(x + stroke, size), max(y - stroke, 0))

    return world, steer


def scattered(count, side, collides=True):
    """Balls of radius 4 at random, but none on another."""
    world = World(side, side, gravity=(0, 200), drag=0.5)
    random = Random(count)
    taken = set()
    while len(taken) < count:
        x, y = (6 + 12 * random.randint(0, side // 12 - 1) for _ in range(2))
        if (x, y) not in taken:
            taken.add((x, y))
            vx, vy = random.randint(-60, 60), random.randint(-60, 60)
            world.add_ball(x, y, 4, vx, vy, collides=collides)
    return world, None


def settled_pile():
    world = World(128, 64, gravity=(40, 200), drag=0.5)
    for n in range(32):
        world.add_ball(8 + n % 12 * 10, 30 + n // 12 * 10, 4, elasticity=0.5)
    play((world, None), 600)
    assert world.resting
    return world, None


def among_walls(count):
    """The ball bounces between the first two."""
    world = World(512, 512)
    world.add_ball(20, 10, 3, 120, 0, 1)
    for n in range(count):
        x, y = 8 + n % 16 * 32, n // 16 * 32
        world.add_wall(x, y, x, y + 24)
    return world, None
