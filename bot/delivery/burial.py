"""Notices when other messages have pushed one of ours out of sight."""

from collections import OrderedDict

from bot.chat import Place

BURIED_AFTER = 8
_PLACES_TRACKED = 20_000
_SLOTS_TRACKED = 60


class Burial:
    def __init__(self) -> None:
        self._depths: OrderedDict[Place, dict[str, int]] = OrderedDict()

    def cover(self, place: Place, messages: int = 1) -> None:
        depths = self._depths.get(place, {})
        for slot in depths:
            depths[slot] += messages

    def is_buried(self, place: Place, slot: str) -> bool:
        return self._watch(place).setdefault(slot, 0) >= BURIED_AFTER

    def surface(self, place: Place, slot: str) -> None:
        self._watch(place)[slot] = 0

    def drop(self, place: Place, slot: str) -> None:
        self._depths.get(place, {}).pop(slot, None)

    def _watch(self, place: Place) -> dict[str, int]:
        depths = self._depths[place] = self._depths.pop(place, {})
        if len(self._depths) > _PLACES_TRACKED:
            self._depths.popitem(last=False)
        if len(depths) > _SLOTS_TRACKED:
            depths.clear()
        return depths
