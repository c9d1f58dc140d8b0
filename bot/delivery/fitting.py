"""Makes a content fit a platform: long text is split and buttons are repacked, nothing is cut."""

import math
from collections.abc import Callable, Iterator, Sequence

from bot.chat import Attachment, Button, Message, Platform, Traits
from bot.messages.content import Content
from bot.pictures.renderer import Renderer
from games.text import Span


async def fit(
    content: Content, platform: Platform, renderer: Renderer, now: float, *, editable: bool = False
) -> list[Message]:
    """The content as one message, or several with the buttons under the last."""
    traits, spans = platform.traits, _timed(content.spans, now)
    parts, size = [spans], platform.measure(spans)
    if size > traits.text_limit:
        parts = list(_split(spans, traits.text_limit, platform.measure))
        size = platform.measure(parts[-1])
    has_room = size <= traits.caption_limit
    # The text says all that a picture does, so a message that gets edited can go without.
    may_draw = traits.pictures and (has_room or not editable)
    attachment = await _attachment(content, renderer, may_draw)
    messages = [Message(part, silent=content.silent) for part in parts[:-1]]
    if attachment and not has_room:
        messages.insert(0, Message((), attachment=attachment, silent=True))
        attachment = None
    return [
        *messages,
        Message(parts[-1], _pack(content.buttons, traits), attachment, content.silent),
    ]


async def fit_hidden(
    content: Content, platform: Platform, renderer: Renderer, now: float
) -> Message:
    """It must be one message, so its oldest news gives way. The board has that too."""
    traits = platform.traits
    lines = list(_lines(_timed(content.spans, now), traits.hidden_limit))
    while platform.measure([span for line in lines for span in line]) > traits.hidden_limit:
        del lines[min(1, len(lines) - 1)]
    picture = await _attachment(content, renderer, may_draw=traits.hidden_has_pictures)
    spans = tuple(span for line in lines for span in line)
    return Message(spans, _pack(content.buttons, traits), picture)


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


def _pack(rows: tuple[tuple[Button, ...], ...], traits: Traits) -> tuple[tuple[Button, ...], ...]:
    widest = traits.buttons_per_row
    if len(rows) <= traits.button_rows and all(len(row) <= widest for row in rows):
        return rows
    buttons = [button for row in rows for button in row]
    width = min(widest, -(-len(buttons) // traits.button_rows))
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))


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
