"""What a finished hand adds to the players' figures."""

from games.doudizhu.deck import SEATS
from games.doudizhu.state import State
from games.doudizhu.strings import _
from games.game import Figure, Outcome

FIGURES = (
    Figure(
        "springs",
        _("Springs"),
        moment=lambda name, n: _.plural(
            "{name} won with a spring.", "{name} won with {n} springs.", n, name=name
        ),
    ),
    Figure(
        "bombs",
        _("Bombs"),
        moment=lambda name, n: _.plural(
            "{name} played a bomb.", "{name} played {n} bombs.", n, name=name
        ),
    ),
    Figure("landlord", _("Hands as landlord")),
    Figure(
        "landlord_wins",
        _("Wins as landlord"),
        moment=lambda name, n: _.plural(
            "{name} won as the landlord.", "{name} won {n} times as the landlord.", n, name=name
        ),
    ),
    Figure("peasant_wins", _("Wins as a peasant")),
    Figure("stake", _("Highest stake won"), best=True),
)


def outcome(state: State) -> Outcome:
    if state.landlord is None:
        return Outcome((), ("nobody bid",), counts=False)
    landlord, stakes, is_spring = state.landlord, state.stakes, state.is_spring
    sides = (landlord,), tuple([seat for seat in range(SEATS) if seat != landlord])
    has_won = state.owner == landlord
    winners = sides[0] if has_won else sides[1]
    figures: list[dict[str, int]] = [{"bombs": 0} for _seat in range(SEATS)]
    figures[landlord]["landlord"] = 1
    for seat in winners:
        figures[seat]["landlord_wins" if has_won else "peasant_wins"] = 1
        stake = max(stakes[peasant] for peasant in sides[1]) if has_won else stakes[seat]
        figures[seat] |= {"springs": int(is_spring), "stake": stake}
    for event in state.events if state.bombs else ():
        figures[event.seat]["bombs"] += bool(event.play and event.play.is_bomb)
    kinds = ("landlord wins" if has_won else "peasants win", *["spring"] * is_spring)
    return Outcome(winners, kinds, tuple(figures), sides=sides)
