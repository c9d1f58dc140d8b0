"""Keeps the latest game states, as rebuilding a long hand from its moves takes milliseconds."""

import threading
from typing import Any

from cachetools import LRUCache

from bot.tables.hand import Hand
from bot.tables.model import Table


class StateCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: LRUCache[int, tuple[Hand, Any]] = LRUCache(1000)

    def restore(self, table: Table) -> None:
        """Give a table the state of its hand, to change. It is never shared."""
        with self._lock:
            kept, state = self._kept.pop(table.id, (None, None))
        hand = table.current
        # A rolled-back transaction or another worker may have left the kept one out of step.
        is_right = kept and all(
            getattr(kept, part) == getattr(hand, part)
            for part in ("moves", "hands", "flips", "stock")
        )
        table.state = state if is_right else table.record.replay()

    def keep(self, table: Table) -> None:
        if table.hand and "state" in vars(table):  # asking for one that it lacks would rebuild it
            with self._lock:
                self._kept[table.id] = table.hand, table.state
