"""Typed moves, and what a player is told about a wrong one."""

import pytest

from games.composer import Composer
from games.errors import IllegalMove, OutOfTurn, UnreadableMove
from games.presentation import Scene
from games.text import LANGUAGES, plain
from games.wind import GAME
from tests.support.wind import after, decision

SPELLINGS = {
    "play 5H 5S": [
        "PLAY 5s 5h",
        "5h5s",
        "5♠, 5♥",
        "出 5♥️ 5♠️",
        "出红桃5 黑桃5",
        "ｐｌａｙ　５Ｈ５Ｓ",
    ],
    "play 9D 10C JH": ["play jh tc 9d", "打 9♦ 10♣ J♥"],
    "play AD AC AH AS": ["bomb as ah ac ad", "炸 A♠A♥A♣A♦"],
    "play 5 5": [
        "5 5",
        "55",
        "play 5,5",
        "对5",
        "出一对5",
        "pair 5",
        "A pair of 5s.",
        "对五",
        "两个5",
    ],
    "play K K K": ["三个K", "triple k", "triple kings", "3张K"],
    "play 6 6 6 6": ["bomb 6", "炸6", "出炸弹六", "四个6", "bomb 6666", "bomb of sixes", "6炸"],
    "play 9 10 J": ["910j", "j t 9", "九十J", "90J", "nine, ten, jack"],
    "play 10 10": ["00", "对0", "10 10"],
    "play Q": ["q", "Queen", "`q`"],
    "pass": ["Pass.", "p", "过", "不要", "要不起！", "过~", "pass…"],
    "catch": ["c", "Catch the wind!", "接风", "接風"],
    "quit": ["QUIT", "退出", "认输"],
}


@pytest.mark.parametrize(("move", "typed"), [(m, t) for m in SPELLINGS for t in SPELLINGS[m]])
def test_loose_spellings(move, typed):
    assert GAME.read_move(typed) == move


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "play",
        "play 1H",
        "5H 5",
        "5X",
        "catch 7H",
        "3 4 5 6 7 8",
        "fold",
        "11",
        "bomb 5H 5S",
        "bomb 3 4 5 6",
        "pair 5 6",
        "bomb",
    ],
)
def test_unreadable_moves_show_the_form(typed):
    with pytest.raises(UnreadableMove, match="play 5H 5S"):
        GAME.read_move(typed)


HANDS = ("4D 6D 6C 9D KS", "5H 5S 7C 7H 2D")


@pytest.mark.parametrize(
    ("moves", "typed", "meant"),
    [("0 play 4D", "2", "play 2D"), ("0 play 6D 6C", "77", "play 7C 7H")],
)
def test_ranks_alone_are_enough_when_they_fit_one_play(moves, typed, meant):
    short, full = after(*HANDS, moves=moves), after(*HANDS, moves=f"{moves}, 1 {meant}")
    assert GAME.spell_out(short, 1, GAME.read_move(typed)) == meant
    GAME.apply(short, 1, GAME.read_move(typed))
    assert GAME.view(short, 1) == GAME.view(full, 1)


@pytest.mark.parametrize(
    ("moves", "rules", "typed", "reason"),
    [
        ("", {}, "pass", "You lead"),
        ("", {}, "catch", "You lead"),
        ("", {}, "5H", "You do not hold 5♥. You have 4♦ 6♦ 6♣ 9♦ K♠"),
        ("", {}, "9 9", "You do not hold 9 9"),
        ("", {}, "6D 6D", "named 6♦ twice"),
        ("", {}, "4D 6D", "4♦ 6♦ is not a shape"),
        ("", {}, "4 6", "4 6 is not a shape"),
        ("", {}, "6", "play 6D or play 6C"),
        ("0 play 9D", {}, "7H", "7♥ does not beat 9♦"),
        ("0 play 9D", {}, "7", "7♥ does not beat 9♦"),
        ("0 play 4D", {}, "5H 5S", "takes a higher single"),
        ("0 play 4D, 1 play 2D", {}, "catch", "you have none"),
        ("0 play 4D", {"catch": "off"}, "catch", "without catching"),
        (
            "0 play 9D",
            {"catch": "next"},
            "catch",
            "one rank higher, and your smallest answer is 2♦",
        ),
    ],
)
def test_an_illegal_move_names_its_rule(moves, rules, typed, reason):
    state = after(*HANDS, moves=moves, **rules)
    with pytest.raises(IllegalMove, match=reason):
        GAME.apply(state, GAME.waiting_on(state)[0], GAME.read_move(typed))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("hands", "moves"),
    [
        (("3D 3C 4D 4C 5D 5C 5H", "6D 7D 8D 9D 10D JD QD"), ""),
        (("3D 3C 3H 3S 4D 4C 5D", "6D 7D 8D 9D 10D JD QD"), ""),
        (("3D 3C 4D 4C 5D 5C 5H", "9D 9C 9H 9S 10D 10C QD"), "0 play 3D 3C"),
    ],
)
def test_whatever_a_button_or_a_hint_shows_reads_back(hands, moves, language):
    state = after(*hands, moves=moves, cards="7")
    view, legal, _dice = decision(state)
    composer = Composer(GAME.presenter, view, legal, Scene("AB", [0, 0]))
    for move in legal:
        for shown in (composer.label(move), composer.route(move)[-1].label):
            typed = GAME.read_move(plain(shown, language))
            assert GAME.spell_out(state, view.seat, typed) == move


def test_a_catch_with_other_cards_is_not_made():
    with pytest.raises(IllegalMove, match="smallest answer: 5♥"):
        GAME.apply(after(*HANDS, moves="0 play 4D"), 1, GAME.read_move("Catch the wind with 7♥"))


def test_a_bomb_is_refused_as_a_catch():
    with pytest.raises(IllegalMove, match="never a catch"):
        GAME.apply(after(HANDS[0], "3D 3C 3H 3S 4S", moves="0 play KS"), 1, "catch")


def test_a_move_out_of_turn_says_nothing_about_cards():
    with pytest.raises(OutOfTurn, match="not your turn"):
        GAME.apply(after(*HANDS), 1, "play KS")
