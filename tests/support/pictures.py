"""The specs of real pictures, from seeded hands between easy players."""

from itertools import accumulate
from random import Random

from bot.pictures.specs import cards_spec, chart_spec
from games.options import read_options
from games.presentation import Scene

NAMES = ("Mei", "Jon", "王小明", "Ada", "Женя", "Bao", "Noor", "Tomás", "Yuki", "Lin")


def pictures_of(game, seated, seed, language):
    """Each ("hand" or "settlement", spec) that one hand shows to seat 0."""
    dice, options = Random(seed), read_options(game.options, {})
    players = game.players_among(seated)
    deck = list(game.deck(options))
    dice.shuffle(deck)
    state = game.start(game.deal(deck, players, options), options)
    scene = Scene(NAMES[:players], [0] * players)
    while waiting := game.waiting_on(state):
        view, legal = game.view(state, waiting[0]), game.legal(state, waiting[0])
        if waiting[0] == 0 and (rows := game.presenter.hand(view, legal, scene).picture):
            yield "hand", cards_spec(rows, language)
        game.apply(state, waiting[0], game.players["easy"](view, legal, dice))
    if rows := game.presenter.settlement(game.view(state, None), scene).picture:
        yield "settlement", cards_spec(rows, language)


def night_chart(players, hands, seed):
    dice = Random(seed)
    totals = [list(accumulate(dice.randint(-20, 20) for _ in range(hands))) for _ in range(players)]
    totals.sort(key=lambda line: -line[-1])
    return chart_spec("Tonight", {f"{n + 1}. {NAMES[n]}": line for n, line in enumerate(totals)})
