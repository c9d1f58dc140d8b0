"""What the players did and saw, beside what the database holds. The checks read only this."""

import json
import re
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat import PAGE
from tests.faults import audit, frames
from tests.support.page import KEY
from tests.support.picture_reader import cards_in
from tests.support.players import board_moves, decision_of, move_buttons

_HEADING = re.compile(r"#(\d+) · (?:.* · )?hand (\d+)")
_ON_PAGE = "Play goes on at the table's page"
_LONG_NUMBER = re.compile(r"(?<![\w.-])\d{10,}(?![\w.-])")


class Press(NamedTuple):
    platform: str  # or "page"
    user: str
    data: str
    accepted: bool  # the player was told that it counts
    label: str = ""


class Sight(NamedTuple):
    """A toast, a page's frame, or a message as it was posted or after an edit."""

    at: float
    platform: str
    chat: str  # a group's id, or in private the user's
    reader: str | None  # None: the whole group, or a watcher
    message: str
    text: str  # with the labels of its buttons
    hand: tuple | None  # the table and the number of the hand that it is about
    picture: tuple | None = None  # the cards on it
    decision: str | None = None  # what its move buttons ask
    held: tuple | None = None  # on a page, the cards that it gives as the reader's
    names: tuple = ()  # whose keys it holds and, on a page, whatever may be an account's id


class Removal(NamedTuple):
    """A message with moves was deleted."""

    chat: str
    hand: tuple
    left: list  # the hand that each newer message is about


class Period(NamedTuple):
    subject: str  # the platform that was down, the chat that was closed, or who was away
    start: float
    end: float


class Hand(NamedTuple):
    id: int
    players: list
    record: dict
    account: tuple  # the game and the unit


@dataclass
class Evidence:
    sights: list = field(default_factory=list)
    removals: list = field(default_factory=list)
    presses: list = field(default_factory=list)
    histories: dict = field(default_factory=dict)
    hands: dict = field(default_factory=dict)  # by table and number
    addresses: dict = field(default_factory=dict)  # the platform's id, by the host's
    platforms: dict = field(default_factory=dict)  # by the platform's id of a chat
    totals: dict = field(default_factory=dict)
    outages: list = field(default_factory=list)
    closures: list = field(default_factory=list)
    absences: list = field(default_factory=list)  # from a page: it was hidden, closed or cut off
    unshown: list = field(default_factory=list)  # pictures that a page got, and had no use for

    def watch(self, server):
        latest, hand_of = {}, {}

        def see(message):
            reader = message.only_for or message.chat.owner
            text = "\n".join([message.text, *(button.label for button in message.buttons)])
            # A long message goes on in further ones, which have no heading.
            if named := _hand_in(text):
                latest[message.chat, message.only_for] = named
            hand = hand_of[message.chat, message.id] = latest.get((message.chat, message.only_for))
            chat = message.chat.owner or message.chat.parent or message.chat
            where = server.name, chat.id, reader and reader.id
            at, file = time.time(), message.attachment
            picture = cards_in(file.content) if file and file.name.endswith(".png") else None
            shown = text, hand, picture, decision_of(message) or _board_of(message, server)
            links = " ".join(f"{button.url} {button.app}" for button in message.buttons)
            names = _keys_in(f"{text} {links}")
            self.sights.append(Sight(at, *where, message.id, *shown, names=names))

        def miss(message):
            # An older message does not count: a kill can leave one behind, with stale buttons.
            rest = [other for other in message.chat.messages if int(other.id) > int(message.id)]
            has_left = any(other.text.startswith("You have left") for other in rest[:10])
            if move_buttons(message) and not message.only_for and not has_left:
                hand = hand_of[message.chat, message.id]
                left = [hand if _ON_PAGE in m.text else _hand_in(m.text) for m in rest]
                self.removals.append(Removal(message.chat.id, hand, left))

        server.watchers.append(see)
        server.removal_watchers.append(miss)

    def see_frame(self, page, reader, frame, at):
        faces, before = frames.faces_in(frame), page.frames[-2:-1]
        if unshown := {*(before[0].get("images", ()) if before else ())} - {*faces, "back"}:
            self.unshown.append((reader, unshown))
        if frame["type"] in ("faces", "words", "done"):
            return
        text, hand, held = "\n".join(frames.words_in(frame)), None, None
        if frame["type"] == "hint":
            text = text.partition("\n")[2]
        if "deal" in frame:
            hand = tuple(map(int, frame["deal"].split(".")[:2]))
            held = tuple(map(frames.as_typed, frames.faces_in(frame.get("hand", []))))
            if frame["title"] == "Liar's Dice":  # the die in the middle is the bid's
                faces = frames.faces_in(frame | {"middle": None})
        picture = tuple(filter(None, map(frames.as_typed, faces))) or None
        is_asked = "turn" in frame and page.is_visible
        decision = _decision_on(page) if is_asked else None
        names = (*_keys_in(text), *_LONG_NUMBER.findall(text))
        where = "page", reader, reader, "frame" if hand else ""
        self.sights.append(Sight(at, *where, text, hand, picture, decision, held, names))

    def see_turn(self, page, reader, at):
        self.sights.append(
            Sight(at, "page", reader, reader, "", "", None, None, _decision_on(page))
        )

    def read(self, url):
        self.histories = audit.histories(url)
        self.hands = {
            (row.table_id, row.number): Hand(
                row.id, json.loads(row.players), json.loads(row.record), (row.game, row.unit)
            )
            for row in audit.rows(url, "SELECT * FROM hands")
        }
        self.addresses = dict(audit.rows(url, "SELECT id, address FROM chats"))
        self.platforms = dict(audit.rows(url, "SELECT address, platform FROM chats"))
        self.totals = {
            (row.chat_id, row.game, row.unit, row.player): (row.amount, row.hands)
            for row in audit.rows(url, "SELECT * FROM totals WHERE period = 'all'")
        }

    def is_guest(self, user):
        return self.platforms[user] == PAGE

    def was_closed(self, chat, start, end):
        """Whether the chat refused the bot at any moment between these."""
        return any(c.subject == chat and c.start <= end and start <= c.end for c in self.closures)

    def moves(self, table, number):
        """The moves of a hand, as this version of its table has them."""
        if table["hand"] and table["hand"]["number"] == number:
            return table["hand"]["moves"]
        finished = self.hands.get((table["id"], number))
        return finished.record["moves"] if finished else []

    def moves_after(self, hand, table):
        """The moves of this deal, as a later version has them. Only three passes throw one in."""
        if table["hand"] and table["dealt"] == hand["number"] and is_another_deal(table, hand):
            return ["0 pass", "1 pass", "2 pass"]
        return self.moves(table, hand["number"])


def end_of_hand(versions, number):
    """None if it never ended."""
    ended = (v.at for v in versions if v.table["dealt"] - bool(v.table["hand"]) >= number)
    return next(ended, None)


def is_another_deal(table, dealt):
    return bool(table["hand"]) and table["hand"]["hands"] != dealt["hands"]


def _board_of(message, server):
    moves = board_moves(message)
    return f"{moves[0].data.rpartition('|')[0]}|{server.name}" if moves else None


def _keys_in(text):
    return tuple(key["guest"] or int(key["player"]) for key in KEY.finditer(text))


def _hand_in(text):
    heading = _HEADING.search(text)
    return heading and (int(heading[1]), int(heading[2]))


def _decision_on(page):
    return page.moves[0].rpartition("|")[0]
