"""A hand under way: its cards and moves, and the decisions that are owed."""

from typing import Literal, NamedTuple, TypeAlias

from bot.tables.stored import Stored
from bot.tables.turn_clock import TurnClock

Surface: TypeAlias = Literal[
    "page",
    "board",  # in the group, for a game that is played from it
    "hidden",  # a message in the group that the player alone sees
    "private",
    "call",  # a public message, which tells the player how to get at their cards
    "nowhere",
]
Alarm: TypeAlias = Literal[
    "late",  # the prompt, or the check of the platform, has still not been answered for
    "review",  # what the player is shown no longer holds
    "think",  # the computer works out its move
    "timeout",
    "idle",  # a person on their own has not come back
    "outage",  # it has lasted so long that the table pauses
]


class QuietHours(NamedTuple):
    zone: str
    hours: list[int]


class Turn(Stored):
    """A decision that a seat owes."""

    player: int
    serial: int
    clock: TurnClock
    asked_on: float
    secret: bool = False
    alarms: dict[Alarm, float] = {}  # on the host's clock, so they ring while this one is stopped
    surface: Surface | None = None  # on which the player is asked
    passed_over: list[Surface] = []  # those that failed, or got no answer
    due_on: float | None = None  # in Unix time. It is set once a prompt is known to have arrived
    is_renewed: bool = False  # the clock has been reset, which happens once at most
    shown_deadline: float = 0  # in Unix time
    downtime: float = 0  # how much of its platform's time in outages has been allowed for
    quiet: QuietHours | None = None  # as they were when the turn began
    warned: bool = False
    screen: str = ""  # the code of the composer's screen that its player has reached

    def deadline(self, now: float) -> float:
        """If the clock were to run from now on."""
        return now + self.clock.left(now)

    def wake_times(self) -> list[float]:
        on_the_clock = self.clock.wake_at()
        return [*self.alarms.values(), *([] if on_the_clock is None else [on_the_clock])]


class Part(Stored):
    """One player's part in the hand."""

    seen: int = 0  # how many events they had seen at their last move
    moved_at: int = 0  # how many there were after their last move, whoever made it
    last_move: str = ""
    forecasts: dict[str, bool] = {}  # their answers to them
    own_turns: int = 0  # leaving out secret ones
    computer_turns: int = 0  # likewise
    hinted: list[int] = []  # the serials of the decisions for which they asked for a hint
    had_stand_in: bool = False  # for any time, as it may have decided in secret
    is_called: bool = False  # a call to them stands in the group


class Hand(Stored):
    number: int
    players: list[int]  # by seat of the hand
    parts: list[Part]  # likewise
    hands: list[list[str]]
    flips: list[str]
    stock: list[str]
    fresh: str
    carried: list[int] = []  # what each seat brought to the deal, if any brought anything
    resting: list[int] = []  # players who were ready, and for whom the game had no cards
    moves: list[str] = []
    chosen: list[int] = []  # which of the moves people made themselves
    timeouts: list[list[int]] = []  # events so far, and the player
    turns: list[Turn] = []
    boards_behind: list[int] = []  # groups that play from a board which lacks the newest turn
    public_deadlines: dict[int, int] = {}  # by awaited player, in Unix time
    public_events: int = 0  # how many there were when those were set
    is_last: bool = False  # the table has been told to close after it

    def part(self, player: int) -> Part:
        return self.parts[self.players.index(player)]

    def turn_of(self, player: int) -> Turn | None:
        return next((turn for turn in self.turns if turn.player == player), None)
