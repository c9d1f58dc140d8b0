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
                "You want **seven sets and a pair**. A set is three alike, like your Q Q Q, or a"
                " run in one suit, like 3t 4t 5t. The suits are strings (t), coins (b) and myriads"
                " (w). As dealer you start with a card too many. H, the white flower, makes no"
                " runs and has no partner: discard **H**."
            ),
        ),
        Step(1, "discard 5w"),
        Step(
            0,
            "peng",
            _(
                "A 5w was discarded, and you hold two. You may **peng**: take it and lay all"
                " three. It is a **general** ★, one of the two cards flipped after the deal, so it"
                " scores well. Cards of a general's number are its family ☆, and count double."
                " Choose **Peng**."
            ),
        ),
        Step(
            0,
            "discard R",
            _(
                "A peng takes the place of your draw, so now you discard. Keep cards that are one"
                " short of a set, like 8w 9w or 1b 3b. R, the red flower, is alone: discard **R**."
            ),
        ),
        Step(1, "peng"),
        Step(1, "discard 6b"),
        Step(2, "discard 9w"),
        Step(
            0,
            "discard 9t",
            _(
                "Others can peng your cards too. And did you see 6b go by? It fits your 7b 8b,"
                " but **a run cannot be claimed**, except to win. Runs have to be drawn, like this"
                " 7w, which makes 7w 8w 9w. Discard the lonely **9t**."
            ),
        ),
        Step(1, "discard 8w"),
        Step(2, "discard 4t"),
        Step(
            0,
            "pass",
            _(
                "You could peng this 4t, but your two are busy in 3t 4t 5t and 4t 5t 6t. One set"
                " is a poor trade for two. **Pass**: nobody is told that you were asked."
            ),
        ),
        Step(
            0,
            "kong Q",
            _(
                "You drew the fourth Q. Four alike can be laid as a **kong**, which counts as one"
                " set, scores far more than three, and earns another draw. Q, R, H and 9t are the"
                " **old generals**, always worth double. Choose **Kong Q**."
            ),
        ),
        Step(
            0,
            "discard 1t",
            _(
                "A **wild**! It stands for any card, so it can finish either 1b 3b or 7b 8b."
                " Discard **1t** and you are **ready**: one card from a complete hand."
            ),
        ),
        Step(1, "discard H"),
        Step(2, "discard 9t"),
        Step(
            0,
            "discard 4w",
            _(
                "You wait on 2b, 6b or 9b, from the stock or from anyone's discard. Your hand"
                " lists what each would score in **hu**, the points of this game. The 4w that you"
                " drew is no help: discard **4w**."
            ),
        ),
        Step(1, "discard 9t"),
        Step(2, "discard 2b"),
        Step(
            0,
            "win",
            _(
                "There is 2b, the best of the three. The run 1b 2b 3b is a **wenqian**, worth 20"
                " hu, and winning on the middle of a run is a **yazi**, worth 10. Choose **Win**."
            ),
        ),
    ),
    closing=_(
        "You won with 90 hu: your peng and kong make 32, rounded up to 40, and winning, wenqian"
        " and yazi add 50. The others count their threes too, and everyone settles the difference."
        " Next time, try for a **qing**, all runs, which adds 80, or a **piao**, all threes and"
        " wenqian, which doubles. `/hint` helps whenever you are unsure."
    ),
)
