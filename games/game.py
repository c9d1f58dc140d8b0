"""The interface that every game gives to chats, the terminal, `replay` and `simulate`.

Cards and moves are strings in their one printed form. A state is private to the host; all
that leaves it is a view.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from games.options import Option, Options, Preset
from games.presentation import Presenter, Sheet
from games.scorekeeper import Scorekeeper
from games.text import Text

_SECOND_OPINIONS = 20


class Deal(NamedTuple):
    hands: tuple[tuple[str, ...], ...]
    flips: tuple[str, ...] = ()
    stock: tuple[str, ...] = ()


class View(Protocol):
    """An immutable snapshot of what one seat, or the public, may see. Equal sights are `==`."""

    @property
    def seat(self) -> int | None: ...

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that the public takes to be on turn. It never betrays a secret decision."""

    @property
    def events(self) -> Sequence[Hashable]:
        """What the whole table has seen happen. It only ever grows."""


S = TypeVar("S")
V = TypeVar("V", bound=View)

Player: TypeAlias = Callable[[V, Sequence[str], Random], str]
"""Chooses among the legal moves from a seat's view, with the random numbers that it is given."""


class Hint(NamedTuple):
    move: str
    reason: Text


class Plan(NamedTuple):
    """A standing answer that a player turns on or off for a whole table.

    `choose(view, legal)` is its move, or None where it does not apply. A discreet plan waits about
    as long as its player would, as an instant move could show what they hold.
    """

    id: str
    label: Text
    choose: Callable[[Any, Sequence[str]], str | None]
    is_discreet: bool = True
    default: bool = False  # True: it is on until the player turns it off
    is_fixed_when_slow: bool = False  # it is always on at a slow table that people share
    says_no: bool = False  # while it is on, every forecast's default is no


class Forecast(NamedTuple):
    """A standing answer for one hand at a slow table: yes or no to a decision that may come.

    `choose(view, legal, is_yes)` is the move that the answer means, or None for another decision.
    Without a `default`, a player who has not answered is asked when the decision comes, and the
    others may notice the wait.
    """

    id: str
    label: Text  # up to about 8 characters
    choose: Callable[[Any, Sequence[str], bool], str | None]
    default: bool | None = None


class Figure(NamedTuple):
    """A personal statistic. Each hand adds to it or, with `best`, may beat its highest value.

    A `secret` one, such as a count of bluffs, is entered only when the table closes.
    `moment(name, value)` words a public line for the close, about whoever did best at that table.
    The close tries the figures in the order in which the game declares them.
    """

    id: str
    label: Text
    best: bool = False
    secret: bool = False
    moment: Callable[[Text, int], Text] | None = None

    def merge(self, before: int, value: int) -> int:
        return max(before, value) if self.best else before + value


class Outcome(NamedTuple):
    """What a finished hand adds to statistics, beside its result."""

    winners: tuple[int, ...]
    kinds: tuple[str, ...] = ()  # names for how the hand was decided, which `simulate` counts
    figures: tuple[Mapping[str, int], ...] = ()  # per seat, by `Figure.id`
    details: Mapping[str, object] = {}  # further keys of the `replay --json` line
    sides: tuple[tuple[int, ...], ...] = ()  # the seats that won or lost together
    counts: bool = True  # False: the hand is not scored or stored, and is dealt again


class Step(NamedTuple):
    """A scripted move. The learner's have `teach`, shown as they are asked to make the move."""

    seat: int
    move: str
    teach: Text | None = None


class Lesson(NamedTuple):
    """A guided hand, played to its end under the default options."""

    deal: Deal
    learner: int
    steps: tuple[Step, ...]
    closing: Text


class Game(ABC, Generic[S, V]):
    """A game needs only the first group of members. All the others have defaults."""

    # Required

    id: str
    title: Text
    seats: range  # how many may sit at a table
    presenter: Presenter[V]
    players: Mapping[str, Player[V]]  # "easy" and "strong"

    @abstractmethod
    def deck(self, options: Options) -> Sequence[str]:
        """The unshuffled deck. Its order is part of the published shuffle and never changes."""

    @abstractmethod
    def deal(self, deck: Sequence[str], players: int, options: Options) -> Deal:
        """Deal a shuffled deck in blocks from the top: seat 0's whole hand, then seat 1's."""

    @abstractmethod
    def read_deal(self, typed: Deal, options: Options) -> Deal:
        """A record's cards in their printed form, or `ImpossibleDeal`."""

    @abstractmethod
    def start(self, deal: Deal, options: Options) -> S: ...

    @abstractmethod
    def waiting_on(self, state: S) -> tuple[int, ...]:
        """Every seat that owes a move. Empty once the hand is over, and only then."""

    @abstractmethod
    def legal(self, state: S, seat: int) -> Sequence[str]:
        """The seat's moves, however many, without the leaving move. Empty if it owes none."""

    @abstractmethod
    def read_move(self, typed: str) -> str:
        """A loosely typed move in its printed form, or `UnreadableMove`."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: str) -> None:
        """Make a move from `legal` or `read_move`. `IllegalMove` and `OutOfTurn` change nothing."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V: ...

    @abstractmethod
    def result(self, state: S) -> tuple[int, ...] | None: ...

    @abstractmethod
    def timeout_move(self, view: V, legal: Sequence[str]) -> str: ...

    # Names and house rules

    aliases: tuple[str, ...] = ()  # other names that people type, in any language
    options: tuple[Option, ...] = ()
    presets: tuple[Preset, ...] = ()  # in the menu's order; one with no rules is the defaults

    # Moves and their pace

    turn_seconds: int = 45  # at a live table
    leaving_move: str | None = None  # made for whoever leaves; None: a computer plays on for them
    seat_verbs: frozenset[str] = frozenset()  # first words of moves that end in a seat's number
    plans: tuple[Plan, ...] = ()
    forecast_question: Text = ""  # stands above the labels of `forecasts`

    def optional_moves(self, state: S, seat: int) -> Sequence[str]:
        """What a seat that owes no move may do all the same, such as challenge out of turn.

        They have no clock, and computers make none. Each must add to the view's `events`.
        """
        return ()

    def spell_out(self, state: S, seat: int, move: str) -> str:
        """The move that a short form from `read_move` means in this hand, such as `play 5 5`."""
        return move

    def continues_turn(self, seat: int, move: str) -> bool:
        """Whether a further move that this seat owes at once is part of the same turn."""
        return True

    def turn_share(self, view: V, legal: Sequence[str]) -> float:
        """The share of a live table's turn that this decision gets. It is never cut below 12 s."""
        return 1

    def forced_move(self, view: V, legal: Sequence[str]) -> str | None:
        """The only move, if making it at once tells the table nothing that it did not know."""
        return None

    def forecasts(self, view: V) -> Sequence[Forecast]:
        """What a seat may settle while it waits at a slow table: at most 12 questions."""
        return ()

    # Secrets

    secret_verbs: frozenset[str] = frozenset()  # first words of moves not to be typed in public

    def is_waiting_in_secret(self, state: S) -> bool:
        """Whether nobody else may learn that the seats in `waiting_on` have a decision."""
        return False

    def paused_view(self, view: V) -> V | None:
        """For a seat just put on turn: what it would see if others were deciding in secret.

        The host shows it during a false pause. None if no secret decision could come here.
        """
        return None

    def secret_chance(self, view: V, seat: int) -> float:
        """From the public view: how likely this seat is to be deciding in secret just now.

        It is asked only where there is a `paused_view`, and sets how often false pauses come.
        """
        return 0.1

    def lookalike(self, record: Any, seat: int | None, dice: Random) -> Any:
        """For `paizhuo check`: a hand with other hidden cards that looks the same to the seat.

        It takes and returns a `games.records.Record`, or returns None if there is no such hand.
        Without this method, the check swaps cards by itself. It changes secret moves either way.
        """
        return None

    def learns_of(self, state: S, seat: int, mover: int) -> bool:
        """For `paizhuo check`: whether the rules have let this seat learn of another's secret move.

        A werewolf may see its partner's vote, though the `events` do not show it.
        """
        return False

    # Results, and from one hand to the next

    tally: Literal["points", "forfeits"] = "points"  # forfeits are counted in the option `unit`
    figures: tuple[Figure, ...] = ()
    first_lead_by_lot: bool = False

    def outcome(self, state: S) -> Outcome:
        result = self.result(state) or ()
        return Outcome(tuple(seat for seat, gain in enumerate(result) if gain == max(result) > 0))

    def starting_total(self, options: Options) -> int:
        return 0

    def next_leader(self, result: Sequence[int], options: Options) -> int:
        """The seat of this hand that is seat 0 of the next."""
        return 1

    def players_among(self, seated: int) -> int:
        """How many take part in a hand, counted from the leader. The others rest."""
        return seated

    def carry(self, state: S) -> Sequence[int | None]:
        """The number that each seat takes from this finished hand to its next. All begin with 0.

        Under `ends_own_match`, None puts a seat out.
        """
        return ()

    def carry_in(self, deal: Deal, carried: Sequence[int]) -> Deal:
        """Work the numbers from `carry` into a new deal, which is then the one that is recorded.

        It is called only if one of them is not 0.
        """
        return deal

    def ends_own_match(self, options: Options) -> bool:
        """Whether hands go on until too few seats are left in. The last one out is placed best."""
        return False

    def moves_in_a_hand(self, players: int) -> int:
        """On average, as `paizhuo simulate` counts decisions. It sets the length of a match."""
        return 4 * players

    def moves_under(self, options: Options, players: int) -> int:
        """`moves_in_a_hand` for a table with these house rules."""
        return self.moves_in_a_hand(players)

    # Teaching

    lesson: Lesson | None = None

    def hint(self, view: V, legal: Sequence[str], dice: Random) -> Hint:
        """The strong player's move, with a reason of one line."""
        return Hint(self.players["strong"](view, legal, dice), "")

    def regret(self, view: V, legal: Sequence[str], made: str, advised: str, dice: Random) -> float:
        """For a review: how much worse a move is than the hint's, on any scale. 0 if it is sound.

        The strong player may choose at random, so by default it is asked several times. A move
        that it never makes is the worse, the more often it makes the hint's move.
        """
        agreed = 0
        for _try in range(_SECOND_OPINIONS):
            move = self.players["strong"](view, legal, dice)
            if move == made:
                return 0
            agreed += move == advised
        return agreed

    # Paper cards

    count_typed_hand: Callable[[str], Sheet] | None = None  # serves `/score`
    scorekeeper: Scorekeeper | None = None  # serves `/pad`

    def counter_under(self, options: Options) -> Callable[[str], Sheet] | None:
        """`count_typed_hand` for a table with these house rules."""
        return self.count_typed_hand


AnyGame: TypeAlias = Game[Any, Any]
