"""A seat's private message: its cards, what it is asked, and the buttons to answer with."""

from collections.abc import Sequence

from games.cards import faces, show
from games.presentation import COMPOSE, Choice, Group, Row, Scene, Sheet, pictured, tip
from games.shuiyu.duels import BANKER
from games.shuiyu.halves import Verdict
from games.shuiyu.strings import _
from games.shuiyu.view import View
from games.shuiyu.wording import MOVES, SPECIALS, at_stake, call_label, halves, halves_row
from games.text import Text, join

HALVES_TIP = tip(_("A pair is best, then 9 down to 0. It takes both halves to win."))

_STANDINGS: dict[Verdict | None, Text] = {
    "bigger": _("you win both halves"),
    "draw": _("one half each"),
    "smaller": _("you lose both halves"),
    None: _("a cover claims both halves"),
}


def hand(view: View, legal: Sequence[str], scene: Scene) -> Sheet:
    cards = halves(view.split) if view.split else show(view.cards)
    own = pictured(_("Your cards: **{cards}**", cards=cards))
    return Sheet([own, *notes(view, legal, scene)], (held(view),))


def held(view: View) -> Row:
    return halves_row(view.split) if view.split else Row((Group(faces(view.cards)),))


def notes(view: View, legal: Sequence[str], scene: Scene) -> list[Text]:
    return _question(view, legal, scene) if legal else _status(view)


def choices(view: View, legal: Sequence[str], scene: Scene) -> list[list[Choice]]:
    if not legal:
        return []
    if view.split is None:
        return [[Choice(halves(split), split.head.move)] for split in view.splits]
    if view.phase != "call":
        return [[Choice(MOVES[move], move) for move in legal]]
    # One player at a time, so that a full table takes no more room than a small one.
    name = scene.names[_next_to_call(legal)]
    calls = [Choice(join([call_label(move), name], " · "), move) for move in legal[:2]]
    return [calls, [Choice(_("Somebody else first"), COMPOSE)]] if legal[2:] else [calls]


def _next_to_call(legal: Sequence[str]) -> int:
    return int(legal[0].split()[1])


def _question(view: View, legal: Sequence[str], scene: Scene) -> list[Text]:
    if view.split is None:
        return [HALVES_TIP, _("Choose a split.")]
    if view.phase == "split":
        cover = _(
            "**Cover**: claim both unseen. If the banker looks, whoever is wrong takes {cost}.",
            cost=at_stake(view.house, "look"),
        )
        opening = _("**Open**: show your halves, and the banker calls.")
        return [tip(opening), tip(cover), _("Open, or cover?")]
    if view.phase == "call":
        return _call_question(view, _next_to_call(legal), scene)
    return _reply_question(view, scene)


def _call_question(view: View, seat: int, scene: Scene) -> list[Text]:
    house, standing = view.house, _STANDINGS[view.verdict(seat)]
    duel = _("Against **{name}**: {standing}.", name=scene.names[seat], standing=standing)
    if view.stances[seat] == "cover":
        return [
            duel,
            _("**Look**: whoever is wrong takes {cost}.", cost=at_stake(house, "look")),
            _("**Concede**: you take {cost}.", cost=at_stake(house, "concede")),
        ]
    return [tip(_("**Kill** claims both halves, and **go** a draw. You may bluff.")), duel]


def _reply_question(view: View, scene: Scene) -> list[Text]:
    assert view.seat is not None
    call, banker = view.calls[view.seat], scene.names[BANKER]
    cost = at_stake(view.house, call, "doubt")
    if call == "kill":
        return [
            _("{banker} claims to beat both your halves.", banker=banker),
            _("**Believe**: you take {cost}.", cost=at_stake(view.house, call, "believe")),
            _("**Doubt**: whoever is wrong takes {cost}.", cost=cost),
        ]
    return [
        _("{banker} claims a draw. **Believe**: no forfeit.", banker=banker),
        _("**Doubt**: win both halves, or you take {cost}.", cost=cost),
    ]


def _status(view: View) -> list[Text]:
    if view.seat is not None and (kind := view.specials[view.seat]):
        return [_("You have {hand}! It plays itself.", hand=SPECIALS[kind])]
    if view.phase != "split" or not view.stance:
        return []
    if view.stance == "open":
        return [_("You chose to open. Nobody knows until everyone has chosen.")]
    return [_("You chose to cover. Nobody knows until everyone has chosen.")]
