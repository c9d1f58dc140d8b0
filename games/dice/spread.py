"""Liar's Dice on the table page."""

from collections.abc import Sequence

from games.dice import prompts
from games.dice.strings import _
from games.dice.view import Called, DiceView, Raised
from games.dice.wording import CALLS, dice_group, so_many, with_word
from games.presentation import Scene, Sheet, Side, Spread, tip
from games.text import Text


def spread(view: DiceView, legal: Sequence[str], scene: Scene) -> Spread:
    counted = view.bid if view.showdown else None
    latest = {event.seat: event for event in _still_said(view)}
    return Spread(
        Sheet(_middle(view, scene)),
        (dice_group(view.dice, counted),) if view.dice else (),
        _prompt(view, legal, scene),
        [_side(view, seat, latest.get(seat)) for seat in range(len(view.counts))],
        effect="reveal" if view.showdown else "",
    )


def _middle(view: DiceView, scene: Scene) -> list[Text]:
    if view.bid is None:
        return [prompts.dice_and_wilds(view)]
    bid = prompts.standing_bid(view, scene)
    if view.showdown is None:
        return [bid, prompts.dice_and_wilds(view)]
    return [bid, _("Found: **{dice}**", dice=so_many(view.showdown.found, view.bid.face))]


def _prompt(view: DiceView, legal: Sequence[str], scene: Scene) -> list[Text]:
    if not legal:
        return []
    if view.seat not in view.waiting:
        return [tip(_("Out of turn, the forfeit is double."))]
    stakes = prompts.reminders(view, scene) if view.doubt else []
    return [*stakes, prompts.question(view)]


def _still_said(view: DiceView) -> Sequence[Raised | Called]:
    """Once a bid is doubted, the earlier ones no longer matter."""
    if view.doubt:
        return view.events[len(view.bids) - 1 :]
    return [event for event in view.events[-len(view.counts) :] if event.seat not in view.waiting]


def _side(view: DiceView, seat: int, latest: Raised | Called | None) -> Side:
    word: Text = ""
    if isinstance(latest, Called):
        word = CALLS[latest.move]
    elif latest:
        word = with_word(so_many(latest.bid.number, latest.bid.face), latest.word)
    if view.showdown is None:
        return Side(held=view.counts[seat], said=word)
    return Side(said=word, played=(dice_group(view.showdown.hands[seat], view.bid),))
