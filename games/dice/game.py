"""Liar's Dice behind the interface that every game shares."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from games.chance import deck_of_dice, roll
from games.dice import hints, notation
from games.dice.bids import ACCEPT, CHALLENGE, CHOP, FACES, HAND_SIZE, MOST_DICE, SEATS, printed
from games.dice.easy import easy
from games.dice.house import OPTIONS, PRESETS, House
from games.dice.lesson import LESSON
from games.dice.presenter import DicePresenter
from games.dice.rules import Hand
from games.dice.strings import _
from games.dice.strong import regret, strong
from games.dice.view import DiceView
from games.game import Deal, Figure, Game, Hint, Outcome
from games.options import Options
from games.records import Record

_FIGURES = (
    Figure(
        "chops",
        _("Chops won"),
        moment=lambda name, n: _.plural(
            "{name} won a chop.", "{name} won {n} chops.", n, name=name
        ),
    ),
    Figure(
        "caught",
        _("False bids caught"),
        moment=lambda name, n: _.plural(
            "{name} caught a false bid.", "{name} caught {n} false bids.", n, name=name
        ),
    ),
    Figure(
        "jumps",
        _("Challenges won out of turn"),
        moment=lambda name, n: _.plural(
            "{name} jumped in and was right.",
            "{name} jumped in and was right {n} times.",
            n,
            name=name,
        ),
    ),
    Figure("upheld", _("Bids that stood a challenge")),
)


class LiarsDice(Game[Hand, DiceView]):
    id = "dice"
    title = _("Liar's Dice")
    aliases = ("liar's dice", "liar dice", "dahua", "大话骰", "吹牛", "骰子")
    seats = SEATS
    options = OPTIONS
    presets = PRESETS
    presenter = DicePresenter()
    players = MappingProxyType({"easy": easy, "strong": strong})

    tally = "forfeits"
    figures = _FIGURES
    lesson = LESSON

    def deck(self, options: Options) -> Sequence[str]:
        return deck_of_dice(MOST_DICE)

    def deal(self, deck: Sequence[str], players: int, options: Options) -> Deal:
        dice, tops = roll(deck), range(0, players * HAND_SIZE, HAND_SIZE)
        return Deal(tuple(tuple(dice[top : top + HAND_SIZE]) for top in tops))

    def read_deal(self, typed: Deal, options: Options) -> Deal:
        return notation.read_deal(typed, House.of(options).knockout)

    def start(self, deal: Deal, options: Options) -> Hand:
        return Hand(deal.hands, House.of(options))

    def waiting_on(self, state: Hand) -> tuple[int, ...]:
        return state.waiting

    def legal(self, state: Hand, seat: int) -> Sequence[str]:
        return state.legal(seat)

    def optional_moves(self, state: Hand, seat: int) -> Sequence[str]:
        return state.house.doubts if state.may_jump_in(seat) else ()

    def read_move(self, typed: str) -> str:
        return notation.read_move(typed)

    def spell_out(self, state: Hand, seat: int, move: str) -> str:
        return state.spell_out(move)

    def apply(self, state: Hand, seat: int, move: str) -> None:
        state.make(seat, move)

    def view(self, state: Hand, seat: int | None) -> DiceView:
        return state.view(seat)

    def result(self, state: Hand) -> tuple[int, ...] | None:
        if (end := state.showdown) is None:
            return None
        return tuple(end.forfeit if seat == end.loser else 0 for seat in range(len(end.hands)))

    def timeout_move(self, view: DiceView, legal: Sequence[str]) -> str:
        if view.bid:
            return ACCEPT if view.doubt else CHALLENGE
        face = max(FACES[:-1], key=view.dice.count)
        return printed(next(bid for bid in view.lowest_bids if bid.face == face), None)

    def outcome(self, state: Hand) -> Outcome:
        end, doubt = state.showdown, state.doubt
        assert end and doubt
        feats = {"upheld": 1} if end.is_true else {"caught": 1, "jumps": int(doubt.is_out_of_turn)}
        feats |= {"chops": 1} if doubt.move == CHOP else {}
        figures = tuple(feats if seat == end.winner else {} for seat in range(len(end.hands)))
        return Outcome((end.winner,), ("true bid" if end.is_true else "false bid",), figures)

    def hint(self, view: DiceView, legal: Sequence[str], dice: Random) -> Hint:
        return hints.hint(view, legal, dice)

    def regret(
        self, view: DiceView, legal: Sequence[str], made: str, advised: str, dice: Random
    ) -> float:
        return regret(view, made, advised)

    def lookalike(self, record: Record, seat: int | None, dice: Random) -> Record | None:
        if record.replay().showdown:  # it lifts every cup
            return None
        hands = [
            hand if holder == seat else tuple(str(dice.choice(FACES)) for _die in hand)
            for holder, hand in enumerate(record.deal.hands)
        ]
        return record._replace(deal=Deal(tuple(hands)))

    def moves_in_a_hand(self, players: int) -> int:
        return players + 2

    def next_leader(self, result: Sequence[int], options: Options) -> int:
        return result.index(max(result))

    def carry(self, state: Hand) -> Sequence[int | None]:
        """The dice that each seat has lost."""
        if not (state.house.knockout and state.showdown):
            return ()
        loser = state.showdown.loser
        left = [count - (seat == loser) for seat, count in enumerate(state.counts)]
        return [HAND_SIZE - count if count else None for count in left]

    def carry_in(self, deal: Deal, carried: Sequence[int]) -> Deal:
        pairs = zip(deal.hands, carried, strict=True)
        return Deal(tuple(hand[: HAND_SIZE - lost] for hand, lost in pairs))

    def ends_own_match(self, options: Options) -> bool:
        return House.of(options).knockout
