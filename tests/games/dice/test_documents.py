"""Runs the worked examples of the rule pages."""

import re

import pytest

from games.dice import GAME
from tests.support.dice import BAR, after
from tests.support.shared import ROOT


@pytest.fixture(params=["dice.md", "dice.zh.md"])
def page(request):
    return (ROOT / "docs" / "games" / request.param).read_text(encoding="utf-8")


def test_the_worked_hands(page):
    examples = re.findall(r"```text\n(.*?)\n\n(.*?)\n\n(.*?)\n```", page, re.DOTALL)
    assert len(examples) == 3
    for (deal, play, result), rules in zip(examples, ({}, {}, BAR), strict=True):
        hands = dict(re.findall(r"(\w+): (.+)", deal))
        turns = re.findall(r"^(\w+) +([^#\n]+)", play, re.MULTILINE)
        moves = ",".join(f"{list(hands).index(name)} {move}" for name, move in turns)
        state = after(*hands.values(), moves=moves, **rules)
        forfeits = zip(hands, GAME.result(state), strict=True)
        assert "  ".join(f"{name} {forfeit}" for name, forfeit in forfeits) == result


def test_the_options_and_the_typed_moves(page):
    for option in GAME.options:
        assert f"| `{option.name}` | `{option.default}` |" in page
    rows = re.findall(r"^\|[^|`]+\| (`.+)", page.partition("`/move`")[2], re.MULTILINE)
    moves = [
        "bid 4 5",
        "+1",
        "challenge",
        "bid 3 4 zhai",
        "bid 6 2 fei",
        "chop",
        "accept",
        "counter",
    ]
    read = [set(map(GAME.read_move, re.findall("`(.+?)`", row))) for row in rows]
    assert read == [{move} for move in moves]
