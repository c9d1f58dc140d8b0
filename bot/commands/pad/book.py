"""A stored pad together with its game: the entry in hand, the saved hands and the totals."""

from bot.config.limits import HANDS_PER_PAD
from bot.store.pads import Pad, PadHand
from bot.strings import _
from bot.tables.errors import Refused
from games.errors import Refusal
from games.registry import find_game
from games.scorekeeper import Party, Question, Score

_STEPS_KEPT = 100


class Scorebook:
    def __init__(self, pad: Pad) -> None:
        self.pad, self.game = pad, find_game(pad.game)
        assert self.game.scorekeeper
        self._scorekeeper = self.game.scorekeeper

    @property
    def number(self) -> int:
        """The hand being entered. An undo renumbers no others, since the chat has seen them."""
        pad = self.pad
        return pad.correcting or (pad.hands[-1].number + 1 if pad.hands else 1)

    @property
    def totals(self) -> list[int]:
        players = range(len(self.pad.names))
        return [sum(hand.gains[player] for hand in self.pad.hands) for player in players]

    @property
    def can_go_back(self) -> bool:
        return bool(self._steps or self.pad.correcting)

    def hand(self, number: int) -> PadHand:
        found = next((hand for hand in self.pad.hands if hand.number == number), None)
        if found is None:
            raise Refused("stale")
        return found

    def question(self, hand: PadHand | None = None) -> Question:
        """What is asked now, or the count of a saved hand."""
        return self._scorekeeper.ask(hand.entry if hand else self._entry, self._party)

    def score(self, hand: PadHand) -> Score:
        score = self.question(hand).score
        assert score, "only a complete entry is saved"
        return score

    def take(self, entry: str) -> None:
        self._scorekeeper.check(entry, self._party)
        self._steps.append(entry)
        del self._steps[:-_STEPS_KEPT]

    def take_typed(self, text: str) -> None:
        self.take(self._scorekeeper.read(self._entry, text, self._party))

    def go_back(self) -> None:
        if self._steps:
            self._steps.pop()
        else:
            self.correct(0)

    def correct(self, number: int) -> None:
        """Turn to a saved hand, or with 0 back to the next one, which has stayed as it was."""
        self.pad.correcting, self.pad.corrections = number, []

    def save(self) -> PadHand:
        pad, score = self.pad, self.question().score
        if score is None:
            raise Refused("stale")
        hand = PadHand(self.number, self._entry, score.gains)
        if not pad.correcting and len(pad.hands) >= HANDS_PER_PAD:
            raise Refusal(
                _("A pad holds {most} hands. End it, and start another.", most=HANDS_PER_PAD)
            )
        others = [other for other in pad.hands if other.number != hand.number]
        pad.hands = sorted([*others, hand], key=lambda each: each.number)
        self._steps.clear()
        self.correct(0)
        return hand

    def undo(self, hand: PadHand) -> None:
        self.pad.hands.remove(hand)
        self.correct(0)

    @property
    def _party(self) -> Party:
        return Party(self.pad.names, self.pad.options)

    @property
    def _steps(self) -> list[str]:
        return self.pad.corrections if self.pad.correcting else self.pad.steps

    @property
    def _entry(self) -> str:
        pad = self.pad
        if self._steps:
            return self._steps[-1]
        if pad.correcting:
            return self.hand(pad.correcting).entry
        return self._scorekeeper.begin(pad.hands[-1].entry if pad.hands else None, self._party)
