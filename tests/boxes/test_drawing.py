"""Solid boxes on the screen."""

import math

import pytest
from PIL import ImageDraw

from library.support import lit
from view.support import film
from view.test_compositor import assert_as_displayio, on_a_pico
from view.test_guarded import guarded_kernels

TUMBLE = """
    world.gravity = 100, 300
    view = kit.show(world, background=0x102030)
    boxes = [
        world.add_box(12 + 20 * n, 20, 6 + 4 * n, 9, 40, angle=35 * n, collides=True)
        for n in range(3)
    ]
    boxes.append(world.add_box(30, 45, 60, 5, angle=20, collides=True))
    view.paint(boxes[2], 0xFFD020, hollow=True)
    for number in range(9):
        boxes[1].angular_velocity = 400
        if number == 3:
            view.hide(boxes[0])
        if number == 5:
            view.group.x, view.group.y = -9, -14
        if number == 7:
            world.remove(boxes[2])
        frame()
"""
PANELS = [("ssd1306", 128, 64), ("st7789", 240, 135)]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("panel", PANELS)
def test_the_compositor_draws_them_as_displayio_does(panel, rotation):
    assert all(assert_as_displayio(TUMBLE, files=guarded_kernels(), **on_a_pico(*panel, rotation)))


@pytest.mark.parametrize("panel", PANELS)
def test_so_does_the_firmware(panel, uf2):
    assert all(assert_as_displayio(TUMBLE, firmware=uf2, deployed=True, **on_a_pico(*panel, 0)))


@pytest.mark.parametrize("angle", [0, 10, 45, 90, 133, -60])
def test_a_box_is_drawn_at_its_angle(angle):
    program = (
        f"kit.show(world); world.add_box(64, 32, 40, 12, angle={angle}, collides=True); frame()"
    )
    image = lit(film(program)[0][0])
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    for x in range(128):
        for y in range(64):
            along, across = (x - 64) * cosine + (y - 32) * sine, (y - 32) * cosine - (x - 64) * sine
            depth = min(20 - abs(along), 6 - abs(across))
            assert 0 < depth < 1 or bool(image.getpixel((x, y))) == (depth > 0)


@pytest.mark.parametrize("angle", [0, 30, 45])
def test_touching_boxes_are_told_apart_in_one_bit(angle):
    program = f"""
        from math import cos, radians, sin
        kit.show(world)
        x, y = 10 * cos(radians({angle})), 10 * sin(radians({angle}))
        for along in (-1, 0, 1):
            for across in (0, 1):
                place = 64 + along * x - across * y, 28 + along * y + across * x
                world.add_box(*place, 10, 10, angle={angle}, collides=True)
        frame()
    """
    image = lit(film(program)[0][0])
    count = 0
    while (at := image.tobytes().find(255)) >= 0:
        ImageDraw.floodfill(image, (at % 128, at // 128), 0)
        count += 1
    assert count == 6
