"""Moves as people type them, and as we print them."""

import pytest

from games.composer import Composer
from games.dice import GAME
from games.errors import UnreadableMove
from games.presentation import COMPOSE
from games.text import LANGUAGES, plain
from tests.support.dice import BAR, after, record
from tests.support.playouts import scene_of, states

HANDS = ("13556", "22456", "11344")
CHALLENGES = "Challenge!|c|liar|I call|开|開|抢开|不信|我开|我开你！|开他|我不信"
UNCLEAR = "45|4 7|0 5|-4 5|4.5|fives|twenty five|4 5 6|不开|别开|开心|3个4斋飞|哈哈|"


@pytest.mark.parametrize(
    "typed",
    [
        *("bid 12 5", "12 5", "12x5", "12 × 5", "12 5s", "12 5’s", "Twelve fives!", "12 × fives"),
        *("12个5", "十二个五", "叫12個5點", "１２　５", "12 5️⃣", "12, 5", "raise to 12 ⚄"),
    ],
)
def test_a_bid_as_people_type_it(typed):
    assert GAME.read_move(typed) == "bid 12 5"


@pytest.mark.parametrize(
    ("typed", "bid"),
    [("six fives", "6 5"), ("bid six 6", "6 6"), ("six x 5", "6 5"), ("twenty six 2s", "26 2")],
)
def test_the_x_of_six_is_no_times_sign(typed, bid):
    assert GAME.read_move(typed) == f"bid {bid}"


@pytest.mark.parametrize("typed", CHALLENGES.split("|"))
def test_a_challenge_as_people_type_it(typed):
    assert GAME.read_move(typed) == "challenge"


@pytest.mark.parametrize(
    "typed",
    UNCLEAR.split("|"),
)
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(UnreadableMove, match="how many dice"):
        GAME.read_move(typed)


@pytest.mark.parametrize(
    ("move", "ways"),
    [
        (
            "bid 3 4 zhai",
            "3个4斋|三个四齋|3个4 斋|斋3个4|我叫仨4摘|3 fours zhai|3x4 (pure)|3个4，斋！",
        ),
        ("bid 6 2 fei", "6个2飞|六個二飛|飞，6个2|6个2破斋|6 twos fei|I bid 6 2 wild"),
        ("bid 2 5", "俩5|我两个五|2✖️5"),
        ("chop", "劈|我劈|劈你|劈他了|Chop!"),
        ("counter", "反劈|我反劈|反劈你|counter-chop"),
        ("accept", "接受|我接|不反劈|I accept"),
    ],
)
def test_the_words_of_the_bar(move, ways):
    for typed in ways.split("|"):
        assert GAME.read_move(typed) == move, typed


@pytest.mark.parametrize(
    ("moves", "typed", "printed"),
    [
        ("0 3 4 zhai", "4个5斋", "bid 4 5"),
        ("0 3 4 zhai", "加一", "bid 4 4"),
        ("0 5 4", "5个1斋", "bid 5 1"),
        ("0 5 4", "6个2飞", "bid 6 2"),
        ("0 3 1", "6个2飞", "bid 6 2 fei"),
    ],
)
def test_a_word_is_kept_only_where_it_changes_the_bid(moves, typed, printed):
    assert GAME.spell_out(after(*HANDS, moves=moves, **BAR), 1, GAME.read_move(typed)) == printed


@pytest.mark.parametrize(
    "hand",
    [
        record(*HANDS, moves="0 bid 4 5, 1 bid 5 1"),
        record(*HANDS, moves="0 bid 5 5, 1 bid 5 2 zhai, 2 bid 10 4 fei, 0 chop", **BAR),
        record(*HANDS * 2, moves="0 bid 6 1", **BAR),
    ],
)
def test_whatever_a_button_or_a_hint_shows_is_that_move_when_typed_back(hand):
    for state in states(hand):
        [seat] = GAME.waiting_on(state)
        view, legal = GAME.view(state, seat), GAME.legal(state, seat)
        composer = Composer(GAME.presenter, view, legal, scene_of(hand, state))
        shown = [(composer.label(move), move) for move in legal]
        shown += [choice for choice in GAME.presenter.board_choices(view) if choice.move != COMPOSE]
        shown += GAME.presenter.board_shortcuts(view)
        for label, move in shown:
            for typed in {plain(label, language) for language in LANGUAGES}:
                assert GAME.spell_out(state, seat, GAME.read_move(typed)) == move, typed
