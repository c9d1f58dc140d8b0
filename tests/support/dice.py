"""Hands of Liar's Dice, written briefly."""

from games.records import Record

BAR = {"zhai": "on", "chop": "on"}


def record(*hands, moves="", **options):
    """`record("13556", "22456", moves="0 4 fives, 1 challenge")`"""
    lines = [line.strip() for line in moves.split(",") if line]
    dice = [list(hand.replace(" ", "")) for hand in hands]
    return Record.from_json({"game": "dice", "hands": dice, "moves": lines, "options": options})


def after(*hands, **rest):
    return record(*hands, **rest).replay()
