"""Builds worlds of solid boxes, and measures them in floats."""

import math

from physics.support import polar


def solid(world, x, y, width=10, height=10, vx=0, vy=0, elasticity=0, **options):
    return world.add_box(x, y, width, height, vx, vy, elasticity, collides=True, **options)


def tower(world, x, count=6, width=10, height=10, **options):
    places = [world.height - height * (level + 0.5) for level in range(count)]
    return [solid(world, x, y, width, height, **options) for y in places]


def pyramid(world, x, side=10, **options):
    return [
        solid(
            world,
            x + (n - row / 2) * side,
            world.height - side * (5.5 - row),
            side,
            side,
            **options,
        )
        for row in range(5, -1, -1)
        for n in range(row + 1)
    ]


def point_of(body, along, across):
    (x, y), (dx, dy) = polar(along, body.angle), polar(across, body.angle + 90)
    return body.x + x + dx, body.y + y + dy


def corners(box):
    return [point_of(box, x * box.width / 2, y * box.height / 2) for x in (-1, 1) for y in (-1, 1)]


def outside(world, box, is_round=False):
    """How far its furthest corner is past the arena."""
    if is_round:
        middle = world.width / 2
        return max(math.dist(corner, (middle, middle)) - middle for corner in corners(box))
    return max(max(-x, -y, x - world.width, y - world.height) for x, y in corners(box))


def overlap(one, other):
    """How deep two boxes are in each other."""
    depths = []
    for angle in (one.angle, one.angle + 90, other.angle, other.angle + 90):
        nx, ny = polar(1, angle)
        a, b = ([x * nx + y * ny for x, y in corners(box)] for box in (one, other))
        depths.append(min(max(a) - min(b), max(b) - min(a)))
    return min(depths)


def energy(world, bodies):
    """Less what gravity has given. Free flight in whole steps conserves it."""
    gx, gy = world.gravity
    total = 0
    for body in bodies:
        is_ball = hasattr(body, "radius")
        inertia = body.radius**2 / 2 if is_ball else (body.width**2 + body.height**2) / 12
        speed = math.hypot(body.vx + gx / world.rate / 2, body.vy + gy / world.rate / 2)
        kinetic = speed**2 + inertia * math.radians(body.angular_velocity) ** 2
        total += body.mass * (kinetic / 2 - gx * body.x - gy * body.y)
    return total


def listen(world):
    hits = []
    world.on_hit = lambda *hit: hits.append(hit)
    return hits
