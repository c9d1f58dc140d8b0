"""A table with no host and no database."""

from random import Random

from bot.clock import Moment
from bot.config.policy import Policy
from bot.tables import allowances, prompts, seating, timeouts, waking
from bot.tables.context import Context
from bot.tables.events import TimeIsUp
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
        return Context(moment, self.policy, self.chats.get)

    def deal(self):
        return self.deliver(seating.start_hand(self.table, self.ctx, self.table.seat(MEI), None))

    def deliver(self, happened=()):
        """Do as delivery would: every prompt arrives, and every check succeeds."""
        table = self.table
        allowances.update_shown_deadlines(table, self.ctx)
        for group in list(table.hand.boards_behind) if table.hand else ():
            shown = prompts.Receipt("board", group, prompts.board_number(table), "shown")
            prompts.receive(table, self.ctx, shown)
        for turn in table.turns:
            if turn.surface in ("private", "hidden"):
                shown = prompts.Receipt(turn.surface, turn.player, turn.serial, "shown")
                prompts.receive(table, self.ctx, shown)
            timeouts.receive(table, self.ctx, timeouts.Checked(turn.player, turn.serial, False))
        return happened

    def wake(self):
        """Go to the next wake-up at which something happens."""
        self.deliver()
        self.now = max(self.now, self.table.wake_at())
        happened = self.deliver(waking.wake(self.table, self.ctx))
        is_check = any(isinstance(event, TimeIsUp) for event in happened)
        return self.wake() if is_check else happened
