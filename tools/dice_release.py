"""The strong Liar's Dice player of 0.2.0, taken from git, as a test of the adversaries."""

import io
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np

from games.dice.bids import CHALLENGE, CHOP, meant, printed
from games.dice.features import Array
from games.dice.view import DiceView
from tools.dice_response import Bids, Dice, Duel, Mix, hands_of

COMMIT = "4157785"


def strong(view: DiceView, legal: Sequence[str], dice: Random) -> str:
    move: str = _module().strong(*_decision(view.counts, view.bids, view.dice), dice)
    return move


def mixes(duel: Duel, sequences: Sequence[Bids], hands: Array) -> list[Mix]:
    found = []
    for bids in sequences:
        own = [hands_of(duel.counts[duel.seat])[0][hand] for hand in hands]
        rates = [_rates(*_decision(duel.counts, bids, dice)) for dice in own]
        raises = sorted({move for one in rates for move in one} - {CHALLENGE})
        table = np.array(
            [[one.get(move, 0) for one in rates] for move in (*raises, CHALLENGE, CHOP)]
        )
        last = bids[-1] if bids else None
        found.append(Mix([meant(move, last) for move in raises], table, np.zeros_like(table)))
    return found


def _rates(view: Any, legal: Sequence[str]) -> dict[str, float]:
    """It makes its best move, or at a set rate draws one of its bluffs."""
    old, lot = _module(), _Watched()
    risk = old.risks(view, legal)
    with patch.object(old, "risks", lambda *_given: risk):
        old.strong(view, legal, lot)
    rates = {bluff: old._BLUFF_RATE / len(lot.offered) for bluff in lot.offered}
    best = min(risk, key=risk.get)
    return rates | {best: rates.get(best, 0) + 1 - sum(rates.values())}


class _Watched:
    """Random numbers that always ask for a bluff, and note which there were."""

    offered: Sequence[str] = ()

    def random(self) -> float:
        return 0

    def choice(self, offered: Sequence[str]) -> str:
        self.offered = offered
        return offered[0]


def _decision(counts: Dice, bids: Bids, dice: Dice) -> tuple[Any, Sequence[str]]:
    old = _package()
    hand = old.rules.Hand(["2" * count for count in counts], old.house.House.of({}))
    for last, bid in zip((None, *bids), bids, strict=False):
        hand.make(hand.turn, printed(bid, last))
    return hand.view(hand.turn)._replace(dice=dice), hand.legal(hand.turn)


def _module() -> Any:
    return _package().strong


@cache
def _package() -> Any:
    """It has the same name as today's, which is put aside while it loads."""
    command = ["git", "-C", Path(__file__).parent.parent, "archive", COMMIT, "games"]
    archive = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        with patch.dict(sys.modules), patch.object(sys, "path", [folder, *sys.path]):
            for name in [name for name in sys.modules if name.partition(".")[0] == "games"]:
                del sys.modules[name]
            return import_module("games.dice")
