"""Beyond the contract of `paizhuo check`: the games that ship word everything in Chinese too."""

import re
from functools import cache

import pytest

from games.contract.moments import Moment
from games.presentation import Choice
from games.text import LANGUAGES, Joined, Phrase, plain
from tests.support.playouts import (
    GAMES,
    SETUPS,
    beginnings,
    playouts,
)
from tools.catalogues import translations

every_setup = pytest.mark.parametrize("setup", SETUPS, ids=str)
chinese_in = cache(translations)


def texts_in(thing):
    """Every text in what a presenter made, however it is nested."""
    if isinstance(thing, Phrase | Joined | str):
        yield thing
    elif isinstance(thing, Choice):
        yield from texts_in(thing.label)
    elif isinstance(thing, dict):
        yield from texts_in(list(thing.values()))
    elif isinstance(thing, list | tuple):
        for part in thing:
            yield from texts_in(part)


def check_wording(thing):
    for text in texts_in(thing):
        if isinstance(text, Phrase):
            assert text.template in chinese_in(text.catalogue.folder.parent)
        for language in LANGUAGES:
            assert not re.search(r"\{\w+\}|\*\*|`|\bNone\b", plain(text, language))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_all_that_a_game_declares_reads_in_both_languages(game):
    pages = game.presenter.rules
    prose = [
        game.title,
        game.presenter.summary,
        *(page.title for page in pages),
        *(part.label for part in (*game.options, *game.presets, *game.plans, *game.figures)),
        *(preset.description for preset in game.presets),
        *(step.teach for step in game.lesson.steps if step.teach),
        game.lesson.closing,
    ]
    check_wording([prose, pages, [list(option.choices.values()) for option in game.options]])
    for text in prose:
        assert plain(text, "zh") != plain(text, "en")


@pytest.mark.slow
@every_setup
def test_all_that_a_hand_shows_reads_in_both_languages(setup):
    presenter = setup.game.presenter
    check_wording(presenter.rules_under(setup.options))
    for begun in [begun for record in playouts(setup, 40) for begun in beginnings(record, 2)]:
        at = Moment(begun)
        public = at.presented(None)
        check_wording({**public, "events": public["events"][-6:]})
        for seat in at.seats:
            check_wording(at.presented(seat))
            check_wording([presenter.taps(at.view(seat), m) for m in at.some(at.legal(seat), 3)])
