"""Shui Yu as the whole table sees it."""

from collections.abc import Sequence

from games.cards import show
from games.options import Options
from games.presentation import Choice, Face, Page, Presenter, Scene, Sheet, Spread
from games.shuiyu import private
from games.shuiyu.duels import BANKER
from games.shuiyu.house import House
from games.shuiyu.pages import pages
from games.shuiyu.rules import REPLIES
from games.shuiyu.settlement import settlement
from games.shuiyu.spread import picks, spread
from games.shuiyu.strings import _
from games.shuiyu.view import Event, View
from games.shuiyu.wording import MOVES, SAID, SPECIALS, call_label, halves
from games.text import Text, join

_EVENTS = {
    "fish": _("{name} is dealt a fish: {halves}"),
    "supreme": _("{name} is dealt a supreme: {halves}"),
    "open": _("{name} opens {halves}"),
    "cover": _("{name} covers: “I am bigger.”"),
    "kill": _("{banker} to {name}: “Kill! I am bigger.”"),
    "go": _("{banker} to {name}: “Go. It is a draw.”"),
    "look": _("{banker} to {name}: “Show me.”"),
    "concede": _("{banker} concedes to {name}."),
    "believe": _("{name} believes."),
    "doubt": _("{name} doubts!"),
    "reveal": _("{name} shows {halves}"),
}


class ShuiYuPresenter(Presenter[View]):
    summary = _("Split four cards in two, and bluff against the banker.")
    rules = pages(House.of({}))
    board_tells_all = True
    confirms_taps = False

    def rules_under(self, options: Options) -> Sequence[Page]:
        return pages(House.of(options))

    def event(self, event: Event, scene: Scene) -> Text:
        return _EVENTS[event.kind].filled(
            name=scene.names[event.seat],
            banker=scene.names[BANKER],
            halves=halves(event.split) if event.split else "",
        )

    def board(self, view: View, scene: Scene) -> Sequence[Text]:
        bank: Text = _("**{name}** has the bank", name=scene.names[BANKER])
        if shown := view.shown[BANKER]:
            bank = join([bank, halves(shown)], " · ")
        # While they split there is nothing to tell of the players, but who is awaited.
        seats = [s for s in range(1, len(view.shown)) if view.specials[s] or view.phase != "split"]
        return [bank, *(_seat_line(view, seat, scene) for seat in seats)]

    def cards(self, view: View) -> Text:
        return halves(view.split) if view.split else show(view.cards)

    def hand(self, view: View, legal: Sequence[str], scene: Scene) -> Sheet:
        return private.hand(view, legal, scene)

    def choices(self, view: View, legal: Sequence[str], scene: Scene) -> Sequence[Sequence[Choice]]:
        return private.choices(view, legal, scene)

    def taps(self, view: View, move: str) -> Sequence[Text]:
        return (call_label(move),) if view.phase == "call" else super().taps(view, move)

    def picks(self, view: View, move: str) -> Sequence[Sequence[Face]]:
        return picks(view, move)

    def spread(self, view: View, legal: Sequence[str], scene: Scene) -> Spread:
        return spread(view, legal, scene)

    def settlement(self, view: View, scene: Scene) -> Sheet:
        return settlement(view, scene)

    def board_choices(self, view: View) -> Sequence[Choice]:
        if view.phase != "reply":
            return ()
        return [Choice(MOVES[reply], reply) for reply in REPLIES]


def _seat_line(view: View, seat: int, scene: Scene) -> Text:
    parts: list[Text] = [_("{seat}. **{name}**", seat=seat, name=scene.names[seat])]
    if view.specials[seat]:
        parts.append(SPECIALS[view.specials[seat]])
    elif view.stances[seat] == "cover":
        parts.append(_("covered"))
    if shown := view.shown[seat]:
        parts.append(halves(shown))
    parts += [SAID[word] for word in (view.calls[seat], view.replies[seat]) if word]
    return join(parts, " · ")
