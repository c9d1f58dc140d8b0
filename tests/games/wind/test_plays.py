"""The shapes, against a slow reading of the rules that shares no code with the game."""

from collections import Counter
from itertools import combinations, combinations_with_replacement

from hypothesis import given, settings
from hypothesis import strategies as st

from games.wind.plays import bits_of, can_be_beaten, play_of, plays_in
from games.wind.rules import moves_of

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
SUITS = "DCHS"


def strength(card):
    return RANKS.index(card[:-1]), SUITS.index(card[-1])


def shape_of(cards):
    counts = Counter(RANKS.index(card[:-1]) for card in cards)
    if len(counts) == 1:
        return ("single", "pair", "triple", "bomb")[len(cards) - 1]
    if max(counts) - min(counts) + 1 != len(counts) or RANKS.index("2") in counts:
        return None
    if len(counts) == len(cards) >= 3:
        return "run"
    return "double run" if list(counts.values()) == [2, 2] else None


def shapes_in(cards):
    subsets = (some for size in range(1, 6) for some in combinations(cards, size))
    return {tuple(sorted(s, key=strength)): shape_of(s) for s in subsets if shape_of(s)}


def beats(cards, table):
    if shape_of(cards) == "bomb":
        return True
    alike = (shape_of(cards), len(cards)) == (shape_of(table), len(table))
    return alike and max(map(strength, cards)) > max(map(strength, table))


def one_hand_for_each_pattern_of_ranks():
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) > 1:
            yield [rank + SUITS[place % 4] for place, rank in enumerate(ranks)]


@st.composite
def close_cards(draw, count):
    """Cards from a few neighbouring ranks, so that shapes and answers are common."""
    width = draw(st.integers(3, 6))
    low = draw(st.integers(0, len(RANKS) - width))
    pool = [rank + suit for rank in RANKS[low : low + width] for suit in SUITS]
    return draw(st.permutations(pool))[:count]


def test_every_pattern_of_ranks_gives_exactly_its_shapes_and_at_most_16_leads():
    most = 0
    for hand in one_hand_for_each_pattern_of_ranks():
        plays = plays_in(bits_of(hand))
        assert {play.names: play.shape for play in plays} == shapes_in(hand)
        most = max(most, len(plays))
    assert most == 16


@settings(max_examples=150)
@given(close_cards(10))
def test_answers_and_the_catch_follow_the_rules(cards):
    hand = cards[:5]
    for table, shape in shapes_in(cards[5:]).items():
        if shape == "bomb":
            continue
        due = [play for play in shapes_in(hand) if beats(play, table)]
        moves = moves_of(bits_of(hand), play_of(bits_of(table)), "smallest")
        assert sorted(move.names for move in moves if move.text.startswith("play")) == sorted(due)
        answers = [play for play in due if shape_of(play) != "bomb"]
        answers.sort(key=lambda play: [strength(card) for card in reversed(play)])
        assert [move.names for move in moves if move.text == "catch"] == answers[:1]
        assert moves[-1].text == "pass"


@given(close_cards(12), st.integers(1, 5))
def test_a_play_can_be_beaten_exactly_when_the_pool_holds_a_play_that_fits(cards, hand_size):
    pool = cards[5:]
    fitting = [play for play in shapes_in(pool) if len(play) <= hand_size]
    for table, shape in shapes_in(cards[:5]).items():
        if shape != "bomb":
            found = can_be_beaten(play_of(bits_of(table)), bits_of(pool), hand_size)
            assert found == any(beats(play, table) for play in fitting)
