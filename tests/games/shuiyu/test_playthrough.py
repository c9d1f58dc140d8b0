"""Whole hands as their players read them, so that a change of rule or wording shows as a diff.

After such a change, run this file with REWRITE=1 and read what changed.
"""

from random import Random

import pytest

from games.shuiyu import GAME
from games.text import join, plain
from tests.support.playouts import presented, scene_of
from tests.support.shuiyu import BANKERS, PLAYER, decision, record
from tests.support.stored_text import assert_playthrough_is_as_stored

TABLE = (BANKERS["draw"], PLAYER, "7S 7H 8C QD", "6S 6H JC JD", "AS 8D 10C 5C")
HANDS = (
    record(BANKERS["bigger"], PLAYER, moves="1 open, 0 kill 1, 1 believe"),
    record(
        *TABLE,
        moves="1 open, 2 cover, 4 open, 0 go 4, 0 kill 1, 0 look 2, 4 believe, 1 doubt",
        unit="push-ups",
        cap=5,
    ),
    record(
        "KS KH 3S 3H", "9S 9H 8S 8H", "QS QH 2S 2H", "4S 4H 4C 4D", "AS AH 5S 9D", unit="squats"
    ),
    record(*TABLE[:3], moves="1 open, 2 cover, 0 kill 1, 0 concede 2, 1 doubt", stakes="high"),
)
ENDINGS = (
    *(
        f"1 open, 0 {call} 1, 1 {reply}"
        for call in ("kill", "go")
        for reply in ("believe", "doubt")
    ),
    "1 cover, 0 look 1",
    "1 cover, 0 concede 1",
)


def told(hand):
    heard, public = 0, None
    for made, line in enumerate([*hand.moves, None]):
        state = hand._replace(moves=hand.moves[:made]).replay()
        before, public = public, presented(hand, state, None)
        yield from (join(["*", event]) for event in public["events"][heard:])
        heard = len(public["events"])
        if public != before:
            yield from (join(["|", text]) for text in public["board"])
        yield from asked(hand, state, line) if line else public["settlement"].lines
        yield ""
    yield "=" * 40


def asked(hand, state, line):
    seat = int(line.split()[0])
    private, name = presented(hand, state, seat), scene_of(hand, state).names[seat]
    yield from (join([name, text], "> ") for text in private["hand"].lines)
    for row in private["choices"]:
        yield join(["   ", *(join(["[", choice.label, "]"]) for choice in row)])
    hint = GAME.hint(*decision(state, seat), Random(0))
    yield join(["hint", hint.move, hint.reason], ": ")
    yield f"move: {line}"


def every_ending():
    """Seat 2 is looked at, so the banker's cards are shown whatever seat 1 does."""
    for verdict, banker in BANKERS.items():
        for ending in ENDINGS:
            stance, call, *reply = ending.split(", ")
            moves = ", ".join([stance, "2 cover", call, "0 look 2", *reply])
            hand = record(banker, PLAYER, "7S 7H 8C QH", moves=moves)
            lines = presented(hand, hand.replay(), None)["settlement"].lines
            yield join([f"{verdict}, {ending}", lines[lines.index("") + 1]], " → ")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_stored_playthrough(language):
    lines = [*(line for hand in HANDS for line in told(hand)), *every_ending()]
    assert_playthrough_is_as_stored(lines, language, __file__)


def test_the_showdown_pictures_exactly_the_shown_hands():
    hand = record(*TABLE[:3], moves="1 open, 2 cover, 0 kill 1, 0 concede 2, 1 doubt")
    picture = presented(hand, hand.replay(), None)["settlement"].picture
    assert [plain(row.label) for row in picture] == ["Mei (banker)", "Jon"]
    assert [
        (plain(group.caption), [face.corner + face.name for face in group.faces])
        for group in picture[0].groups
    ] == [("9", ["K♥", "9♠"]), ("3", ["A♣", "2♦"])]


@pytest.mark.parametrize(("player", "is_told"), [("5H 4H 2S 4C", True), (PLAYER, False)])
def test_the_showdown_says_how_equal_halves_were_decided(player, is_told):
    hand = record(BANKERS["bigger"], player, moves="1 open, 0 kill 1, 1 doubt")
    lines = presented(hand, hand.replay(), None)["settlement"].lines
    assert ("higher top card" in plain(join(lines))) == is_told
