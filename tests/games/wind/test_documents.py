"""Runs the worked examples of the rule pages, in docs/ and in the chat."""

import re

import pytest

from games.cards import read_cards
from games.text import join, plain
from games.wind import GAME
from games.wind.players import STEPS
from games.wind.plays import bits_of, play_of
from games.wind.rules import game_score, moves_of
from tests.support.shared import ROOT
from tests.support.wind import after, record

RIVAL = "3D 3C 4C 6S 8C"


@pytest.fixture(params=["wind.md", "wind.zh.md"])
def page(request):
    return (ROOT / "docs" / "games" / request.param).read_text(encoding="utf-8")


def cards_in(typed):
    return bits_of(read_cards(typed))


def allowed(table, typed):
    moves = moves_of(cards_in(typed), play_of(cards_in(table)), "off")
    return cards_in(typed) in [move.cards for move in moves]


def test_the_table_of_shapes(page):
    examples = re.findall(r"^\| [^|`]+ \| [^|`]+ \| `(.+)` \|$", page, re.MULTILINE)
    shapes = [play_of(cards_in(example)).shape for example in examples]
    assert shapes == ["single", "pair", "triple", "run", "double run", "bomb"]


def test_the_table_of_answers(page):
    rows = re.findall(r"^\| `(.+)` \| `(.+)` \| (yes|no|行|不行) \|", page, re.MULTILINE)
    assert len(rows) == 6
    for table, typed, verdict in rows:
        assert allowed(table, typed) == (verdict in ("yes", "行"))


def test_the_worked_hands(page):
    examples = re.findall(r"```text\n(.*?)\n\n(.*?)\n\n(.*?)\n```", page, re.DOTALL)
    assert len(examples) == 3
    for deal, play, result in examples:
        hands = dict(re.findall(r"(\w+): (.+)", deal))
        turns = re.findall(r"^(\w+) +([^#\n]+)", play, re.MULTILINE)
        moves = ",".join(f"{list(hands).index(name)} {move}" for name, move in turns)
        state = after(*hands.values(), moves=moves, **dict(re.findall(r"(\w+)=(\w+)", deal)))
        changes = zip(hands, GAME.result(state), strict=True)
        assert "  ".join(f"{name} {change:+}" for name, change in changes) == result


def test_the_figures_in_the_prose(page):
    assert f"= {game_score([-18, 40, 0], 1)}" in page
    assert f"{STEPS:,}" in page
    for option in GAME.options:
        assert f"| `{option.name}` | `{option.default}` |" in page


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_examples_in_the_chat_pages(language):
    rules = plain(join([line for page in GAME.presenter.rules for line in page.lines]), language)
    for example, shape in (("9♦ 10♠ J♥", "run"), ("5♦ 5♥ 6♣ 6♠", "double run")):
        assert example in rules and play_of(cards_in(example)).shape == shape
    assert "5♦ 5♠" in rules and allowed("5♣ 5♥", "5♦ 5♠")

    holding = "7♦ 7♥ 10♣ K♠ 2♦"
    caught = after(RIVAL, holding, moves="0 play 6S, 1 catch")
    assert holding in rules and caught.events[-1].cards == ("7D",)

    gone = record("4♦ K♠ A♥ 9♣ 9♥", RIVAL, moves="0 9 9, 0 quit").replay()
    assert "4♦ K♠ A♥" in rules and f"= {-GAME.result(gone)[0]}" in rules
    assert f" {game_score([60, 20, -20], 0):g}" in rules
