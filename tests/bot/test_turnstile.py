import asyncio
from collections import Counter

from bot.delivery.turnstile import Turnstile


async def pass_through(turnstile, count, cancelled=()):
    """Returns the round of the event loop in which each delivery started."""
    started, now = {}, 0

    async def deliver(number):
        await turnstile.wait()
        started[number] = now

    tasks = [asyncio.create_task(deliver(number)) for number in range(count)]
    await asyncio.sleep(0)
    for number in cancelled:
        tasks[number].cancel()
    while not all(task.done() for task in tasks):
        now += 1
        assert now < 10_000, "a delivery never started"
        await asyncio.sleep(0)
    return started


async def test_a_backlog_starts_in_order_and_leaves_most_rounds_to_presses():
    started = await pass_through(Turnstile(), 500)
    assert list(started) == list(range(500))
    bursts = Counter(started.values())
    assert max(bursts.values()) <= 32
    assert len(bursts) < max(bursts) / 2


async def test_a_cancelled_delivery_holds_up_no_other():
    turnstile = Turnstile()
    started = await pass_through(turnstile, 100, cancelled=[0, 70, 99])
    assert set(started) == set(range(100)) - {0, 70, 99}
    assert list(await pass_through(turnstile, 1)) == [0]
    assert not turnstile.is_busy
