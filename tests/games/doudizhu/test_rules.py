from collections import Counter

import pytest

from games.doudizhu import GAME, plays
from games.doudizhu.plays import ALL_CARDS, answers, leads, pack, play_of
from games.errors import IllegalMove
from games.options import matching_preset, read_options
from games.records import referee
from tests.support.doudizhu import after
from tests.support.shared import cases

SWEEP = "3456789TJQKA2222B"  # with the stock 33R
GRAB = {"bidding": "grab", "doubling": "on"}


@pytest.mark.parametrize(("name", "least"), [("doudizhu", 250), ("doudizhu-grab", 100)])
def test_the_shared_cases(name, least):
    records = cases(name)
    assert len(records) >= least
    for case in records:
        line = referee(case)
        if "error" in line:
            del line["error"]["reason"]
        assert line == case["expect"]


def test_the_table_of_plays():
    table = leads(ALL_CARDS)
    assert len({play.cards for play in table}) == len(table) == 27_471
    assert Counter(play.shape for play in table) == {
        plays.SINGLE: 15,
        plays.PAIR: 13,
        plays.TRIPLE: 13,
        plays.TRIPLE_SINGLE: 182,
        plays.TRIPLE_PAIR: 156,
        plays.RUN: 36,
        plays.PAIR_RUN: 52,
        plays.PLANE: 45,
        plays.PLANE_SINGLES: 21_822,
        plays.PLANE_PAIRS: 2_939,
        plays.FOUR_SINGLES: 1_326,
        plays.FOUR_PAIRS: 858,
        plays.BOMB: 13,
        plays.ROCKET: 1,
    }


@pytest.mark.parametrize(
    ("table", "hand", "expected"),
    [
        ("A", "KA2B", "2 B"),
        ("3335", "3444", "3444"),
        ("34567", "456789", "45678 56789"),
        ("TJQKA", "JQKA2", ""),
        ("22", "3333BR", "3333 BR"),
        ("5555", "44446666", "6666"),
        ("BR", "2222", ""),
        ("333345", "4444", "4444"),
    ],
)
def test_what_answers_a_play(table, hand, expected):
    found = answers(pack(hand), play_of(pack(table)))
    assert [play.text.removeprefix("play ") for play in found] == expected.split()


@pytest.mark.parametrize(("limit", "stake"), [(None, 16), (12, 12), (24, 16)])
def test_bombs_and_a_spring_double_the_stake_up_to_the_limit(limit, stake):
    moves = "0 bid 2, 1 pass, 2 pass, 0 3-A, 1 pass, 2 pass, 0 2222, 1 pass, 2 pass, 0 BR"
    state = after(SWEEP, stock="33R", moves=f"{moves}, 1 pass, 2 pass, 0 33", limit=limit)
    assert GAME.result(state) == (2 * stake, -stake, -stake)
    assert GAME.outcome(state).figures[0] == {
        "bombs": 2,
        "landlord": 1,
        "landlord_wins": 1,
        "springs": 1,
        "stake": stake,
    }


def test_the_peasants_win_together():
    moves = "0 bid 3, 0 4, 1 B, 2 pass, 0 pass, 1 3-A, 2 pass, 0 pass, 1 2222"
    state = after("", SWEEP, moves=moves)
    outcome = GAME.outcome(state)
    assert GAME.result(state) == (-24, 12, 12)
    assert (outcome.winners, outcome.sides) == ((1, 2), ((0,), (1, 2)))


def test_a_hand_without_a_bid_does_not_count():
    state = after(moves="0 pass, 1 pass, 2 pass")
    assert GAME.result(state) == (0, 0, 0) and not GAME.outcome(state).counts


@pytest.mark.parametrize(("stock", "move"), [("", "play 3"), ("3", "play 33"), ("333", "play 3")])
def test_a_leader_out_of_time_plays_its_lowest_rank_but_no_bomb(stock, move):
    state = after(SWEEP, stock=stock.ljust(3, "K"), moves="0 bid 3")
    assert GAME.timeout_move(GAME.view(state, 0), GAME.legal(state, 0)) == move


def test_only_a_pass_that_all_can_foresee_is_forced():
    def forced(lead):
        state = after(SWEEP, "3456789TJQKA456789"[:17], stock="KKR", moves=f"0 bid 3, 0 {lead}")
        assert GAME.legal(state, 1) == ["pass"]
        return GAME.forced_move(GAME.view(state, 1), ["pass"])

    assert (forced("BR"), forced("2")) == ("pass", None)


@pytest.mark.parametrize(
    ("moves", "move", "words"),
    [
        ("0 bid 2", "bid 1", "stands at 2"),
        ("", "play 3", "Bid first"),
        ("0 bid 3", "bid 3", "bidding is over"),
        ("0 bid 3", "pass", "cannot pass"),
        ("0 bid 3", "play 444", "do not hold 444"),
        ("0 bid 3", "play JQKA2", "from 3 to A"),
        ("0 bid 3", "play 2222BR", "Both jokers"),
        ("0 bid 3", "play 33345", "one single or one pair"),
        ("0 bid 3, 0 K", "play 4", "not higher"),
        ("0 bid 3, 0 K", "play 44", "same shape"),
        ("0 bid 3, 0 2222", "play 4", "higher bomb"),
        ("0 bid 3, 0 BR", "play 4", "Nothing beats"),
    ],
)
def test_a_refusal_names_the_rule(moves, move, words):
    state = after(SWEEP, stock="33R", moves=moves)
    with pytest.raises(IllegalMove, match=words):
        GAME.apply(state, GAME.waiting_on(state)[0], move)


def test_grab_is_offered_first_and_the_defaults_stay():
    default = matching_preset(GAME.options, GAME.presets, read_options(GAME.options, {}))
    assert (GAME.presets[0].name, GAME.presets[0].options, default.name) == (
        "grab",
        GRAB,
        "classic",
    )
    stored_by_an_old_release = {"limit": None}
    state = GAME.start(GAME.lesson.deal, stored_by_an_old_release)
    GAME.apply(state, 0, "bid 3")
    assert "play 3" in GAME.legal(state, 0)


@pytest.mark.parametrize(
    ("moves", "landlord", "stake"),
    [
        ("0 call, 1 pass, 2 pass", 0, 1),
        ("0 pass, 1 pass, 2 call", 2, 1),
        ("0 pass, 1 call, 2 grab, 1 pass", 2, 2),
        ("0 call, 1 grab, 2 pass, 0 grab", 0, 4),
        ("0 call, 1 grab, 2 grab, 0 grab", 0, 8),
    ],
)
def test_the_last_to_call_or_grab_is_the_landlord_and_doubles_first(moves, landlord, stake):
    state = after(moves=moves, **GRAB)
    assert (state.landlord, state.stake) == (landlord, stake)
    assert GAME.legal(state, landlord) == ["double", "pass"]


@pytest.mark.parametrize(
    ("doubling", "limit", "result"),
    [
        ("0 pass, 1 double, 2 pass", None, (24, -16, -8)),
        ("0 double, 1 double, 2 pass", None, (48, -32, -16)),
        ("0 double, 1 double, 2 pass", 24, (40, -24, -16)),
    ],
)
def test_each_peasant_has_a_stake_of_their_own(doubling, limit, result):
    plays = ", 1 pass, 2 pass, ".join(["0 3-A", "0 2222", "0 BR", "0 33"])
    moves = f"0 call, 1 pass, 2 pass, {doubling}, {plays}"
    assert GAME.result(after(SWEEP, stock="33R", moves=moves, limit=limit, **GRAB)) == result


@pytest.mark.parametrize(
    ("options", "moves", "typed", "words"),
    [
        ({}, "", "叫地主", "does not call or grab"),
        ({}, "0 bid 1", "抢地主", "does not call or grab"),
        ({}, "0 bid 3", "加倍", "does not play doubling"),
        ({}, "0 bid 3, 0 3", "不加倍", "does not play doubling"),
        (GRAB, "", "叫3分", "bids no points"),
        (GRAB, "", "2", "bids no points"),
        (GRAB, "", "grab", "Nobody has called"),
        (GRAB, "", "double", "once there is a landlord"),
        (GRAB, "0 call", "call", "called already"),
        (GRAB, "0 call, 1 pass, 2 pass", "grab", "bidding is over"),
        (GRAB, "0 call, 1 pass, 2 pass", "3", "after the doubling"),
        (GRAB, "0 call, 1 pass, 2 pass, 0 不加倍, 1 pass, 2 pass", "double", "doubling is over"),
    ],
)
def test_a_word_of_another_rule_or_moment_is_answered_so(options, moves, typed, words):
    state = after(SWEEP, stock="33R", moves=moves, **options)
    with pytest.raises(IllegalMove, match=words):
        GAME.apply(state, GAME.waiting_on(state)[0], GAME.read_move(typed))
