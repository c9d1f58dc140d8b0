"""The deal, turns, kongs, claims, timeouts and house rules."""

import pytest

from games.changpai import GAME
from games.changpai.cards import KINDS, WILD, copies, size
from games.composer import Composer
from games.errors import IllegalMove, ImpossibleDeal
from games.presentation import Scene
from tests.support.changpai import (
    WAITS_2B,
    WAITS_2B_5B,
    after,
    decision,
    names,
    rigged,
    run_down,
)

ALL_DIFFERENT = "123456789t 123456789b 123w Q *"
LOSER = "11t 22t 44t 55t 77t 88t 44b 66b 99b 11w 44w"


def hu(state):
    return GAME.outcome(state).details["hu"]


def test_a_flipped_wild_goes_under_the_stock():
    naturals = [card for card in GAME.deck({}) if card != "*"]
    deck = [*naturals[:67], "*", naturals[67], "*", *naturals[68:], "*", "*", "*"]
    deal = GAME.deal(deck, 3, {})
    assert deal.flips == tuple(naturals[67:69])
    assert deal.stock == (*naturals[69:], *"*****")


def test_without_wilds_the_deck_has_120_cards():
    assert len(GAME.deck({"wilds": "off"})) == 120
    with pytest.raises(ImpossibleDeal, match="5 of \\*, and the deck has 0"):
        GAME.read_deal(rigged().deal, {"wilds": "off"})


def test_a_wild_cannot_be_a_general():
    with pytest.raises(ImpossibleDeal, match="neither can be a wild"):
        rigged(flips="* 2w")


def test_three_of_four_play_and_the_deal_moves_on():
    assert [GAME.players_among(seated) for seated in GAME.seats] == [3, 3]
    assert GAME.next_leader((200, -100, -100), {}) == 1


def test_a_peng_skips_a_seat_and_must_be_followed_by_a_discard():
    state = after("5b", "", "55b 4444t", moves="0 discard 5b, 2 peng")
    assert GAME.waiting_on(state) == (2,)
    assert {move.split()[0] for move in GAME.legal(state, 2)} == {"discard"}
    assert GAME.view(state, None).discards == ((), (), ())


def test_a_run_is_claimed_only_to_win():
    state = after("2b", "13b", WAITS_2B, moves="0 discard 2b")
    assert (GAME.legal(state, 1), GAME.legal(state, 2)) == ((), ("win", "pass"))


def test_the_fourth_card_may_be_added_on_a_later_turn():
    moves = "0 discard 5b, 1 peng, 1 discard Q, 2 discard R, 0 discard H, 1 kong 5b"
    state = after("5b H", "555b Q", "R", stock="1t 2t 3t 4t", moves=moves)
    view = GAME.view(state, 1)
    assert (view.events[-1].act, view.drawn, size(view.hand)) == ("added kong", KINDS["4t"], 20)
    assert [len(laid.cards) for laid in view.laid[1]] == [4]


@pytest.mark.parametrize("answers", ["1 win, 2 win", "2 win, 1 win"])
def test_of_two_wins_the_next_seat_takes_it(answers):
    state = after("2b", WAITS_2B, WAITS_2B_5B, moves=f"0 discard 2b, {answers}")
    assert GAME.outcome(state).winners == (1,)


def test_a_pass_bars_no_later_claim():
    state = after("2b", "2b", WAITS_2B, moves="0 discard 2b, 2 pass, 1 discard 2b, 2 win")
    assert GAME.outcome(state).winners == (2,)


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "0 discard H", "You hold no white flower"),
        ("", "0 win", "not complete"),
        ("", "0 pass", "no discard to claim"),
        ("", "0 kong", "names its card"),
        ("", "0 kong *", "Wilds make no kong"),
        ("", "0 kong 5b", "needs the 5 of coins four times"),
        ("0 discard 5b", "1 discard 5b", "First claim the 5 of coins"),
        ("0 discard 5b", "1 kong 5b", "names no card"),
        ("0 discard 5b", "1 kong", "needs the 5 of coins three times"),
        ("0 discard 5b", "1 win", "does not complete"),
        ("0 discard 2b", "2 peng", "needs the 2 of coins twice"),
        ("0 discard 5b, 1 peng", "1 win", "you must discard"),
    ],
)
def test_a_refusal_names_the_rule(moves, move, reason):
    state = after("25b", "55b HH", WAITS_2B, moves=moves)
    with pytest.raises(IllegalMove, match=reason):
        GAME.apply(state, int(move[0]), move[2:])


def test_the_last_card_allows_no_kong_and_then_the_hand_is_washed_out():
    state = run_down(after("", "", "QQQQ 1t"), 0)
    assert GAME.waiting_on(state) == (2,)
    with pytest.raises(IllegalMove, match="stock is empty"):
        GAME.apply(state, 2, "kong Q")
    GAME.apply(state, 2, "discard Q")
    assert (GAME.result(state), hu(state)) == ((0, 0, 0), [0, 0, 0])
    assert GAME.outcome(state).kinds == ("washout",)


@pytest.mark.parametrize("settle", ["difference", "winner"])
def test_a_counted_washout_settles_the_differences(settle):
    hands = (f"{LOSER} H", LOSER, "33t 66t 11b 22b 33b 22w 33w 5w 66w 9w QQQQ")
    state = run_down(after(*hands, stock="R " * 4, washout="count", settle=settle), 0)
    GAME.apply(state, 2, GAME.timeout_move(*decision(state, 2)))
    assert hu(state) == [0, 0, 40]
    assert GAME.result(state) == (-40, -40, 80)


@pytest.mark.parametrize(
    ("rules", "moves", "result"),
    [
        ({}, "0 discard 2b, 1 win", (-140, 250, -110)),
        ({"settle": "winner"}, "0 discard 2b, 1 win", (-130, 260, -130)),
        ({"settle": "discarder"}, "0 discard 2b, 1 win", (-260, 260, 0)),
        ({"settle": "discarder"}, "0 discard *, 1 win", (-140, 280, -140)),
        ({"limit": 100}, "0 discard 2b, 1 win", (-110, 190, -80)),
        ({"limit": 5}, "0 discard 2b, 1 win", (-10, 5, 5)),
    ],
)
def test_who_pays(rules, moves, result):
    dealer = "11t 22t 44t 55t 77t 88t 44b 66b 99b 11w 4w 2b *"
    third = "33t 66t 11b 33b 55b 22w 33w 555w 66w 77w Q"
    state = after(dealer, WAITS_2B, third, stock="2b", moves=moves, **rules)
    assert GAME.result(state) == result


def test_bonus_cards_are_replaced_in_seat_order_and_add_to_everyones_hu():
    dealer, third = f"{LOSER[:-4]} 2b **", "33t 66t 11b 33b 55b 22w 33w 55w 66w 77w Q R"
    state = after(dealer, WAITS_2B.replace("HH", "H*"), third, stock="Q * R H", wilds="bonus")
    assert GAME.view(state, None).aside == (3, 1, 0)
    assert [size(GAME.view(state, seat).hand) for seat in range(3)] == [23, 22, 22]
    assert not any(copies(GAME.view(state, seat).hand, WILD) for seat in range(3))
    GAME.apply(state, 0, "discard 2b")
    GAME.apply(state, 1, "win")
    assert hu(state) == [50, 140, 0]


def test_a_dealer_wins_on_the_last_card_that_replaced_a_bonus_card():
    state = after(f"* {WAITS_2B}", stock="2b", wilds="bonus", moves="0 win")
    assert hu(state)[0] == 20 + 80 + 20 + 10 + 10 + 10


def test_the_one_hand_with_24_moves_has_taps_for_each():
    state = after(ALL_DIFFERENT)
    legal = GAME.legal(state, 0)
    assert list(legal) == ["win", *(f"discard {c}" for c in names(ALL_DIFFERENT))]
    composer = Composer(GAME.presenter, GAME.view(state, 0), legal, Scene("ABC", [0] * 3))
    assert [len(composer.route(move)) for move in legal] == [1] + [3] * 23
    GAME.apply(state, 0, "discard *")
    assert GAME.waiting_on(state) == (1,)


@pytest.mark.parametrize(
    ("hands", "how", "expected"),
    [
        ((f"{WAITS_2B} 2b",), {}, "win"),
        (("2b", WAITS_2B), {"moves": "0 discard 2b"}, "win"),
        (("5b", "555b"), {"moves": "0 discard 5b"}, "pass"),
        (("Q", WAITS_2B), {"moves": "0 discard Q", "stock": "5t"}, "discard 5t"),
        ((f"Q {WAITS_2B}",), {}, "discard Q"),
        (
            ("Q", "123t 456t 789t 123w 456w 789w H 19b R"),
            {"moves": "0 discard Q", "stock": "*"},
            "discard R",
        ),
    ],
)
def test_the_timeout_move(hands, how, expected):
    state = after(*hands, **how)
    assert GAME.timeout_move(*decision(state, GAME.waiting_on(state)[0])) == expected


def test_the_outcome_counts_personal_figures():
    outcome = GAME.outcome(after(f"{WAITS_2B} 2b", moves="0 win"))
    assert outcome.kinds == ("qing", "self-drawn")
    assert outcome.figures[0] == {
        "best_hu": 140,
        "winning_hu": 140,
        "self_drawn": 1,
        "piao": 0,
        "qing": 1,
    }
