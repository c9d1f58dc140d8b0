"""Lays out rows of cards, as large as a phone's screen allows."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from PIL import Image

from bot.pictures import colours
from bot.pictures.faces import Size, card
from bot.pictures.lettering import lettering, line_height
from games.presentation import Face, Group, Row

WIDTH = 720
_TALLEST = 760  # chats shrink a picture that is much taller than it is wide
_MARGIN = 20
_CARD_GAP = 4
_LINE_GAP = 12
_ROW_GAP = 16
_LIFT = 16


class _Scale(NamedTuple):
    playing: Size
    long: Size
    label: int
    caption: int
    group_gap: int
    columns: int = 1


_SCALES = (
    _Scale((128, 172), (60, 168), 36, 32, 28),
    _Scale((100, 132), (52, 146), 32, 28, 22),
    _Scale((74, 100), (44, 124), 28, 26, 16, columns=2),
    _Scale((74, 100), (44, 124), 28, 26, 16),
)


class _Piece(NamedTuple):
    x: int
    y: int
    content: Face | Image.Image  # a card, or the mask of some words
    ink: str = ""


class _Block(NamedTuple):
    width: int
    height: int
    pieces: Sequence[_Piece]


def draw_cards(rows: Sequence[Row]) -> Image.Image:
    is_long = any(f.shape == "long" for row in rows for group in row.groups for f in group.faces)
    layouts = []
    for scale in _SCALES:
        layout = _Layout(scale, is_long)
        layouts.append((layout.page(rows), layout))
        if layouts[-1][0].height <= _TALLEST:
            break
    page, layout = min(layouts, key=lambda tried: tried[0].height)
    image = Image.new("RGB", (WIDTH, page.height + 2 * _MARGIN), colours.CLOTH)
    for x, y, content, ink in _moved(page, (WIDTH - page.width) // 2, _MARGIN):
        if isinstance(content, Face):
            image.paste(card(content, layout.size(content)), (x, y))
        else:
            image.paste(ink, (x, y), content)
    return image


class _Layout:
    def __init__(self, scale: _Scale, long_backs: bool) -> None:
        self.scale = scale
        self.long_backs = long_backs
        self.room = (WIDTH - 2 * _MARGIN - _MARGIN * (scale.columns - 1)) // scale.columns

    def size(self, face: Face) -> Size:
        is_long = face.shape == "long" or (face.shape == "back" and self.long_backs)
        return self.scale.long if is_long else self.scale.playing

    def page(self, rows: Sequence[Row]) -> _Block:
        blocks, columns = [self._row(row) for row in rows], self.scale.columns
        if columns > 1:
            blocks = [block._replace(width=self.room) for block in blocks]
        shelves = [blocks[start : start + columns] for start in range(0, len(blocks), columns)]
        return _stack([_beside(shelf, _MARGIN) for shelf in shelves], _ROW_GAP)

    def _row(self, row: Row) -> _Block:
        lines: list[list[Group]] = []
        used = self.room
        for group in chain.from_iterable(map(self._parts, row.groups)):
            width = self._group(group, 0).width
            used += self.scale.group_gap + width
            if used > self.room:
                lines.append([])
                used = width
            lines[-1].append(group)
        cards = _stack([self._line(line) for line in lines], _LINE_GAP)
        if not row.label:
            return cards
        return _stack([self._words(str(row.label), self.scale.label, colours.CHALK), cards], 4)

    def _parts(self, group: Group) -> list[Group]:
        """A group too long for one line, cut evenly, with its caption under the last part."""
        faces = group.faces
        if not faces:
            return [group]
        widest = max(self.size(face)[0] for face in faces) + _CARD_GAP
        count = -(-len(faces) // ((self.room + _CARD_GAP) // widest))
        length = -(-len(faces) // count)
        *first, last = (faces[start : start + length] for start in range(0, len(faces), length))
        return [*map(Group, first), Group(last, group.caption)]

    def _line(self, groups: Sequence[Group]) -> _Block:
        lift = _LIFT if any(face.raised for group in groups for face in group.faces) else 0
        return _beside([self._group(group, lift) for group in groups], self.scale.group_gap)

    def _group(self, group: Group, lift: int) -> _Block:
        tiles = []
        for face in group.faces:
            width, height = self.size(face)
            tiles.append(
                _Block(width, height + lift, [_Piece(0, 0 if face.raised else lift, face)])
            )
        cards = _beside(tiles, _CARD_GAP)
        if not group.caption:
            return cards
        caption = self._words(str(group.caption), self.scale.caption, colours.GOLD)
        return _stack([cards, caption], 2, centred=True)

    def _words(self, text: str, size: int, ink: str) -> _Block:
        mask = lettering(text, size, self.room)
        return _Block(mask.width, line_height(size), [_Piece(0, 0, mask, ink)])


def _moved(block: _Block, right: int, down: int) -> Iterator[_Piece]:
    return (_Piece(x + right, y + down, content, ink) for x, y, content, ink in block.pieces)


def _beside(blocks: Sequence[_Block], gap: int) -> _Block:
    pieces: list[_Piece] = []
    x = 0
    for block in blocks:
        pieces += _moved(block, x, 0)
        x += block.width + gap
    return _Block(max(x - gap, 0), max((block.height for block in blocks), default=0), pieces)


def _stack(blocks: Sequence[_Block], gap: int, centred: bool = False) -> _Block:
    width = max((block.width for block in blocks), default=0)
    pieces: list[_Piece] = []
    y = 0
    for block in blocks:
        pieces += _moved(block, (width - block.width) // 2 if centred else 0, y)
        y += block.height + gap
    return _Block(width, max(y - gap, 0), pieces)
