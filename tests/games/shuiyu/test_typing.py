from random import Random

import pytest

from games.composer import Composer
from games.errors import IllegalMove, UnreadableMove
from games.presentation import Scene
from games.shuiyu import GAME
from games.text import LANGUAGES, plain
from tests.support.shuiyu import BANKERS, PLAYER, after, decision

TABLE = (BANKERS["bigger"], PLAYER, "7S 7H 10C QD", "AS 8D 10D 5C")


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("split KH 9S", ["split 9s kh", "Split: 9♠️, K♥️", "9SKH", "分牌 黑桃9 红桃K", "分９ｓＫｈ"]),
        ("split AS 10D", ["split td as", "A♠ 10♦", "ace of spades, ten of diamonds"]),
        ("open", ["OPEN", "明牌", "明"]),
        ("cover", ["cover.", "盖牌", "蓋牌"]),
        (
            "kill 2",
            [
                "kill2",
                "Kill #2!",
                "kill seat 2",
                "杀2",
                "杀 2号！",
                "殺二號",
                "kill player two",
                "“kill 2”",
            ],
        ),
        ("go 1", ["go 01", "走１", "draw 1"]),
        ("look 3", ["look at 3", "show me 3", "开牌 3", "开3号位"]),
        ("concede 7", ["concede to 7", "认输7"]),
        ("believe", ["I believe", "信", "我信。"]),
        ("doubt", ["doubt!", "不信", "我不信", "不相信"]),
    ],
)
def test_moves_are_read_generously(move, spellings):
    assert {GAME.read_move(typed) for typed in spellings} == {move}


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        ("", "The moves are"),
        ("pass", "The moves are"),
        ("open sesame", "The moves are"),
        ("split", "two cards of one half"),
        ("split AS", "two cards of one half"),
        ("split AS AS", "two cards of one half"),
        ("AS KH 2C", "two cards of one half"),
        ("AS KH | what", "The moves are"),
        ("split AS KH | 2C", "two cards of one half"),
        ("kill Jon", "number on the board, like kill 1"),
        ("kill 1 2", "number on the board"),
        ("go -1", "number on the board"),
        ("look " + "9" * 5000, "number on the board"),
    ],
    ids=lambda value: value[:12],
)
def test_an_unreadable_move_shows_the_form(typed, remedy):
    with pytest.raises(UnreadableMove, match=remedy):
        GAME.read_move(typed)


@pytest.mark.parametrize("typed", ["分牌 AS KH", "AS KH", "9 k", "明牌", "盖"])
def test_a_secret_move_is_known_by_its_first_word_however_it_was_typed(typed):
    assert GAME.read_move(typed).split()[0] in GAME.secret_verbs


@pytest.mark.parametrize(
    ("moves", "seat", "typed", "meant"),
    [
        ("", 0, "9k", "split KH 9S"),
        ("", 0, "split 3 4", "split KH 9S"),
        ("", 0, "split 3C 4D", "split KH 9S"),
        ("", 2, "t q", "split 7S 7H"),
        ("1 open, 2 cover, 3 cover", 0, "杀", "kill 1"),
        ("1 open, 2 open, 3 cover, 0 go 1, 0 go 2", 0, "look", "look 3"),
    ],
)
def test_a_short_form_means_the_one_move_that_fits(moves, seat, typed, meant):
    assert GAME.spell_out(after(*TABLE, moves=moves), seat, GAME.read_move(typed)) == meant


@pytest.mark.parametrize(
    ("moves", "seat", "typed", "offered"),
    [
        ("", 2, "7 q", "split QD 7[SH] / split QD 7[SH]"),
        ("1 open, 2 open, 3 cover", 0, "go", "go 1 / go 2"),
    ],
)
def test_a_short_form_with_several_meanings_offers_them(moves, seat, typed, offered):
    with pytest.raises(IllegalMove, match=offered):
        GAME.spell_out(after(*TABLE, moves=moves), seat, GAME.read_move(typed))


def test_a_short_form_that_fits_nothing_is_refused_by_the_rules():
    state = after(*TABLE)
    with pytest.raises(IllegalMove, match="your own four cards"):
        GAME.apply(state, 0, GAME.spell_out(state, 0, GAME.read_move("a 2")))


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_a_button_or_a_hint_shows_is_typed_back_as_that_move(language):
    dice, verbs = Random(0), set()
    names = ["Mei", "7", "王小明", "go 3", "a · b (c)", "K♥ | 9♠", "Bo", "二号"]
    for seats in [2, 3, 8] * 3:
        state = GAME.start(GAME.deal(dice.sample(GAME.deck({}), 52), seats, {}), {})
        while waiting := GAME.waiting_on(state):
            view, legal = decision(state, waiting[0])
            composer = Composer(GAME.presenter, view, legal, Scene(names[:seats], [0] * seats))
            keys = [key for screen in composer.screens.values() for key in screen.keys if key.move]
            shown = [(key.label, key.move) for key in keys]
            shown += [(composer.label(move), move) for move in legal]
            for label, move in (*shown, *GAME.presenter.board_choices(view)):
                typed = GAME.read_move(plain(label, language))
                assert GAME.spell_out(state, waiting[0], typed) == move
                verbs.add(move.split()[0])
            GAME.apply(state, waiting[0], dice.choice(legal))
    assert len(verbs) == 9
