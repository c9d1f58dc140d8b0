"""The real manager on a real database, with the test in the place of delivery and the timers."""

from contextlib import suppress
from random import Random

from sqlalchemy import text

from bot.clock import Moment
from bot.config.policy import Policy
from bot.manager.table_manager import TableManager
from bot.manager.unit_of_work import UnitOfWork, Worker
from bot.messages.slots import player_in, surface_in
from bot.store import chats
from bot.store.transaction import Transaction
from bot.tables.errors import Refused
from bot.tables.model import Table, Venue
from bot.tables.moves import Computed, Pressed
from bot.tables.profiles import Chat, Preferences
from bot.tables.prompts import Receipt
from bot.tables.setup import Setup
from bot.tables.timeouts import Checked
from games.errors import Refusal
from games.options import read_options
from games.registry import load_game

PLATFORM = "chat"


class Managed:
    """Some people at table 1, in a group. `close` undoes it all, so one database serves many."""

    def __init__(self, database, game_id, people, *, turn=45, hands=None, seed=1, **options):
        self._connection = database.engine.connect()
        self._connection.exec_driver_sql("BEGIN")
        self.tx, self.now = Transaction(self._connection), 0.0
        self.worker = Worker("test", "", Policy(dice=Random(seed)))
        self.people = [self._meet(f"P{number}", True) for number in range(people)]
        self.group = Venue(self._meet("Friday", False))
        game = load_game(game_id)
        setup = Setup(game, read_options(game.options, options), turn, hands, True, True)
        self.manage(lambda manager: manager.open(setup, self.people[0], self.group))
        for person in self.people[1:]:
            self.ask(person, "join", self.group)

    def close(self):
        self._connection.close()

    @property
    def table(self):
        return Table.load(self.rows("SELECT document FROM tables")[0].document)

    def rows(self, query):
        return self._connection.execute(text(query)).all()

    def run(self, job, sender=0):
        """In a transaction of its own. A refusal gives None."""
        work = UnitOfWork(self.tx, Moment(self.now, 1_800_000_000 + self.now), self.worker)
        work.sender = sender
        with suppress(Refused, Refusal), self.tx.undone_on(Refused, Refusal):
            result = job(work)
            work.flush()
            return result

    def manage(self, operation, sender=0):
        return self.run(lambda work: operation(TableManager(work)), sender)

    def ask(self, person, operation, *arguments, **named):
        """A person's request to the manager."""
        return self.manage(lambda m: getattr(m, operation)(1, person, *arguments, **named), person)

    def move(self, person, move):
        table = self.table
        seat = table.seat(person)
        self.ask(person, "move", Pressed(seat.serial, table.move_code(move), seat.where))

    def owed(self):
        """The prompts and checks that wait in the outbox, the oldest first."""
        return self.rows("SELECT * FROM outbox WHERE priority = 0 AND prompt > 0 ORDER BY id")

    def deliver(self, row, outcome="shown"):
        if row.action == "check":
            receipt = Checked(row.chat_id, row.prompt, had_failed=outcome == "refused")
        else:
            surface = surface_in(row.slot)
            owner = player_in(row.slot) if surface in ("hidden", "call") else row.chat_id
            is_a_call = surface == "call" and outcome == "shown"
            receipt = Receipt(surface, owner, row.prompt, "sent" if is_a_call else outcome)
        self._connection.execute(text(f"DELETE FROM outbox WHERE id = {row.id}"))
        self.manage(lambda manager: manager.acknowledge(1, receipt))

    def wake_at(self):
        return self.rows("SELECT wake_at FROM tables")[0].wake_at

    def wake(self):
        for turn in self.manage(lambda manager: manager.wake(1)):
            attempt = Computed(turn.serial, turn.decide())
            self.manage(lambda m, turn=turn, attempt=attempt: m.move(1, turn.player, attempt))

    def _meet(self, name, private):
        return chats.add(self.tx, Chat(0, PLATFORM, name, private, name, True, Preferences())).id
