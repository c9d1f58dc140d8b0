"""Wording that is translated when it is read, and in which typed text stays text.

Only a template can carry markup (`**bold**` and backticks). Whatever is put into its
placeholders is literal, so a player's name never becomes markup.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

LANGUAGES = ("en", "zh")

Style: TypeAlias = Literal["", "bold", "code", "time", "mention"]


class Span(NamedTuple):
    """Literal text in one style. `ref` is a time's Unix seconds, or a mention's `platform:user`."""

    text: str
    style: Style = ""
    ref: str = ""


class Phrase(NamedTuple):
    catalogue: "Catalogue"
    template: str
    values: Mapping[str, "Text"]
    plural: str | None = None


class Joined(NamedTuple):
    parts: tuple["Text", ...]
    separator: "Text"


Text: TypeAlias = str | int | Span | Phrase | Joined


class Catalogue:
    """The gettext catalogues in the `locale` folder beside a module: `_ = Catalogue(__file__)`."""

    def __init__(self, module_file: str) -> None:
        self.folder = Path(module_file).parent / "locale"

    def __call__(self, template: str, /, **values: Text) -> Phrase:
        return Phrase(self, template, values)

    def plural(self, one: str, many: str, n: int, /, **values: Text) -> Phrase:
        """A phrase that agrees with the number in `{n}`."""
        return Phrase(self, one, {"n": n, **values}, None if n == 1 else many)


def join(parts: Iterable[Text], separator: Text = " ") -> Joined:
    return Joined(tuple(parts), separator)


def render(text: Text, language: str) -> list[Span]:
    spans: list[Span] = []
    _render(text, language, "", spans)
    return spans


def plain(text: Text, language: str = "en") -> str:
    return "".join([span.text for span in render(text, language)])


def fold(typed: str) -> str:
    """Typed text in lower case and half width, with single spaces and nothing invisible."""
    narrow = unicodedata.normalize("NFKC", typed).lower()
    return " ".join(_INVISIBLE.sub("", narrow).split())


def excerpt(typed: object, limit: int = 30) -> str:
    """A user's input, made short and printable enough to quote in an error."""
    shown = "".join(c if c.isprintable() else "?" for c in str(typed)[: limit + 1])
    return shown if len(shown) <= limit else shown[:limit] + "…"


_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_TOKEN = re.compile(r"(\*\*|`|\{\w+\})")


def _render(text: Text, language: str, style: Style, spans: list[Span]) -> None:
    if isinstance(text, str):
        if spans and spans[-1].style == style:
            spans[-1] = Span(spans[-1].text + text, style)
        elif text:
            spans.append(Span(text, style))
    elif isinstance(text, Phrase):
        pieces = _pieces(text.catalogue.folder, text.template, text.plural, language)
        for piece, own_style, is_placeholder in pieces:
            part = text.values[piece] if is_placeholder else piece
            _render(part, language, own_style or style, spans)
    elif isinstance(text, Joined):
        for position, part in enumerate(text.parts):
            if position:
                _render(text.separator, language, style, spans)
            _render(part, language, style, spans)
    elif isinstance(text, Span):
        spans.append(text)
    else:
        _render(str(text), language, style, spans)


@lru_cache(maxsize=8192)
def _pieces(
    folder: Path, template: str, plural: str | None, language: str
) -> tuple[tuple[str, Style, bool], ...]:
    wording = _translations(folder, language).get(template) or plural or template
    pieces: list[tuple[str, Style, bool]] = []
    bold = code = False
    for token in filter(None, _TOKEN.split(wording)):
        if token == "`":
            code = not code
        elif token == "**":
            bold = not bold
        else:
            is_placeholder = _TOKEN.fullmatch(token) is not None
            style: Style = "code" if code else "bold" if bold else ""
            pieces.append((token[1:-1] if is_placeholder else token, style, is_placeholder))
    return tuple(pieces)


@cache
def _translations(folder: Path, language: str) -> dict[str, str]:
    path = folder / f"{language}.po"
    if not path.exists():
        return {}
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id and entry.string]
    # Chinese has one plural form, so a plural entry needs only its first string.
    return {_first(entry.id): _first(entry.string or "") for entry in entries}


def _first(forms: str | tuple[str, ...] | list[str]) -> str:
    return forms if isinstance(forms, str) else forms[0]
