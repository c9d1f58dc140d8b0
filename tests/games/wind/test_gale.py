"""Larger hands, drawing back up, and the preset that is made of them."""

from random import Random

import pytest

from games.composer import Composer
from games.errors import ImpossibleDeal
from games.presentation import Scene
from games.simulation import Match, play_match
from games.text import join, plain
from games.wind import GAME
from tests.support.wind import after, decision, options, record

GALE = GAME.presets[0].options
HANDS = ("3D 4D 5D 9C JH KD 2S", "6C 7C 8C 9H JS KC AD", "3H 4H 6H 8H 10H QH AH")
STOCK = "3S 4S 5S 6S 7S 8S 9S"


def drawn(state):
    return [" ".join(GAME.view(state, seat).just_drawn) for seat in range(3)]


def test_after_a_trick_all_draw_back_up_from_the_next_leader_on():
    state = after(*HANDS, stock=STOCK, moves="0 3 4 5, 1 6 7 8, 2 pass, 0 pass", **GALE)
    assert drawn(state) == ["6S 7S 8S", "3S 4S 5S", ""]
    public = GAME.view(state, None)
    assert (public.counts, public.stock, public.just_drawn) == ((7, 7, 7), 1, ())


def test_the_last_of_the_stock_goes_as_far_as_it_can():
    state = after(*HANDS, stock="3S 4S 5S 6S", moves="0 3 4 5, 1 catch", **GALE)
    assert drawn(state) == ["6S", "3S 4S 5S", ""]
    assert GAME.view(state, None).counts == (5, 7, 7)


def test_a_quitter_draws_nothing_and_the_others_still_do():
    state = after(*HANDS, stock=STOCK, moves="0 3D, 1 6C, 1 quit, 2 pass, 0 pass", **GALE)
    assert drawn(state) == ["3S", "", ""] and GAME.waiting_on(state) == (2,)


@pytest.mark.parametrize(("players", "size"), [(2, 10), (5, 10), (6, 8), (10, 5)])
def test_a_full_table_gets_as_many_cards_as_go_round(players, size):
    rules = options(cards="10", draw="refill")
    deal = GAME.deal(GAME.deck(rules), players, rules)
    assert {len(hand) for hand in deal.hands} == {size}
    assert GAME.read_deal(deal, rules) == deal
    assert GAME.view(GAME.start(deal, rules), None).rules.refill == size


@pytest.mark.parametrize(("rules", "cause"), [({}, "needs 5 cards"), (GALE, "draw=refill")])
def test_a_record_must_fit_its_rules(rules, cause):
    with pytest.raises(ImpossibleDeal, match=cause):
        record(*HANDS, **rules)


def test_a_run_still_ends_at_five_and_a_bomb_does_not_hide_the_catch():
    hands = ("3D 4D 5D 6D 7D 8D KD", "9D 9C 9H 9S 10C JC QC")
    assert max(len(move.split()) for move in GAME.legal(after(*hands, cards="7"), 0)) == 1 + 5
    legal = GAME.legal(after(*hands, cards="7", moves="0 3 4 5 6"), 1)
    assert (legal[0], legal[-2]) == ("catch", "play 9D 9C 9H 9S")


def test_among_many_moves_a_single_is_one_tap_and_a_shape_two():
    state = after("3D 3C 4D 4C 5D 5C 6D", "9D 9C 9H 9S 10C JC QC", cards="7")
    view, legal, _dice = decision(state)
    composer = Composer(GAME.presenter, view, legal, Scene("AB", [0, 0]))
    assert len(legal) > 23
    assert all(len(composer.route(move)) == min(2, move.count(" ")) for move in legal)
    assert plain(composer.label("play 3D 4C 5D")) == "run of 3 · 3♦ 4♣ 5♦"


@pytest.mark.parametrize(
    ("rules", "result"),
    [(GALE, (-67, 131, -64)), ({"cards": "7", "draw": "refill"}, (-67, 20, -64))],
)
def test_the_preset_is_zero_sum_and_older_tables_are_not_and_neither_has_a_game_score(
    rules, result
):
    state = after(*HANDS, stock=STOCK, moves="0 quit, 2 quit", **rules)
    assert GAME.result(state) == result
    lines = GAME.presenter.settlement(GAME.view(state, None), Scene("ABC", [0] * 3)).lines
    lines += [line for page in GAME.presenter.rules_under(options(**rules)) for line in page.lines]
    assert "game score" not in plain(join(lines)).lower()


def test_the_first_rule_page_follows_the_table():
    def first_page(**rules):
        return plain(join(GAME.presenter.rules_under(options(**rules))[0].lines))

    assert "7 cards" in first_page(**GALE) and "draws back up" in first_page(**GALE)
    assert "five cards" in first_page() and "draws" not in first_page()


def test_strong_sheds_a_weak_card_and_keeps_its_run_while_hands_are_refilled():
    hands = ("3C 7D 8D 9D JH KD 2S", *HANDS[1:])
    view, legal, _dice = decision(after(*hands, stock=STOCK, **GALE))
    move, reason = GAME.hint(view, legal, Random(0))
    assert move == "play 3C" and "draw back up" in plain(reason)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [3, 4, 5])
def test_gale_has_decisions_and_fair_seats_in_a_short_hand(seats):
    tally = play_match(Match("wind", options(**GALE), ("easy",) * seats, 1000, 1))
    assert tally.real_decisions / tally.hands / seats >= 4
    assert tally.decisions / tally.hands * 6 < 5 * 60
    assert all(abs(seat.win_rate - 1 / seats) < 0.05 for seat in tally.seats)
