"""The rules of play, shared by the referee and the strong player's search."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from games import cards
from games.options import Option, Options, Preset
from games.wind.plays import PASS, Move, as_catch, names_of, plays_in
from games.wind.strings import _

SEATS = range(2, 11)

OPTIONS = (
    Option("base", _("Base score"), 20, {10: "10", 20: "20", 50: "50", 100: "100"}, "number"),
    Option(
        "catch",
        _("Catching the wind"),
        "smallest",
        {
            "smallest": _("With your smallest answer"),
            "next": _("Only one rank higher"),
            "off": _("No catching"),
        },
    ),
    Option(
        "last_word",
        _("Last word"),
        "off",
        {"off": _("Going out wins"), "on": _("Beating the last cards wins")},
    ),
    Option(
        "draw",
        _("Drawing"),
        "off",
        {
            "off": _("No drawing"),
            "on": _("A trick draws a card"),
            "refill": _("Everyone draws back up"),
        },
    ),
    Option(
        "scoring",
        _("Scoring"),
        "flat",
        {"flat": _("Winner gains the base"), "zero_sum": _("Winner gains all losses")},
    ),
    Option("cards", _("Cards each"), "5", {str(count): str(count) for count in range(5, 11)}),
)

PRESETS = (
    Preset(
        "gale",
        _("Draw to seven"),
        _("More to decide: seven cards, and everyone draws back up after each trick"),
        {"cards": "7", "draw": "refill", "scoring": "zero_sum"},
        ("draw to seven", "补满七张", "大风", "gale (our own)", "大风（原创）"),
    ),
    Preset("classic", _("Classic"), _("Five cards and no drawing"), {}, ("经典",)),
)

Drawing: TypeAlias = Literal["", "one", "refill"]


class Rules(NamedTuple):
    base: int
    catch: str
    last_word: bool
    zero_sum: bool
    refill: int = 0  # the size to which every hand is drawn back up after a trick

    @property
    def drawing(self) -> Drawing:
        """What is drawn after a trick, while there is a stock."""
        return "refill" if self.refill else "one"

    @property
    def has_game_score(self) -> bool:
        """It belongs to the classic game, whose totals do not add up to anything fixed."""
        return not self.zero_sum and not self.refill

    @classmethod
    def of(cls, options: Options, players: int = SEATS[0]) -> "Rules":
        return cls(
            int(options["base"] or 0),
            str(options["catch"]),
            options["last_word"] == "on",
            options["scoring"] == "zero_sum",
            hand_size(options, players) if options["draw"] == "refill" else 0,
        )


def hand_size(options: Options, players: int) -> int:
    """A full table gets fewer cards if the deck would not go round."""
    return min(int(options["cards"] or 0), len(cards.DECK) // max(players, 1))


@lru_cache(maxsize=2048)
def moves_of(hand: int, table: Move | None, catch: str) -> Sequence[Move]:
    return moves_among(plays_in(hand), table, catch)


def moves_among(plays: Sequence[Move], table: Move | None, catch: str) -> Sequence[Move]:
    """A hand's moves against a play: any catch, the answers from the smallest, bombs, `pass`."""
    if table is None:
        return plays
    moves = []
    bombs = []
    for play in plays:
        if play.shape == table.shape:
            if play.top > table.top and play.size == table.size:
                moves.append(play)
        elif play.ends_trick:
            bombs.append(play)
    if moves and not moves[0].ends_trick:
        smallest = moves[0]
        if catch == "smallest" or (catch == "next" and smallest.rank == table.rank + 1):
            moves.insert(0, as_catch(smallest))
    return [*moves, *bombs, PASS]


def points(names: Iterable[str]) -> int:
    """What unplayed cards cost a seat that quits."""
    return sum(cards.RANKS.index(name[:-1]) + 1 for name in names)


def game_score(totals: Sequence[int], winner: int) -> float:
    losers_mean = (sum(totals) - totals[winner]) / (len(totals) - 1)
    return (totals[winner] + losers_mean) / 2


class Position:
    """A hand in play. It trusts its caller to make legal moves. Sets of seats are bits."""

    __slots__ = (
        "drawn",
        "hands",
        "owner",
        "passed",
        "playing",
        "rules",
        "stock",
        "table",
        "turn",
        "winner",
    )

    def __init__(self, rules: Rules, hands: list[int], stock: Sequence[int]) -> None:
        self.rules = rules
        self.hands = hands
        self.stock = stock
        self.drawn = 0
        self.playing = (1 << len(hands)) - 1  # the seats that have not quit
        self.turn = 0
        self.table: Move | None = None  # the play to beat
        self.owner = 0  # who made the latest play
        self.passed = 0  # the seats that have passed since then
        self.winner: int | None = None

    def copy(self) -> "Position":
        twin = Position(self.rules, self.hands.copy(), self.stock)
        twin.drawn, twin.playing, twin.turn = self.drawn, self.playing, self.turn
        twin.table, twin.owner, twin.passed = self.table, self.owner, self.passed
        twin.winner = self.winner
        return twin

    @property
    def in_last_word(self) -> bool:
        return not self.hands[self.owner] and self.is_playing(self.owner)

    def is_playing(self, seat: int) -> bool:
        return bool(self.playing >> seat & 1)

    def moves(self) -> Sequence[Move]:
        return moves_of(self.hands[self.turn], self.table, self.rules.catch)

    def make(self, move: Move) -> None:
        seat = self.turn
        if not move.cards:
            self.passed |= 1 << seat
            self._ask_after(seat)
            return
        beats_last_cards = self.rules.last_word and self.in_last_word
        left = self.hands[seat] = self.hands[seat] ^ move.cards
        self.table, self.owner, self.passed = move, seat, 0
        if beats_last_cards or (not left and (not self.rules.last_word or move.shape == "bomb")):
            self.winner = seat
        elif move.ends_trick and left:
            self._end_trick()
        else:
            self.turn = self._after(seat)

    def quit(self, seat: int) -> None:
        self.playing ^= 1 << seat
        if self.playing.bit_count() == 1:
            self.winner = self.playing.bit_length() - 1
        elif seat == self.turn and self.table is None:
            self.turn = self._after(seat)
        elif seat == self.turn:
            self._ask_after(seat)

    def result(self) -> tuple[int, ...] | None:
        if self.winner is None:
            return None
        base = self.rules.base
        changes = [
            -base if self.is_playing(seat) else -base - points(names_of(hand))
            for seat, hand in enumerate(self.hands)
        ]
        changes[self.winner] = 0
        changes[self.winner] = -sum(changes) if self.rules.zero_sum else base
        return tuple(changes)

    def _ask_after(self, seat: int) -> None:
        if self.playing & ~self.passed & ~(1 << self.owner):
            self.turn = self._after(seat)
        else:
            self._end_trick()

    def _end_trick(self) -> None:
        taker = self.owner
        if not self.playing >> taker & 1:
            self.turn = self._after(taker)
        elif not self.hands[taker]:
            self.winner = taker
            return
        else:
            self.turn = taker
            if self.drawn < len(self.stock) and not self.rules.refill:
                self._draw(taker)
        self.table, self.passed = None, 0
        if self.rules.refill and self.drawn < len(self.stock):
            self._refill()

    def _refill(self) -> None:
        seat = self.turn
        for _playing in range(self.playing.bit_count()):
            missing = self.rules.refill - self.hands[seat].bit_count()
            for _card in range(min(missing, len(self.stock) - self.drawn)):
                self._draw(seat)
            seat = self._after(seat)

    def _draw(self, seat: int) -> None:
        self.hands[seat] |= self.stock[self.drawn]
        self.drawn += 1

    def _after(self, seat: int) -> int:
        while True:
            seat = (seat + 1) % len(self.hands)
            if self.playing >> seat & 1:
                return seat
