"""Reads a move as people type it, in English or Chinese."""

import re

from games.doudizhu import plays
from games.doudizhu.plays import MOST_CARDS, RANKS, TWO, Play, Shape, pack, play_of
from games.doudizhu.strings import _
from games.errors import UnreadableMove
from games.spellings import any_of, spellings
from games.text import excerpt, trim

BID_OR_CARD = ("2", "3")  # short forms: what they mean depends on the moment
NO_DOUBLE = "no double"  # a pass, but never one that lets a play stand

_WORDS = spellings(
    {
        "pass": "pass|p|skip|nobid|nocall|nograb|过|过过|过过过|过牌|不要|不出|不跟"
        "|不管|不压|要不起|要不了|管不上|打不过|压不住|不叫|不叫分|不叫地主|不抢|不抢地主",
        "call": "call|calllandlord|叫|叫地主|我叫|我叫地主|要地主|当地主",
        "grab": "grab|rob|grablandlord|抢|抢地主|我抢|我抢地主|再抢",
        "double": "double|加倍|我加倍|翻倍",
        NO_DOUBLE: "nodouble|不加倍|不加|不翻倍",
    }
)
_NOT_PLAYED = re.compile("明牌|不明牌|超级加倍|反加倍|[癞赖]子|redouble|superdouble|openhand")
_PARTICLE = re.compile("(?<=.)[了啦吧啊呀]$")
_BIDS = spellings({1: "1|一|one", 2: "2|二|两|two", 3: "3|三|three"})
_BID = re.compile(f"(bid|叫分?)?:?({any_of(_BIDS)})(分|points?)?")
_VERB = re.compile("(play|lead|我?(出牌|出|打|压死|压|管上|跟|大你))?[ :]*")
_RANKS = spellings(
    {
        "3": "3|three|三",
        "4": "4|four|四",
        "5": "5|five|五",
        "6": "6|six|sixe|六",
        "7": "7|seven|七",
        "8": "8|eight|八",
        "9": "9|nine|九",
        "T": "10|0|t|ten|十",
        "J": "j|jack|勾|钩",
        "Q": "q|queen|圈|皮蛋",
        "K": "k|king|凯|老k",
        "A": "a|ace|尖",
        "2": "2|two|二",
        "B": "b|b🃏|black joker|small joker|little joker|小王|小鬼",
        "R": "r|r🃏|red joker|big joker|大王|大鬼",
        "BR": "rocket|jokers|both jokers|王炸|火箭|双王|对王|大小王|双鬼|对鬼|大小鬼|天炸",
    }
)
_SETS = spellings(
    {
        1: "single|a single|单|单张|单走|单走一个|个|张|一个|一张|1个|1张",
        2: "pair|a pair|对|对子|一对|1对|俩|两个|两张|2个|2张",
        3: "triple|a triple|仨|三个|三张|3个|3张",
        4: "bomb|a bomb|炸|炸弹|四个|四张|4个|4张",
    }
)
_SHAPES: dict[str, tuple[Shape, ...]] = spellings(
    {
        (plays.RUN,): "run|straight|顺子|顺|连子",
        (plays.PAIR_RUN,): "pair run|pairs|连对|双顺|姐妹对",
        (plays.PLANE, plays.PLANE_SINGLES, plays.PLANE_PAIRS): "aeroplane|airplane|plane|飞机"
        "|飞机带翅膀|飞机带单|飞机带对|aeroplane + singles|aeroplane + pairs",
        (plays.TRIPLE_SINGLE,): "三带一|三带1|triple + single",
        (plays.TRIPLE_PAIR,): "三带二|三带2|三带对|三带一对|triple + pair",
        (plays.FOUR_SINGLES, plays.FOUR_PAIRS): "四带二|四带两对|four + 2 singles|four + 2 pairs",
    }
)
_SHAPE = re.compile(f"({any_of(_SHAPES)})[ :]*")
_NAME_LAST = re.compile(f"(.+?) *(炸弹|炸|对子|对|{any_of(_SHAPES)})")  # as in `5炸`
# A hint spells out the taps of its buttons, of which the first only says what the others make.
_FIRST_TAP = re.compile(r"^(single|pair|triple|four\+2|bomb|rocket|单张|对子|三张|炸弹|王炸) ·")
_SUIT = "[♠♥♣♦♤♡♧♢❤]|黑桃|红桃|红心|梅花|草花|方块|方片"
_NOISE = re.compile(f"{_SUIT}|[💣🚀,、;+·]|[带和]|\\b(with|and)( an| a(?= [a-z]{{3}}))?\\b")
_ARTICLE_OR_ACE = re.compile(r"\b(with|and) a (?=[1-9tjqk])")
_JOKER_CARD = re.compile(r"\b([br])j\b")  # inside a longer word, `bj` is a joker and a jack
_RANK = any_of(_RANKS)
_COUNTS = spellings({2: "2|two", 3: "3|three", 4: "4|four"})
_PLURAL = f"(?=[a-z]{{3}})(?:{_RANK})s|(?:{_RANK})['’]s"  # `5s` may be the five of spades
_COUNTED = re.compile(rf"\b(two|three|four|[234](?= (?:{_PLURAL}))) (?=(?:{_RANK})['’]?s\b)")
_HOW_MANY_IS_UNCLEAR = re.compile(rf"{_PLURAL}|([34]) \1s")  # `3 3s`: a pair, or three?
_PIECE = re.compile(
    f" *(?:(?P<set>{any_of(_SETS)})(?: of)?[ :]*)?(?P<rank>{_RANK})(?:['’]?s|[hcd])?"
    f"(?P<repeats>(?: ?(?P=rank)(?![个张])[shcd]?)*)"
    f"(?: *(?:-|–|—|~|to|到|至) *(?P<last>{_RANK})(?P<last_repeats>(?: ?(?P=last))*))? *"
)


def read_move(typed: str) -> str:
    """The printed form, or `NO_DOUBLE`, or one of `BID_OR_CARD`."""
    text = trim(typed)
    if text not in _WORDS:
        text = _PARTICLE.sub("", text)
    squeezed = text.replace(" ", "")
    if squeezed in _WORDS:
        return _WORDS[squeezed]
    if _NOT_PLAYED.fullmatch(squeezed):
        raise UnreadableMove(
            _("`{typed}` is a rule that no table here plays.", typed=excerpt(typed))
        )
    if bid := _BID.fullmatch(squeezed):
        number = str(_BIDS[bid[2]])
        return number if number in BID_OR_CARD and not (bid[1] or bid[3]) else f"bid {number}"
    if squeezed.startswith(("bid", "叫")):
        raise UnreadableMove(_("A bid is `bid 1`, `bid 2` or `bid 3`. Or `pass`."))
    text = _FIRST_TAP.sub("", _VERB.sub("", text, count=1))
    ranks = _read_either_way(text) or _read_with_name_last(text)
    if not _could_be_held(ranks):
        raise UnreadableMove(
            _(
                "`{typed}` is not a move. Type ranks, like `333 10` or `5-9`, with `B` and `R` for"
                " the jokers. Or `pass`, or `bid 2`.",
                typed=excerpt(typed),
            )
        )
    return "play " + "".join(sorted(ranks, key=RANKS.index))


def _read_either_way(text: str) -> str:
    """The `a` of `333 with a 4` may be an ace. Empty unless just one reading makes a play."""
    readings = set(map(_read_play, {text, _ARTICLE_OR_ACE.sub(r"\1 ", text)}))
    if len(readings) > 1:
        readings = set(filter(_play_made_by, readings))
    return readings.pop() if len(readings) == 1 else ""


def _read_with_name_last(text: str) -> str:
    named = _NAME_LAST.fullmatch(text)
    return _read_play(f"{named[2]} {named[1]}") if named else ""


def _play_made_by(ranks: str) -> Play | None:
    return play_of(pack(ranks)) if _could_be_held(ranks) else None


def _could_be_held(ranks: str) -> bool:
    return 0 < len(ranks) <= MOST_CARDS and max(map(ranks.count, ranks)) <= 4


def _read_play(text: str) -> str:
    """Empty if unreadable. A named shape must be what its cards make."""
    named = _SHAPE.match(text)
    if named is None:
        return _read_ranks(text)
    shapes = _SHAPES[named[1]]
    ranks = _read_ranks(text[named.end() :], shapes[0].width)
    if len(set(ranks)) == len(ranks) and not shapes[0].kickers:  # as in `连对345`
        ranks *= shapes[0].width
    play = _play_made_by(ranks)
    return ranks if play and play.shape in shapes else ""


def _read_ranks(typed: str, chain_width: int = 1) -> str:
    text = _JOKER_CARD.sub(r"\1", _NOISE.sub(" ", typed))
    text = _COUNTED.sub(lambda count: f"{_COUNTS[count[1]]}个", " ".join(text.split()))
    ranks, named = "", {}
    while text:
        piece = _PIECE.match(text)
        if piece is None or not (cards := _read_piece(piece, chain_width)):
            return ""
        if piece["set"]:
            named[cards[0]] = _SETS[piece["set"]]
        ranks, text = ranks + cards, text[piece.end() :]
    return ranks if all(ranks.count(rank) == size for rank, size in named.items()) else ""


def _read_piece(piece: re.Match[str], chain_width: int) -> str:
    """One rank, perhaps repeated or named as a set, or a chain from that to another."""
    if _HOW_MANY_IS_UNCLEAR.fullmatch(piece[0].strip()):
        return ""
    rank, width = _RANKS[piece["rank"]], 1 + piece["repeats"].count(piece["rank"])
    if piece["set"] and width == 1:
        width = _SETS[piece["set"]]
    if not piece["last"]:
        return rank * width
    low, high = RANKS.find(rank), RANKS.find(_RANKS[piece["last"]])
    last_width = 1 + piece["last_repeats"].count(piece["last"])
    is_chain = low < high < TWO and last_width == width
    return RANKS[low : high + 1] * max(width, chain_width) if is_chain else ""
