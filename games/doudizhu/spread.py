"""Dou Dizhu on the table page, laid out as the phone apps have it."""

from collections.abc import Sequence
from functools import lru_cache

from games.doudizhu import prompts
from games.doudizhu.buttons import said
from games.doudizhu.deck import SEATS, STOCK_SIZE, faces, faces_of_ranks
from games.doudizhu.plays import PLAYS, Play
from games.doudizhu.state import Event
from games.doudizhu.strings import _
from games.doudizhu.view import DouDizhuView
from games.doudizhu.wording import shape_name, with_side
from games.presentation import Face, Group, Row, Scene, Sheet, Side, Spread
from games.text import Text, join

_WARNINGS = {1: _("Last card"), 2: _("Two left")}
_FACE_DOWN = (Face("back"),) * STOCK_SIZE
_PLAIN_AT_A_GLANCE = 3  # cards. A longer play is named


def spread(view: DouDizhuView, legal: Sequence[str], scene: Scene) -> Spread:
    prompt: list[Text] = []
    if view.cards and view.waiting and scene.hints:
        prompt += prompts.still_out(view)
    if legal:
        prompt.append(prompts.question(view, legal))
    latest = {event.seat: event for event in _on_the_table(view) if event.seat not in view.waiting}
    last = view.events[-1].play if view.events else None
    return Spread(
        _middle(view),
        _fanned(view.cards),
        prompt,
        [_side(view, seat, latest.get(seat)) for seat in range(SEATS)],
        effect="bomb" if last and last.is_bomb else "reveal" if view.left else "",
    )


def picks(move: str) -> Sequence[Sequence[Face]]:
    return (_faces_of(PLAYS[move]),) if move.startswith("play") else ()


def _middle(view: DouDizhuView) -> Sheet:
    lines = [_("Stake **{n}**", n=view.limited_stake)] if view.stake else []
    if not view.stock:
        return Sheet(lines, (Row((Group(_FACE_DOWN),)),))
    return Sheet(lines, (Row((Group(faces(view.stock)),), _("Landlord took")),))


def _on_the_table(view: DouDizhuView) -> Sequence[Event]:
    """What has been said, until the first card is played. From then on, the latest trick."""
    trick: list[Event] = []
    for event in reversed(view.events):
        if event.kind not in ("play", "pass"):
            break
        trick.insert(0, event)
        if [one.kind for one in trick[:3]] == ["pass", "pass", "play"]:
            return trick[2:]
        if len(trick) == SEATS:
            break
    return trick or [event for event in view.events if event.kind != "landlord"]


def _side(view: DouDizhuView, seat: int, latest: Event | None) -> Side:
    role = _role(view, seat)
    if view.left and view.left[seat]:
        return Side(role, played=_fanned(view.left[seat]))
    if latest is None:
        return Side(role, view.counts[seat])
    if play := latest.play:
        name = shape_name(play) if play.is_bomb or play.size > _PLAIN_AT_A_GLANCE else ""
        return Side(role, view.counts[seat], played=(Group(_faces_of(play), name),))
    return Side(role, view.counts[seat], said(latest))


def _role(view: DouDizhuView, seat: int) -> Text:
    """A warning takes the place of the role's name, as its sign still tells the sides apart."""
    if view.landlord is None:
        return ""
    is_landlord = seat == view.landlord
    name = _("Landlord") if is_landlord else _("Peasant")
    word = _WARNINGS.get(view.counts[seat], name) if view.waiting else name
    return with_side(join([word, *["×2"] * (seat in view.doubled)]), is_landlord=is_landlord)


@lru_cache(maxsize=4096)
def _fanned(cards: tuple[str, ...]) -> tuple[Group, ...]:
    return (Group(faces(reversed(cards))),) if cards else ()


@lru_cache(maxsize=4096)
def _faces_of(play: Play) -> tuple[Face, ...]:
    return faces_of_ranks(play.body)[::-1] + faces_of_ranks(play.kickers)[::-1]
