"""Who pays for a duel between the banker and one player."""

from collections.abc import Iterable
from typing import NamedTuple

from games.shuiyu.halves import Special, Verdict

BANKER = 0

# By the last words said: what the player pays. Where it is negative, the banker pays.
STAKES: dict[tuple[str, str], dict[Verdict, int]] = {
    ("kill", "believe"): {"bigger": 1, "draw": 1, "smaller": 1},
    ("kill", "doubt"): {"bigger": 2, "draw": -2, "smaller": -2},
    ("go", "believe"): {"bigger": 0, "draw": 0, "smaller": 0},
    ("go", "doubt"): {"bigger": 2, "draw": 2, "smaller": -2},
    ("look", ""): {"bigger": 2, "draw": 2, "smaller": -2},
    ("concede", ""): {"bigger": -1, "draw": -1, "smaller": -1},
}

_SPECIAL_STAKES: dict[Special, int] = {"": 0, "fish": 2, "supreme": 4}
_SIGNS: dict[Verdict, int] = {"bigger": 1, "draw": 0, "smaller": -1}


class Duel(NamedTuple):
    seat: int
    stake: int  # what the player pays; where it is negative, the banker pays

    @property
    def payer(self) -> int:
        return self.seat if self.stake > 0 else BANKER


def special_stake(banker: Special, player: Special, verdict: Verdict) -> int:
    """The stake of a duel with a fish or a supreme in it. The verdict counts between equals."""
    if banker == player:
        return _SPECIAL_STAKES[banker] * _SIGNS[verdict]
    return max(_SPECIAL_STAKES[banker], -_SPECIAL_STAKES[player], key=abs)


def forfeits(duels: Iterable[Duel], seats: int, cap: int | None) -> tuple[int, ...]:
    owed = [0] * seats
    for duel in duels:
        owed[duel.payer] += abs(duel.stake)
    return tuple(owed if cap is None else [min(amount, cap) for amount in owed])
