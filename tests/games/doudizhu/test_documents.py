"""The examples of the rule pages, in docs/ and in the chat."""

import re

import pytest

from games.doudizhu import GAME
from games.doudizhu.plays import pack, play_of
from games.doudizhu.wording import shape_name
from games.text import plain, render
from tests.support.shared import ROOT

PAGES = {"en": "doudizhu.md", "zh": "doudizhu.zh.md"}


def play_typed(typed):
    return play_of(pack(GAME.read_move(f"play {typed}").removeprefix("play ")))


@pytest.mark.parametrize("language", PAGES)
def test_the_page_in_the_docs(language):
    page = (ROOT / "docs" / "games" / PAGES[language]).read_text(encoding="utf-8")
    shapes = re.findall(r"^\| ([^|`]+) \|[^|`]+\| `([^`]+)` \|$", page, re.MULTILINE)
    assert len({play_typed(example).shape for _name, example in shapes}) == 14
    for name, example in shapes:
        assert name in plain(shape_name(play_typed(example)), language).lower()
    rows = re.findall(r"^\| [^|`]+ \| (`.+`) \|$", page, re.MULTILINE)
    for row, verb in zip(rows, ("bid", "call", "grab", "double", "play", "pass"), strict=True):
        assert {GAME.read_move(typed).split()[0] for typed in row.split("`")[1::2]} == {verb}


@pytest.mark.parametrize("language", PAGES)
def test_the_shapes_in_the_chat(language):
    spans = [span for line in GAME.presenter.rules[1].lines for span in render(line, language)]
    assert len({play_typed(span.text).shape for span in spans if span.style == "code"}) == 14
