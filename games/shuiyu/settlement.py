"""The showdown: the cards that were shown, and one sentence for each duel."""

from games.forfeits import amount
from games.presentation import Scene, Sheet, detail, pictured, tip
from games.shuiyu.duels import BANKER, Duel, forfeits
from games.shuiyu.strings import _
from games.shuiyu.view import View
from games.shuiyu.wording import SPECIALS, halves, halves_row
from games.text import Phrase, Text

_FEW_HANDS = 5  # in words, more would crowd the duels off the screen


def settlement(view: View, scene: Scene) -> Sheet:
    labels = [_("{name} (banker)", name=scene.names[BANKER]), *scene.names[1:]]
    shown = [(label, split) for label, split in zip(labels, view.shown, strict=False) if split]
    lines = [pictured(_("{name}: {halves}", name=n, halves=halves(split))) for n, split in shown]
    if len(shown) > _FEW_HANDS:
        lines = [*map(detail, lines)]
    if view.shown[BANKER] is None:
        lines.append(_("{name}'s cards stay hidden.", name=scene.names[BANKER]))
    lines.append("")
    lines += [
        _("{story}: {cost}.", story=_story(view, duel, scene), cost=_cost(view, duel, scene))
        for duel in view.duels
    ]
    lines += _sums(view, scene)
    if _has_equal_halves(view):
        lines.append(tip(_("Of two equal halves, the higher top card wins.")))
    return Sheet(lines, tuple(halves_row(split, label) for label, split in shown))


def _has_equal_halves(view: View) -> bool:
    """In a duel that the cards decided."""
    doubted = (duel.seat for duel in view.duels if view.replies[duel.seat] == "doubt")
    looked_at = (duel.seat for duel in view.duels if view.calls[duel.seat] == "look")
    return any(
        own.value == other.value
        for seat in (*doubted, *looked_at)
        for own, other in zip(view.shown[BANKER] or (), view.shown[seat] or (), strict=False)
    )


def _story(view: View, duel: Duel, scene: Scene) -> Text:
    name, banker = scene.names[duel.seat], scene.names[BANKER]
    call, reply, verdict = view.calls[duel.seat], view.replies[duel.seat], view.verdict(duel.seat)
    if not call:
        return _special_story(view, duel, name, banker)
    stories: dict[tuple[str, str, str | None], Phrase] = {
        ("kill", "believe", None): _("{name} believed the kill"),
        ("kill", "believe", "bigger"): _("{name} believed a true kill"),
        ("kill", "believe", "draw"): _("{name} believed a bluff"),
        ("kill", "believe", "smaller"): _("{name} believed a bluff"),
        ("kill", "doubt", "bigger"): _("{name} doubted a true kill"),
        ("kill", "doubt", "draw"): _("{name} caught a bluff"),
        ("kill", "doubt", "smaller"): _("{name} caught a bluff"),
        ("go", "believe", None): _("{name} agreed to a draw"),
        ("go", "believe", "smaller"): _("{name} let a win go"),
        ("go", "doubt", "bigger"): _("{name} doubted a go and lost"),
        ("go", "doubt", "draw"): _("{name} doubted a true draw"),
        ("go", "doubt", "smaller"): _("{name} doubted a go and won"),
        ("look", "", "bigger"): _("{name} covered and lost"),
        ("look", "", "draw"): _("{name} covered and only drew"),
        ("look", "", "smaller"): _("{name} covered and won"),
        ("concede", "", None): _("{name} covered, and {banker} conceded"),
    }
    story = stories.get((call, reply, verdict)) or stories[call, reply, None]
    return story._replace(values={"name": name, "banker": banker})


def _special_story(view: View, duel: Duel, name: Text, banker: Text) -> Text:
    if not duel.stake:
        return _("{name} and {banker} each have a fish, and it is a draw", name=name, banker=banker)
    winner, loser = (BANKER, duel.seat) if duel.stake > 0 else (duel.seat, BANKER)
    names = {BANKER: banker, duel.seat: name}
    best, beaten = view.specials[winner], view.specials[loser]
    if best == beaten:
        return _(
            "{winner} and {loser} each have {hand}, and {winner}'s is bigger",
            winner=names[winner],
            loser=names[loser],
            hand=SPECIALS[best],
        )
    return _(
        "{winner} has {hand}, which beats {loser} outright",
        winner=names[winner],
        loser=names[loser],
        hand=SPECIALS[best],
    )


def _cost(view: View, duel: Duel, scene: Scene) -> Text:
    if not duel.stake:
        return _("no forfeit")
    owed = amount(abs(duel.stake), view.house.unit)
    return _("**{amount} for {name}**", amount=owed, name=scene.names[duel.payer])


def _sums(view: View, scene: Scene) -> list[Text]:
    """The totals that the duels' sentences do not already state."""
    uncapped = forfeits(view.duels, len(view.shown), cap=None)
    lines: list[Text] = []
    for seat, owed in enumerate(view.result or ()):
        name, total = scene.names[seat], amount(owed, view.house.unit)
        if owed < uncapped[seat]:
            lines.append(_("With the cap: **{amount} for {name}**.", amount=total, name=name))
        elif seat == BANKER and sum(duel.stake < 0 for duel in view.duels) > 1:
            lines.append(_("In all: **{amount} for {name}**.", amount=total, name=name))
    return lines
