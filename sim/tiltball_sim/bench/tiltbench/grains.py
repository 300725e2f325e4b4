"""The yardstick for sand: what a competent maker would write. One grain at a time."""

from __future__ import annotations

from array import array
from math import atan2, pi

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Grains:
    """Each grain moves a cell towards gravity, or else to one side of that.

    `taken` is a Bitmap, with 0 for a free cell, 1 for a grain and 2 for a wall.
    """

    def __init__(self, columns: int, rate: int, taken: Any) -> None:
        self.rate = rate
        self.taken = taken
        taken.fill(2)
        self.pitch = pitch = columns + 2  # there is a wall all around
        self.places = array("H")
        self.around = (1, pitch + 1, pitch, pitch - 1, -1, -pitch - 1, -pitch, 1 - pitch)
        self.heading = 2
        self.side = 1

    def open_cell(self, x: int, y: int, has_grain: bool) -> None:
        place = (y + 1) * self.pitch + x + 1
        self.taken[place] = int(has_grain)
        if has_grain:
            self.places.append(place)

    def set_gravity(self, x: float, y: float) -> None:
        self.heading = round(atan2(y, x) * 4 / pi)

    def step(self) -> None:
        self.side = side = -self.side
        down, first, second = (self.around[(self.heading + n) % 8] for n in (0, side, -side))
        taken, places = self.taken, self.places
        for number in range(len(places)):
            place = places[number]
            if not taken[place + down]:
                to = place + down
            elif not taken[place + first]:
                to = place + first
            elif not taken[place + second]:
                to = place + second
            else:
                continue
            taken[place] = 0
            taken[to] = 1
            places[number] = to


def swap_in_grains(toy: Any) -> None:
    """The same grains, obstacles, sensor and bus, at one step a frame, drawn by displayio."""
    from displayio import Bitmap, Group, Palette, TileGrid

    loop = toy.loop
    bed = toy.scene.sand._state
    grid, rate, gravity = bed.grid, loop.world.rate, loop.gravity
    cells = bed.walls.open
    filled = bed.grains.to_bytes(grid.size, "little")
    toy.make_room()
    picture = Bitmap(grid.columns + 2, grid.rows + 2, 3)
    grains = Grains(grid.columns, rate, picture)
    for bit in grid.bits_of(cells):
        grains.open_cell(bit // grid.stride, bit % grid.stride, filled[bit >> 3] >> bit % 8 & 1)
    palette = Palette(3)
    palette[1] = 0xFFFFFF
    display = loop.screen.display
    display.root_group = group = Group(scale=grid.cell)
    group.append(TileGrid(picture, pixel_shader=palette, x=-1, y=-1))
    loop.world = grains
    loop.gravity = gravity
    advance = loop.advance
    loop.advance = lambda world, steps: advance(world, 1)
    loop.draw = lambda frozen: display.refresh()
