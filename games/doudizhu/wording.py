"""How ranks and plays read, in sentences and on buttons."""

from games.doudizhu import plays
from games.doudizhu.plays import BLACK_JOKER, JOKERS, RANKS, Play, at_least, copies, ranks_in, spell
from games.doudizhu.strings import _
from games.text import Text, join

_RANK_NAMES: list[Text] = [rank.replace("T", "10") for rank in RANKS[:BLACK_JOKER]]
_RANK_NAMES += [_("B🃏"), _("R🃏")]
_SHAPES = {
    plays.SINGLE: _("Single"),
    plays.PAIR: _("Pair"),
    plays.TRIPLE: _("Triple"),
    plays.TRIPLE_SINGLE: _("Triple + single"),
    plays.TRIPLE_PAIR: _("Triple + pair"),
    plays.PAIR_RUN: _("Pair run"),
    plays.PLANE: _("Aeroplane"),
    plays.PLANE_SINGLES: _("Aeroplane + singles"),
    plays.PLANE_PAIRS: _("Aeroplane + pairs"),
    plays.FOUR_SINGLES: _("Four + 2 singles"),
    plays.FOUR_PAIRS: _("Four + 2 pairs"),
    plays.BOMB: _("Bomb"),
    plays.ROCKET: _("Rocket"),
}
_FAMILIES = (_("Single"), _("Pair"), _("Triple"), _("Four+2"))
_CHAINS = (_("Run"), _("Pairs"), _("Plane"))
_TEN = RANKS.index("T")


def shape_name(play: Play) -> Text:
    return _("Run of {n}", n=play.length) if play.shape is plays.RUN else _SHAPES[play.shape]


def family(play: Play) -> Text:
    """The shape in a short word, whatever its kickers."""
    if play.is_bomb:
        return _SHAPES[play.shape]
    return (_CHAINS if play.length > 1 else _FAMILIES)[play.shape.width - 1]


def show(cards: int) -> Text:
    """Every card: `3 555 10 10`."""
    return join([_repeated(rank, copies(cards, rank)) for rank in ranks_in(at_least(cards, 1))])


def alike(rank: int, count: int) -> Text:
    """Cards of a rank as players say them: in Chinese, `对5` and `三个10`."""
    if count == 2:
        return _("10 10") if rank == _TEN else _("{rank}{rank}", rank=RANKS[rank])
    if rank == _TEN and count > 2:
        return _("10 10 10") if count == 3 else _("10 10 10 10")
    return _repeated(rank, count)


def body(play: Play) -> Text:
    """A chain is given by its ends, so it needs its `family` beside it."""
    if play.shape is plays.ROCKET:
        return show(JOKERS)
    if play.length == 1:
        return alike(play.low, play.shape.width)
    return join([_RANK_NAMES[play.low], _RANK_NAMES[play.low + play.length - 1]], "–")


def kickers(play: Play) -> list[Text]:
    width = play.shape.kicker_width or 1
    return [alike(RANKS.index(rank), width) for rank in spell(play.kickers)[::width]]


def label(play: Play) -> Text:
    """For a button."""
    if play.is_bomb:
        return join(["💣", body(play)], "") if play.shape is plays.BOMB else _("🚀 Rocket")
    if play.kickers:
        return _("{body}+{kickers}", body=_named_body(play), kickers=join(kickers(play)))
    return body(play) if play.shape is plays.RUN else _named_body(play)


def in_full(play: Play) -> Text:
    """For a sentence."""
    if play.is_bomb:
        return label(play)
    if play.kickers:
        return _("{body} + {kickers}", body=_named_body(play), kickers=join(kickers(play)))
    return _named_body(play)


def described(play: Play) -> Text:
    if play.length > 1 and not play.kickers:
        return _("**{cards}** ({count})", cards=in_full(play), count=card_count(play.size))
    return _("**{cards}** ({shape})", cards=in_full(play), shape=shape_name(play))


def card_count(count: int) -> Text:
    return _.plural("{n} card", "{n} cards", count)


def with_side(name: Text, *, is_landlord: bool) -> Text:
    return join(["👑" if is_landlord else "🌾", name])


def _named_body(play: Play) -> Text:
    return (
        _("{family} {ends}", family=family(play), ends=body(play))
        if play.length > 1
        else body(play)
    )


def _repeated(rank: int, count: int) -> Text:
    return join([_RANK_NAMES[rank]] * count, " " if rank == _TEN else "")
