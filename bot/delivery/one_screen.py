"""Leaves out of a message what its picture says, and then what a phone's screen has no room for."""

from collections.abc import Container, Iterator, Mapping, Sequence

from games.screen import height, line_height
from games.text import Span, Tag

# Room goes to these in turn. Each is shown whole or not at all, but for the news: its latest stays.
_WANTED: tuple[Tag, ...] = ("tip", "board", "news", "detail", "standings")


class Lines:
    """The text of a message, with what may give way in it."""

    def __init__(self, spans: tuple[Span, ...], tags: Mapping[int, Tag], longest: int) -> None:
        """What the picture shows becomes its `description`, unless that is over the `longest`."""
        self._spans, self._tags = spans, tags
        self._lines = "".join([span.text for span in spans]).split("\n")
        pictured = self._tagged("pictured") if longest else []
        self.description = "\n".join([self._lines[number] for number in pictured])
        if len(self.description) > longest:
            self.description, pictured = "", []
        self._described = pictured
        self.height = height(self._lines) - self._height_of(pictured)

    @property
    def least_height(self) -> int:
        """When all that may give way has done so."""
        spare = [number for number, tag in self._tags.items() if tag in _WANTED]
        return self.height - self._height_of(spare)

    def within(self, room: float) -> tuple[Span, ...]:
        gone = set(self._described)
        if self.height > room:
            gone.update(self._left_out(room - self.least_height))
        return _without(self._spans, gone.union(self._idle_gaps(gone))) if gone else self._spans

    def _tagged(self, wanted: Tag) -> list[int]:
        return [number for number, tag in self._tags.items() if tag == wanted]

    def _left_out(self, room: float) -> Iterator[int]:
        for tag in _WANTED:
            numbers = self._tagged(tag)
            first = 0
            while first < len(numbers) and self._height_of(numbers[first:]) > room:
                first += 1 if tag == "news" else len(numbers)
            room -= self._height_of(numbers[first:])
            yield from numbers[:first]

    def _height_of(self, numbers: Sequence[int]) -> int:
        return sum([line_height(self._lines[number]) for number in numbers])

    def _idle_gaps(self, gone: Container[int]) -> Iterator[int]:
        """Blank lines that now follow another, or end the text."""
        gap: list[int] = []
        for number, line in enumerate(self._lines):
            if not line:
                gap.append(number)
            elif number not in gone:
                yield from gap[1:]
                gap = []
        yield from gap


def _without(spans: Sequence[Span], gone: Container[int]) -> tuple[Span, ...]:
    """A line goes together with the break before it. The first is a title, and stays."""
    kept: list[Span] = []
    number = 0
    for span in spans:
        if "\n" not in span.text:
            kept += [span] * (number not in gone)
            continue
        first, *others = span.text.split("\n")
        text = "" if number in gone else first
        for part in others:
            number += 1
            text += "" if number in gone else "\n" + part
        if text:
            kept.append(Span(text, span.style, span.ref))
    return tuple(kept)
