"""Tables that are due share the store with people, who do not wait for them all."""

import asyncio

from bot.monitoring.metrics import REGISTRY
from bot.store import tables
from bot.tables.turns import COMPUTER_PAUSE

TABLES = 8


async def computers_on_turn(world, count):
    for _table in range(count):
        await world.table("shuiyu", ["Mei"], computers=1)
    world.time.elapsed += COMPUTER_PAUSE


async def test_a_request_gets_in_while_most_tables_are_still_to_be_woken(lite):
    await computers_on_turn(lite, TABLES)
    transactions, first_woken = lite.host._transactions, asyncio.Event()
    transactions.on_deadline = lambda _at: first_woken.set()
    lite.host._timers.sweep()
    await first_woken.wait()
    due = await transactions.run(lambda work: tables.due(work.tx, "", work.now, TABLES))
    assert len(due) >= TABLES / 2


async def test_the_metrics_say_how_late_a_computer_moved(lite):
    def lateness():
        return REGISTRY.get_sample_value("paizhuo_computer_lag_seconds_sum")

    await computers_on_turn(lite, 1)
    before = lateness()
    lite.time.elapsed += 3
    await lite.tick()
    assert 3 <= round(lateness() - before, 6) < 3.1  # the sum holds earlier tests too
