"""The rules, against the separately written referee and at their edges."""

import pytest

from games.dice import GAME
from games.errors import ImpossibleDeal, Refusal
from games.records import referee
from tests.support.dice import BAR, after, record
from tests.support.shared import cases

HANDS = ("13556", "22456", "11344")


@pytest.mark.parametrize("name", ["dice", "dice-bar"])
def test_every_shared_record(name):
    records = cases(name)
    assert len(records) > 100
    for number, data in enumerate(records, 1):
        line = referee(data)
        if "error" in line:
            assert line["error"].pop("reason")
        assert line == data["expect"], f"line {number}"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("0 2 5", "at least 3 dice"),
        ("0 16 5", "only 15 dice"),
        ("0 4 1, 1 4 6", "higher than 4 ones"),
        ("0 4 5, 2 5 5", "not your turn"),
        ("0 challenge", "no bid"),
        ("0 4 5, 0 challenge", "your own bid"),
        ("0 4 5, 2 challenge", "only the player on turn"),
        ("0 加一", "no bid to add to"),
        *((f"0 4 5, 1 {bid}", "not play zhai") for bid in ("5个4斋", "8个2飞", "斋", "5 1 zhai")),
        *((f"0 4 5, 2 {word}", "not play chops") for word in ("劈", "反劈", "accept")),
    ],
)
def test_a_refusal_names_its_rule(moves, reason):
    with pytest.raises(Refusal, match=reason):
        after(*HANDS, moves=moves, jump_in="off")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("0 4 5", "at least 5 dice, unless it is zhai"),
        ("0 2 5 zhai", "at least 3 dice, one for each"),
        ("0 6 5, 1 5 6 zhai", "Zhai keeps the count.* at least 6"),
        ("0 6 5, 1 5 1", "Zhai keeps the count"),
        ("0 4 5 zhai, 1 7 6 fei", "Fei doubles the count.* at least 8"),
        ("0 4 5 zhai, 1 8 1 fei", "always zhai"),
        ("0 4 5 zhai, 1 4 4", "higher than 4 fives zhai"),
        ("0 5 5, 1 飞", "with a bid"),
        ("0 5 5, 1 counter", "Nobody has chopped"),
        ("0 5 5, 1 chop, 0 challenge", "accept or counter"),
        ("0 5 5, 2 chop, 1 6 5", "has been chopped"),
        ("0 5 5, 1 chop, 1 counter", "Its bidder says"),
    ],
)
def test_a_refusal_at_the_bar_names_its_rule(moves, reason):
    with pytest.raises(Refusal, match=reason):
        after(*HANDS, moves=moves, **BAR)


def test_each_rule_of_the_bar_may_be_played_alone():
    assert GAME.result(after(*HANDS, moves="0 3 1, 1 4 4, 2 chop, 1 counter", chop="on")) == (
        0,
        4,
        0,
    )
    assert GAME.result(after(*HANDS, moves="0 3 1, 1 6 4 fei, 2 challenge", zhai="on")) == (0, 0, 1)


def test_a_chop_shuts_out_the_others_and_a_timeout_accepts_it():
    state = after(*HANDS, moves="0 5 5, 2 chop", **BAR)
    assert GAME.waiting_on(state) == (0,) and not GAME.optional_moves(state, 1)
    assert GAME.timeout_move(GAME.view(state, 0), GAME.legal(state, 0)) == "accept"


def test_only_a_call_out_of_turn_counts_as_jumping_in():
    def feats(moves):
        outcome = GAME.outcome(after(*HANDS, moves=moves, **BAR))
        return outcome.figures[outcome.winners[0]]

    assert feats("0 9 5, 1 chop, 0 accept") == {"caught": 1, "jumps": 0, "chops": 1}
    assert feats("0 9 5, 2 challenge") == {"caught": 1, "jumps": 1}


@pytest.mark.parametrize(("hands", "made"), [(HANDS, "bid 5 5"), (("5", "2", "3"), "bid 3 5 zhai")])
def test_an_opener_who_times_out_at_the_bar_bids_zhai_only_for_lack_of_dice(hands, made):
    state = after(*hands, knockout="on", **BAR)
    assert GAME.timeout_move(GAME.view(state, 0), GAME.legal(state, 0)) == made


def test_who_may_challenge_unasked():
    def allowed(**given):
        state = after(*HANDS, **given)
        return [seat for seat in range(3) if GAME.optional_moves(state, seat)]

    assert allowed(moves="0 4 5") == [2]
    assert allowed() == allowed(moves="0 4 5", jump_in="off") == []
    assert allowed(moves="0 4 5, 1 challenge") == []


def test_a_timeout_challenges_or_opens_with_the_best_face_but_ones():
    for moves, seat, made in (("", 0, "bid 2 4"), ("0 2 2", 1, "challenge")):
        state = after("11144", "22456", moves=moves)
        assert GAME.timeout_move(GAME.view(state, seat), GAME.legal(state, seat)) == made


def test_only_a_knockout_has_short_hands_and_carries_them():
    state = after("5", "224", "11344", moves="0 9 6, 2 challenge", knockout="on")
    assert GAME.result(state) == (2, 0, 0)
    assert GAME.carry(state) == [None, 2, 0]
    assert not GAME.carry(after(*HANDS, moves="0 9 6, 1 challenge"))
    for hands, knockout in ((("5", "22456"), "off"), (("", "22456"), "on")):
        with pytest.raises(ImpossibleDeal, match="Seat 0 has"):
            record(*hands, knockout=knockout)
