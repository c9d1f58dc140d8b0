"""Tiles in the shared palette, as a PNG.

Pillow takes several times as long.
"""

import struct
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from isal import isal_zlib

from bot.pictures.colours import PALETTE, Pixels

Tile = tuple[int, int, Pixels]  # with the x and y of its corner

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_INDEXED_BYTES = bytes([8, 3, 0, 0, 0])


def png(width: int, height: int, tiles: Iterable[Tile]) -> bytes:
    """Lays the tiles on the cloth. They must lie apart, and inside the picture."""
    from_the_left = sorted(tiles, key=lambda tile: tile[0])
    edges = {0, height, *(y + side for _, y, lines in from_the_left for side in (0, len(lines)))}
    bands = (_band(from_the_left, width, top, bottom) for top, bottom in pairwise(sorted(edges)))
    chunks = (
        _chunk(b"IHDR", struct.pack(">II", width, height) + _INDEXED_BYTES),
        _chunk(b"PLTE", PALETTE),
        _chunk(b"IDAT", isal_zlib.compress(b"".join(chain.from_iterable(bands)), 1)),
        _chunk(b"IEND", b""),
    )
    return _SIGNATURE + b"".join(chunks)


def _band(tiles: Sequence[Tile], width: int, top: int, bottom: int) -> Iterable[bytes]:
    """The lines between two heights at which no tile begins or ends."""
    layout, columns = "", []
    right = -1  # padding is zero, the cloth's colour, and one more before a line says "unfiltered"
    for x, y, lines in tiles:
        if y <= top < y + len(lines):
            layout += f"{x - right}x{len(lines[0])}s"
            columns.append(lines[top - y : bottom - y])
            right = x + len(lines[0])
    if not columns:
        return [bytes((1 + width) * (bottom - top))]
    return map(struct.Struct(f"{layout}{width - right}x").pack, *columns)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + isal_zlib.crc32(kind + data).to_bytes(4)
