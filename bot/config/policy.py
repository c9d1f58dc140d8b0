"""What the operator decides for all tables."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom

from bot.chat import Place


@dataclass(frozen=True)
class Policy:
    pacing: bool = True  # False: no rate limits of the host's own and no pauses for effect
    unit: str | None = None  # fixes the unit of forfeits
    dice: Random = field(default_factory=SystemRandom)  # for secrets, codes and computer players
    daily_backups: int = 0  # how many to keep
    retention_days: int | None = None  # None: hands and chats are kept for good
    operator: Place | None = None  # the private chat that is told of troubles
    page_url: str = ""  # of the table page, with no slash at its end. Empty: there is none
    redact: Callable[[str], str] = str  # takes the secrets out of an error's text
