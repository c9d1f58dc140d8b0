"""The computer players, their hints and the review."""

import re
from math import comb
from random import Random

import pytest

from games.dice import GAME
from games.dice.bids import Bid, meant
from games.dice.odds import chance_true
from games.dice.strong import mix
from games.review import decisions, review
from games.simulation import Match, play_match
from games.text import plain
from tests.support.dice import BAR, after, record


def decision(*hands, moves="", **options):
    state = after(*hands, moves=moves, **options)
    [seat] = GAME.waiting_on(state)
    return GAME.view(state, seat), GAME.legal(state, seat)


def odd_decisions(hands):
    """Under all rules, with any number of dice, after bids that are sound, careless or absurd."""
    dice = Random(0)
    for _hand in range(hands):
        sizes = [dice.choice((1, 2, 3, 5, 5)) for _seat in range(dice.choice((2, 2, 3, 5, 8)))]
        sizes = dice.choice((sizes, sizes, [5, 5]))
        rolled = ["".join(dice.choices("123456", k=size)) for size in sizes]
        state = after(*rolled, knockout="on", **{rule: dice.choice(("on", "off")) for rule in BAR})
        while waiting := GAME.waiting_on(state):
            view, legal = GAME.view(state, waiting[0]), GAME.legal(state, waiting[0])
            yield view, legal
            moves = dice.choice((legal[:6], legal[:6], legal, legal[-2:]))
            GAME.apply(state, waiting[0], dice.choice(moves))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "rules", "hands", "most"),
    # The solved table hunts for no habits, so its lead under the classic rules is small.
    [(2, {}, 4000, 0.95), (2, BAR, 1200, 0.9), (4, {}, 1200, 0.9), (4, BAR, 1200, 0.9)],
)
def test_strong_takes_fewer_forfeits_than_easy(seats, rules, hands, most):
    tally = play_match(Match("dice", rules, ("strong", "easy") * (seats // 2), hands, seed=5))
    strong, easy = (sum(player.total for player in tally.players[i::2]) for i in (0, 1))
    assert strong <= most * easy


def test_the_odds_are_binomial():
    view, _legal = decision("13556", "22456", "11344")
    for bid, lacking, share in ((Bid(7, 5, True), 4, 1 / 3), (Bid(3, 1, False), 2, 1 / 6)):
        exact = sum(comb(10, k) * share**k * (1 - share) ** (10 - k) for k in range(lacking, 11))
        assert chance_true(view, bid) == pytest.approx(exact)


def test_strong_sometimes_bids_a_face_that_it_lacks():
    view, _legal = decision("33556", "22456")
    assert 0.05 < sum(r for move, r in mix(view).items() if move.split()[2] not in "356") < 0.7


def test_neither_player_makes_a_move_that_its_own_dice_show_to_be_lost():
    for view, legal in odd_decisions(150):
        chance = chance_true(view, view.bid) if view.bid else None
        easy = GAME.players["easy"](view, legal, Random(0))
        for move in (*mix(view), easy):
            assert move in legal
            if move.startswith("bid"):
                assert chance != 0 and chance_true(view, meant(move, view.bid)) > 0
            else:
                assert chance != (0 if move == "counter" else 1)
        if easy.startswith("bid") and view.bid and chance < 1:
            assert chance_true(view, meant(easy, view.bid)) >= 0.1


def test_strong_raises_a_bid_that_it_holds_even_at_the_top_of_its_table():
    assert "challenge" not in mix(decision("23456", "11111", moves="0 5 1", **BAR)[0])


def test_what_a_hint_says_of_the_dice_is_so():
    for view, legal in odd_decisions(80):
        move, reason = GAME.hint(view, legal, Random(0))
        bid, reason = meant(move, view.bid) if move.startswith("bid") else view.bid, plain(reason)
        own = sum(die == bid.face or (die == 1 and bid.is_wild) for die in view.dice)
        if figures := re.match(r"You hold (\d) of those (\d+) .* (\d+)%", reason):
            percent = pytest.approx(100 * chance_true(view, bid), abs=1)
            assert [*map(int, figures.groups())] == [own, bid.number, percent]
            assert "A bluff" not in reason or own == 0
        elif "cannot be" in reason:
            assert own + view.unseen < bid.number
        else:
            assert "Your own dice make" in reason and own >= bid.number


def test_a_review_finds_a_blunder_and_lets_a_fair_bid_pass():
    def findings(move, **rules):
        hand = record("23456", "55551", moves=f"0 3 5, 1 {move}", **rules)
        return review(GAME, decisions(hand, 1, 1, [1]))

    assert findings("challenge") and findings("bid 9 2") and findings("chop", **BAR)
    assert not findings("bid 5 5")
