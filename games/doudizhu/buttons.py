"""Which moves are one tap, and the taps that compose the others."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from unicodedata import east_asian_width

from games.doudizhu.arranging import groups, worthwhile
from games.doudizhu.auction import BIDS
from games.doudizhu.plays import PLAYS, Play, holds
from games.doudizhu.state import Event
from games.doudizhu.strings import _
from games.doudizhu.view import DouDizhuView
from games.doudizhu.wording import body, family, kickers, label
from games.presentation import COMPOSE, Choice
from games.text import Text, plain

PASS = Choice(_("Pass"), "pass")

_OTHER = Choice(_("Other…"), COMPOSE)
_YES = {"call": _("Call"), "grab": _("Grab"), "double": _("Double")}
_YES |= {move: _("Bid {n}", n=bid) for bid, move in enumerate(BIDS, 1)}
_NO = {"bid": _("No bid"), "call": _("No call"), "grab": _("No grab"), "double": _("No double")}
_MOST_ROWS = 3
_ROW_WIDTH = 38  # in digits, on a phone


def choices(view: DouDizhuView, legal: Sequence[str]) -> list[list[Choice]]:
    """Every move if they fit. Otherwise the likeliest that do, and a way to compose the rest."""
    if view.phase != "play":
        return [[Choice(_answer(view, move), move) for move in legal]]
    plays, last = view.plays, [PASS] if view.to_beat else []
    if len(plays) <= 5 * _MOST_ROWS and len(rows := _in_rows(plays, last)) <= _MOST_ROWS:
        return rows
    likely = list(dict.fromkeys(_likeliest(view.hand, view.to_beat)))[: 5 * _MOST_ROWS]
    while len(rows := _in_rows(sorted(likely, key=plays.index), [_OTHER, *last])) > _MOST_ROWS:
        likely.pop()
    return rows


def taps(view: DouDizhuView, move: str) -> list[Text]:
    """The family of shapes, the body, and then each kicker."""
    if view.phase != "play":
        return [_answer(view, move)]
    if move == "pass":
        return [PASS.label]
    play = PLAYS[move]
    return [family(play), body(play), *kickers(play)]


def said(event: Event) -> Text:
    """A move without cards, as its button had it."""
    if event.kind == "pass":
        return PASS.label
    if event.kind.startswith("no "):
        return _NO[event.kind.removeprefix("no ")]
    return _YES[BIDS[event.number - 1] if event.kind == "bid" else event.kind]


def _answer(view: DouDizhuView, move: str) -> Text:
    return _NO[view.phase] if move == "pass" else _YES[move]


def _likeliest(hand: int, to_beat: Play | None) -> Iterator[Play]:
    sorted_hand, plays = groups(hand), worthwhile(hand, to_beat)
    thrifty = list({(play.shape, play.body): play for play in reversed(plays)}.values())
    if to_beat:
        yield from thrifty[-1:]
        yield from (play for play in plays if play.is_bomb or play in sorted_hand)
        yield from (*thrifty, *plays)
    else:
        yield from sorted_hand
        # A triple can as well leave its kicker to be played alone, or take another.
        carried = sum(group.kickers for group in sorted_hand)
        yield from (plays[0], *(play for play in plays if holds(carried, play.cards)))
        triples = {group.low for group in sorted_hand if group.shape.width == 3}
        yield from (play for play in thrifty if play.shape.width == 3 and play.low in triples)


def _in_rows(plays: Iterable[Play], last: list[Choice]) -> list[list[Choice]]:
    """The buttons of a row are equally wide, so the longest label says how many fit."""
    rows: list[list[Choice]] = []
    widest = _ROW_WIDTH
    for button, width in (*map(_measured, plays), *((button, 0) for button in last)):
        widest = max(widest, width)
        if not rows or len(rows[-1]) == 5 or widest * (len(rows[-1]) + 1) > _ROW_WIDTH:
            rows.append([])
            widest = width
        rows[-1].append(button)
    return rows


@lru_cache(maxsize=1024)
def _measured(play: Play) -> tuple[Choice, int]:
    written = [plain(label(play), language) for language in ("en", "zh")]
    width = max(sum(1 + (east_asian_width(c) == "W") for c in words) for words in written)
    return Choice(label(play), play.text), width
