"""Shui Yu hands written briefly: `after("9S KH 3C 4D", "5H 3D 2S 4C", moves="1 open, 0 go 1")`."""

from games.records import Record
from games.shuiyu import GAME

PLAYER = "5H 3D 2S 4C"  # 8 and 6
BANKERS = {"bigger": "9S KH 3C 4D", "draw": "9S KH AC 2D", "smaller": "AS KH 3C QD"}


def record(*hands, moves="", **options):
    """If any moves are given, every ordinary hand first splits off its first two cards."""
    cards = [hand.split() for hand in hands]
    dealt = Record.from_json({"game": "shuiyu", "options": options, "hands": cards})
    lines = moves.split(", ") if moves else []
    if lines and "split" not in moves:
        splitting = GAME.waiting_on(dealt.replay())
        lines[:0] = [f"{seat} split {cards[seat][0]} {cards[seat][1]}" for seat in splitting]
    return dealt._replace(moves=lines)


def after(*hands, moves="", **options):
    return record(*hands, moves=moves, **options).replay()


def decision(state, seat):
    return GAME.view(state, seat), GAME.legal(state, seat)
