"""What a table's rules and messages know of the world outside the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from bot.clock import Moment
from bot.config.policy import Policy
from bot.tables.profiles import Chat


class NightPoints(NamedTuple):
    player: int
    points: int
    tables: int


class Availability(NamedTuple):
    """How a platform is. It is down while we cannot hear it or cannot reach it."""

    down_at: float | None = None
    lost: float = 0  # the seconds of all earlier outages
    load: float = 0  # the share of its allowance that goes on what cannot wait

    def lost_by(self, now: float) -> float:
        return self.lost + (0 if self.down_at is None else max(0, now - self.down_at))


@dataclass
class Context:
    moment: Moment
    policy: Policy
    chat: Callable[[int], Chat]  # a person or group, by its id
    links: Mapping[str, str] = field(default_factory=dict)  # by platform, to the private chat
    is_terminal: bool = False
    platforms: Mapping[str, Availability] = field(default_factory=dict)
    is_draining: bool = False  # the host is about to stop, and deals no new hand
    sender: int = 0  # the person whose command or press this is
    night: Callable[[int], Sequence[NightPoints]] = lambda _chat: ()  # a chat's, from its ledger

    @property
    def now(self) -> float:
        return self.moment.now

    @property
    def wall(self) -> float:
        return self.moment.wall

    def availability(self, chat: int) -> Availability:
        return self.platforms.get(self.chat(chat).platform, Availability())

    def dice(self) -> Random:
        """Dice for one decision of a computer player, independent of any deal."""
        return Random(self.policy.dice.getrandbits(256))
