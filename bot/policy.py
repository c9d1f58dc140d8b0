"""What the operator decides for all tables."""

from dataclasses import dataclass, field
from random import Random, SystemRandom


@dataclass(frozen=True)
class Policy:
    pacing: bool = True  # False: no rate limits of the host's own and no pauses for effect
    unit: str | None = None  # fixes the unit of forfeits
    dice: Random = field(default_factory=SystemRandom)  # for secrets, codes and computer players
