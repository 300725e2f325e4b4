"""Lays a folder out as the FAT12 volume that a Pico keeps in its flash.

Runs repeat only if the same files always give the same bytes. fatfs-ng, the library that would
otherwise serve, gave two different images of the same files.
"""

import struct
from pathlib import Path

from tiltball_sim._errors import UserError

SIZE = 1 << 20
_SECTOR = 512  # also the size of a cluster
_ENTRY = 32
_TABLE_SECTORS = 6
_ROOT_SIZE = 512 * _ENTRY
_ROOT_START = (1 + _TABLE_SECTORS) * _SECTOR
_DATA_START = _ROOT_START + _ROOT_SIZE
_END_OF_CHAIN = 0xFFF
_LABEL = b"CIRCUITPY  "
_VOLUME, _LONG_NAME, _FOLDER, _FILE = 0x08, 0x0F, 0x10, 0x20
_DATE = (2000 - 1980) << 9 | 1 << 5 | 1
_FORBIDDEN = set('"*/:<>?\\|') | set(map(chr, range(32)))


def drive_image(folder: Path) -> bytes:
    """The volume holding all that is in `folder`."""
    return _Volume(folder).finish()


class _Volume:
    def __init__(self, folder: Path) -> None:
        self._top = folder
        self._data = bytearray()
        self._table = [0xFF8, _END_OF_CHAIN]

    def finish(self) -> bytes:
        root = _entry(_LABEL, _VOLUME) + self._store_children(self._top, 0)
        if len(root) > _ROOT_SIZE:
            raise UserError(
                "The top folder has more files than CIRCUITPY can list. Move some into a folder."
            )
        table = sum(link << 12 * cluster for cluster, link in enumerate(self._table))
        return b"".join(
            [
                _boot_sector(),
                table.to_bytes(_TABLE_SECTORS * _SECTOR, "little"),
                root.ljust(_ROOT_SIZE, b"\0"),
                self._data.ljust(SIZE - _DATA_START, b"\0"),
            ]
        )

    def _store_children(self, folder: Path, cluster: int) -> bytes:
        """Store what is in a folder that begins at `cluster`, and return its entries."""
        entries = b""
        for number, path in enumerate(_children(folder), 1):
            short = f"~{number}".ljust(11).encode()
            if path.is_dir():
                entry = _entry(short, _FOLDER, self._store_folder(path, cluster))
            else:
                size = path.stat().st_size
                first = self._allocate(size, path)
                self._write(first, path.read_bytes())
                entry = _entry(short, _FILE, first, size)
            entries += _long_name(path.name, short) + entry
        return entries

    def _store_folder(self, folder: Path, parent: int) -> int:
        names = sum(len(_long_name(path.name, b"")) + _ENTRY for path in _children(folder))
        first = self._allocate(2 * _ENTRY + names, folder)
        dots = _entry(b".".ljust(11), _FOLDER, first) + _entry(b"..".ljust(11), _FOLDER, parent)
        self._write(first, dots + self._store_children(folder, first))
        return first

    def _allocate(self, size: int, path: Path) -> int:
        if size == 0:
            return 0
        count = -(-size // _SECTOR)
        if _DATA_START + len(self._data) + count * _SECTOR > SIZE:
            raise UserError(
                f"The files do not fit on a Pico's drive of {SIZE >> 10} KB: it is full at "
                f"{path.relative_to(self._top).as_posix()}. Leave out what the board does not need."
            )
        first = len(self._table)
        self._table += [*range(first + 1, first + count), _END_OF_CHAIN]
        self._data += bytes(count * _SECTOR)
        return first

    def _write(self, cluster: int, content: bytes) -> None:
        if content:
            start = (cluster - 2) * _SECTOR
            self._data[start : start + len(content)] = content


def _children(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    seen: dict[str, str] = {}
    for name in (path.name for path in paths):
        if _FORBIDDEN & set(name):
            raise UserError(f"CIRCUITPY cannot hold a file named {name!r}. Rename it.")
        if (twin := seen.setdefault(name.lower(), name)) != name:
            raise UserError(f"{twin} and {name} are the same name on CIRCUITPY. Rename one.")
    return paths


def _entry(short: bytes, kind: int, cluster: int = 0, size: int = 0) -> bytes:
    return struct.pack("<11sB12xHHI", short, kind, _DATE, cluster, size)


def _long_name(name: str, short: bytes) -> bytes:
    """The entries that spell out `name`, 13 characters to each, last part first."""
    checksum = 0
    for byte in short:
        checksum = ((checksum >> 1 | checksum << 7) + byte) & 0xFF
    text = name.encode("utf-16-le", "surrogatepass")
    count = -(-len(text) // 26)
    text = (text + b"\0\0").ljust(26 * count, b"\xff")
    entries = b""
    for index in range(count):
        part = text[26 * index : 26 * index + 26]
        order = index + 1 | (0x40 if index + 1 == count else 0)
        fields = order, part[:10], _LONG_NAME, checksum, part[10:22], part[22:]
        entries = struct.pack("<B10sBxB12s2x4s", *fields) + entries
    return entries


def _boot_sector() -> bytes:
    header = struct.pack(
        "<3s8sHBHBHHBH14xBI11s8s",
        b"\xeb\xfe\x90",
        b"MSDOS5.0",
        _SECTOR,
        1,  # sectors a cluster
        1,  # reserved sectors
        1,  # copies of the table
        _ROOT_SIZE // _ENTRY,
        SIZE // _SECTOR,
        0xF8,  # a fixed disk
        _TABLE_SECTORS,
        0x29,  # a serial number, label and type follow
        0,
        _LABEL,
        b"FAT12   ",
    )
    return header.ljust(_SECTOR - 2, b"\0") + b"\x55\xaa"
