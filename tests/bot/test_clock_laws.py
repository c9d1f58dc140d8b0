"""What the turn clock promises, under any mix of prompts, refusals, outages, pauses and restarts.

The test keeps its own account of each decision, from what it has delivered and when.
"""

from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, replace

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.manager import contacts
from bot.manager.states import StateCache
from bot.messages.slots import player_in, surface_in
from bot.store import tables
from bot.store.database import Database
from bot.tables.context import Availability
from bot.tables.events import Motion
from bot.tables.prompts import board_number
from tests.support.managed import PLATFORM, Managed

TURN, AFTER_AN_OUTAGE, ROUNDING = 45, 15, 1e-6


@dataclass
class Account:
    is_prompted: bool = False  # for certain
    is_refused: bool = False  # in private
    with_prompt: float = 0  # seconds in which they could move, since that prompt
    unhindered: float = 0  # seconds in which they could move, and nothing of ours was waiting
    outages: int = 0
    owed: float = TURN


class Clocks(RuleBasedStateMachine):
    database = timeouts = None

    @initialize(
        game=st.sampled_from(["doudizhu", "dice"]),
        is_hidden_sure=st.booleans(),
        is_open=st.booleans(),
    )
    def deal(self, game, is_hidden_sure, is_open):
        self.host = host = Managed(self.database, game, 3, turn=TURN)
        self.is_hidden_sure, self.accounts, self.handles = is_hidden_sure, defaultdict(Account), 0
        self.platform = Availability()
        for person in host.people:
            host.run(lambda work, p=person: contacts.set_reachable(work, work.chat(p), is_open))
        host.ask(host.people[0], "deal")

    def teardown(self):
        self.host.close()

    @property
    def is_up(self):
        return self.platform.down_at is None

    def awaited(self):
        turns = self.host.table.turns
        return turns[0].player if turns else self.host.people[0]

    def open_accounts(self):
        table = self.host.table
        turns = [turn for turn in table.turns if table.seat(turn.player).attends]
        return {turn.player: self.accounts[turn.player, turn.serial] for turn in turns}

    @precondition(lambda self: self.is_up)
    @rule(outcome=st.sampled_from(["shown", "shown", "shown", "refused"]))
    def deliver(self, outcome):
        for row in self.host.owed():
            self.deliver_one(row, outcome)

    def deliver_one(self, row, outcome):
        table, accounts = self.host.table, self.open_accounts()
        surface = "check" if row.action == "check" else surface_in(row.slot)
        if surface == "hidden" and outcome == "shown" and not self.is_hidden_sure:
            outcome = "sent"
        for player, account in accounts.items() if not table.paused else ():
            turn = table.turn_of(player)
            if surface == "board":
                is_theirs = row.prompt == board_number(table) and turn.surface == "board"
            else:
                owner = player_in(row.slot) if surface != "private" else row.chat_id
                is_theirs = (owner, row.prompt) == (player, turn.serial)
            if is_theirs:
                account.is_prompted |= outcome == "shown" and surface not in ("call", "check")
                account.is_refused |= outcome == "refused" and surface == "private"
                account.outages += outcome == "refused" and surface == "check"
        self.host.deliver(row, outcome)

    @rule(seconds=st.sampled_from([1, 14, 30, 42, 50, 100]), is_delivering=st.booleans())
    def wait(self, seconds, is_delivering):
        host, end = self.host, self.host.now + seconds
        for _wake_up in range(500):
            if is_delivering and self.is_up:
                self.deliver("shown")
            wake_at = host.wake_at()
            if wake_at is None or wake_at > end:
                return self.pass_time(end)
            self.pass_time(max(host.now, wake_at))
            self.wake()
        raise AssertionError("the table keeps waking")

    def pass_time(self, until):
        host = self.host
        seconds, host.now = until - host.now, until
        for account in (
            self.open_accounts().values() if self.is_up and not host.table.paused else ()
        ):
            account.with_prompt += seconds * account.is_prompted
            account.unhindered += seconds * (not host.owed())

    def wake(self):
        host, before, accounts = self.host, self.host.table, self.open_accounts()
        host.wake()
        for player, account in accounts.items():
            if host.table.seat(player).misses > before.seat(player).misses:
                self.timeouts.append(account)
                assert self.is_up
                if account.is_prompted:
                    assert account.with_prompt >= account.owed - ROUNDING
                else:
                    assert account.is_refused or not host.run(
                        lambda w, p=player: w.chat(p).reachable
                    )

    @precondition(lambda self: self.is_up)
    @rule(is_open=st.booleans())
    def private_chat(self, is_open):
        player = self.awaited()
        self.host.run(lambda work: contacts.set_reachable(work, work.chat(player), is_open))

    @precondition(lambda self: self.is_up)
    @rule(what=st.sampled_from(["my hand", "lost", "private", "leave and join", "back", "move"]))
    def act(self, what):
        host, player = self.host, self.awaited()
        match what:
            case "my hand":
                self.handles += 1
                host.ask(player, "play_in_group", f"h{self.handles}", is_new=True)
            case "lost" if handle := host.table.seat(player).hidden:
                host.ask(player, "lose_hidden", handle)
            case "private":
                host.ask(player, "play_in_private")
            case "leave and join":
                host.ask(player, "leave")
                host.ask(player, "join", host.group)
            case "back":
                host.ask(player, "come_back")
            case "move" if player > 0 and (legal := host.table.legal(player)):
                host.move(player, legal[0])
                if following := self.open_accounts().get(player):  # it shares the last one's time
                    following.owed = TURN / 4

    @precondition(lambda self: self.is_up)
    @rule()
    def pause_or_resume(self):
        table = self.host.table
        for player, account in self.open_accounts().items() if table.paused else ():
            account.outages += player != table.opener  # somebody else's pause is as good as one
        self.host.ask(table.opener, "vote", Motion("resume" if table.paused else "pause"))

    @rule()
    def outage_begins_or_ends(self):
        host = self.host
        if self.is_up:
            self.platform = self.platform._replace(down_at=host.now)
        else:
            self.platform = Availability(None, self.platform.lost_by(host.now))
            tables.wake_waiting(host.tx, "", [PLATFORM], host.now)
            for account in self.open_accounts().values():
                account.outages += 1
        host.worker.platforms[PLATFORM] = self.platform

    @precondition(lambda self: not self.is_up)
    @rule()
    def sit_out_ten_minutes(self):
        """Computers may play on at first, up to the next person's turn."""
        self.wait(100, is_delivering=False)
        [(before,)] = self.host.rows("SELECT version FROM tables")
        was_awaited = self.open_accounts()
        self.wait(600, is_delivering=False)
        if was_awaited:
            [(after,)] = self.host.rows("SELECT version FROM tables")
            assert after <= before + 1, "a table is written once, when it first meets the outage"

    @rule()
    def restart(self):
        self.host.worker = replace(self.host.worker, states=StateCache())

    @invariant()
    def nothing_buys_more_than_one_fresh_turn(self):
        for account in self.open_accounts().values():
            assert account.unhindered <= 2 * TURN + AFTER_AN_OUTAGE * account.outages + ROUNDING

    @invariant()
    def a_clock_that_waits_for_us_has_something_in_the_outbox(self):
        table = self.host.table
        for turn in table.turns if not table.paused else ():
            is_waiting = table.seat(turn.player).attends and "prompt" in turn.clock.stops
            assert not is_waiting or self.host.owed() or "review" in turn.alarms


@pytest.mark.slow
def test_the_clock_keeps_its_promises(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/paizhuo.db")) as database:
        database.migrate()
        machine = type("Machine", (Clocks,), {"database": database, "timeouts": []})
        run_state_machine_as_test(
            machine,
            settings=settings(max_examples=40, stateful_step_count=30, phases=[Phase.generate]),
        )
    assert {account.is_prompted for account in machine.timeouts} == {True, False}
