"""Whole hands as their players read them, so that a change of rule or wording shows as a diff.

After such a change, run this file with REWRITE=1 and read what changed.
"""

import pytest

from games.dice import GAME
from games.text import join
from tests.support.dice import BAR, record
from tests.support.playouts import presented, states
from tests.support.stored_text import assert_playthrough_is_as_stored

HANDS = (
    record("13556", "22456", "11344", moves="0 bid 4 5, 1 bid 6 4, 2 challenge"),
    record("5", "226", "1134", moves="0 bid 3 1, 2 challenge", knockout="on", unit="push-ups"),
    record("5", "22", moves="0 bid 3 1, 1 challenge", knockout="on"),
    record("2", "13", "456", moves="0 bid 6 2, 2 challenge", knockout="on"),
    record(
        "13556", "22456", moves="0 bid 3 5, 1 bid 3 2 zhai, 0 bid 6 5 fei, 1 chop, 0 counter", **BAR
    ),
    record("13556", "22456", "11344", moves="0 bid 3 1, 1 bid 4 4, 0 chop, 1 accept", **BAR),
)


def told(hand):
    for state, line in zip(states(hand), [*hand.moves, None], strict=True):
        public = presented(hand, state, None)
        yield from (join(["*", event]) for event in public["events"][-1:])
        yield from (join(["|", text]) for text in public["board"])
        for seat in GAME.waiting_on(state):
            yield join(["|", *(join(["[", c.label, "]"]) for c in public["board choices"])])
            yield from (join([">", text]) for text in presented(hand, state, seat)["hand"].lines)
        yield from ["", f"move: {line}"] if line else public["settlement"].lines
    yield "=" * 40


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_stored_playthrough(language):
    lines = [line for hand in HANDS for line in told(hand)]
    assert_playthrough_is_as_stored(lines, language, __file__)
