import asyncio

from bot.delivery.turnstile import AT_ONCE, FAR_BEHIND, MOST_AT_ONCE, Turnstile

COUNT = FAR_BEHIND


class Backlog:
    """Deliveries to a platform that answers none until it is told to."""

    def __init__(self, patience, count=COUNT):
        self.turnstile, self.started, self.answers = Turnstile(patience), [], asyncio.Event()
        self.all_started = asyncio.Event()
        self.tasks = [asyncio.create_task(self._deliver(number)) for number in range(count)]

    async def _deliver(self, number):
        async with self.turnstile.passage():
            self.started.append(number)
            if number == COUNT - 1:
                self.all_started.set()
            await self.answers.wait()

    async def finish(self):
        self.answers.set()
        async with asyncio.timeout(30):
            await asyncio.wait(self.tasks)
        assert not self.turnstile.is_busy


async def many_rounds():
    for _ in range(100):
        await asyncio.sleep(0)


async def test_a_backlog_starts_in_order_and_a_few_at_a_time():
    backlog = Backlog(patience=3600)
    await many_rounds()
    assert 0 < len(backlog.started) <= AT_ONCE
    await backlog.finish()
    assert backlog.started == list(range(COUNT))


async def test_a_very_long_backlog_goes_in_larger_bursts_up_to_a_limit():
    backlog = Backlog(patience=3600, count=2000)
    await many_rounds()
    ended = len(backlog.started) - MOST_AT_ONCE // 3  # which leaves the burst nearly over
    for task in backlog.tasks[:ended]:
        task.cancel()
    await many_rounds()
    assert len(backlog.started) - ended == MOST_AT_ONCE
    await backlog.finish()


async def test_deliveries_wait_for_a_press():
    backlog = Backlog(patience=3600)
    with backlog.turnstile.held():
        await many_rounds()
        assert backlog.started == []
    await backlog.finish()
    assert len(backlog.started) == COUNT


async def test_a_press_holds_back_only_the_last_of_a_long_backlog():
    backlog = Backlog(patience=3600, count=3 * FAR_BEHIND)
    backlog.answers.set()
    with backlog.turnstile.held():
        await many_rounds()
        assert 2 * FAR_BEHIND <= len(backlog.started) < 2 * FAR_BEHIND + AT_ONCE
    await backlog.finish()


async def test_neither_a_stuck_press_nor_a_silent_platform_stops_deliveries():
    backlog = Backlog(patience=0.001)
    with backlog.turnstile.held():
        await asyncio.wait_for(backlog.all_started.wait(), 30)
    assert len(backlog.started) == COUNT
    await backlog.finish()


async def test_cancelled_deliveries_hold_up_no_other():
    backlog = Backlog(patience=3600)
    await many_rounds()
    under_way = len(backlog.started)
    for task in backlog.tasks[: 2 * AT_ONCE]:
        task.cancel()
    await backlog.finish()
    assert backlog.started[under_way:] == list(range(2 * AT_ONCE, COUNT))
