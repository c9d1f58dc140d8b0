"""Wording that is translated when it is read, and in which typed text stays text.

Only a template can carry markup (`**bold**` and backticks). Whatever is put into its
placeholders is literal, so a player's name never becomes markup, and one that is written from
right to left is isolated, so that it cannot reorder the line around it.

A Chinese template has a space on either side of a placeholder, as a Latin name or a number needs.
The space is left out where it would stand between two Chinese characters.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from games.scripts import TRADITIONAL, to_simplified, to_traditional

LANGUAGES = ("en", "zh", TRADITIONAL)

Style: TypeAlias = Literal["", "bold", "code", "time", "countdown", "mention", "link"]
Tag: TypeAlias = Literal["pictured", "tip", "detail", "board", "news", "standings"]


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

    def filled(self, **values: "Text") -> "Phrase":
        """For a phrase that was picked from several before its values were known."""
        return Phrase(self.catalogue, self.template, values, self.plural)


class Joined(NamedTuple):
    parts: tuple["Text", ...]
    separator: "Text"


class Local(NamedTuple):
    """Text that some audiences read differently, as a server does a name with a nickname."""

    usual: "Text"
    by_audience: Mapping[str, "Text"]


class Tagged(NamedTuple):
    """A line that a message may leave out. It reads as its text."""

    text: "Text"
    tag: Tag


class _Reader(NamedTuple):
    language: str
    audience: str


Text: TypeAlias = str | int | Span | Phrase | Joined | Local | Tagged
_Pieces: TypeAlias = tuple[tuple[str, Style, bool], ...]  # with whether each is a placeholder


class Catalogue:
    """The gettext catalogues in the `locale` folder beside a module: `_ = Catalogue(__file__)`."""

    def __init__(self, module_file: str) -> None:
        self.folder = Path(module_file).parent / "locale"
        self._parsed: dict[tuple[str, str | None, str], _Pieces] = {}

    def __call__(self, template: str, /, **values: Text) -> Phrase:
        return Phrase(self, template, values)

    def plural(self, one: str, many: str, n: int, /, **values: Text) -> Phrase:
        """A phrase that agrees with the number in `{n}`."""
        return Phrase(self, one, {"n": n, **values}, None if n == 1 else many)

    def pieces(self, template: str, plural: str | None, language: str) -> _Pieces:
        key = template, plural, language
        if key not in self._parsed:
            translated = _translations(self.folder, language).get(template)
            self._parsed[key] = _parse(translated or plural or template)
        return self._parsed[key]


def join(parts: Iterable[Text], separator: Text = " ") -> Joined:
    return Joined(tuple(parts), separator)


def render(text: Text, language: str, audience: str = "") -> list[Span]:
    runs = _runs(text, _Reader(language, audience), "")
    return [Span(run) if isinstance(run, str) else run for run in runs]


def plain(text: Text, language: str = "en", audience: str = "") -> str:
    if type(text) is str:
        return text
    out: list[str | Span] = []
    _render(text, _Reader(language, audience), "", out)
    return "".join([piece if isinstance(piece, str) else piece.text for piece in out])


def fold(typed: str) -> str:
    """Typed text in lower case and half width, with single spaces and nothing invisible."""
    narrow = unicodedata.normalize("NFKC", typed).lower()
    return " ".join(_INVISIBLE.sub("", narrow).split())


def simplify(typed: str) -> str:
    """Folded text in Simplified Chinese, so that a reader needs to know one script only."""
    return to_simplified(fold(typed))


def trim(typed: str) -> str:
    """Simplified text without the quotes around it or the punctuation that ends a sentence."""
    return simplify(typed).lstrip(_QUOTES).rstrip(_QUOTES + ".,;!?~。、")


def excerpt(typed: object, limit: int = 30) -> str:
    """A user's input, made short and printable enough to quote in an error."""
    shown = "".join(c if c.isprintable() else "?" for c in str(typed)[: limit + 1])
    return shown if len(shown) <= limit else shown[:limit] + "…"


_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_RIGHT_TO_LEFT = re.compile(  # the blocks that Unicode keeps for such scripts, and their mark
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_QUOTES = " \"'`“”‘’「」"
_TOKEN = re.compile(r"(\*\*|`|\{\w+\}|\0)")
_HAN = re.compile("[\u3400-\u9fff]")
_SOFT_SPACE = "\0"
_AFTER_HAN = re.compile(rf"({_HAN.pattern}\**) (?=\**\{{)")
_BEFORE_HAN = re.compile(rf"(\}}\**) (?=\**{_HAN.pattern})")


def _runs(text: Text, reader: _Reader, style: Style) -> list[str | Span]:
    """The rendered text, with nothing empty and no two neighbours in one style."""
    out: list[str | Span] = []
    _render(text, reader, style, out)
    runs: list[Any] = []
    for kind, pieces in groupby(out, type):
        if kind is str:
            if joined := "".join(pieces):  # type: ignore[arg-type]
                runs.append(joined)
            continue
        for span in pieces:
            assert isinstance(span, Span)
            if runs and not span.ref and type(runs[-1]) is Span and runs[-1][1:] == span[1:]:
                runs[-1] = Span(runs[-1].text + span.text, span.style)
            else:
                runs.append(span)
    return runs


def _render(text: Text, reader: _Reader, style: Style, out: list[str | Span]) -> None:
    """Most of a message is unstyled, so that goes out as bare strings, which cost least."""
    if type(text) is Phrase:
        catalogue, template, values, plural = text
        spaces = []
        for piece, own_style, is_placeholder in catalogue.pieces(template, plural, reader.language):
            part = values[piece] if is_placeholder else piece
            if piece == _SOFT_SPACE:
                part = " "
                spaces.append(len(out))
            if type(part) is str and not (own_style or style):
                out.append(_isolated(part) if is_placeholder else part)
            else:
                _render(part, reader, own_style or style, out)
        for at in spaces:
            if 0 < at < len(out) - 1 and _is_prose(out[at - 1], out[at], out[at + 1]):
                out[at] = ""
    elif type(text) is Joined:
        _render_joined(text, reader, style, out)
    elif type(text) is Tagged:
        _render(text.text, reader, style, out)
    elif type(text) is Local:
        _render(text.by_audience.get(reader.audience, text.usual), reader, style, out)
    else:
        _render_literal(text, style, out)


def _is_prose(*around: str | Span) -> bool:
    """Whether a space has Chinese on both sides. Code and mentions keep theirs."""
    if any(isinstance(piece, Span) and piece.style not in ("", "bold") for piece in around):
        return False
    before, _space, after = (piece if isinstance(piece, str) else piece.text for piece in around)
    return bool(_HAN.match(before[-1:]) and _HAN.match(after))


def _render_joined(text: Joined, reader: _Reader, style: Style, out: list[str | Span]) -> None:
    parts, separator = text
    between: list[str | Span] = []
    if type(separator) is str and not style:
        between.append(separator)
    elif len(parts) > 1:
        _render(separator, reader, style, between)
    for position, part in enumerate(parts):
        if position:
            out += between
        if type(part) is str and not style:
            out.append(part if part.isascii() else _isolated(part))
        else:
            _render(part, reader, style, out)


def _render_literal(text: Text, style: Style, out: list[str | Span]) -> None:
    if not isinstance(text, Span):
        if words := _isolated(str(text)):
            out.append(Span(words, style) if style else words)
    elif _RIGHT_TO_LEFT.search(text.text):  # around it, since a platform may replace its text
        out += _ISOLATE, text if text.style else text.text, _END_ISOLATE
    elif text.ref or (text.style and text.text):
        out.append(text)
    else:
        out.append(text.text)


def _isolated(literal: str) -> str:
    if literal.isascii() or not _RIGHT_TO_LEFT.search(literal):
        return literal
    return _ISOLATE + literal + _END_ISOLATE


def _parse(wording: str) -> _Pieces:
    pieces: list[tuple[str, Style, bool]] = []
    bold = code = False
    for space in (_AFTER_HAN, _BEFORE_HAN):
        wording = space.sub(lambda match: match[1] + _SOFT_SPACE, wording)
    for token in filter(None, _TOKEN.split(wording)):
        if token == "`":
            code = not code
        elif token == "**":
            bold = not bold
        else:
            is_placeholder = token != _SOFT_SPACE and _TOKEN.fullmatch(token) is not None
            style: Style = "code" if code else "bold" if bold else ""
            pieces.append((token[1:-1] if is_placeholder else token, style, is_placeholder))
    return tuple(pieces)


@cache
def _translations(folder: Path, language: str) -> dict[str, str]:
    path = folder / f"{language}.po"
    if not path.exists():
        simplified = _translations(folder, "zh") if language == TRADITIONAL else {}
        return {template: to_traditional(wording) for template, wording in simplified.items()}
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id and entry.string]
    # Chinese has one plural form, so a plural entry needs only its first string.
    return {_first(entry.id): _first(entry.string or "") for entry in entries}


def _first(forms: str | tuple[str, ...] | list[str]) -> str:
    return forms if isinstance(forms, str) else forms[0]
