"""Makes a content fit a platform and a phone's screen. Only tagged lines are ever left out."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from bot.chat import Attachment, Button, Message, Platform, Traits
from bot.delivery.one_screen import Lines
from bot.messages.content import Content
from bot.pictures.renderer import Renderer
from games.rows import in_rows
from games.screen import BUTTON_ROW
from games.text import Span

_Rows: TypeAlias = tuple[tuple[Button, ...], ...]
_FEWEST_ROWS = 5  # of five buttons each, which is all that any message has


async def fit(
    content: Content, platform: Platform, renderer: Renderer, now: float, *, editable: bool = False
) -> list[Message]:
    """The content as one message, or several with the buttons under the last."""
    traits = platform.traits
    attachment = await _attachment(content, renderer, traits.pictures)
    whole = _on_one_screen(content, attachment, traits, now)
    size = platform.measure(whole.spans)
    # The text says all that a picture does, so a message that gets edited can go without.
    if editable and not content.file and size > traits.caption_limit:
        whole = _on_one_screen(content, None, traits, now)
        size = platform.measure(whole.spans)
    parts, attachment = [whole.spans], whole.attachment
    if size > traits.text_limit:
        parts = list(_split(whole.spans, traits.text_limit, platform.measure))
        size = platform.measure(parts[-1])
    messages = [Message(part, silent=content.silent) for part in parts[:-1]]
    if attachment and size > traits.caption_limit:
        messages.insert(0, Message((), attachment=attachment, silent=True))
        attachment = None
    return [*messages, Message(parts[-1], whole.buttons, attachment, content.silent)]


async def fit_hidden(
    content: Content, platform: Platform, renderer: Renderer, now: float
) -> Message:
    """It must be one message, so its oldest news gives way. The board has that too."""
    traits = platform.traits
    picture = await _attachment(content, renderer, may_draw=traits.hidden_has_pictures)
    whole = _on_one_screen(content, picture, traits, now)
    if platform.measure(whole.spans) <= traits.hidden_limit:
        return whole
    lines = list(_lines(whole.spans, traits.hidden_limit))
    while platform.measure([span for line in lines for span in line]) > traits.hidden_limit:
        del lines[min(1, len(lines) - 1)]
    return whole._replace(spans=tuple(span for line in lines for span in line))


def _on_one_screen(
    content: Content, picture: Attachment | None, traits: Traits, now: float
) -> Message:
    """If fewer lines are not enough, the buttons close up. If that is not, the picture goes."""
    spans, rows = _timed(content.spans, now), _pack(content.buttons, traits, traits.button_rows)
    if not content.tags:
        return Message(spans, rows, picture)
    lines = Lines(spans, content.tags, traits.description_limit if picture else 0)
    room = traits.screen - (_height_of(picture) if picture else 0)
    if lines.height + len(rows) * BUTTON_ROW > room:
        for_buttons = room - lines.least_height
        if len(rows) * BUTTON_ROW > for_buttons:
            rows = _pack(rows, traits, _FEWEST_ROWS)
        if picture and len(rows) * BUTTON_ROW > for_buttons:
            return _on_one_screen(content, None, traits, now)
    if picture and lines.description:
        picture = Attachment(picture.name, picture.content, lines.description)
    return Message(lines.within(room - len(rows) * BUTTON_ROW), rows, picture)


def _height_of(picture: Attachment) -> int:
    """A PNG's header has it."""
    return int.from_bytes(picture.content[20:24], "big")


def _timed(spans: tuple[Span, ...], now: float) -> tuple[Span, ...]:
    """A reader whose app cannot count down sees what was left when the message went out."""

    def left(span: Span) -> Span:
        minutes, seconds = divmod(max(0, math.ceil(float(span.ref) - now)), 60)
        return span._replace(text=f"⏱ {minutes}:{seconds:02}")

    return tuple(left(span) if span.style == "countdown" else span for span in spans)


async def _attachment(content: Content, renderer: Renderer, may_draw: bool) -> Attachment | None:
    if content.file:
        name, text = content.file
        return Attachment(name, text.encode())
    return await renderer.picture(bytes(content.picture)) if content.picture and may_draw else None


def _pack(rows: _Rows, traits: Traits, most: int) -> _Rows:
    widest = traits.buttons_per_row
    if len(rows) <= most and all(len(row) <= widest for row in rows):
        return rows
    buttons = [button for row in rows for button in row]
    width = min(widest, -(-len(buttons) // most))
    return tuple(map(tuple, in_rows(buttons, width)))


def _split(
    spans: Sequence[Span], limit: int, measure: Callable[[Sequence[Span]], int]
) -> Iterator[tuple[Span, ...]]:
    part: list[Span] = []
    used = 0
    for line in _lines(spans, limit // 8):
        # A line moves whole to the next message, unless it is too long for any.
        for unit in [line] if measure(line) <= limit else [[span] for span in line]:
            size = measure(unit)
            if used + size > limit:
                yield tuple(part)
                part, used = [], 0
            part += unit
            used += size
    if any(span.text.strip() for span in part):
        yield tuple(part)


def _lines(spans: Sequence[Span], longest_span: int) -> Iterator[list[Span]]:
    line: list[Span] = []
    for span in spans:
        for text in span.text.splitlines(keepends=True):
            starts = range(0, len(text), longest_span)
            line += [span._replace(text=text[start : start + longest_span]) for start in starts]
            if text.endswith("\n"):
                yield line
                line = []
    yield line
