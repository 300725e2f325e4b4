"""The checksum of each record in nvm."""

import struct


def crc16(data: bytes) -> bytes:
    """CRC-16/CCITT-FALSE, little-endian. Not every board has binascii's CRC."""
    crc = 0xFFFF
    for byte in data:
        crc ^= byte << 8
        for _ in range(8):
            crc = (crc << 1 ^ (0x1021 if crc & 0x8000 else 0)) & 0xFFFF
    return struct.pack("<H", crc)
