"""Play under the rules of Nantong and Rugao: one general, early wins and buying."""

from itertools import product
from random import Random

import pytest

from games.changpai import GAME
from games.changpai.count import Doubling
from games.errors import IllegalMove, ImpossibleDeal, OutOfTurn
from games.text import join, plain
from tests.support.changpai import SCENE, WAITS_2B, WAITS_2B_5B, after, decision, rigged, run_down

DOUBLES = {"doubles": "on", "wilds": "off"}
DEALER = "11t 22t 44t 55t 77t 88t 44b 66b 99b 11w Q 2b R"
WITH_FOUR = "123t 456t 789t 123w 456w 9999w HH 1b"


def doublings(state):
    return state.ending.counts[state.ending.winner].doublings


def shown(state, seat):
    view, legal = decision(state, seat)
    lines = [*GAME.presenter.board(view, SCENE), *GAME.presenter.hand(view, legal, SCENE).lines]
    return plain(join(lines, "\n"))


def test_one_general_leaves_the_second_card_in_the_stock():
    deck = Random(1).sample(GAME.deck({}), 125)
    one, two = GAME.deal(deck, 3, {"generals": "1"}), GAME.deal(deck, 3, {})
    assert (one.hands, (*one.flips, *one.stock)) == (two.hands, (*two.flips, *two.stock))
    assert len(one.flips) == 1
    for deal, options in ((one, {}), (two, {"generals": "1"})):
        with pytest.raises(ImpossibleDeal, match="flips must be"):
            GAME.read_deal(deal, options)


@pytest.mark.parametrize(
    ("flip", "general", "family"),
    [("8w", "8万", "every 2-5-8"), ("H", "white", "thousand red white, every 3-6-9")],
)
def test_the_board_names_the_family_of_one_general(flip, general, family):
    line = shown(after(flips=flip, preset="rugao"), 0).splitlines()[0]
    assert line == f"Worth most ★ {general} · more ☆ {family}"


def test_the_dealer_doubles_on_the_first_23_only():
    assert doublings(after(f"{WAITS_2B} 2b", moves="0 win", **DOUBLES)) == (Doubling.FIRST_23,)
    later = "0 discard Q, 1 discard 9b, 2 discard 9b, 0 win"
    assert not doublings(after(f"{WAITS_2B} Q", stock="9b 9b 2b", moves=later, **DOUBLES))
    kong = after(f"{WITH_FOUR} 3b", stock="2b", moves="0 kong 9w, 0 win", **DOUBLES)
    assert not doublings(kong)


def test_a_dealers_replaced_bonus_cards_are_among_the_first_23():
    state = after(f"{WAITS_2B} *", stock="2b", moves="0 win", preset="nantong")
    assert doublings(state) == (Doubling.FIRST_23,)
    assert state.ending.counts[0].hu == (20 + 80 + 20 + 10 + 10 + 10) * 2


@pytest.mark.parametrize(
    ("stock", "moves"),
    [
        ("", "0 discard 2b, 1 win"),
        ("2b", "0 discard Q, 1 win"),
        ("Q Q Q", "0 discard Q, 1 discard Q, 2 discard Q, 0 discard 2b, 1 win"),
        # Passing a claim, or a win, changes nothing in the hand.
        ("Q Q Q", "0 discard R, 1 pass, 1 discard Q, 2 discard Q, 0 discard 2b, 1 win"),
        ("5b", "0 discard 2b, 1 pass, 1 win"),
    ],
)
def test_a_hand_dealt_ready_doubles_while_it_stays_as_it_was(stock, moves):
    how = {"stock": stock, "moves": moves, "wilds": "off"}
    doubled, usual = (after(DEALER, WAITS_2B_5B, doubles=rule, **how) for rule in ("on", "off"))
    assert doublings(doubled) == (Doubling.DEALT_READY,)
    assert doubled.ending.counts[1].hu == 2 * usual.ending.counts[1].hu


@pytest.mark.parametrize(
    ("hand", "stock", "moves"),
    [
        (WAITS_2B_5B, "1b Q Q", "1 discard 4b, 0 pass, 2 discard Q, 0 discard 2b"),
        (WAITS_2B[:-3] + "3b 9b", "1b Q Q", "1 discard 9b, 0 pass, 2 discard Q, 0 discard 2b"),
        (WAITS_2B_5B, "Q 3b", "1 peng, 1 discard 4b, 0 pass, 2 discard Q, 0 discard 3b"),
    ],
    ids=["changed", "ready only after a draw", "claimed"],
)
def test_any_other_hand_does_not(hand, stock, moves):
    moves = f"0 discard {'R' if 'peng' in moves else 'Q'}, {moves}, 1 win"
    assert doublings(after(DEALER, hand, stock=stock, moves=moves, **DOUBLES)) == ()


def test_a_concealed_kong_is_no_claim():
    hand, moves = WAITS_2B.replace("789w", "999w"), "0 discard Q, 1 kong 9w, 1 win"
    state = after(DEALER, hand, stock="9w 2b", moves=moves, **DOUBLES)
    assert doublings(state) == (Doubling.DEALT_READY,)


def test_a_hand_is_dealt_ready_once_its_bonus_cards_are_replaced():
    how = {"stock": "4b", "moves": "0 discard 2b, 1 win", "preset": "nantong"}
    assert doublings(after(DEALER, WAITS_2B_5B[:-3] + "3b *", **how)) == (Doubling.DEALT_READY,)


def test_a_seat_dealt_ready_is_told_so_and_its_waits_are_doubled():
    text = shown(after(DEALER, WAITS_2B_5B, preset="nantong"), 1)
    assert "You win on 2● 5● for 400 hu" in text and "Dealt ready" in text
    assert "Dealt ready" not in shown(after(DEALER, WAITS_2B_5B), 1)


def test_strong_keeps_a_hand_that_was_dealt_ready():
    def discard(**rules):
        state = after(DEALER, WAITS_2B, stock="4b", moves="0 discard Q", flips="7b 2b", **rules)
        return GAME.players["strong"](*decision(state, 1), Random(0))

    assert (discard(wilds="off"), discard(**DOUBLES)) == ("discard 1b", "discard 4b")


def test_a_counted_washout_doubles_the_three_olds_and_nothing_else():
    state = run_down(after("", "", "QQQ RRR HHH", preset="nantong", wilds="off"), 0)
    GAME.apply(state, state.turn, GAME.timeout_move(*decision(state, state.turn)))
    for seat in GAME.waiting_on(state):
        GAME.apply(state, seat, "pass")
    count = state.ending.counts[2]
    assert [held.hu for held in count.holdings if held.doubled] == [16, 16, 16]
    assert count.hu == count.bottom


@pytest.mark.parametrize("moves", ["", "1 buy", "2 stay, 0 buy"])
def test_nobody_sees_a_card_or_an_answer_until_all_have_said(moves):
    rules = {"buy": "on", "preset": "nantong"}
    state = after("**", WAITS_2B, moves=moves, **rules)
    other = after("", "", "*", flips="Q R", moves=moves.replace("buy", "stay"), **rules)
    assert GAME.view(state, None) == GAME.view(other, None)
    for seat in GAME.waiting_on(state):
        assert decision(state, seat) == decision(other, seat)
        assert GAME.legal(state, seat) == ("buy", "stay")
        assert GAME.timeout_move(*decision(state, seat)) == "stay"


def test_the_answers_are_told_together_and_then_the_dealer_starts():
    state = after("*", buy="on", wilds="bonus", moves="2 buy, 0 stay, 1 buy")
    events = [plain(GAME.presenter.event(event, SCENE)) for event in state.events]
    assert events == ["Mei stays", "Jon buys", "Ada buys", "Mei lays a bonus card aside"]
    assert GAME.waiting_on(state) == (0,)
    assert "Jon bought" in shown(state, 0)


@pytest.mark.parametrize("answers", list(product(["stay", "buy"], repeat=3)))
def test_each_buyer_of_a_pair_adds_their_difference_again(answers):
    said = "".join(f"{seat} {answer}, " for seat, answer in enumerate(answers))
    state = after(DEALER, WAITS_2B, "QQQ", buy="on", moves=f"{said} 0 discard 2b, 1 win")
    hu = GAME.outcome(state).details["hu"]
    assert len(set(hu)) == 3
    assert GAME.result(state) == tuple(
        sum((hu[a] - hu[b]) * (1 + [answers[a], answers[b]].count("buy")) for b in range(3))
        for a in range(3)
    )


@pytest.mark.parametrize(
    ("settle", "result", "line"),
    [
        ("winner", (-260, 650, -390), "Ada gives Jon 390 points (130 × 3 for buying)"),
        ("discarder", (-520, 520, 0), "Mei gives Jon 520 points (260 × 2 for buying)"),
    ],
)
def test_buying_raises_what_is_paid_to_a_winner(settle, result, line):
    moves = "0 stay, 1 buy, 2 buy, 0 discard 2b, 1 win"
    state = after(DEALER, WAITS_2B, buy="on", settle=settle, moves=moves)
    assert GAME.result(state) == result
    assert line in map(plain, GAME.presenter.settlement(GAME.view(state, None), SCENE).lines)


@pytest.mark.parametrize(
    ("buy", "moves", "move", "error", "reason"),
    [
        ("on", "", "discard Q", IllegalMove, "First say buy or stay"),
        ("on", "0 stay", "buy", OutOfTurn, "nothing to decide"),
        ("on", "0 stay, 1 stay, 2 stay", "buy", IllegalMove, "comes before the cards"),
        ("off", "", "buy", IllegalMove, "only at a table with buy=on"),
    ],
)
def test_buying_has_its_one_moment(buy, moves, move, error, reason):
    with pytest.raises(error, match=reason):
        GAME.apply(after("Q", buy=buy, moves=moves), 0, move)


def test_buying_is_typed_in_either_language_and_in_secret():
    moves = [GAME.read_move(typed) for typed in ("Buy", "买", "买庄", "STAY", "不买")]
    assert moves == ["buy"] * 3 + ["stay"] * 2
    assert set(moves) <= GAME.secret_verbs


def test_strong_buys_as_dealer_and_easy_never():
    state = rigged(buy="on").replay()
    for level, answers in (("strong", ["buy", "stay", "stay"]), ("easy", ["stay"] * 3)):
        assert [GAME.players[level](*decision(state, s), Random(0)) for s in range(3)] == answers
