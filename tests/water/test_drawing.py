"""Water is drawn as one body, and the same by the compositor and by displayio."""

import math

import pytest

from library.support import colors, lit, shapes
from toy.support import opened, pixels_sent
from view.support import film
from view.test_compositor import assert_as_displayio, on_a_pico
from view.test_guarded import guarded_kernels

SPLASH = """
    world.gravity = 150, 400
    view = kit.show(world, background=0x102030)
    water = world.add_water(kit.height // 9)
    water.add(30, 20, 70, 60, 30)
    mark = view.add_mark(40, 50, 9, 9, 0xFF0000)
    for number in range(9):
        if number == 3:
            view.paint(water, 0x20D080)
        if number == 5:
            view.group.x, view.group.y = -7, 5
        if number == 7:
            water.take(0, 0, 200, 200, 9)
        for _ in range(3):
            world.step()
        frame()
"""
PANELS = [("ssd1306", 128, 64), ("st7789", 240, 135)]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("panel", PANELS)
def test_the_compositor_draws_it_as_displayio_does(panel, rotation):
    assert all(assert_as_displayio(SPLASH, **on_a_pico(*panel, rotation)))


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("panel", PANELS)
def test_so_does_the_firmware(panel, rotation, uf2):
    parts = on_a_pico(*panel, rotation)
    assert all(assert_as_displayio(SPLASH, firmware=uf2, deployed=True, **parts))


@pytest.mark.parametrize("panel", PANELS)
def test_no_kernel_leaves_its_arrays(panel):
    assert all(film(SPLASH, files=guarded_kernels(), **on_a_pico(*panel, 90))[1])


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_patches_of_machine_code_give_those_pixels_too(rotation):
    program = "\n    from tiltball.view import water\n    water._is_machine_code = bool" + SPLASH
    parts = on_a_pico(*PANELS[1], rotation)
    assert all(assert_as_displayio(program, files=guarded_kernels(), **parts))


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft", "waveshare-round"])
def test_the_scene_comes_to_rest_as_one_body_and_sends_nothing(name):
    with opened("water", name) as (board, scene):
        board.tilt(0.3, 0.9)
        board.do("noise 0.02")
        board.run(20)
        assert pixels_sent(board, 3) == 0
        scene.view.paint(scene.water, 0xFFFFFF)
        board.run(0.2)
        wet = board.image().convert("L").point(lambda value: 255 * (value > 250)).convert("RGB")
        assert len(shapes(wet)) == 1 and len(colors(board.image())) <= 3
        area = sum(map(bool, lit(wet).tobytes()))
        assert area == pytest.approx(scene.water.count() * scene.water.drop**2, rel=0.2)


def test_it_is_drawn_up_to_a_round_arenas_rim_and_not_past_it():
    program = """
    world = World(240, 240, 25, (0, 200), round=True)
    kit.show(world)
    world.add_water(24).add(120, 160, 240, 160, 30)
    for _ in range(200):
        world.step()
    frame()
    """
    (picture,), _, _ = film(program, **on_a_pico("st7789", 240, 240, 0))
    wet = [(x, y) for x in range(240) for y in range(240) if any(picture.getpixel((x, y)))]
    assert 118 < max(math.dist(pixel, (119.5, 119.5)) for pixel in wet) < 121
