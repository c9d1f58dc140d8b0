"""Mistakes in what a user gave us. Each carries a reason that names the cause and the remedy."""

from games.text import Text, plain


class Refusal(ValueError):
    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return plain(self.reason)


class UnreadableMove(Refusal):
    """Not a move of this game. The reason shows the form."""


class IllegalMove(Refusal):
    """A move that the rules do not allow now. The reason names the rule."""


class OutOfTurn(Refusal):
    """The seat has nothing to decide. The reason gives away no hidden decision."""


class ImpossibleDeal(Refusal):
    """Cards that no deal of this game can give."""
