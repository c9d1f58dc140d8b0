"""Shui Yu on the table page."""

from collections.abc import Sequence

from games.cards import faces
from games.presentation import Face, Scene, Sheet, Side, Spread
from games.shuiyu import private
from games.shuiyu.duels import BANKER
from games.shuiyu.rules import HAND_SIZE
from games.shuiyu.strings import _
from games.shuiyu.view import Phase, View
from games.shuiyu.wording import SAID, SPECIALS, halves_row
from games.text import Text, join

_PHASES: dict[Phase, Text] = {
    "split": _("Everyone splits"),
    "call": _("The banker calls"),
    "reply": _("Believe, or doubt?"),
}


def spread(view: View, legal: Sequence[str], scene: Scene) -> Spread:
    if legal and view.split is None:
        prompt = [private.HALVES_TIP, _("Pick two cards to go together.")]
    else:
        prompt = private.notes(view, legal, scene)
    shows_cards = bool(view.events and view.events[-1].split)
    return Spread(
        Sheet([_PHASES[view.phase]] if view.waiting else []),
        private.held(view).groups if view.cards else (),
        prompt,
        [_side(view, seat) for seat in range(len(view.shown))],
        pick_label=_("Split"),
        effect="reveal" if shows_cards else "",
    )


def picks(view: View, move: str) -> Sequence[Sequence[Face]]:
    """Either half makes the split."""
    return [faces(half.cards) for split in view.splits if split.head.move == move for half in split]


def _side(view: View, seat: int) -> Side:
    role = _role(view, seat)
    words = [SAID[word] for word in (view.calls[seat], view.replies[seat]) if word]
    if view.specials[seat]:
        words = [SPECIALS[view.specials[seat]]]
    elif view.stances[seat] == "cover" and not words:
        words = [_("covered")]
    said = join(words, " · ") if words else ""
    if shown := view.shown[seat]:
        is_in_hand = seat == view.seat and view.waiting
        return Side(role, 0, said, () if is_in_hand else halves_row(shown).groups)
    return Side(role, HAND_SIZE, said)


def _role(view: View, seat: int) -> Text:
    if seat == BANKER:
        return _("Banker")
    # The banker's buttons name a player by number.
    return _("No. {seat}", seat=seat) if view.seat == BANKER and view.phase == "call" else ""
