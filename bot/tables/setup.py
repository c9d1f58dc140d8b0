"""What a table is opened with: a game, its house rules, and the options that all games share."""

from typing import NamedTuple

from bot.tables.model import Table
from games.game import AnyGame
from games.options import Options

MATCH = "match"  # in place of a number of hands


class Setup(NamedTuple):
    game: AnyGame
    options: Options
    turn: int
    most_hands: int | None
    hints: bool
    reveal: bool
    is_match: bool = False
    talk: bool = True
    waits_alone: bool = False

    @classmethod
    def like(cls, table: Table) -> "Setup":
        hands = None if table.is_match else table.most_hands
        switches = table.hints, table.reveal, table.is_match, table.talk, table.waits_alone
        return cls(table.game, table.options, table.turn, hands, *switches)

    def with_unit(self, unit: str | None) -> "Setup":
        """The operator may have fixed the unit of forfeits."""
        is_fixed = unit and "unit" in self.options
        return self._replace(options={**self.options, "unit": unit}) if is_fixed else self

    def all_options(self) -> Options:
        switches = {"hints": self.hints, "reveal": self.reveal, "talk": self.talk}
        words = {name: "on" if is_on else "off" for name, is_on in switches.items()}
        return {**self.options, "hands": MATCH if self.is_match else self.most_hands, **words}
