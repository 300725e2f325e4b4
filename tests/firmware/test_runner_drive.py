"""The FAT image that becomes the emulated Pico's drive."""

import os
import shutil
import struct
import subprocess

import pytest

from tiltball_sim._errors import UserError
from tiltball_sim.firmware._fat import drive_image

FILES = {
    "code.py": b"print(1)\n",
    "empty.txt": b"",
    "exactly13.txt": bytes(512),
    "lib/A name with spaces, and longer than two entries.py": b"x" * 513,
    "lib/deep/er/gr\u00fc\u00dfe.bin": bytes(range(256)) * 40,
    **{f"lib/many/module_{number}.py": b"%d" % number for number in range(40)},
}


def folder_of(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def read_volume(image):
    """Every file of a FAT12 volume, found by its boot sector alone."""
    sector, per_cluster, reserved, tables, root_entries = struct.unpack_from("<HBHBH", image, 11)
    (table_sectors,) = struct.unpack_from("<H", image, 22)
    root = (reserved + tables * table_sectors) * sector
    data, size = root + 32 * root_entries, sector * per_cluster

    def chain(cluster):
        content = b""
        while 2 <= cluster < 0xFF8:
            content += image[data + (cluster - 2) * size :][:size]
            (pair,) = struct.unpack_from("<H", image, reserved * sector + cluster * 3 // 2)
            cluster = pair >> 4 if cluster % 2 else pair & 0xFFF
        return content

    def walk(entries, prefix):
        spelt = b""
        for (entry,) in struct.iter_unpack("32s", entries):
            if entry[11] == 0x0F:
                spelt = entry[1:11] + entry[14:26] + entry[28:] + spelt
            elif spelt:
                name, spelt = prefix + spelt.decode("utf-16-le").partition("\0")[0], b""
                first, length = struct.unpack_from("<HI", entry, 26)
                if entry[11] & 0x10:
                    yield from walk(chain(first), f"{name}/")
                else:
                    yield name, chain(first)[:length]

    return dict(walk(image[root:data], ""))


def test_files_read_back(tmp_path):
    image = drive_image(folder_of(tmp_path, FILES))
    assert len(image) == 1 << 20
    assert read_volume(image) == FILES


@pytest.mark.skipif(not shutil.which("fsck.fat"), reason="needs fsck.fat, from dosfstools")
def test_fsck_finds_no_fault(tmp_path):
    image = tmp_path / "image"
    image.write_bytes(drive_image(folder_of(tmp_path / "drive", FILES)))
    result = subprocess.run(["fsck.fat", "-n", image], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_dates_and_order_of_making_change_nothing(tmp_path):
    one = folder_of(tmp_path / "one", FILES)
    other = folder_of(tmp_path / "other", dict(reversed(FILES.items())))
    os.utime(other / "code.py", (1e9, 1e9))
    assert drive_image(one) == drive_image(other)


def test_the_last_cluster_is_usable_and_one_byte_more_is_refused(tmp_path):
    files = {"big.bin": b"\x5a" * (2009 * 512)}
    assert read_volume(drive_image(folder_of(tmp_path, files))) == files
    (tmp_path / "more.py").write_bytes(b"1")
    with pytest.raises(UserError, match=r"do not fit.*more\.py"):
        drive_image(tmp_path)


def test_a_crowded_top_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match="Move some into a folder"):
        drive_image(folder_of(tmp_path, {f"{number}.py": b"" for number in range(256)}))


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot hold such a name either")
def test_a_name_that_fat_forbids_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"what\?\.py"):
        drive_image(folder_of(tmp_path, {"what?.py": b""}))


def test_names_that_differ_only_in_case_are_refused(tmp_path):
    if len(list(folder_of(tmp_path, {"a.py": b"", "A.py": b""}).iterdir())) == 1:
        pytest.skip("this file system ignores case")
    with pytest.raises(UserError, match=r"A\.py and a\.py"):
        drive_image(tmp_path)
