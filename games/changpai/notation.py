"""Reads cards and moves as people type them, in short notation, English or Chinese."""

import re

from games.changpai.cards import KINDS, Kind
from games.changpai.moves import BUY, DISCARD, DISCARDS, KONG, KONGS, PARTS, PASS, PENG, STAY, WIN
from games.changpai.refusals import unreadable
from games.spellings import any_of, spellings
from games.text import simplify, trim

LONGEST_MOVE = 60

_NUMERALS = str.maketrans("一二三四五六七八九幺两", "12345678912")
# What we show beside a card, and so what people copy with it.
_SIGNS = str.maketrans("★☆◆»👉", "     ")
_SUITS = spellings(
    {
        "t": "t|条|索|‖|string|strings|of strings|tiao",
        "b": "b|饼|丙|筒|●|coin|coins|of coins|bing",
        "w": "w|万|myriad|myriads|of myriads|wan",
    }
)
_UNSUITED = spellings(
    {
        "Q": "q|千字|老千|千|thousand|1000",
        "R": "r|红花|红|red|red flower",
        "H": "h|白花|白|white|white flower",
        "*": "*|x|百搭|喜牌|福|禄|寿|喜|财|wild",
    }
)
_VERBS = spellings(
    {
        DISCARD: "discard|d|throw|play|打|出|打出|出牌|我打|我出",
        KONG: "kong|gang|杠|暗杠|明杠|加杠|补杠|开杠|杠了|我杠",
        PENG: "peng|pong|pung|碰|碰了|我碰|碰牌",
        WIN: "win|hu|zimo|胡|和|糊|胡了|和了|糊了|我胡|我胡了|胡牌|和牌|自摸",
        PASS: "pass|过|不要|不碰|不杠|过牌",
        BUY: "buy|买|买庄",
        STAY: "stay|不买|不买庄",
    }
)

# One unsuited card, or numbers that share a suit.
CARDS = f"(?:[1-9][ ,、]*)+(?:{any_of(_SUITS)})|{any_of(_UNSUITED)}"
_CARDS = re.compile(CARDS)
_MOVE = re.compile(f"({any_of(_VERBS)})?[ :]*(?:the )?({CARDS})?")


def tidy(typed: str) -> str:
    return simplify(typed).translate(_NUMERALS | _SIGNS)


def kinds_of(cards: str) -> list[Kind]:
    """The cards in one match of `CARDS`."""
    if cards in _UNSUITED:
        return [KINDS[_UNSUITED[cards]]]
    suit = _SUITS[cards.lstrip("123456789 ,、")]
    return [KINDS[digit + suit] for digit in cards if digit.isdecimal()]


def read_card(typed: str) -> Kind | None:
    if typed in KINDS:
        return KINDS[typed]
    text = tidy(typed[:LONGEST_MOVE]).strip()
    kinds = kinds_of(text) if _CARDS.fullmatch(text) and len(typed) <= LONGEST_MOVE else []
    return kinds[0] if len(kinds) == 1 else None


def read_move(typed: str) -> str:
    """A card on its own is a discard, unless it is a lone letter such as `h` or `q`."""
    if typed in PARTS:
        return typed
    match = len(typed) <= LONGEST_MOVE and _MOVE.fullmatch(tidy(trim(typed)).strip())
    if match and not re.fullmatch("[a-z]", match[0]):
        verb = _VERBS.get(match[1], DISCARD)
        kinds = kinds_of(match[2]) if match[2] else []
        if not kinds and verb != DISCARD:
            return verb
        if len(kinds) == 1 and verb == DISCARD:
            return DISCARDS[kinds[0]]
        if len(set(kinds)) == 1 and verb == KONG:
            return KONGS[kinds[0]]
    raise unreadable(typed)
