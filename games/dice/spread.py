"""Liar's Dice on the table page."""

from collections.abc import Sequence

from games.dice import prompts
from games.dice.strings import _
from games.dice.view import Called, DiceView, Raised
from games.dice.wording import CALLS, dice_group, so_many, with_word
from games.presentation import Row, Scene, Sheet, Side, Spread, pictured, tip
from games.text import Text


def spread(view: DiceView, legal: Sequence[str], scene: Scene) -> Spread:
    counted = view.bid if view.showdown else None
    latest = {event.seat: event for event in view.events}
    return Spread(
        _middle(view, scene),
        (dice_group(view.dice, counted),) if view.dice else (),
        _prompt(view, legal, scene),
        [_side(view, seat, latest.get(seat)) for seat in range(len(view.counts))],
        effect="reveal" if view.showdown else "",
    )


def _middle(view: DiceView, scene: Scene) -> Sheet:
    lines, bid = [prompts.dice_and_wilds(view)], view.bid
    if bid is None:
        return Sheet(lines)
    lines.append(pictured(prompts.standing_bid(view, scene)))
    if view.showdown:
        lines.append(_("Found: **{dice}**", dice=so_many(view.showdown.found, bid.face)))
    return Sheet(lines, (Row((dice_group([bid.face]),), _("{n} ×", n=bid.number)),))


def _prompt(view: DiceView, legal: Sequence[str], scene: Scene) -> list[Text]:
    if not legal:
        return []
    if view.seat not in view.waiting:
        return [tip(_("Out of turn, the forfeit is double."))]
    stakes = prompts.reminders(view, scene) if view.doubt else []
    return [*stakes, prompts.question(view)]


def _side(view: DiceView, seat: int, latest: Raised | Called | None) -> Side:
    word: Text = ""
    if isinstance(latest, Called):
        word = CALLS[latest.move]
    elif latest:
        word = with_word(so_many(latest.bid.number, latest.bid.face), latest.word)
    if view.showdown is None:
        return Side(held=view.counts[seat], said=word)
    shown = () if seat == view.seat else (dice_group(view.showdown.hands[seat], view.bid),)
    return Side(said=word, played=shown)
