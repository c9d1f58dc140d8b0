"""A table as it is stored: one JSON document. People appear in it only as numbers.

Add a field only with a default, so that every stored document still opens.
"""

import hashlib
from copy import copy
from functools import cached_property
from typing import Any, Literal, NamedTuple

import msgspec

from games.game import AnyGame, Deal
from games.options import Preset, Value, matching_preset
from games.records import Record
from games.registry import load_game

SLOW_TURN = 30 * 60


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    """A field that this version does not know stops the loading, as saving would lose it."""


class Seat(_Stored):
    player: int  # a person's chat id, or -N for computer N
    chat: int = 0  # where they sat down
    level: str = "strong"  # of the computer that plays this seat, or would stand in
    total: int = 0
    hands: int = 0
    gone: bool = False  # left the table; the seat is kept for its total
    misses: int = 0  # turns missed in a row
    stand_in: bool = False
    plans: list[str] = []
    thinking: dict[str, list[float]] = {}  # its latest seconds over a move, by the first word
    forecasts: dict[str, bool] = {}  # its answers to them, in this hand
    serial: int = 0  # how many decisions it has been asked for
    seen: int = 0  # how many of this hand's events it had seen at its last move
    moved_at: int = 0  # how many there were after its last move, whoever made it
    moved_in_group: bool = False  # and so not in its private message
    last_move: str = ""
    active_at: float = -1e9
    nudged_at: float = -1e9
    told_closed: bool = False  # the chat has been told that its private messages do not arrive
    hidden: str = ""  # the handle of their hidden message, if they play in the group
    left_board: bool = False  # they have taken a game that is played on the board to private
    carried: int = 0  # from its last hand to its next
    out_after: int = 0  # the hand after which a knockout went on without it
    secret_figures: dict[str, int] = {}  # published at the close
    joined_after: int = 0  # how many hands had been dealt when it last sat down
    own_turns: int = 0  # in this hand, leaving out secret ones
    computer_turns: int = 0  # likewise
    stood_in: int = 0  # hands that were played for it
    hands_away: int = 0  # hands in a row that ended with a stand-in
    missed: int = 0  # hands that were played for it, or without it
    penalty: int = 0  # what those add to its total in the standings

    @property
    def score(self) -> int:
        return self.total + self.penalty

    @property
    def is_person(self) -> bool:
        return self.player > 0

    @property
    def attends(self) -> bool:
        return self.is_person and not self.gone and not self.stand_in


class Turn(_Stored):
    """A decision that a seat owes."""

    player: int
    serial: int
    asked_at: float
    deadline: float
    deadline_on: float = 0  # as shown to the player
    warn_at: float | None = None
    ping_at: float | None = None  # quiet hours hold "your turn" back until then
    planned_at: float | None = None  # when a discreet plan makes the move
    started: bool = False  # the clock has been set by the prompt's delivery
    waited: float = 0  # unused, but stored by the first release
    warned: bool = False
    secret: bool = False
    by_computer: bool = False  # the deadline is when the computer starts to think
    zone: str = "UTC"  # with `quiet`, as they were when the turn began
    quiet: list[int] = []
    asked_on: float = 0
    lost: float = 0  # how much of its platform's time in outages has been allowed for
    screen: str = ""  # the code of the composer's screen that its player has reached
    is_screen_aside: bool = False  # they reached it in a message that only a press renews


class Hand(_Stored):
    number: int
    players: list[int]  # by seat of the hand
    hands: list[list[str]]
    flips: list[str]
    stock: list[str]
    fresh: str
    moves: list[str] = []
    turns: list[Turn] = []
    timeouts: list[list[int]] = []  # events so far, and the player
    held_until: float | None = None  # a false pause
    chosen: list[int] = []  # which of the moves people made themselves
    carried: list[int] = []  # what each seat brought to the deal, if any brought anything

    def turn_of(self, player: int) -> Turn | None:
        return next((turn for turn in self.turns if turn.player == player), None)


class Venue(_Stored):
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


class Notes(_Stored):
    """What the close may tell of."""

    hands: int = 0
    biggest: BigHand | None = None
    wins: dict[int, int] = {}  # by player
    last_places: dict[int, LastPlace] = {}  # each player's latest
    feats: dict[str, dict[int, int]] = {}  # by figure, then by player
    partners: list[list[int]] = []  # who have been on one side in every hand


class Table(_Stored, dict=True):
    id: int
    game_id: str
    options: dict[str, Value | bool]  # in JSON, unlike in Python, a bool is no int
    turn: int  # seconds
    opener: int
    secret: str
    most_hands: int | None = None
    hints: bool = True
    reveal: bool = True
    home: int = 0  # the chat where it was opened
    fresh: str = ""
    seats: list[Seat] = []
    venues: list[Venue] = []
    phase: Literal["lobby", "hand", "interlude"] = "lobby"
    until: float = 0  # when a lobby, interlude or pause runs out
    paused: Literal["", "asked", "unattended"] = ""
    closing: bool = False  # after this hand
    closed: bool = False
    hand: Hand | None = None  # under way
    dealt: int = 0
    played: int = 0
    leader: int = 0
    votes: dict[str, list[int]] = {}
    shown: dict[str, int] = {}  # a digest of what each slot was last sent
    kicked: list[int] = []  # people who may not sit down again
    talk: bool = True
    said: list[tuple[int, float]] = []  # who has talked lately, and when
    rematch: int = 0
    offers_peek: bool = False  # a hidden message has been asked for, and may not have come
    outages: list[str] = []  # the platforms that it has been told are down
    rematch_called_at: float = -1e9
    is_match: bool = False  # the first deal sets `most_hands`
    worst_total: int = 0  # the sum of each hand's worst result
    generation: str = ""  # another than the database's: its chats have not heard of a restore
    restored_turns: list[tuple[str, int, int]] = []  # generation, player and serial
    notes: Notes = msgspec.field(default_factory=Notes)

    @property
    def game(self) -> AnyGame:
        return load_game(self.game_id)

    @property
    def current(self) -> Hand:
        """The hand, for code that runs only while one is under way."""
        assert self.hand
        return self.hand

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
    def is_on_board(self) -> bool:
        """Whether those who sit in a group play from its board, with no hand of their own."""
        return bool(self.game.presenter.peek_label) and not self.slow

    @property
    def is_knockout(self) -> bool:
        return self.game.ends_own_match(self.options)

    @property
    def preset(self) -> Preset | None:
        return matching_preset(self.game.options, self.game.presets, self.options)

    @property
    def unit(self) -> str:
        return str(self.options.get("unit", "")) if self.game.tally == "forfeits" else ""

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.gone]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.present if seat.is_person]

    def seat(self, player: int) -> Seat:
        return next(seat for seat in self.seats if seat.player == player)

    def is_seated(self, player: int) -> bool:
        return any(seat.player == player for seat in self.present)

    def is_playing(self, player: int) -> bool:
        return self.hand is not None and player in self.hand.players

    def turn_of(self, player: int) -> Turn | None:
        return self.hand.turn_of(player) if self.hand else None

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
        if hand.held_until is not None and view.seat in game.waiting_on(self.state):
            return game.paused_view(view) or view
        return view

    def move_code(self, move: str) -> str:
        """Tells one legal move from the others, and nothing to whoever lacks the secret."""
        key = self.secret[:32].encode()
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
        if self.closed:
            return None
        if self.paused or self.hand is None:
            return self.until
        times = [self.hand.held_until]
        for turn in self.hand.turns:
            times += [turn.deadline, turn.warn_at, turn.ping_at, turn.planned_at]
        return min(at for at in times if at is not None)

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def load(document: str) -> "Table":
        """A house rule that the game has gained since takes its default."""
        table = msgspec.json.decode(document, type=Table)
        for option in table.game.options:
            table.options.setdefault(option.name, option.default)
        return table
