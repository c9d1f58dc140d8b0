"""Moves as people type them."""

import pytest

from games.changpai import GAME
from games.changpai.cards import NAMES
from games.changpai.names import card, marked
from games.errors import UnreadableMove
from games.text import LANGUAGES, plain


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        (
            "discard 5w",
            ["5w", "5W", "discard5w", "打五万", "打 5萬", "五万", "d 5 myriads", "５ｗ", "»5万★"],
        ),
        ("discard 1b", ["一饼", "1丙", "出 1筒", "幺饼"]),
        ("discard 9t", ["九条", "throw 9 strings", "打：九条。", "`discard 9t`"]),
        ("discard Q", ["discard q", "千字", "打千", "thousand"]),
        ("discard R", ["红花", "discard red flower"]),
        ("discard H", ["白花", "DISCARD H", "white"]),
        ("discard *", ["打福", "打 百搭", "喜牌", "discard wild", "出财"]),
        ("kong 5w", ["杠五万", "暗杠 5万", "kong 5555w", "gang 5w"]),
        ("kong", ["杠", "KONG"]),
        ("peng", ["碰", "碰！", "pong"]),
        ("win", ["胡", "胡了", "自摸", "hu"]),
        ("pass", ["过", "不要", " Pass. "]),
    ],
)
def test_spellings(move, spellings):
    assert [GAME.read_move(typed) for typed in spellings] == [move] * len(spellings)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_name_and_sign_of_a_card_can_be_typed_back(language):
    for kind, name in enumerate(NAMES):
        for shown in (card(kind), marked(kind, (0, 27))):
            assert GAME.read_move(plain(shown, language)) == f"discard {name}"
        assert GAME.read_move(f"discard the {plain(card(kind))}") == f"discard {name}"


@pytest.mark.parametrize(
    "typed",
    ["", "discard", "discard 0w", "discard 12w", "5", "chi 5w", "peng 5w", "q", "h", "1 " * 9999],
)
def test_what_is_no_move_is_shown_the_form(typed):
    with pytest.raises(UnreadableMove, match="discard 5w"):
        GAME.read_move(typed)
