"""A picture in the shared palette, as a PNG. Pillow's own writer takes ten times as long."""

import struct
from collections.abc import Iterable

from isal import isal_zlib
from PIL import Image

from bot.pictures.colours import PALETTE

Tile = tuple[int, int, Image.Image]  # the x and y of its corner, and an image `in_palette`

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_INDEXED_BYTES = bytes([8, 3, 0, 0, 0])


def png(width: int, height: int, tiles: Iterable[Tile]) -> bytes:
    """Lays the tiles on the cloth."""
    # A zero is the cloth's colour, and in front of a line it says that the line is unfiltered.
    lines = bytearray((width + 1) * height)
    canvas = Image.frombuffer("P", (width + 1, height), lines, "raw", "P", 0, 1)
    canvas.readonly = 0  # or pasting would copy it first
    for x, y, tile in tiles:
        canvas.paste(tile, (x + 1, y))
    chunks = (
        _chunk(b"IHDR", struct.pack(">II", width, height) + _INDEXED_BYTES),
        _chunk(b"PLTE", PALETTE),
        _chunk(b"IDAT", isal_zlib.compress(lines, 1)),
        _chunk(b"IEND", b""),
    )
    return _SIGNATURE + b"".join(chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + isal_zlib.crc32(kind + data).to_bytes(4)
