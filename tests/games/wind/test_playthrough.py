"""Whole hands as their players read them, so that a change of rule or wording shows as a diff.

After such a change, run this file with REWRITE=1 and read what changed.
"""

import pytest

from games.presentation import Scene
from games.text import join, plain
from games.wind import GAME
from tests.support.playouts import presented, scene_of
from tests.support.stored_text import assert_playthrough_is_as_stored
from tests.support.wind import after, record

HANDS = (
    record(
        "4D 8C 8H JS KH",
        "3C 5S 6H QD KD",
        "7S 9D 10C JH AS",
        moves="0 4D, 1 6H, 2 7S, 0 JS, 1 QD, 2 AS, 0 pass, 1 pass, 2 9 10 J",
    ),
    record(
        "5D 5H 6C 6S KH",
        "9D 9C 9H 9S 3C",
        "4C 7S 8D QC 2H",
        "3H 4H 10S JD AC",
        moves="0 5 5 6 6, 1 9 9 9 9, 1 3C, 2 catch, 2 7S, 2 quit, 3 pass, 0 pass, 1 pass,"
        " 3 JD, 0 catch, 1 AS",
        stock="AS 7D KC",
        draw="on",
        last_word="on",
        scoring="zero_sum",
    ),
)


def told(hand):
    heard = 0
    for made, line in enumerate([*hand.moves, None]):
        state = hand._replace(moves=hand.moves[:made]).replay()
        public = presented(hand, state, None)
        yield from (join(["*", event]) for event in public["events"][heard:])
        heard = len(public["events"])
        yield ""
        yield from (join(["|", text]) for text in public["board"])
        for seat in GAME.waiting_on(state):
            private = presented(hand, state, seat)
            name = scene_of(hand, state).names[seat]
            yield from (join([name, text], "> ") for text in private["hand"].lines)
            for row in private["choices"]:
                yield join(["   ", *(join(["[", choice.label, "]"]) for choice in row)])
        yield from [f"move: {line}"] if line else public["settlement"].lines
    yield "=" * 40


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_stored_playthrough(language):
    lines = [line for hand in HANDS for line in told(hand)]
    assert_playthrough_is_as_stored(lines, language, __file__)


def test_the_settlement_uses_the_running_totals():
    view = GAME.view(after("4D 8C 8H JS KH", "3C 5S 6H QD KD", moves="1 quit"), None)
    sheet = GAME.presenter.settlement(view, Scene(["Mei", "Jon"], [100, -79]))
    assert [plain(line).partition(", midway")[0] for line in sheet.lines] == [
        "Mei wins: everyone else has quit.",
        "Mei +20, now 100",
        "Jon -59, now -79 (quit: base 20 + cards 39)",
        "Game score: 10.5",
    ]
