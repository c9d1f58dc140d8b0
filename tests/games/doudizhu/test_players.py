from copy import copy
from random import Random

import numpy as np
import pytest

from games.doudizhu import GAME, endgame, strong
from games.doudizhu.arranging import groups, worthwhile
from games.doudizhu.plays import ALL_CARDS, PLAYS, answers, leading_moves, leads, pack, spell
from games.options import read_options
from games.simulation import Match, play_match
from games.text import plain
from tests.support.doudizhu import after, ending
from tools import train_doudizhu
from tools.doudizhu_learning import Network
from tools.doudizhu_selfplay import deal, play

GRAB = {"bidding": "grab", "doubling": "on"}
STRONG, WEAK = "3456789TJKKAA22BR", "33457889TTQQKKA46"


def chosen(*position):
    play = strong.play(*ending(*position))
    return spell(play.cards) if play else ""


def advice(state):
    [seat] = state.waiting
    return GAME.hint(GAME.view(state, seat), state.legal, Random(0))


def test_an_arrangement_uses_every_card_once():
    dice = Random(0)
    for size in [*range(1, 21)] * 20:
        hand = pack(dice.sample(spell(ALL_CARDS), size))
        assert sum(play.cards for play in groups(hand)) == hand


@pytest.mark.parametrize("ranks", ["333444555666777888", "333444555666789TJQKA", "QQQKKKAAA222BR"])
def test_so_does_that_of_a_freak_hand(ranks):
    assert sum(play.cards for play in groups(pack(ranks))) == pack(ranks)


def test_the_network_is_offered_legal_plays_and_every_one_without_kickers():
    dice, deck = Random(0), spell(ALL_CARDS)
    for _deal in range(150):
        few_ranks = deck[dice.randrange(30) :]  # for aeroplanes and bombs
        hand, other = (pack(dice.sample(few_ranks, dice.randint(1, 20))) for _hand in range(2))
        table = dice.choice([None, dice.choice(leads(other))])
        legal, offered = (
            set(answers(hand, table) if table else leads(hand)),
            worthwhile(hand, table),
        )
        assert {play for play in legal if not play.kickers} <= set(offered) <= legal


@pytest.mark.parametrize(
    ("hand", "options", "moves", "move"),
    [
        (STRONG, {}, "", "bid 3"),
        (WEAK, {}, "", "pass"),
        (STRONG, GRAB, "", "call"),
        (WEAK, GRAB, "", "pass"),
        (STRONG, GRAB, "0 call, 1 grab, 2 pass", "grab"),
        (WEAK, GRAB, "0 call, 1 grab, 2 pass", "pass"),
        (STRONG, GRAB, "0 call, 1 pass, 2 pass", "double"),
        (WEAK, GRAB, "0 pass, 1 call, 2 pass, 1 double, 2 pass", "pass"),
    ],
)
def test_strong_bids_by_its_cards(hand, options, moves, move):
    assert advice(after(hand, stock="5JA", moves=moves, **options)).move == move


def test_strong_takes_a_win_that_it_can_prove():
    assert chosen("322", "4KK", "5AA") == "22"
    assert chosen("3BR", "45", "2") == "BR"


@pytest.mark.parametrize("rules", [{}, GRAB], ids=["classic", "grab"])
def test_strong_beats_easy(rules):
    options = read_options(GAME.options, rules)
    tally = play_match(Match("doudizhu", options, ("strong", "easy", "easy"), 60, 0))
    assert tally.players[0].mean > tally.players[0].ci95


def test_what_a_hint_promises_is_true_of_the_hidden_cards():
    dice, options, checked = Random(0), read_options(GAME.options, {}), set()
    for _hand in range(20):
        state = GAME.start(GAME.deal(dice.sample(GAME.deck({}), 54), 3, options), options)
        GAME.apply(state, 0, "bid 3")
        sure_winners = set()
        while state.waiting:
            [seat], (move, reason) = state.waiting, advice(state)
            said, others = plain(reason), [state.hands[0]] if state.waiting[0] else state.hands[1:]
            if "cannot beat it" in said:
                assert not any(answers(hand, PLAYS[move]) for hand in others)
                checked.add("lead")
            if "Nothing in your hand" in said:
                assert state.legal == ["pass"]
            if "nor stop you" in said or "must be higher" in said:
                sure_winners.add(seat)
                checked.add("win")
            GAME.apply(state, seat, move)
        assert sure_winners <= set(GAME.outcome(state).winners)
    assert checked == {"lead", "win"}


def test_a_review_finds_a_thrown_win_and_passes_an_equal_one():
    state = after("3456789TJQKA2222B", stock="33R", moves="0 bid 3, 0 3-A, 1 pass, 2 pass")
    view, legal, hint = GAME.view(state, 0), GAME.legal(state, 0), advice(state)
    assert "cannot beat it" in plain(hint.reason)
    assert GAME.regret(view, legal, "play BR", hint.move, Random(0)) == 0
    assert GAME.regret(view, legal, "play 3", hint.move, Random(0)) > 0


def test_a_review_finds_a_strong_hand_that_did_not_bid():
    state = after(STRONG)
    view, legal = GAME.view(state, 0), GAME.legal(state, 0)
    assert GAME.regret(view, legal, "pass", "bid 3", Random(0)) > 0
    assert GAME.regret(view, legal, "bid 2", "bid 3", Random(0)) == 0


def test_self_play_keeps_to_the_rules():
    dice = np.random.default_rng(0)
    (hands, stock), offers = deal(20, dice), []

    def choose(_numbers, cards, at, moves):
        offers.extend(
            zip(cards[at.turn, moves.position].tolist(), moves.cards.tolist(), strict=True)
        )
        assert (cards.sum(0) == at.unplayed).all()
        assert [len(spell(hand)) for hand in cards.ravel().tolist()] == at.counts.ravel().tolist()
        return train_doudizhu.best_of(dice.random(len(moves.cards)), moves.position)

    winner, _bombs = play(hands, stock, [choose] * 3)
    assert set(winner) == {-1, 1}
    assert all(not cards or cards in {p.cards for p in leads(hand)} for hand, cards in offers[::20])


def test_the_trainers_gradients_teach_a_network():
    dice = np.random.default_rng(0)
    positions, moves = dice.integers(2, size=(40, 3)), dice.integers(2, size=(120, 3))
    of = np.arange(120) // 3
    wanted = positions[of, 0] ^ moves[:, 0]  # which needs both kinds of input, and a hidden layer
    network = Network.new(3, 3, (8, 16, 8), dice)
    for _step in range(150):
        network.climb(wanted - network(positions, moves, of), 0.02)
    assert network(positions, moves, of) == pytest.approx(wanted, abs=0.2)


def test_the_endgame_solver_agrees_with_trying_everything_in_the_engine():
    def wins(state, move):
        [seat], later = state.waiting, copy(state)
        later.hands, later.counts, later.events = state.hands[:], state.counts[:], []
        later.make(move)
        if not later.waiting:
            return True
        is_partner = 0 not in (seat, *later.waiting)
        return any(wins(later, answer) for answer in later.legal) == is_partner

    dice, solver, found = Random(0), endgame.Solver(), set()
    for _ending in range(40):
        state, cards = after(moves="0 bid 3"), dice.sample("333344455566BR", 9)
        state.hands, state.counts = [pack(cards[seat::3]) for seat in range(3)], [3, 3, 3]
        state.legal = leading_moves(state.hands[0])
        while state.waiting:
            [seat], move = state.waiting, dice.choice(state.legal)
            hands = (*state.hands[seat:], *state.hands[:seat])
            has_passed = state.owner == (seat + 1) % 3
            solved = solver.wins(PLAYS.get(move), hands, seat, state.to_beat, has_passed)
            assert solved == wins(state, move)
            found.add(solved)
            state.make(move)
    assert found == {True, False}


def test_the_search_knows_that_the_landlord_holds_what_it_took():
    hand, memory = ending("3K", "45", "6Q", "3")
    [guessing] = endgame.chances(hand, memory, [PLAYS["play 5"]])
    memory.stock, memory.moves = pack("K"), []
    assert endgame.chances(hand, memory, [PLAYS["play 5"]]) == [0] and guessing > 0
