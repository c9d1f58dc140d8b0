"""Leaves out of a message what its picture says, and then what a phone's screen has no room for."""

from collections.abc import Container, Iterator, Mapping, Sequence

from games.screen import height, line_height
from games.text import Span, Tag

# Room goes to these in turn. Each is shown whole or not at all, but for the news: its latest stays.
_WANTED: tuple[Tag, ...] = ("tip", "board", "news", "detail", "standings")


class Lines:
    """The text of a message, with what may give way in it."""

    def __init__(self, spans: tuple[Span, ...], tags: Mapping[int, Tag]) -> None:
        self._spans, self._lines = spans, "".join([span.text for span in spans]).split("\n")
        self._tagged: dict[Tag, list[int]] = {}
        for number, tag in tags.items():
            self._tagged.setdefault(tag, []).append(number)

    @property
    def pictured(self) -> str:
        return "\n".join([self._lines[number] for number in self._tagged.get("pictured", ())])

    def least_height(self, *, is_described: bool) -> int:
        """When all that may give way has done so."""
        spare = [*_WANTED, "pictured"] if is_described else _WANTED
        gone = [number for tag in spare for number in self._tagged.get(tag, ())]
        return height(self._lines) - self._height_of(gone)

    def within(self, room: float, *, is_described: bool) -> tuple[Span, ...]:
        """If the picture `is_described` to screen readers, the text does not repeat it."""
        gone = set(self._tagged.get("pictured", ()) if is_described else ())
        if height(self._lines) - self._height_of(list(gone)) > room:
            gone.update(self._left_out(room - self.least_height(is_described=is_described)))
        if not gone:
            return self._spans
        return _without(self._spans, gone | set(self._idle_gaps(gone)))

    def _left_out(self, room: float) -> Iterator[int]:
        for tag in _WANTED:
            numbers = self._tagged.get(tag, [])
            first = 0
            while first < len(numbers) and self._height_of(numbers[first:]) > room:
                first += 1 if tag == "news" else len(numbers)
            room -= self._height_of(numbers[first:])
            yield from numbers[:first]

    def _height_of(self, numbers: Sequence[int]) -> int:
        return sum([line_height(self._lines[number]) for number in numbers])

    def _idle_gaps(self, gone: Container[int]) -> Iterator[int]:
        """Blank lines that now follow another."""
        follows_text = False
        for number, line in enumerate(self._lines):
            if number not in gone:
                if not (line or follows_text):
                    yield number
                follows_text = bool(line)


def _without(spans: Sequence[Span], gone: Container[int]) -> tuple[Span, ...]:
    """A line goes together with the break before it. The first is a title, and stays."""
    kept, number = [], 0
    for span in spans:
        first, *others = span.text.split("\n")
        text = "" if number in gone else first
        for part in others:
            number += 1
            text += "" if number in gone else "\n" + part
        if text:
            kept.append(span if text == span.text else Span(text, span.style, span.ref))
    return tuple(kept)
