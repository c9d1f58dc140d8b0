"""Limits on what users may bring. Each is well above real use, and stated in the docs."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import count

from cachetools import TTLCache

LONGEST_TEXT = 1000
TABLES_PER_PERSON = 50
TABLES_PER_CHAT = 20
LOBBIES_PER_PERSON = 3  # in one group, and not yet dealt
SEATED_AT_ONCE = 16  # those for whom the game has no seats take turns
PEOPLE_PER_TABLE = 100  # over its whole life
WAITING_FOR_A_GAME = 60  # in one group
LONGEST_TALK = 200
TALK_PER_PERSON, TALK_PER_TABLE = 4, 8  # a minute, which leaves a group room for its game
HANDS_PER_PAD = 200
EVENTS_PER_MINUTE = 120
ERASURES_PER_MINUTE = 3  # each makes a new person, of whom the other limits know nothing
WAITING_PER_PERSON = 10  # messages that their commands and presses have put in the outbox
WAITING_IN_AN_OUTAGE = 50  # for a platform that is down, where ordinary use adds up
BUSIEST = 0.85  # the share of an allowance, or of a core, above which no live table opens
BUSY_FOR_HIDDEN = 0.5  # and above which players leave hidden messages that cost a call each
BUSY_FOR_FREE_CALLS = 0.5  # the share of a core above which waiting players' hands lag
LOAD_SECONDS = 30  # over which these are taken
WRONG_CODES = 5
WRONG_CODES_WINDOW = 600
PAGES_AT_ONCE = 5000  # on one worker
PAGES_PER_ADDRESS = PAGES_PER_TABLE = 100
LONGEST_PAGE_MESSAGE = 8192  # bytes
PAGE_MESSAGES_PER_MINUTE = 600
ENTRIES_PER_MINUTE = 300  # from one address, as when a party's pages all come back
GUESTS_PER_MINUTE, ALL_GUESTS_PER_MINUTE = 20, 200  # new ones: from one address, and in all
FRAMES_WAITING = 50  # for a page that does not read them


class EventCounter:
    """Counts each person's commands and presses in the minute since their first."""

    def __init__(self, timer: Callable[[], float], most: int) -> None:
        self._most = most
        self._counts: TTLCache[tuple[str, str], Iterator[int]] = TTLCache(50_000, 60, timer)

    def excess(self, platform: str, user: str) -> int:
        """Count one more, and say how far past the limit that is."""
        return max(0, next(self._counts.setdefault((platform, user), count(1))) - self._most)


class CpuMeter:
    """Python runs on one core, which free calls can fill before any allowance is."""

    def __init__(self, timer: Callable[[], float], cpu: Callable[[], float]) -> None:
        self._timer, self._cpu = timer, cpu
        self._readings: deque[tuple[float, float]] = deque()

    def read(self) -> float:
        """The share of a core that this process has lately used."""
        now, used = self._timer(), self._cpu()
        self._readings.append((now, used))
        while len(self._readings) > 1 and self._readings[1][0] <= now - LOAD_SECONDS:
            self._readings.popleft()
        since, used_before = self._readings[0]
        return (used - used_before) / max(now - since, LOAD_SECONDS)
