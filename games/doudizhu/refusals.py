"""Names the rule that forbids a move."""

from games.doudizhu.notation import NO_DOUBLE
from games.doudizhu.plays import JOKERS, ROCKET, Play, at_least, holds, pack, play_of
from games.doudizhu.state import State
from games.doudizhu.strings import _
from games.doudizhu.wording import described, show
from games.text import Text


def why_not(state: State, move: str) -> Text:
    """For a move from `read_move` that the seat on turn may not make."""
    verb, _space, rest = move.partition(" ")
    if verb not in ("play", "pass"):
        return _why_not_said(state, "double" if move == NO_DOUBLE else verb)
    if state.phase == "double":
        return _("Cards are played after the doubling. Say `double` first, or `pass`.")
    if state.landlord is None:
        return _("Cards are played once there is a landlord. Bid first, or pass.")
    if verb == "pass":
        return _("You lead, so you cannot pass. Play any shape.")
    hand, cards = state.hands[state.waiting[0]], pack(rest)
    if not holds(hand, cards):
        return _("You do not hold {cards}.", cards=show(cards))
    play = play_of(cards)
    if play is None or state.to_beat is None:
        return _why_no_play(cards)
    return _why_no_answer(play, state.to_beat)


def _why_not_said(state: State, verb: str) -> Text:
    """A rule that the table does not play comes before one that it is not the time for."""
    rules = state.rules
    if verb == "double" and not rules.doubling:
        return _("This table does not play doubling. `/play doudizhu grab` opens one that does.")
    if verb in ("call", "grab") and not rules.grabbing:
        return _(
            "This table does not call or grab. It bids points: `bid 1`, `bid 2` or `bid 3`."
            " `/play doudizhu grab` opens one that grabs."
        )
    if verb == "bid" and rules.grabbing:
        return _("This table bids no points. The landlord's seat is taken by `call` and `grab`.")
    if state.landlord is not None:
        if state.phase == "double":
            return _("The bidding is over. Say `double`, or `pass`.")
        if verb == "double":
            return _("The doubling is over. Play cards.")
        return _("The bidding is over. Play cards.")
    if verb == "double":
        return _("Doubling comes once there is a landlord. Bid first, or pass.")
    if verb == "call":
        return _("Somebody has called already. Say `grab`, which doubles the stake, or `pass`.")
    if verb == "grab":
        return _("Nobody has called yet. Say `call`, or `pass`.")
    return _("The bid stands at {n}. Bid higher, or pass.", n=state.auction.bid)


def _why_no_play(cards: int) -> Text:
    if cards & JOKERS == JOKERS:
        rule = _("Both jokers go together only as the rocket, with nothing else.")
    elif at_least(cards, 3):
        rule = _(
            "Each triple carries one single or one pair, of another rank, and four of a rank"
            " carry two. An aeroplane's triples are in a row, between 3 and A."
        )
    else:
        rule = _("A run is five or more ranks in a row, a pair run three or more, from 3 to A.")
    return _("{cards} is not a play. {rule}", cards=show(cards), rule=rule)


def _why_no_answer(play: Play, table: Play) -> Text:
    if table.shape is ROCKET:
        return _("Nothing beats the rocket. Pass.")
    if play.shape is table.shape and play.length == table.length:
        line = _("{play} is not higher than {table}.")
        if play.kickers:
            line = _("{play} is not higher than {table}. Kickers do not count.")
        return line.filled(play=described(play), table=described(table))
    if table.is_bomb:
        return _("Only a higher bomb or the rocket beats {table}.", table=described(table))
    return _(
        "{play} does not answer {table}. It takes the same shape and as many cards, or a bomb.",
        play=described(play),
        table=described(table),
    )
