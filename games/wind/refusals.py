"""Finds the legal move that a seat means, or names the rule that forbids it."""

from games.cards import show
from games.errors import IllegalMove
from games.text import Text, join
from games.wind.plays import BITS, Move, bits_of, names_of, play_of, plays_in
from games.wind.rules import Position, moves_of
from games.wind.strings import _
from games.wind.wording import described, shape_name


def find_move(position: Position, text: str) -> Move:
    """The move of the seat on turn for any text from `read_move` but `quit`."""
    moves = position.moves()
    for move in moves:
        if move.text == text:
            return move
    if text in ("pass", "catch"):
        raise IllegalMove(_why_not_word(position, text))
    verb, *wanted = text.split()
    if verb == "catch":  # with its cards, as its button has them
        catch = find_move(position, verb)
        if wanted not in (list(catch.names), _ranks(catch)):
            cards = show(catch.names)
            raise IllegalMove(_("A catch plays your smallest answer: {cards}.", cards=cards))
        return catch
    if all(name in BITS for name in wanted):
        raise IllegalMove(_why_not_cards(position, wanted))
    fitting = [move for move in moves if move.text != "catch" and _ranks(move) == wanted]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        meanings = join([_("`{move}`", move=move.text) for move in fitting[:6]], _(" or "))
        raise IllegalMove(_("Name the suits too: {meanings}.", meanings=meanings))
    raise IllegalMove(_why_not_ranks(position, wanted))


def _ranks(play: Move) -> list[str]:
    return [name[:-1] for name in play.names]


def _why_not_word(position: Position, word: str) -> Text:
    table = position.table
    if word == "catch" and position.rules.catch == "off":
        return _("This table plays without catching. Play your cards instead.")
    if table is None:
        return _("You lead, so there is nothing to pass on or catch. Play any shape.")
    smallest = moves_of(position.hands[position.turn], table, "off")[0]
    if smallest.shape == "bomb":
        return _("A bomb is never a catch. Play it as cards, or pass.")
    if not smallest.cards:
        return _(
            "A catch plays your smallest answer, and you have none to {play}. You can pass.",
            play=described(table),
        )
    return _(
        "At this table a catch must be exactly one rank higher, and your smallest answer is"
        " {cards}. Play it as an answer, or pass.",
        cards=show(smallest.names),
    )


def _why_not_ranks(position: Position, ranks: list[str]) -> Text:
    hand = position.hands[position.turn]
    for play in reversed(plays_in(hand)):
        if _ranks(play) == ranks:
            return _why_not_cards(position, list(play.names))
    held = [name[:-1] for name in names_of(hand)]
    if all(held.count(rank) >= ranks.count(rank) for rank in ranks):
        return _no_shape(" ".join(ranks))
    return _not_held(" ".join(ranks), hand)


def _why_not_cards(position: Position, names: list[str]) -> Text:
    hand, table = position.hands[position.turn], position.table
    if missing := [name for name in names if not BITS[name] & hand]:
        return _not_held(show(missing), hand)
    if twice := [name for name in names if names.count(name) > 1]:
        return _("You named {card} twice. Name each card once.", card=show(twice[:1]))
    play = play_of(bits_of(names))
    if play is None or table is None:
        return _no_shape(show(names))
    if (play.shape, play.size) != (table.shape, table.size):
        return _(
            "{play} takes a higher {shape} or a bomb. Play one, or pass.",
            play=described(table),
            shape=shape_name(table),
        )
    return _(
        "{mine} does not beat {theirs}. Ranks rise from 3 to A and then 2, suits ♦ ♣ ♥ ♠."
        " Play higher, or pass.",
        mine=show(play.names),
        theirs=show(table.names),
    )


def _not_held(cards: str, hand: int) -> Text:
    return _("You do not hold {cards}. You have {hand}.", cards=cards, hand=show(names_of(hand)))


def _no_shape(cards: str) -> Text:
    return _(
        "{cards} is not a shape. Play one to four of a rank, three to five ranks in a row,"
        " or two pairs in a row. A 2 is never part of a row.",
        cards=cards,
    )
