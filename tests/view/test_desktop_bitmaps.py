"""The desktop's bitmaps as buffers, against what CircuitPython prints for the same program."""

from emulator.programs import output_of

PROGRAM = """
from bitmaptools import arrayblit, blit, fill_region
from displayio import Bitmap
small, large = Bitmap(3, 2, 65536), Bitmap(4, 3, 65536)
small[0, 0], small[2, 0], small[1, 1] = 0x1234, 7, 9
print(list(memoryview(small)), isinstance(memoryview(small), memoryview))
large.fill(5)
arrayblit(large, memoryview(small)[4:], 0, 0, 4, 1, 0)
blit(large, small, 3, 1, 1, 1, 3, 2, skip_source_index=0)
fill_region(large, 0, 2, 2, 3, 1)
blit(large, small, 0, 2, skip_dest_index=1)
print(list(memoryview(large)))
"""
PRINTED = ["[4660, 0, 7, 0, 0, 9, 0, 0] True", "[5, 9, 5, 5, 5, 5, 5, 9, 1, 1, 7, 5]"]


def test_a_bitmap_is_a_buffer():
    assert output_of(PROGRAM) == PRINTED


def test_it_is_the_same_on_firmware(uf2):
    assert output_of(PROGRAM, firmware=uf2) == PRINTED
