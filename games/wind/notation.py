"""Reads a move as people type it, in English or Chinese."""

import re

from games.cards import read_cards, shorten_names
from games.errors import UnreadableMove
from games.spellings import spellings
from games.text import excerpt, trim
from games.wind.plays import BITS, LONGEST_PLAY, RANKS
from games.wind.strings import _

_WORDS = spellings(
    {
        "pass": "pass|p|skip|过|过牌|不要|不出|要不起|不跟|我过",
        "catch": "catch|c|catchwind|catchthewind|接风|接|我接|我接风",
        "quit": "quit|resign|退出|认输|弃局",
    }
)
_VERB = re.compile("(play|lead|answer|出牌|出|打|压)?[ :]*")
_RANK = re.compile("10|[2-9atjqk0]")  # other card bots take 0 for a ten
# What a button or a hint says beside the cards.
_CATCH_WITH = re.compile("catch the wind with (.+)|用(.+)接风")
_SHAPE = re.compile(r"^(?:single|pair|triple|double run|run of \d|bomb|[^·]*[子张对弹]) ?· ?")
_NAME_LAST = re.compile("(.+?) ?(炸弹?)")
_SET_NAMES = {
    2: re.compile("(?:a )?pair(?: of)?|一?对子?|[两二2][个张]"),
    3: re.compile("(?:a )?triple(?: of)?|[三3][个张]"),
    4: re.compile("(?:a )?bomb(?: of)?|炸弹?|[四4][个张]"),
}


def read_move(typed: str) -> str:
    """The printed form. Ranks without suits stay so, as in `play 5 5`, for a hand to fill in."""
    text = trim(typed)
    if word := _WORDS.get(text.replace(" ", "")):
        return word
    catch = _CATCH_WITH.fullmatch(text)
    listed = (catch[1] or catch[2]) if catch else _VERB.sub("", text, count=1)
    cards = _read_play(_SHAPE.sub("", listed))
    if not 0 < len(cards) <= LONGEST_PLAY:
        raise UnreadableMove(
            _(
                "`{typed}` is not a move. Type up to five cards, like `play 5H 5S` or just `5 5`,"
                " or `catch` or `pass`.",
                typed=excerpt(typed),
            )
        )
    return " ".join(["catch" if catch else "play", *cards])


def _read_play(text: str) -> list[str]:
    """Empty if unreadable. A named set, such as `pair`, must be what its cards make."""
    if last := _NAME_LAST.fullmatch(text):  # 5炸
        text = last[2] + last[1]
    for size, name in _SET_NAMES.items():
        if named := name.match(text):
            listed = text[named.end() :].strip(" :")
            if len(ranks := _read_ranks(re.sub("(?<=six)es$|['’]?s$", "", listed))) == 1:
                return ranks * size
            cards = _read_cards(listed)
            is_set = len(cards) == size and len({card.rstrip("SHCD") for card in cards}) == 1
            return cards if is_set else []
    return _read_cards(text)


def _read_cards(text: str) -> list[str]:
    if cards := read_cards(text):
        return sorted(cards, key=BITS.__getitem__)
    return sorted(_read_ranks(text), key=RANKS.index)


def _read_ranks(typed: str) -> list[str]:
    text = shorten_names(typed)
    if _RANK.sub("", text).strip(" ,、;+"):
        return []
    return ["10" if rank in "t0" else rank.upper() for rank in _RANK.findall(text)]
