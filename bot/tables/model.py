"""A table as it is stored: one JSON document."""

import hashlib
from copy import copy
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, NamedTuple

import msgspec

from bot.tables.hand import Hand, Turn
from bot.tables.phases import (
    Closed,
    Held,
    Interlude,
    Lobby,
    Paused,
    PauseReason,
    Phase,
    Playing,
    Starting,
)
from bot.tables.seat import Seat
from bot.tables.stored import Stored
from games.forfeits import unit_of
from games.game import AnyGame, Deal
from games.options import Preset, Value, matching_preset
from games.records import Record
from games.registry import load_game

SLOW_TURN = 30 * 60
_WORDS_LAST = 60  # seconds


class Venue(Stored):
    """A chat that follows the table."""

    chat: int
    thread: str = ""
    private: bool = False


class BigHand(NamedTuple):
    player: int
    hand: int
    amount: int
    is_equalled: bool = False


class LastPlace(NamedTuple):
    hand: int
    gap: int  # to the leader


class Notes(Stored):
    """What the close may tell of."""

    hands: int = 0
    biggest: BigHand | None = None
    wins: dict[int, int] = {}  # by player
    last_places: dict[int, LastPlace] = {}  # each player's latest
    feats: dict[str, dict[int, int]] = {}  # by figure, then by player


class Remark(Stored):
    """A line of news or talk, kept for the pages that other workers serve."""

    number: int
    at: float
    kind: str  # of news, or of a motion that lacks votes. Empty for talk
    player: int
    words: str = ""
    whom: int = 0  # the motion would remove
    lacking: int = 0

    @property
    def words_go_at(self) -> float:
        return self.at + _WORDS_LAST


class Restores(Stored):
    """What it takes to go on after the database has been restored from a backup."""

    generation: str = ""  # the database's, as of the last time that this table was played
    open_turns: list[tuple[str, int, int]] = []  # in the backup: generation, player and serial
    secrets: list[tuple[int, str]] = []  # those given up, each after the last hand dealt from it


class Table(Stored, dict=True):
    id: int
    game_id: str
    options: dict[str, Value | bool]  # in JSON, unlike in Python, a bool is no int
    turn: int  # seconds
    opener: int
    secret: str
    phase: Phase = msgspec.field(default_factory=Lobby)
    most_hands: int | None = None
    is_match: bool = False  # the first deal sets `most_hands`
    waits_alone: bool = False  # nobody chose `turn`, so one person on their own has no clock
    hints: bool = True
    reveal: bool = True
    talk: bool = True
    home: int = 0  # the chat where it was opened
    venues: list[Venue] = []
    seats: list[Seat] = []  # in order of arrival
    kicked: list[int] = []  # people who may not sit down again
    lead: int | None = None  # the position from which the next hand is dealt
    fresh: str = ""
    dealt: int = 0
    played: int = 0
    votes: dict[str, list[int]] = {}
    shown: dict[str, int] = {}  # a digest of what each slot was last sent
    said: list[tuple[int, float]] = []  # who has talked lately, and when
    outages: list[str] = []  # the platforms that it has been told are down
    page_secret: str = ""  # signs the keys to its page. Unlike `secret`, it is never published
    remarks: list[Remark] = []  # the latest
    restores: Restores = msgspec.field(default_factory=Restores)
    notes: Notes = msgspec.field(default_factory=Notes)

    @property
    def game(self) -> AnyGame:
        return load_game(self.game_id)

    @property
    def stage(self) -> Phase:
        """The phase, or the one that a pause has interrupted."""
        return self.phase.interrupted if isinstance(self.phase, Paused) else self.phase

    @property
    def hand(self) -> Hand | None:
        stage = self.stage
        return stage.hand if isinstance(stage, (Playing, Held)) else None

    @property
    def turns(self) -> list[Turn]:
        hand = self.hand
        return list(hand.turns) if hand else []

    @property
    def in_lobby(self) -> bool:
        return isinstance(self.phase, Lobby | Starting)

    @property
    def paused(self) -> PauseReason | Literal[""]:
        return self.phase.reason if isinstance(self.phase, Paused) else ""

    @property
    def closed(self) -> bool:
        return isinstance(self.phase, Closed)

    @property
    def closing(self) -> bool:
        return self.hand is not None and self.hand.is_last

    @property
    def current(self) -> Hand:
        """The hand, for code that runs only while one is under way."""
        hand = self.hand
        assert hand
        return hand

    @property
    def record(self) -> Record:
        hand = self.current
        deal = Deal(tuple(map(tuple, hand.hands)), tuple(hand.flips), tuple(hand.stock))
        return Record(self.game, self.options, deal, hand.moves)

    @cached_property
    def state(self) -> Any:
        """The game's state. It is not stored, as it follows from the deal and the moves."""
        return self.record.replay()

    @property
    def slow(self) -> bool:
        return self.turn >= SLOW_TURN

    @property
    def is_unhurried(self) -> bool:
        return self.waits_alone and len(self.people) == 1

    @property
    def can_be_dealt(self) -> bool:
        return len(self.present) >= self.game.seats[0]

    @property
    def is_last_hand(self) -> bool:
        return self.hand is not None and (self.hand.is_last or self.dealt == self.most_hands)

    @property
    def is_on_board(self) -> bool:
        """Whether those who sit in a group play from its board, with no hand of their own."""
        return bool(self.game.presenter.peek_label) and not self.slow

    @property
    def is_knockout(self) -> bool:
        return self.game.ends_own_match(self.options)

    @property
    def is_race(self) -> bool:
        """Whether it has a last hand, and so is played for a result."""
        return self.is_match or self.is_knockout or self.most_hands is not None

    @property
    def preset(self) -> Preset | None:
        return matching_preset(self.game.options, self.game.presets, self.options)

    @property
    def unit(self) -> str:
        return unit_of(self.game, self.options)

    @property
    def secrets(self) -> list[str]:
        """One, unless it has been restored from a backup."""
        return [*(secret for _last, secret in self.restores.secrets), self.secret]

    @property
    def present(self) -> list[Seat]:
        """In their order round the table."""
        return sorted([s for s in self.seats if s.presence != "gone"], key=attrgetter("position"))

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.present if seat.is_person]

    @property
    def people_playing(self) -> list[Seat]:
        """Those who were dealt into the hand under way."""
        return [seat for seat in self.people if self.is_playing(seat.player)]

    def enter(self, stage: Playing | Held | Interlude) -> None:
        """Go on to this, within the pause if there is one."""
        paused = self.phase if isinstance(self.phase, Paused) else None
        self.phase = msgspec.structs.replace(paused, interrupted=stage) if paused else stage

    def seat(self, player: int) -> Seat:
        for seat in self.seats:  # asked so often that a generator would show in the profile
            if seat.player == player:
                return seat
        raise KeyError(player)

    def is_seated(self, player: int) -> bool:
        return any(seat.player == player and not seat.gone for seat in self.seats)

    def is_playing(self, player: int) -> bool:
        hand = self.hand
        return hand is not None and player in hand.players

    def turn_of(self, player: int) -> Turn | None:
        hand = self.hand
        return hand.turn_of(player) if hand else None

    def venue_of(self, chat: int) -> Venue | None:
        return next((venue for venue in self.venues if venue.chat == chat), None)

    def holder_in(self, chat: int) -> int | None:
        """Whose unused lobby this is in a chat: the first who sits at it from there."""
        here = (seat.player for seat in self.people if seat.chat == chat)
        return None if self.dealt else next(here, self.opener)

    def legal(self, player: int) -> list[str]:
        """The moves that the player is being asked to choose from."""
        if self.turn_of(player) is None or self.paused:
            return []
        return list(self.game.legal(self.state, self.current.players.index(player)))

    def optional_moves(self, player: int) -> list[str]:
        """The moves that the player may make unasked."""
        if self.paused or not self.is_playing(player) or self.turn_of(player):
            return []
        return list(self.game.optional_moves(self.state, self.current.players.index(player)))

    def view(self, player: int | None) -> Any:
        """What a player, or the public, may see. It is the only way out for a hand's cards."""
        game, hand = self.game, self.current
        view = game.view(self.state, None if player is None else hand.players.index(player))
        if isinstance(self.stage, Held) and view.seat in game.waiting_on(self.state):
            return game.paused_view(view) or view
        return view

    def secret_of(self, hand: int) -> str:
        """The one from which that hand is dealt."""
        return next((secret for last, secret in self.restores.secrets if hand <= last), self.secret)

    def move_code(self, move: str) -> str:
        """Tells one legal move from the others, and nothing to whoever lacks the secret."""
        key = self.secret_of(self.dealt)[:32].encode()
        return hashlib.blake2s(move.encode(), key=key, digest_size=4).hexdigest()

    def mix(self, entropy: str) -> None:
        """Add to the part of the next shuffle that the host cannot foresee."""
        self.fresh = hashlib.sha256(f"{self.fresh}:{entropy}".encode(errors="replace")).hexdigest()

    def snapshot(self) -> "Table":
        """The table as it is now, for telling of a lobby or hand that is about to go."""
        table = msgspec.structs.replace(
            self, seats=list(map(copy, self.seats)), venues=list(self.venues)
        )
        if self.hand:
            table.state = self.state
        return table

    def merge_chats(self, old: int, new: int) -> None:
        """Two chats have turned out to be one."""
        self.home = new if self.home == old else self.home
        if self.venue_of(new):
            self.venues = [venue for venue in self.venues if venue.chat != old]
        placed: list[Seat | Venue] = [*self.seats, *self.venues]
        for item in placed:
            item.chat = new if item.chat == old else item.chat

    def members(self) -> set[int]:
        if self.closed:
            return set()
        return {seat.player for seat in self.people} | {venue.chat for venue in self.venues}

    def wake_at(self) -> float | None:
        """When the play needs it, or else when somebody's words must be wiped."""
        if (due_at := self.due_at()) is None:
            return None
        return min([due_at, *(remark.words_go_at for remark in self.remarks if remark.words)])

    def due_at(self) -> float | None:
        match self.phase:
            case Closed():
                return None
            case Playing(hand):
                return min(at for turn in hand.turns for at in turn.wake_times())
            case waiting:
                return waiting.until

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def load(document: str) -> "Table":
        """A house rule that the game has gained since takes its default."""
        table = msgspec.json.decode(document, type=Table)
        for option in table.game.options:
            table.options.setdefault(option.name, option.default)
        return table
