"""A guided hand: the learner discards, claims, passes, lays a kong, gets ready and wins."""

from collections import Counter

from games.changpai.dealing import deck
from games.changpai.house_rules import HouseRules
from games.changpai.strings import _
from games.game import Deal, Lesson, Step

_HANDS = (
    "1t 3t 4t 4t 5t 5t 6t 9t 1b 3b 7b 8b 2w 2w 5w 5w 8w 9w Q Q Q R H",
    "1t 2t 3t 6t 7t 7t 8t 1b 4b 4b 5b 6b 9b 9b 1w 3w 4w 6w 6w 8w R R",
    "2t 5t 6t 7t 8t 8t 8t 9t 1b 3b 4b 5b 5b 7b 8b 1w 1w 3w 4w 7w 9w H",
)
_FLIPS = "5w 2t"
_DRAWS = "5w 9b 7w 3t 4t Q * H 6w 4w 9t 2b"


def _deal() -> Deal:
    used = Counter(" ".join([*_HANDS, _FLIPS, _DRAWS]).split())
    rest = Counter(deck(HouseRules.of({}))) - used
    hands = tuple(tuple(hand.split()) for hand in _HANDS)
    return Deal(hands, tuple(_FLIPS.split()), (*_DRAWS.split(), *rest.elements()))


LESSON = Lesson(
    _deal(),
    learner=0,
    steps=(
        Step(
            0,
            "discard H",
            _(
                "Collect seven **sets** and a pair. A set is three alike, or three in a row in"
                " one suit, like your 3‖ 4‖ 5‖. The white flower fits nothing, so discard it."
            ),
        ),
        Step(1, "discard 5w"),
        Step(
            0,
            "peng",
            _(
                "You hold two of the 5万 just discarded. Take it, and lay all three on the table:"
                " that is a **peng**."
            ),
        ),
        Step(
            0,
            "discard R",
            _(
                "Your 5万 has a ★, as it is a **general**: one of two cards flipped at the deal,"
                " which score most. After a peng you discard. The red flower is alone."
            ),
        ),
        Step(1, "peng"),
        Step(1, "discard 6b"),
        Step(2, "discard 9w"),
        Step(
            0,
            "discard 9t",
            _(
                "You drew 7万, and 7万 8万 9万 is a **run**. Runs must be drawn: you could not take"
                " that 6● for your 7● 8●. Discard the lone 9‖."
            ),
        ),
        Step(1, "discard 8w"),
        Step(2, "discard 4t"),
        Step(
            0,
            "pass",
            _(
                "You could peng this 4‖, but your two are busy in two runs. **Pass**: nobody is"
                " told that you were asked."
            ),
        ),
        Step(
            0,
            "kong Q",
            _(
                "You drew the fourth thousand. Lay four alike as a **kong**: it is one set,"
                " scores far more than three, and earns another draw."
            ),
        ),
        Step(
            0,
            "discard 1t",
            _(
                "A **wild** stands for any card, so it can finish 1● 3● or 7● 8●. Keep it, and"
                " discard 1‖."
            ),
        ),
        Step(1, "discard H"),
        Step(2, "discard 9t"),
        Step(
            0,
            "discard 4w",
            _(
                "You are **ready**: 2●, 6● or 9● would win, drawn or discarded by anybody. The 4万"
                " that you drew is no help."
            ),
        ),
        Step(1, "discard 9t"),
        Step(2, "discard 2b"),
        Step(
            0,
            "win",
            _(
                "There is your 2●. Win with it, and your hand is counted in **hu**, the points of"
                " this game."
            ),
        ),
    ),
    closing=_(
        "You won with 90 hu, and settle the difference with each of the others."
        " **Details** shows the count."
    ),
)
