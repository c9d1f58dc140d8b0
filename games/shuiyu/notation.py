"""Reads typed moves, in English or Chinese.

Two short forms need the hand to be spelled out: a call without its seat, and a half without suits.
"""

import re
from collections.abc import Sequence

from games.cards import read_cards, shorten_names
from games.errors import IllegalMove, UnreadableMove
from games.numbers import read_whole_number
from games.shuiyu.halves import HALVES, Half
from games.shuiyu.rules import REPLIES, STANCES
from games.shuiyu.strings import _
from games.shuiyu.view import View
from games.spellings import any_of, spellings
from games.text import Span, excerpt, join, trim

_VERBS = spellings(
    {
        "split": "split|分牌|分|配牌|摆牌",
        "open": "open|明牌|明|亮牌",
        "cover": "cover|covered|盖牌|盖|暗牌",
        "kill": "kill|杀",
        "go": "go|draw|走|平",
        "look": "look|look at|show me|开牌|开|看牌",
        "concede": "concede|concede to|认输|认|不开",
        "believe": "believe|i believe|信|我信|相信|信了|我信了",
        "doubt": "doubt|i doubt|不信|我不信|不相信",
    }
)
_VERB = re.compile(any_of(_VERBS))
_AROUND_A_SEAT = re.compile(r"^(seat|player|#)|号位?$")
_VALUE = re.compile(r"\(\w+\)")  # as a button prints it after a half
_TWO_RANKS = re.compile(r"(10|[2-9atjqk])[ ,、+]*(10|[2-9atjqk])")


def read_move(typed: str) -> str:
    text = trim(_VALUE.sub("", trim(typed).partition(" · ")[0]))  # a button adds the name
    found = _VERB.match(text)
    if found is None:
        if read_cards(text.replace("|", " ")) or _TWO_RANKS.fullmatch(shorten_names(text)):
            return _read_split(text)
        raise _unknown(typed)
    verb, rest = _VERBS[found.group()], text[found.end() :].strip(" :,")
    if verb == "split":
        return _read_split(rest)
    if verb not in STANCES and verb not in REPLIES:
        return _read_call(verb, rest)
    if rest:
        raise _unknown(typed)
    return verb


def spell_out(view: View, legal: Sequence[str], move: str) -> str:
    """The one legal move that a short form, or a split's tail, fits. Other moves are unchanged."""
    verb, *rest = move.split()
    fitting = [] if rest else [call for call in legal if call.startswith(verb + " ")]
    if verb == "split":
        fitting = [
            split.head.move
            for split in view.splits
            if split.head.move in legal and any(_names(rest, half) for half in split)
        ]
    if len(fitting) > 1:
        moves = join([Span(fit, "code") for fit in fitting], " / ")
        raise IllegalMove(_("That could mean several moves. Type one of: {moves}", moves=moves))
    return fitting[0] if fitting else move


def _names(words: Sequence[str], half: Half) -> bool:
    return sorted(words) in (sorted(half.cards), sorted(card[:-1] for card in half.cards))


def _read_split(typed: str) -> str:
    """One half, or both with a bar between them."""
    halves = [_read_half(half.strip()) for half in typed.split("|", 1)]
    return halves[0]


def _read_half(typed: str) -> str:
    if ranks := _TWO_RANKS.fullmatch(shorten_names(typed)):
        return "split " + " ".join(ranks.groups()).upper().replace("T", "10")
    cards = read_cards(typed) or []
    if len(cards) != 2 or cards[0] == cards[1]:
        raise UnreadableMove(
            _("Name the two cards of one half, like `split AS KH`. The other two make the other.")
        )
    return HALVES[cards[0], cards[1]].move


def _read_call(verb: str, typed: str) -> str:
    if not typed:
        return verb
    seat = read_whole_number(_AROUND_A_SEAT.sub("", typed))
    if seat is None or seat > 99:
        raise UnreadableMove(
            _("Call a player by their number on the board, like `{verb} 1`.", verb=verb)
        )
    return f"{verb} {seat}"


def _unknown(typed: str) -> UnreadableMove:
    return UnreadableMove(
        _(
            "`{typed}` is not a Shui Yu move. The moves are `split AS KH`, `open`, `cover`, "
            "`kill 1`, `go 1`, `look 1`, `concede 1`, `believe` and `doubt`.",
            typed=excerpt(typed),
        )
    )
