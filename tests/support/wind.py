"""Hands of Catch the Wind, written briefly."""

from random import Random

from games.options import read_options
from games.records import Record
from games.wind import GAME


def record(*hands, moves="", stock="", **rules):
    """`record("5H 5S …", "…", moves="0 play 5H, 1 pass", draw="on")`"""
    return Record.from_json(
        {
            "game": "wind",
            "options": rules,
            "hands": [hand.split() for hand in hands],
            "stock": stock.split(),
            "moves": [move.strip() for move in moves.split(",") if move.strip()],
        }
    )


def after(*hands, **rest):
    return record(*hands, **rest).replay()


def decision(state):
    """What a computer player is given for the seat on turn."""
    (seat,) = GAME.waiting_on(state)
    return GAME.view(state, seat), GAME.legal(state, seat), Random(0)


def options(**rules):
    return read_options(GAME.options, rules)
