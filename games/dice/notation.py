"""Reads a move as people type it, in English or Chinese, and the dice of a record."""

import re

from games.dice.bids import ACCEPT, CHALLENGE, CHOP, COUNTER, FEI, HAND_SIZE, ONE_MORE, SEATS, ZHAI
from games.dice.strings import _
from games.errors import ImpossibleDeal, UnreadableMove
from games.game import Deal
from games.numbers import read_whole_number
from games.spellings import any_of, spellings
from games.text import excerpt, fold, trim

_KINDS = spellings(
    {
        ZHAI: "zhai|pure|斋|栽|摘|寨",  # a keyboard offers each of these for the sound
        FEI: "fei|fly|wild|飞|飞斋|破斋",
    }
)
_CALLS = _KINDS | spellings(
    {
        CHALLENGE: "challenge|c|call|liar|bluff|doubt|open|开|开盅|开骰|抢开|跳开|不信",
        CHOP: "chop|pi|劈|抢劈|跳劈",
        ACCEPT: "accept|接|接受|接劈|受|认|不反|不反劈",
        COUNTER: "counter|counterchop|counter-chop|反劈|反|回劈|劈回去",
        ONE_MORE: "+1|plusone|onemore|加一|加1|加一个|加1个|多一个",
    }
)
# Without its spaces: "I challenge you", 我要开他了, or a button's "Chop ×2".
_CALL = re.compile(
    rf"(?:i|那?我[要就来]?)?({any_of(_CALLS)})(?:you|it|that|[你他她它]|上家)?(?:[了啦吧啊]|[×x][24])?"
)
_FACES = spellings(
    {
        1: "1|1s|1's|one|ones|ace|aces|一|幺|么|⚀",
        2: "2|2s|2's|two|twos|二|⚁",
        3: "3|3s|3's|three|threes|三|⚂",
        4: "4|4s|4's|four|fours|四|⚃",
        5: "5|5s|5's|five|fives|五|⚄",
        6: "6|6s|6's|six|sixes|六|⚅",
    }
)
_VERB = re.compile("(?:(?:i )?(?:bid|raise(?: to)?)|我?[叫喊]|我)?[ :]*")
_KIND = re.compile(rf"^({any_of(_KINDS)})[ ,]*|[ ,(]*({any_of(_KINDS)})\)?$")
_TIMES = "[个颗粒只×*,]|(?<!si)x"  # not the end of `six`
_BID = re.compile(rf"(.+?)(?: ?(?:{_TIMES}) ?| )({any_of(_FACES)}) ?点?")
_DICE = ("1", "2", "3", "4", "5", "6")
# The dot stands between the taps of a bid. 俩 and 仨 have their 个 in them.
_PLAINER = str.maketrans(
    {"’": "'", "\N{COMBINING ENCLOSING KEYCAP}": "", "·": " ", "✖": "×", "俩": "两个", "仨": "三个"}
)


def read_move(typed: str) -> str:
    text = " ".join(trim(typed).translate(_PLAINER).split())
    if call := _CALL.fullmatch(text.replace(" ", "")):
        return _CALLS[call[1]]
    text, word = _VERB.sub("", text, count=1), ""
    if kind := _KIND.search(text):
        text, word = _KIND.sub("", text, count=1), _KINDS[kind[1] or kind[2]]
    found = _BID.fullmatch(text)
    number = read_whole_number(found[1]) if found else None
    # "twenty five" is more likely a count that lacks its face than twenty fives.
    if not found or not number or number > 999 or read_whole_number(text) is not None:
        raise UnreadableMove(
            _(
                "`{typed}` is not a move. Type how many dice and then a face from 1 to 6,"
                " like `4 5` or `four fives`, or type `challenge`.",
                typed=excerpt(typed),
            )
        )
    return f"bid {number} {_FACES[found[2]]} {word}".rstrip()


def read_deal(typed: Deal, is_knockout: bool) -> Deal:
    if len(typed.hands) not in SEATS:
        raise ImpossibleDeal(
            _("A record of this game has 2 to 8 hands, not {n}.", n=len(typed.hands))
        )
    if typed.flips or typed.stock:
        raise ImpossibleDeal(_("A record of this game has no `flips` and no `stock`."))
    for seat, hand in enumerate(typed.hands):
        if not (1 if is_knockout else HAND_SIZE) <= len(hand) <= HAND_SIZE:
            raise ImpossibleDeal(
                _(
                    "Seat {seat} has {n} dice. It needs five, or one to five with `knockout=on`.",
                    seat=seat,
                    n=len(hand),
                )
            )
        for die in hand:
            if fold(die) not in _DICE:
                raise ImpossibleDeal(_("A die shows 1 to 6, not `{die}`.", die=excerpt(die)))
    return Deal(tuple(tuple(map(fold, hand)) for hand in typed.hands))
