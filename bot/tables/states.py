"""Game states are rebuilt from the stored deal and moves. The latest ones are kept."""

import threading
from collections import OrderedDict
from typing import Any

from bot.tables.model import Hand, Table
from games.game import Deal
from games.records import Record

_KEPT = 1000


def record_of(table: Table, hand: Hand) -> Record:
    deal = Deal(tuple(map(tuple, hand.hands)), tuple(hand.flips), tuple(hand.stock))
    return Record(table.game, table.options, deal, hand.moves)


class StateCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: OrderedDict[int, tuple[Hand, Any]] = OrderedDict()

    def take(self, table: Table, hand: Hand) -> Any:
        """The hand's state, for the caller to change. It is never shared."""
        with self._lock:
            kept, state = self._kept.pop(table.id, (None, None))
        # A rolled-back transaction or another worker may have left the kept one out of step.
        if kept and (kept.moves, kept.hands, kept.stock) == (hand.moves, hand.hands, hand.stock):
            return state
        return record_of(table, hand).replay()

    def keep(self, table: Table, hand: Hand, state: Any) -> None:
        with self._lock:
            self._kept[table.id] = hand, state
            if len(self._kept) > _KEPT:
                self._kept.popitem(last=False)
