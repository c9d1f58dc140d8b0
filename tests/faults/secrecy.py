"""Holds the cards in each message against what its reader could know when it arrived."""

import re
from collections import Counter, defaultdict

from games.cards import show
from games.changpai.cards import NAMES, unpack
from games.records import Record

_PLAYING_CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♣♦]")
_STORED_CARD = re.compile(r"'((?:10|[2-9AJQK])[SHCD])'")
_LONG_CARD = re.compile(r"\b[1-9][tbw]\b")
_OWN_LINE = re.compile(r"^(?:Strings|Coins|Myriads|Your cards): .*", re.MULTILINE)
# These name kinds that need not have been seen.
_ABOUT_KINDS = re.compile(r"^(?:Generals|Ready|You are ready).*", re.MULTILINE)


def hidden_cards_stay_hidden(evidence):
    by_hand = defaultdict(list)
    for sight in evidence.sights:
        is_hint = sight.reader and sight.text.startswith("💡")  # it does not name its hand
        if not is_hint and (_PLAYING_CARD.search(sight.text) or _LONG_CARD.search(sight.text)):
            by_hand[sight.hand].append(sight)
    for sight in by_hand.pop(None, ()):
        yield f"cards of no known hand: {sight}"
    for (table_id, number), sights in by_hand.items():
        story = _Story(evidence, table_id, number)
        for sight in sights:
            story.go_to(sight.at)
            if leak := story.leak_in(sight):
                yield f"{leak} in {sight}"


class _Story:
    """A hand, replayed as far as the database had it at some instant."""

    def __init__(self, evidence, table_id, number):
        versions = [v for v in evidence.histories[table_id] if v.table["dealt"] >= number]
        if finished := evidence.hands.get((table_id, number)):
            players, fields = finished.players, finished.record
        else:
            last = versions[-1].table
            players, fields = last["hand"]["players"], last["hand"] | {"game": last["game_id"]}
        self.record = Record.from_json(fields)
        self.seats = {evidence.addresses.get(player): seat for seat, player in enumerate(players)}
        self.seats.pop(None, None)
        self.commits = [(v.at, len(evidence.moves(v.table, number))) for v in reversed(versions)]
        self.state = self.record.game.start(self.record.deal, self.record.options)
        self.made = 0
        self.known = defaultdict(set)  # by seat, or None for the public
        self.held = defaultdict(list)  # each Changpai hand that a seat has had
        self._look()

    def go_to(self, moment):
        while self.commits and self.commits[-1][0] <= moment + 0.002:  # SQLite rounds its time
            for line in self.record.moves[self.made : self.commits.pop()[1]]:
                self.record.play(self.state, line)
                self.made += 1
                self._look()

    def leak_in(self, sight):
        seat = self.seats.get(sight.reader)
        if self.record.game.id != "changpai":
            return set(_PLAYING_CARD.findall(sight.text)) - self.known[seat]
        # A kind has four copies, so a private hand must also be, card for card, the reader's own.
        own = Counter(_LONG_CARD.findall(" ".join(_without_laid_sets(sight.text))))
        if not any(own <= held for held in self.held[seat]):
            return f"the hand {sorted(own.elements())}"
        if self.record.game.result(self.state) is not None:
            return None  # the count lays the hands open
        return set(_LONG_CARD.findall(_ABOUT_KINDS.sub("", sight.text))) - self.known[seat]

    def _look(self):
        for seat in (None, *self.seats.values()):
            view = self.record.game.view(self.state, seat)
            if self.record.game.id != "changpai":
                self.known[seat].update(show(_STORED_CARD.findall(repr(view))).split())
                continue
            held = [NAMES[kind] for kind in unpack(view.hand)]
            shown = [*view.flips, *(event.kind for event in view.events)]
            self.known[seat].update(held, (NAMES[kind] for kind in shown))
            self.held[seat].append(Counter(filter(_LONG_CARD.fullmatch, held)))


def _without_laid_sets(text):
    return [line.partition(" · ")[0] for line in _OWN_LINE.findall(text)]
