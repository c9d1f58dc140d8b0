"""The traditional figures, and the terms of a winner's sum."""

import pytest

from games.changpai.cards import KINDS
from games.changpai.counter import count_paper
from games.changpai.paper import read_paper

SINGLES = "1t 3t 6t 7t 8t 1b 3b 5b 6b 7b 8b 9b 1w 5w 6w 7w 8w 9w 2b 4b"
UNFLIPPED = ("({0}{0}{0})", "{0}{0}{0}", "({0}{0}{0}{0})", "[{0}{0}{0}{0}]", "[{0}{0}{0}{0}]!")
FLIPPED = ("({0}{0}{0})", "{0}{0}{0}", "{0}{0}{0}!")


def count(typed):
    return count_paper(read_paper(typed)).total


def worth(holding, flips, cards=3):
    """What the holding adds to a hand in which nothing else counts."""
    return count(f"{holding} {' '.join(SINGLES.split()[: 22 - cards])} flips {flips}").unrounded


@pytest.mark.parametrize(
    ("flips", "kind", "figures"),
    [
        ("2w 3w", "5t", [2, 4, 8, 12, 16]),
        ("2w 3w", "2t", [4, 8, 16, 24, 32]),
        ("2w 3w", "R", [4, 8, 16, 24, 32]),
        ("4w 4w", "4t", [8, 16, 32, 48, 64]),
        ("R 3w", "Q", [8, 16, 32, 48, 64]),
        ("R R", "Q", [16, 32, 64, 96, 128]),
        ("R H", "Q", [16, 32, 64, 96, 128]),
    ],
)
def test_a_kind_that_is_not_flipped(flips, kind, figures):
    assert [worth(form.format(kind), flips) for form in UNFLIPPED] == figures


@pytest.mark.parametrize(
    ("flips", "kind", "figures"),
    [("2w 3w", "2w", [8, 24, 32]), ("R 3w", "R", [16, 48, 64]), ("R H", "R", [32, 96, 128])],
)
def test_a_kind_flipped_once(flips, kind, figures):
    assert [worth(form.format(kind), flips) for form in FLIPPED] == figures


@pytest.mark.parametrize(("kind", "dealt", "drawn"), [("4w", 64, 48), ("R", 128, 96)])
def test_a_kind_flipped_twice(kind, dealt, drawn):
    assert worth(f"{kind * 2}!", kind * 2, cards=2) == dealt
    assert worth(kind * 2, kind * 2, cards=2) == drawn


def test_the_nine_of_strings_belongs_to_the_old_generals_only():
    assert worth("999t", "9w 2w") == 8
    assert worth("999t", "Q 2w") == 16
    assert worth("(999w)", "9t 2w") == 2


def test_a_loser_counts_four_in_the_hand_and_no_wild():
    assert worth("4444t", "2w 3w", cards=4) == 12
    assert worth("44t *", "2w 3w") == worth("***", "2w 3w") == 0


@pytest.mark.parametrize(("holding", "hu"), [("2t 4t 5t", 0), ("(444t)", 10), ("[4444t]", 20)])
def test_bottom_hu_is_rounded_up(holding, hu):
    assert count(f"{holding} {SINGLES[:-3]} flips 2w 3w").hu == hu


@pytest.mark.parametrize(
    ("hand", "style", "hu"),
    [
        ("123t 456t 789t 456b 123w 456w 789w HH win 1t", "qing", 100),
        ("123t 456t 789t 456b 123w 456w 789w HH self-drawn 1t", "qing", 110),
        ("123t 456t 789t 456b 123w 456w 789w HH win 2t", "qing", 110),
        ("123t 456t 789t 456b 123w 456w 789w HH win 3t", "qing", 110),
        ("123t 456t 789t 456b 123w 456w 789w HH win 7t", "qing", 110),
        ("123t 456t 789t 456b 123w 456w 789w HH win 4b", "qing", 100),
        ("123t 456t 789t 456b 123w 456w 789w HH win H", "qing", 100),
        ("123t 456t 789t 456b 123w 456w 789w HH win H single_wait=on", "qing", 110),
        ("123t 456t 789t 123b 123w 456w 789w HH win H", "qing", 120),
        ("123t 456t 123b 123b 123w 456w 789w HH win H", "qing", 150),
        ("123t 123b 123b 123b 123w 456w 789w HH win H", "qing", 200),
        ("123b 123b 123b 123b 123w 456w 789w HH win H", "qing", 300),
        ("123b 123b 123b 123b *** 456w 789w HH win H", "qing", 300),
        ("123t 456t 789t 456b 123w 456w 999w HH win H", "ta", 30),
        ("111t 333t 555t 123b 111w 333w 555w HH win H", "piao", 200),
        ("111t 333t 555t 123b 111w 333w 555w HH win H limit=150", "piao", 150),
        ("111t 333t 555t 123b 111w 333w 555w HH ** win H wilds=bonus", "piao", 230),
        # Three threes in a row are read as three runs where that makes a qing.
        ("111t 222t 333t 456b 123w 456w 789w HH win H", "qing", 100),
        # Four that were never laid are a three and part of a run.
        ("4444t! 56t 789t 456b 123w 456w 789w HH win H", "ta", 30),
    ],
)
def test_a_winners_sum(hand, style, hu):
    counted = count(f"{hand} flips 7b 8b")
    assert (counted.win.style, counted.hu) == (style, hu)


def test_three_wilds_are_the_dearest_kind():
    counted = count("(111t) (333t) (555t) (111w) (333w) (555w) *** HH flips R Q win H")
    assert counted.holdings[-1].hu == 32
    assert counted.holdings[-1].kind in (KINDS["9t"], KINDS["Q"], KINDS["R"], KINDS["H"])
