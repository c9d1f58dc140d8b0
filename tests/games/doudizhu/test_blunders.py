"""A position is the three hands, the landlord's first, and the moves from the landlord's lead."""

import pytest

from games.doudizhu import easy, strong
from games.doudizhu.blunders import KINDS, blunder
from games.doudizhu.plays import pack, play_of, spell
from tests.support.doudizhu import ending

BLOCK, FEED = "does not block a last card", "does not feed its partner"
TOP, OUT = "tops its partner for nothing", "does not go out"
# Each has its blunders, and all the moves that will do. "-" is a pass.
POSITIONS = [
    (BLOCK, ("3J", "456", "579A", "3", ""), "- 5 9", "A"),
    (BLOCK, ("3J", "456K", "579A", "3", "4"), "- 5 9", "A"),
    (BLOCK, ("33J", "456", "5799", "33", ""), "-", "99"),
    (BLOCK, ("33J", "456", "57QKKAA", "33", "", "AA", "", ""), "5 7", "KK Q K"),
    (BLOCK, ("48A", "Q", "3569"), "4 8", "A"),
    (FEED, ("45QQ", "399JJR", "8", "4", "R", "", ""), "99 JJ J", "3"),
    (TOP, ("3456QQ", "A789", "44445689", "3", "A"), "4444", "-"),
    (TOP, ("3456QQB", "2789", "4578R", "3", "2"), "R", "-"),
    (TOP, ("4556K", "3689922", "7A", "4", "", "A", ""), "2", "-"),
    (TOP, ("4556K", "368JJ", "79", "4", "", "7", ""), "8 J", "-"),
    ("a joker as a kicker", ("3334JQK", "5559TB", "678", "3334"), "555B", "- 5559 555T"),
    ("an early four with two", ("457799JKKKK", "368AA", "TQ22"), "45KKKK", "4 5 7 9 J 77 99 KKKK"),
    (OUT, ("3349", "55", "678", "33"), "-", "55"),
]


def move_of(ranks):
    return None if ranks == "-" else play_of(pack(ranks))


@pytest.mark.parametrize(("kind", "position", "blunders", "_sound"), POSITIONS)
def test_a_blunder_is_known_for_its_kind(kind, position, blunders, _sound):
    assert {blunder(move_of(ranks), *ending(*position)) for ranks in blunders.split()} == {kind}


@pytest.mark.parametrize("player", [easy, strong])
@pytest.mark.parametrize(("_kind", "position", "_blunders", "sound"), POSITIONS)
def test_no_computer_makes_one(player, _kind, position, _blunders, sound):
    assert player.play(*ending(*position)) in [move_of(ranks) for ranks in sound.split()]


def test_every_kind_has_a_position():
    assert {kind for kind, *_rest in POSITIONS} == set(KINDS)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (("3K", "4569", "57777", "3", "4"), "7777"),  # or the landlord goes out
        (("3456QQ", "A789", "44445", "3", "A"), "4444"),  # the 5 follows
        (("45KKKK9", "368AA", "TQ22"), "45KKKK"),  # so does the 9
        (("3334JQK", "555B", "678", "3334"), "555B"),
        (("A4", "67TJ", "589K2", "A", "", "2", "", "", "5", "", "6"), "-"),  # the last card is low
    ],
)
def test_the_same_move_is_none_where_it_serves(position, move):
    assert blunder(move_of(move), *ending(*position)) is None


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (("3456789TJQKA", "4444", "5678", "3"), "4444"),
        (("3456789TJQKA", "3356888899", "5679", "7"), "9"),  # leaves its bomb whole
        (("A3456789TJQK", "3356888899", "5679", "A"), ""),  # and keeps it for later
        (("3456789TJQKA", "3356BR", "5679", "7"), ""),
        (("3456789TJQKA", "4569", "3372", "3", "9"), ""),  # no 2 on its partner's 9
    ],
)
def test_easy_wastes_nothing_that_a_beginner_would_keep(position, move):
    play = easy.play(*ending(*position))
    assert (spell(play.cards) if play else "") == move
