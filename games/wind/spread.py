"""Catch the Wind on the table page."""

from collections.abc import Sequence

from games.cards import faces
from games.presentation import Face, Group, Scene, Sheet, Side, Spread
from games.text import Text
from games.wind import prompts
from games.wind.strings import _
from games.wind.view import Event, EventKind, WindView
from games.wind.wording import card_count, described

_SAID: dict[EventKind, Text] = {"pass": _("Pass"), "catch": _("Caught the wind!")}
_ENDS_A_TRICK = ("catch", "bomb", "take", "inherit")


def spread(view: WindView, legal: Sequence[str], scene: Scene) -> Spread:
    latest = _latest_moves(view)
    newest = next(reversed(latest.values()), None)
    return Spread(
        Sheet(_middle(view)),
        (Group(prompts.held(view).faces[::-1]),) if view.cards else (),
        prompts.notes(view, legal),
        [_side(view, seat, latest.get(seat)) for seat in range(len(view.counts))],
        effect="bomb" if newest and newest.kind == "bomb" else "",
    )


def picks(move: str) -> Sequence[Sequence[Face]]:
    """A catch is a button, as its cards would also make a plain answer."""
    verb, *cards = move.split()
    return (faces(cards),) if verb == "play" else ()


def _middle(view: WindView) -> list[Text]:
    if view.winner is not None:
        return []
    lines: list[Text] = [_("**Last word!**")] if view.in_last_word else []
    if table := view.to_beat:
        lines.append(_("To beat: {play}", play=described(table)))
    if view.stock is not None:
        lines.append(_("Stock: {cards}", cards=card_count(view.stock)))
    return lines


def _latest_moves(view: WindView) -> dict[int, Event]:
    """Each seat's, the newest last. A finished trick stays in sight until the next is led."""
    latest: dict[int, Event] = {}
    is_over = False
    for event in view.events:
        if event.cards and is_over:
            latest, is_over = {}, False
        if event.cards or event.kind == "pass":
            latest.pop(event.seat, None)
            latest[event.seat] = event
        is_over |= event.kind in _ENDS_A_TRICK
    return latest


def _side(view: WindView, seat: int, latest: Event | None) -> Side:
    count = view.counts[seat]
    if seat in view.gone:
        return Side(_("Quit"))
    role = _("Last card") if count == 1 and view.winner is None else ""
    if latest is None or (seat in view.waiting and view.table):
        return Side(role, count)
    played = (Group(faces(latest.cards)),) if latest.cards else ()
    return Side(role, count, _SAID.get(latest.kind, ""), played)
