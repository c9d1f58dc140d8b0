"""Reads a move as people type it, in English or Chinese."""

import re

from games.cards import read_cards
from games.errors import UnreadableMove
from games.text import excerpt, fold
from games.wind.plays import BITS, HAND_SIZE, RANKS
from games.wind.strings import _

_WORDS = {
    word: move
    for move, words in {
        "pass": "pass p skip 过 过牌 不要 不出 要不起 過 過牌",
        "catch": "catch c catchwind catchthewind 接风 接 接風",
        "quit": "quit resign 退出 认输 弃局 認輸 棄局",
    }.items()
    for word in words.split()
}
_VERB = re.compile("(play|lead|answer|bomb|出牌|出|打|压|壓|炸弹|炸彈|炸)?[ :]*")
_RANK = re.compile("10|[2-9atjqk]")
_SET = re.compile(f"(pair|一?[对對]子?|(triple|三[个個张張])) ?({_RANK.pattern})")


def read_move(typed: str) -> str:
    """The printed form. Ranks without suits stay so, as in `play 5 5`, for a hand to fill in."""
    text = fold(typed).strip(" .!。")
    if word := _WORDS.get(text.replace(" ", "")):
        return word
    listed = _VERB.sub("", text, count=1)
    if cards := read_cards(listed):
        cards.sort(key=BITS.__getitem__)
    else:
        cards = sorted(_read_ranks(listed), key=RANKS.index)
    if not 0 < len(cards) <= HAND_SIZE:
        raise UnreadableMove(
            _(
                "`{typed}` is not a move. Type up to five cards, like `play 5H 5S` or just `5 5`,"
                " or `catch` or `pass`.",
                typed=excerpt(typed),
            )
        )
    return "play " + " ".join(cards)


def _read_ranks(text: str) -> list[str]:
    if named_set := _SET.fullmatch(text):
        text = named_set[3] * (3 if named_set[2] else 2)
    if _RANK.sub("", text).strip(" ,、;+"):
        return []
    return [rank.upper().replace("T", "10") for rank in _RANK.findall(text)]
