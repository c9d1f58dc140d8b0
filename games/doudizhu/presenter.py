"""Dou Dizhu as words, buttons and pictures."""

from collections.abc import Sequence

from games.doudizhu import buttons, prompts
from games.doudizhu.deck import faces, faces_of_ranks, ranks_of
from games.doudizhu.pages import pages
from games.doudizhu.rules import Rules, rules_of
from games.doudizhu.settlement import settlement
from games.doudizhu.spread import picks, spread
from games.doudizhu.state import Event
from games.doudizhu.strings import _
from games.doudizhu.view import DouDizhuView
from games.doudizhu.wording import card_count, in_full, show, with_side
from games.options import Options
from games.presentation import (
    Choice,
    Face,
    Group,
    Page,
    Presenter,
    Row,
    Scene,
    Sheet,
    Spread,
    detail,
    pictured,
)
from games.text import Text, join

_FEW_CARDS = 2
_EVENTS = {
    "bid": _("{name} bids {n}"),
    "no bid": _("{name} does not bid"),
    "call": _("{name} calls for the landlord's seat"),
    "no call": _("{name} does not call"),
    "grab": _("{name} grabs it: ×2"),
    "no grab": _("{name} does not grab"),
    "double": _("{name} doubles"),
    "no double": _("{name} does not double"),
    "landlord": _("{name} is the landlord"),
    "pass": _("{name} passes"),
}


class DouDizhuPresenter(Presenter[DouDizhuView]):
    summary = _("One landlord against two peasants. The first out of cards wins for their side.")
    rules = pages(Rules())

    def rules_under(self, options: Options) -> Sequence[Page]:
        return pages(rules_of(options))

    def event(self, event: Event, scene: Scene) -> Text:
        name = scene.names[event.seat]
        if event.play is None:
            return _EVENTS[event.kind].filled(name=name, n=event.number)
        line = _("{name} plays {cards}", name=name, cards=in_full(event.play))
        return join([line, _warning(event.number)], " · ") if _is_few(event.number) else line

    def board(self, view: DouDizhuView, scene: Scene) -> Sequence[Text]:
        owner = scene.names[view.owner]
        if view.landlord is None:
            if view.stake:
                return [_("{name} would be the landlord, for **{n}**", name=owner, n=view.stake)]
            return [_("No landlord yet.") if view.waiting else _("Nobody bid.")]
        seats = [_seat(view, seat, name) for seat, name in enumerate(scene.names)]
        stock = show(ranks_of(view.stock))
        lines: list[Text] = [join(seats, " · ")]
        lines.append(_("Stake: {n} · Landlord took: {cards}", n=view.limited_stake, cards=stock))
        if view.waiting and view.to_beat:
            play = in_full(view.to_beat)
            lines.append(_("To beat: **{play}** from {name}", play=play, name=owner))
        return lines

    def cards(self, view: DouDizhuView) -> Text:
        return show(view.hand) if view.cards else _("no cards")

    def hand(self, view: DouDizhuView, legal: Sequence[str], scene: Scene) -> Sheet:
        if not view.cards:
            return Sheet([_("You have played all your cards.")])
        lines: list[Text] = [pictured(_("Your cards: **{cards}**", cards=show(view.hand)))]
        picture = [Row((Group(faces(view.cards)),))]
        if legal and (table := view.to_beat):
            shown = faces_of_ranks(table.body) + faces_of_ranks(table.kickers)
            picture.insert(0, Row((Group(shown),), _("To beat")))
        if legal and scene.hints:
            lines += map(detail, prompts.still_out(view))
        if legal:
            lines.append(prompts.question(view, legal))
        return Sheet(lines, tuple(picture))

    def choices(
        self, view: DouDizhuView, legal: Sequence[str], scene: Scene
    ) -> Sequence[Sequence[Choice]]:
        return buttons.choices(view, legal)

    def taps(self, view: DouDizhuView, move: str) -> Sequence[Text]:
        return buttons.taps(view, move)

    def board_choices(self, view: DouDizhuView) -> Sequence[Choice]:
        return (buttons.PASS,) if view.to_beat and view.waiting else ()

    def picks(self, view: DouDizhuView, move: str) -> Sequence[Sequence[Face]]:
        return picks(move)

    def spread(self, view: DouDizhuView, legal: Sequence[str], scene: Scene) -> Spread:
        return spread(view, legal, scene)

    def settlement(self, view: DouDizhuView, scene: Scene) -> Sheet:
        return settlement(view, scene)


def _is_few(count: int) -> bool:
    return 0 < count <= _FEW_CARDS


def _warning(count: int) -> Text:
    return _.plural("⚠️ **{n} card left**", "⚠️ **{n} cards left**", count)


def _seat(view: DouDizhuView, seat: int, name: Text) -> Text:
    count = view.counts[seat]
    left = _warning(count) if _is_few(count) and view.waiting else card_count(count)
    return join(
        [with_side(name, is_landlord=seat == view.landlord), *["×2"] * (seat in view.doubled), left]
    )
