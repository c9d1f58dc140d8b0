"""The scorekeeper, with no host: against the referee, and at what cannot be."""

from statistics import median

import pytest

from games.changpai import GAME
from games.changpai.cards import NAMES, WILD, unpack
from games.changpai.holdings import Form
from games.changpai.names import sign
from games.errors import Refusal
from games.text import plain
from tests.support.changpai import WAITS_2B, after
from tests.support.pad import PLAYERS, Sitting, options_of, played

WINNER = "123b 456t 789t 456w 999b 55t (777w) [RRRR] win 2b"
BRACKETS = {Form.PENG: "({})", Form.EXPOSED_KONG: "({})", Form.FOUR: "[{}]"}


def won(rules="classic", how="Mei, self-drawn", flips="2w 3w"):
    return Sitting(rules).type(flips).tap(how)


def pengs(*kinds):
    return [tap for kind in kinds for tap in (kind[0], f"{kind} peng")]


def typed_hand(state, seat):
    cards = unpack(state.hands[seat]) + [WILD] * state.aside[seat]
    words = [NAMES[kind] for kind in cards]
    words += [
        BRACKETS[s.form].format(" ".join(NAMES[k] for k in s.cards)) for s in state.laid[seat]
    ]
    if seat == state.ending.winner:
        words += ["win", NAMES[state.events[-1].kind]]
    return " ".join(words)


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "most"), [("classic", 25), ("nantong", 30), ("rugao", 30)])
def test_a_played_hand_is_tapped_in_quickly_and_gives_the_same_result(preset, most):
    taps = []
    for seed in range(15):
        state, sitting = played(options_of(preset), seed), Sitting(preset)
        taps.append(sitting.tap_in(state))
        assert sitting.question.score.gains == GAME.result(state), sitting.text
    assert median(taps) <= most


@pytest.mark.parametrize(
    "rules",
    ["nantong wilds=on", "rugao buy=on settle=discarder limit=200", "classic settle=winner"],
)
def test_single_house_rules_give_the_same_result(rules):
    for seed in range(8):
        state, sitting = played(options_of(rules), seed), Sitting(rules)
        sitting.tap_in(state)
        assert sitting.question.score.gains == GAME.result(state), sitting.text


@pytest.mark.parametrize(
    ("hands", "moves", "line"),
    [
        ([f"{WAITS_2B} 2b"], "0 win", "dealer's first 23"),
        (["2b", WAITS_2B], "0 discard 2b, 1 win", "Ready as dealt"),
    ],
)
def test_early_wins_double(hands, moves, line):
    state, sitting = after(*hands, moves=moves, preset="nantong"), Sitting("nantong")
    sitting.tap_in(state)
    assert sitting.question.score.gains == GAME.result(state) and line in sitting.text


@pytest.mark.parametrize("preset", ["classic", "rugao"])
def test_typed_hands_give_the_same_result(preset):
    for seed in range(8):
        state, sitting = played(options_of(preset), seed), Sitting(preset)
        winner, counts, _payments = state.ending
        how = winner is not None and (
            "self-drawn" if counts[winner].win.self_drawn else "on a discard"
        )
        sitting.type(" ".join(NAMES[kind] for kind in state.flips))
        sitting.tap(f"{PLAYERS[winner]}, {how}" if how else "Nobody: the stock ran out")
        for seat in sorted(range(3), key=lambda seat: seat != winner):
            if not sitting.question.score:
                sitting.type(typed_hand(state, seat))
            while "dealt all those" in sitting.text:
                dealt = any(
                    f"those {plain(sign(kind))} " in sitting.text for kind in state.dealt[seat]
                )
                sitting.tap("All dealt" if dealt else "Drew some later")
        assert sitting.question.score.gains == GAME.result(state), sitting.text


def test_the_example_of_the_rules_counts_100_tapped_or_typed():
    tapped = won().tap("9", "9b three", *pengs("7w"), "R", "R four", "✓ No more")
    for sitting in (tapped.tap("1 wenqian", "Yazi", "Next"), won().type(WINNER)):
        sitting.tap("All dealt").type("20", "0")
        assert "Mei: 100 hu, a ta win" in sitting.text
        assert "red four concealed, as dealt: 16 × 2 = 32" in sitting.text
        assert sitting.question.score.gains == (180, -60, -120)


@pytest.mark.parametrize(
    "typed", ["90 20 0", "90,20,0", "９０，２０，０", "九十 二十 零", "90hu 20hu 0hu"]
)
def test_three_figures_need_no_generals(typed):
    sitting = Sitting().type(typed).tap("Mei, on a discard")
    assert sitting.question.score.gains == (160, -50, -110)


def test_a_figure_can_give_way_to_cards_which_then_need_the_generals():
    sitting = Sitting().type("90 20 0").tap("Mei, self-drawn", "✏️ Ada", *pengs("R"), "✓ No more")
    assert "Ada: 40 hu" in sitting.tap("R", "H").text


def test_a_figure_is_for_the_player_who_is_being_asked_about():
    sitting = won().tap(*pengs("7w"), "✓ No more")
    assert "How did Mei win?" in sitting.text
    assert "Mei: 1000 hu" in sitting.type("1,000").text and "has Jon?" in sitting.text


def test_a_three_that_may_lie_in_runs_does_not_make_a_piao_by_itself():
    sitting = won("nantong").tap(*pengs("4t", "5t", "6t", "7t", "8t"), "2", "2b three", "✓ 1 bonus")
    assert "✅ ta" in sitting.tap("1 wenqian").answers


def test_only_what_the_rules_need_is_asked():
    assert won(how="Nobody: the stock ran out").question.score.gains == (0, 0, 0)
    assert "has Mei?" in won("nantong", "Nobody: the stock ran out").text
    assert won("classic settle=winner").type("50").question.score.gains == (100, -50, -50)
    assert "Who discarded" in won("classic settle=discarder", "Jon, on a discard").text
    assert "Who discarded" not in won("classic settle=discarder").text


def test_the_deal_and_the_rest_go_round_four_players():
    sitting, seen = Sitting(names=(*PLAYERS, "Bo")), []
    for dealer in (*PLAYERS, "Bo"):
        seen.append(sitting.text.splitlines()[0])
        gains = sitting.type("50 0 0").tap(f"{dealer}, self-drawn").question.score.gains
        sitting.entry = sitting.keeper.begin(sitting.entry, sitting.party)
    assert seen == [
        "Mei deals · Bo rests",
        "Jon deals · Mei rests",
        "Ada deals · Jon rests",
        "Bo deals · Ada rests",
    ]
    assert gains == (-50, -50, 0, 100)


def test_each_part_of_a_complete_hand_can_be_changed():
    sitting = won().tap(
        *pengs("7w", "4t"), "✓ No more", "Next", *pengs("R"), "✓ No more", "✓ No more"
    )
    assert sitting.question.score.gains == (70, -20, -50)
    sitting.tap("✏️ Generals", "R", "H")
    assert "red★ peng: 4 × 8 = 32" in sitting.text
    sitting.tap("✏️ Mei", "Remove", "4t peng", "✓ No more", "Yazi", "Next")
    assert "4‖" not in sitting.text and "Yazi" in sitting.text
    sitting.tap("✏️ Winner", "Jon, on a discard", "✓ No more", "Next", "✓ No more")
    assert sitting.question.score.gains == (-40, 110, -70)


SEVEN = pengs("1t", "4t", "5t", "6t", "7t", "8t", "9t")


@pytest.mark.parametrize(
    ("rules", "taps", "reason"),
    [
        ("classic", ["2", "2w kong"], "5 of 2万"),
        ("classic", [*pengs("7w"), "✓ No more", "Next", "7", "7w three"], "6 of 7万"),
        ("classic", [*SEVEN, *pengs("7w")], "eight sets"),
        ("classic", [*SEVEN, "✓ No more", "1 wenqian"], "eight sets"),
        ("classic", [*SEVEN, "✓ No more", "ta", "Next"], "are a piao"),
        ("classic", [*SEVEN, "✓ No more", "Yazi", "Next"], "this hand has none"),
        ("classic", ["5", "5t + wild"] * 4, "8 wilds"),
        ("classic", [*pengs("7w"), "✓ No more", "qing", "Next"], "all runs"),
        ("classic", [*pengs("7w"), "✓ No more", "piao", "Next"], "this hand has 1"),
        ("classic", ["✓ No more", "ta", "Next"], "it is a qing"),
        ("nantong", ["✓ 3 bonus", "Next", "✓ 3 bonus"], "6 bonus cards"),
        ("nantong", ["1", "1b kong", "✓ 0 bonus", "1 wenqian"], "5 of 1●"),
        ("nantong wilds=on", ["5", "5t three", "5", "5t + wild"], "counts once"),
    ],
)
def test_a_tap_that_cannot_be_is_refused_with_the_reason(rules, taps, reason):
    sitting = won(rules).tap(*taps[:-1])
    with pytest.raises(Refusal, match=reason):
        sitting.tap(taps[-1])


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["5"], "rounded up to a ten"),
        (["20"], "too few for a win"),
        (["400"], "limit at this table is 300"),
        (["90,200"], "all three"),
        (["-40"], "cannot read"),
        (["五万"], "name the winning card"),
        ([f"{WINNER} flips 1t 1w"], "other generals"),
        ([f"{WINNER} self-drawn"], "won on a discard"),
        ([f"{WINNER} nantong"], "its own rules"),
        (["123b win 2b"], "This has 3"),
        (["50", WINNER], "Jon did not win"),
        ([WINNER.replace("]", "]!"), "123t 456b 789b 123w 456w 888w RR HH"], "6 of red"),
    ],
)
def test_a_typed_answer_that_cannot_be_is_refused_with_the_reason(texts, reason):
    sitting = won("classic limit=300", "Mei, on a discard").type(*texts[:-1])
    with pytest.raises(Refusal, match=reason):
        sitting.type(texts[-1])
