"""A table with no host and no database."""

from random import Random

from bot.clock import Moment
from bot.config.policy import Policy
from bot.tables import seating, waking
from bot.tables.context import Context
from bot.tables.model import Venue
from bot.tables.profiles import Chat, Preferences
from bot.tables.setup import Setup
from games.options import read_options
from games.registry import load_game

GROUP = 100
MEI, JON, ADA = 1, 2, 3


class Bench:
    """Mei, Jon and Ada in a group's lobby. Every prompt arrives at once."""

    def __init__(self, game_id="wind", turn=60, hands=None):
        self.now, self.policy = 0.0, Policy(dice=Random(1))
        names = {MEI: "Mei", JON: "Jon", ADA: "Ada", GROUP: "Friday"}
        self.chats = {
            number: Chat(number, "chat", str(number), number != GROUP, name, True, Preferences())
            for number, name in names.items()
        }
        game = load_game(game_id)
        setup = Setup(game, read_options(game.options, {}), turn, hands, True, True)
        self.table = seating.new_table(1, self.ctx, setup, MEI, GROUP)
        for person in (MEI, JON, ADA):
            seating.sit(self.table, self.ctx, person, Venue(GROUP))

    @property
    def ctx(self):
        moment = Moment(self.now, 1_800_000_000 + self.now)
        return Context(moment, self.policy, self.chats.get, lambda table, turn: turn.asked_at)

    def deal(self):
        return seating.start_hand(self.table, self.ctx, self.table.seat(MEI), None)

    def wake(self):
        """Go to the table's next wake-up."""
        self.now = self.table.wake_at()
        return waking.wake(self.table, self.ctx)
