"""The strong player's move with its reason. Percentages are estimates, rounded to 5."""

from collections.abc import Sequence
from random import Random

from games.game import Hint
from games.shuiyu.halves import compare
from games.shuiyu.odds import odds_with_the_calls, verdict_odds
from games.shuiyu.strings import _
from games.shuiyu.strong import chance_of_boldness, chance_of_doubting, strong
from games.shuiyu.view import View
from games.shuiyu.wording import at_stake
from games.text import Text

_UNUSUAL = 0.0005  # the odds of calls too rare for a strong banker to say what they mean


def hint(view: View, legal: Sequence[str], dice: Random) -> Hint:
    move = strong(view, legal, dice)
    if view.phase == "split":
        return Hint(move, _why_split_or_stance(view, move))
    if view.phase == "call":
        return Hint(move, _why_call(view, move))
    return Hint(move, _why_reply(view, move))


def _why_split_or_stance(view: View, move: str) -> Text:
    if move == "open" and view.house.strategy == "classic":
        return _("At these stakes a cover gains nothing: you can open, and doubt for as much.")
    if move == "open":
        return _("An open hand can draw for free, but a cover must win both halves if looked at.")
    split = view.split or next(split for split in view.splits if split.head.move == move)
    odds = verdict_odds(view, split)
    wins, loses = _percent(odds["smaller"]), _percent(odds["bigger"])
    if move == "cover" and wins < 50:
        return _("A bluff: this hand has little hope if opened, and a banker often concedes.")
    if move == "cover":
        return _(
            "You win both halves about {wins}% of the time, and the banker may concede anyway.",
            wins=wins,
        )
    return _(
        "It wins both halves about {wins}% of the time, and loses both about {loses}%.",
        wins=wins,
        loses=loses,
    )


def _why_call(view: View, move: str) -> Text:
    verb, seat = move.split()
    if verb == "look":
        if view.house.looking_is_free:
            return _("With the cap, being wrong costs no more than giving in.")
        return _("One half is enough to beat a cover, and a cover may be a bluff.")
    if verb == "concede":
        return _(
            "A cover is usually strong. Conceding costs {concede}, and a wrong look {look}.",
            concede=at_stake(view.house, "concede"),
            look=at_stake(view.house, "look"),
        )
    verdict = view.verdict(int(seat))
    assert verdict is not None
    if verb == "kill" and verdict != "bigger":
        return _(
            "A bluff. From here a strong banker tries it about {often}% of the time.",
            often=max(_percent(chance_of_boldness(view, int(seat))), 5),
        )
    if verb == "kill":
        return _("You win both halves, so you win whether they believe you or not.")
    return {
        "bigger": _("You win both halves, but a go may tempt a doubt, and hides your strength."),
        "draw": _("It is a draw, so a go is true and cannot cost you anything."),
        "smaller": _("You lose both halves, but a go costs nothing if they believe it."),
    }[verdict]


def _why_reply(view: View, move: str) -> Text:
    assert view.seat is not None
    call = view.calls[view.seat]
    if call == "kill" and view.house.doubting_is_free:
        return _("With the cap, being wrong costs no more than giving in.")
    if call == "kill" and move == "doubt" and _a_weaker_hand_got_a_go(view):
        return _("A hand that is weaker than yours in both halves was only told “go”.")
    odds = odds_with_the_calls(view)
    heard = sum(odds.values())
    wins = odds["smaller"] + (odds["draw"] if call == "kill" else 0)
    chance, cost = _percent(wins / heard if heard else 0), view.house.cost(call, "doubt")
    break_even = round(100 * (cost - view.house.cost(call, "believe")) / (2 * cost))
    is_close = abs(chance - break_even) <= 10
    if heard < _UNUSUAL or not (is_close or (chance > break_even) == (move == "doubt")):
        return _(
            "These calls are unusual. A strong player doubts them about {often}% of the time.",
            often=_percent(chance_of_doubting(view)),
        )
    if is_close:
        return _(
            "A close call: a doubt wins about {chance}% of the time, and pays above {break_even}%.",
            chance=chance,
            break_even=break_even,
        )
    return _(
        "Against a strong banker a doubt wins about {chance}% of the time. "
        "It pays above {break_even}%.",
        chance=chance,
        break_even=break_even,
    )


def _a_weaker_hand_got_a_go(view: View) -> bool:
    assert view.split is not None
    told = [split for split, call in zip(view.shown, view.calls, strict=True) if call == "go"]
    return any(split and compare(view.split, split) == "bigger" for split in told)


def _percent(chance: float) -> int:
    return 5 * round(chance * 20)
