"""A rough model of the race to a complete hand."""

from functools import lru_cache

from games.changpai.cards import SEATS
from games.changpai.reading import Style

_FULL_STOCK = 56
_HIDDEN_IN_HANDS = 40
_QUIET_TURNS = 4
_RIVAL_PACE = 0.0055
_USUAL_HELP: dict[Style, float] = {"ta": 9.5, "qing": 9.3, "piao": 4.3}
_PENG_SHARE: dict[Style, float] = {"ta": 0.17, "qing": 0.0, "piao": 0.4}
_NARROW = 0.35
_WIDE = 0.12
_CLAIM = 1.0
_MEND = 0.1
_LATER = 1.0


def rival_win_chance(stock: int) -> float:
    """That a rival's turn ends the hand."""
    return _RIVAL_PACE * max(0, _FULL_STOCK - stock - _QUIET_TURNS)


def usual_help(style: Style, short: int) -> int:
    """How many live cards help an average hand that lacks `short` cards."""
    return round(_USUAL_HELP[style] * short)


@lru_cache(maxsize=1 << 14)
def chance(
    style: Style,
    short: int,
    live: int,
    pengs: int | None,
    wilds: int,
    stock: int,
    turns_to_draw: int,
) -> float:
    """Of getting `short` more cards in time. `live` cards help now, `pengs` of them as discards."""
    mended = _MEND * max(0, usual_help(style, short) - live)
    unseen = stock + _HIDDEN_IN_HANDS
    width = live / usual_help(style, short)
    shape = width ** (_NARROW if width < 1 else _WIDE)
    # These lists go by the number of cards still lacked.
    helping = [_LATER * _USUAL_HELP[style] * step * shape for step in range(short)] + [
        live + mended
    ]
    claimable = [cards * _PENG_SHARE[style] for cards in helping]
    if pengs is not None:
        claimable[short] = pengs
    claimable[1] = helping[1]
    no_draw = [max(0, 1 - (cards + wilds) / unseen) for cards in helping]
    no_claim = [1 - _CLAIM * cards / unseen for cards in claimable]
    lacks = [0.0] * short + [1.0]
    won, going_on, rival_turns = 0.0, 1.0, turns_to_draw
    while stock >= 0 and going_on > 0.03:
        stock -= rival_turns + 1
        going_on *= (1 - rival_win_chance(stock)) ** rival_turns
        for step in range(1, short + 1):
            moved = lacks[step] * (1 - no_draw[step] * no_claim[step] ** rival_turns)
            lacks[step] -= moved
            lacks[step - 1] += moved
        won += going_on * lacks[0]
        lacks[0], rival_turns = 0, SEATS - 1
    return won
