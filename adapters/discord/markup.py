"""Spans as Discord's markdown. Whatever is inside a span is shown as it was written."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from games.text import Span

# Only what would take effect is escaped, since a phone copies a message with its backslashes.
_ACTIVE = re.compile(
    r"""
      [\\*_~`<]
    | \|(?=\|) | (?<=\|)\|      # a spoiler
    | (?<=\])\( | (?<=:)/(?=/)  # a link
    | @(?=everyone|here)
    | :(?=[\w+-]+:)             # an emoji's name
    """,
    re.VERBOSE,
)
_BLOCK = re.compile(r"^[^\S\n]*(?:(?=>|(?:#+|-#?|\+)(?:\s|$))|\d+(?=\.(?:\s|$)))", re.MULTILINE)
_MAY_BE_ESCAPED = re.compile(r"[\\*_~`<|(/@:>#+.-]")
# Phones have been seen not to count down, so a countdown has the time of day beside it.
_TIME_FORMATS = {"time": "<t:{0}:f>", "countdown": "<t:{0}:R> (<t:{0}:T>)"}
_REFERENCES = (*_TIME_FORMATS, "mention")
_DELIMITERS = len("****")


def markdown(spans: Iterable[Span]) -> str:
    parts: list[str] = []
    shown = (span for span in spans if span.text or _style(span) in _REFERENCES)
    for style, run in groupby(shown, _style):
        if style in _REFERENCES:
            parts += map(_reference, run)
        else:
            parts.append(_styled("".join([span.text for span in run]), style))
    return "".join(parts)


def mentioned(spans: Iterable[Span]) -> set[int]:
    return {int(_user(span)) for span in spans if span.ref and _style(span) == "mention"}


def measure(spans: Sequence[Span]) -> int:
    """At least what the spans take up in `markdown`, whatever stands next to them."""
    size, texts = 0, []
    for span in spans:
        style = span.style and _style(span)
        if style in _REFERENCES:
            size += len(_reference(span))
        else:
            size += _DELIMITERS if style else 0
            texts.append(span.text)
    text = "".join(texts)
    return size + len(text.encode("utf-16-le", "replace")) // 2 + len(_MAY_BE_ESCAPED.findall(text))


def _style(span: Span) -> str:
    elsewhere = span.style == "mention" and not span.ref.startswith("discord:")
    return "" if elsewhere or (span.style == "code" and "`" in span.text) else span.style


def _user(mention: Span) -> str:
    return mention.ref.removeprefix("discord:")


def _reference(span: Span) -> str:
    if span.style in _TIME_FORMATS:
        return _TIME_FORMATS[span.style].format(span.ref)
    return f"<@{_user(span)}>"


def _styled(text: str, style: str) -> str:
    if style == "code":
        return f"`{text}`"
    if style == "link":
        return text
    escaped = _ACTIVE.sub(lambda sign: "\\" + sign[0], text)
    escaped = _BLOCK.sub(lambda start: start[0] + "\\", escaped)
    return f"**{escaped}**" if style == "bold" else escaped
