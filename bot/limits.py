"""Limits on what users may bring. Each is well above real use, and stated in docs/commands.md."""

from collections import OrderedDict

LONGEST_TEXT = 1000
TABLES_PER_PERSON = 50
TABLES_PER_CHAT = 20
PEOPLE_PER_TABLE = 100  # over its whole life
EVENTS_PER_MINUTE = 120
WRONG_CODES = 5
WRONG_CODES_WINDOW = 600

_PEOPLE_TRACKED = 50_000


class EventCounter:
    """Counts each person's commands and presses in the current minute."""

    def __init__(self) -> None:
        self._counts: OrderedDict[tuple[str, str], tuple[float, int]] = OrderedDict()

    def excess(self, platform: str, user: str, now: float) -> int:
        """Count one more, and say how far past the limit that is."""
        since, count = self._counts.pop((platform, user), (now, 0))
        if now - since >= 60:
            since, count = now, 0
        self._counts[platform, user] = since, count + 1
        if len(self._counts) > _PEOPLE_TRACKED:
            self._counts.popitem(last=False)
        return max(0, count + 1 - EVENTS_PER_MINUTE)
