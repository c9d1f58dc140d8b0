"""Holds the cards in each message, picture and toast against what its reader then knew."""

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise

from games.cards import show
from games.changpai.cards import NAMES, unpack
from games.doudizhu.deck import faces, faces_of_ranks
from games.records import Record
from games.text import plain
from tests.faults.evidence import end_of_hand, is_another_deal
from tests.support.players import is_settlement

_PLAYING_CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♣♦]")
_STORED_CARD = re.compile(r"'((?:10|[2-9AJQK])[SHCD])'")
_LONG_CARD = re.compile(r"\b[1-9][tbw]\b")
_SUIT_AS_SHOWN = re.compile(r"(?<=[1-9])(‖|●|万| of strings| of coins| of myriads)")
_SUITS = dict(
    zip(("‖", "●", "万", " of strings", " of coins", " of myriads"), "tbwtbw", strict=True)
)
_DICE = re.compile(r"(?:(?<=dice: )|(?<=: )(?=.* →))[1-6](?: [1-6])*")
_OWN_RANKS = re.compile(r"^Your cards: (.*)", re.MULTILINE)
_OWN_LINE = re.compile(r"^(?:Strings|Coins|Myriads|Your cards): .*", re.MULTILINE)
# These name kinds that need not have been seen.
_ABOUT_KINDS = re.compile(r"^(?:Worth most|Ready|You are ready).*", re.MULTILINE)


def hidden_cards_stay_hidden(evidence):
    by_hand, doubts = defaultdict(list), {}
    for sight in sorted(evidence.sights, key=lambda sight: sight.at):
        if (
            cards_named_in(sight.text)
            or _DICE.search(sight.text)
            or sight.picture
            or _ranks_in(sight)
        ):
            hands = _hands_meant(evidence, sight)
            doubts[sight] = len(hands)
            for hand in hands:
                by_hand[hand].append(sight)
            if not hands:
                yield f"cards of no known hand: {sight}"
    for (table_id, number), sights in by_hand.items():
        story = _Story(evidence, table_id, number)
        for sight in sights:
            story.go_to(sight.at)
            if leak := story.leak_in(sight):
                doubts[sight] -= 1
                if not doubts[sight]:
                    yield f"{leak} in {sight}"


def pictures_agree_with_their_text(evidence):
    latest, last_open = {}, {}
    for table_id, versions in evidence.histories.items():
        for version, following in pairwise(versions):
            if version.table["hand"]:
                last_open[table_id, version.table["dealt"]] = following.at
    yield from (f"{faces} went to {reader}'s page unused" for reader, faces in evidence.unshown)
    for sight in (sight for sight in evidence.sights if sight.platform != "page"):
        # A long message goes on in a further one, which has the picture and no heading.
        has_heading, text = " · hand " in sight.text, sight.text
        if has_heading:
            latest[sight.chat, sight.reader] = text
        else:
            text += latest.get((sight.chat, sight.reader), "")
        if sight.picture == () and "The table is closed" not in sight.text:  # the standings
            yield f"no card can be read on the picture of {sight}"
        # A settlement's picture may stand apart from its words, or take the place of some.
        unsaid = cards_named_in(" ".join(sight.picture or ())) - cards_named_in(text)
        is_over = sight.at > last_open.get(sight.hand, math.inf) and sight.decision is None
        is_settled = is_settlement(text) or is_over  # a full table's has no room for the totals
        if unsaid and sight.reader and sight.text and not (_ranks_in(sight) or is_settled):
            yield f"{unsaid} only on the picture of {sight}"


def keys_and_ids_stay_with_their_owners(evidence):
    for sight in evidence.sights:
        named = {evidence.addresses.get(name, name) for name in sight.names}
        if others := named.intersection(evidence.platforms) - {sight.reader}:
            yield f"the key or id of {others} in {sight}"


def cards_named_in(text):
    return {*_PLAYING_CARD.findall(text), *_long_cards_in(text)}


def _long_cards_in(text):
    return _LONG_CARD.findall(_SUIT_AS_SHOWN.sub(lambda suit: _SUITS[suit[0]] + " ", text))


def _ranks_in(sight):
    """Dou Dizhu's words name no suits."""
    return set(_OWN_RANKS.findall(sight.text) if sight.text.startswith("Dou Dizhu") else ())


def _is_hint(sight):
    return sight.reader and sight.text.startswith("💡")


def _hands_meant(evidence, sight):
    """A hint or a toast names no hand, so it must suit one of its reader's last at some table."""
    if sight.picture and not sight.text:  # it goes before words that are too long for a caption
        later = (s for s in evidence.sights if s.at > sight.at and s.text and s.message)
        words = next((s for s in later if (s.chat, s.reader) == (sight.chat, sight.reader)), sight)
        return [words.hand] if words.hand else []
    if sight.message and not _is_hint(sight) and not sight.text.startswith("My dice"):
        return [sight.hand] if sight.hand else []
    player = next(known for known, user in evidence.addresses.items() if user == sight.reader)
    dealt = {
        (table_id, version.table["dealt"])
        for table_id, versions in evidence.histories.items()
        if any(seat["player"] == player for seat in versions[-1].table["seats"])
        for version in versions
        if version.at <= sight.at + 0.002
        and player in (version.table["hand"] or {}).get("players", ())
    }
    under_way = {
        (table_id, number)
        for table_id, number in dealt
        if _is_under_way(evidence.histories[table_id], number, sight.at)
    }
    return sorted(under_way.union(sorted(dealt)[-2:]))


def _is_under_way(versions, number, moment):
    """At this moment, or a few seconds before, as an answer may be slow."""
    return (end_of_hand(versions, number) or moment) > moment - 5


class _Story:
    """A hand, replayed as far as the database had it at some instant."""

    def __init__(self, evidence, table_id, number):
        versions = [v for v in evidence.histories[table_id] if v.table["dealt"] >= number]
        if finished := evidence.hands.get((table_id, number)):
            players, fields = finished.players, finished.record
        else:
            last = versions[-1].table
            rules = {"game": last["game_id"], "options": last["options"]}
            players, fields = last["hand"]["players"], last["hand"] | rules
        self.record = Record.from_json(fields)
        self.seats = {evidence.addresses.get(player): seat for seat, player in enumerate(players)}
        self.seats.pop(None, None)
        thrown_in = [
            v for v in versions if v.table["dealt"] == number and is_another_deal(v.table, fields)
        ]
        kept = versions[len(thrown_in) :]
        self.commits = [(v.at, len(evidence.moves(v.table, number))) for v in reversed(kept)]
        self.made = 0
        self.known = defaultdict(set)  # by seat, or None for the public
        self.held = defaultdict(list)  # each Changpai hand that a seat has had
        for deal in [*(version.table["hand"] for version in thrown_in), fields]:
            self.state = Record.from_json({**fields, **deal, "moves": []}).replay()
            self._look()

    def go_to(self, moment):
        while self.commits and self.commits[-1][0] <= moment + 0.002:  # SQLite rounds its time
            for line in self.record.moves[self.made : self.commits.pop()[1]]:
                self.record.play(self.state, line)
                self.made += 1
                self._look()

    def leak_in(self, sight):
        seat = self.seats.get(sight.reader)
        pictured = " ".join(sight.picture or ())
        if sight.held and seat is None:
            return f"the hand {sight.held}"
        if self.record.game.id == "dice":
            return self._dice_leak_in(sight, seat)
        if self.record.game.id == "doudizhu":
            return {*_ranks_in(sight), *(sight.picture or ())} - self.known[seat]
        if self.record.game.id != "changpai":
            return cards_named_in(f"{sight.text} {pictured}") - self.known[seat]
        if _is_hint(sight):  # its reason may name the kinds that would help
            return cards_named_in(sight.text.partition(":")[0]) - self.known[seat]
        # A kind has four copies, so a private hand must also be, card for card, the reader's own.
        own = Counter(_long_cards_in(" ".join(sight.held or _without_laid_sets(sight.text))))
        if not any(own <= held for held in self.held[seat]):
            return f"the hand {sorted(own.elements())}"
        if self.record.game.result(self.state) is not None:
            return None  # the count lays the hands open
        return cards_named_in(f"{_ABOUT_KINDS.sub('', sight.text)} {pictured}") - self.known[seat]

    def _dice_leak_in(self, sight, seat):
        """Before the challenge, any dice that a reader is shown are exactly their own."""
        if self.record.game.result(self.state) is not None:
            return None
        own = [] if seat is None else sorted(self.record.deal.hands[seat])
        shown = [*map(str.split, _DICE.findall(sight.text)), sorted(sight.picture or own)]
        return [dice for dice in shown if dice != own]

    def _look(self):
        for seat in (None, *self.seats.values()):
            view = self.record.game.view(self.state, seat)
            if self.record.game.id == "doudizhu":  # a settlement lays the losers' cards open
                laid_open = sum(view.left, tuple(view.stock))
                self.known[seat].update(f.corner + f.name for f in faces(laid_open))
                beaten = faces_of_ranks(view.to_beat.cards if view.to_beat else 0)
                self.known[seat].update(f.corner + f.name for f in beaten)
            if self.record.game.id == "doudizhu" and seat is not None:
                self.known[seat].add(plain(self.record.game.presenter.cards(view)))
                self.known[seat].update(face.corner + face.name for face in faces(view.cards))
            if self.record.game.id != "changpai":
                self.known[seat].update(show(_STORED_CARD.findall(repr(view))).split())
                continue
            held = [NAMES[kind] for kind in unpack(view.hand)]
            shown = [*view.flips, *(event.kind for event in view.events)]
            self.known[seat].update(held, (NAMES[kind] for kind in shown))
            self.held[seat].append(Counter(filter(_LONG_CARD.fullmatch, held)))


def _without_laid_sets(text):
    return [line.partition(" · ")[0] for line in _OWN_LINE.findall(text)]
