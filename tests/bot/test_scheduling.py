"""How a platform's allowance is spent. Tests hold calls back and look at the order, not at time."""

import asyncio
from dataclasses import replace

import pytest

from bot.chat import Place, SlowDown
from bot.config import limits
from bot.delivery import pace
from bot.delivery.allowance import Allowance
from bot.delivery.queue import ChatQueue
from bot.store.outbox import Entry, Priority
from tests.support.chat import OPEN, World

PROMPT, NEWS, BOARD, REST = Priority
RATIONED = replace(OPEN, group_interval=0.01, calls_per_second=200, deletes_per_call=100)


@pytest.fixture
async def rationed(tmp_path):
    world = World(f"sqlite:///{tmp_path}/paizhuo.db")
    world.open.traits = RATIONED
    async with world:
        yield world


def hold(platform, *places):
    freed = asyncio.Event()

    async def stall(place):
        if place in places:
            await freed.wait()

    platform.before_call = stall
    return freed


async def claimed(world):
    await world.until(lambda: not world.sql("SELECT id FROM outbox WHERE worker = ''"))


def order_of(*entries):
    """Each is (name, priority, queued at), with any further fields of an entry."""
    queue, sent = ChatQueue(True, lambda rows: None), []
    for number, (name, priority, at, *more) in enumerate(entries):
        entry = Entry(number, 1, "", "update", 0, name, priority, 0, at, Place("p", "c"), None)
        queue.add(entry._replace(**dict(*more)))
    while queue.jobs:
        job = queue.first_before(queue.most_urgent(queue.jobs, lambda job: job.due))
        queue.jobs.remove(job)
        queue.drop_outdated_by(job)
        sent.append(job.entry.content if job.entry.action != "retract" else "deleted")
    return sent


def test_prompts_go_first_then_answers_then_boards_then_the_rest():
    assert order_of(
        ("rest", REST, 0),
        ("board", BOARD, 0),
        ("answer", NEWS, 0, {"sender": 7}),
        ("go", PROMPT, 1),
    ) == ["go", "answer", "board", "rest"]


def test_a_prompt_does_not_overtake_the_settlement_before_it():
    assert order_of(("settled", NEWS, 0), ("go", PROMPT, 0)) == ["settled", "go"]


def test_nothing_waits_for_ever_however_often_it_is_replaced():
    board = {"slot": "1:board:1"}
    sent = order_of(("old", BOARD, 0, board), ("new", BOARD, 50, board), ("go", PROMPT, 50))
    assert sent == ["new", "go"]


def test_a_prompt_keeps_its_place_when_its_message_changes_and_loses_it_when_answered():
    asks, over = {"slot": "1:hand:1", "prompt": 3}, {"slot": "1:hand:1"}
    before = ("board", BOARD, 0), ("go", PROMPT, 0, asks)
    assert order_of(*before, ("go, later", REST, 1, asks)) == ["go, later", "board"]
    assert order_of(*before, ("waiting", REST, 1, over)) == ["board", "waiting"]


def test_the_end_of_the_last_hand_is_not_shown_after_the_next_hands_prompt():
    ending, asks = {"slot": "1:hand:1", "action": "keep"}, {"slot": "1:hand:2", "prompt": 9}
    assert order_of(("settled", REST, 0, ending), ("go", PROMPT, 15, asks)) == ["go", "deleted"]


def test_an_old_message_that_waits_to_be_deleted_is_no_leftover():
    queue = ChatQueue(True, lambda rows: None)
    queue.add(Entry(1, 1, "1:hand:1", "keep", 0, "", REST, 0, 0, Place("p", "c"), None))
    queue.delete_later(queue.jobs.pop(), ["7"], now=0)
    queue.add(Entry(2, 1, "1:hand:2", "post", 9, "", PROMPT, 0, 0, Place("p", "c"), None))
    queue.drop_outdated_by(queue.jobs[1])
    assert (queue.jobs[0].stale, queue.jobs[0].entry.action) == (["7"], "keep")


def test_an_allowance_gives_its_burst_and_keeps_a_reserve():
    allowance = Allowance(1000, burst=3)
    for _ in range(2):
        assert allowance.wait(reserve=1) == 0
        allowance.spend()
    assert allowance.wait() == 0 < allowance.wait(reserve=1)
    allowance.spend()
    assert 900 < allowance.wait() <= 1000


async def test_when_calls_are_short_the_next_prompt_goes_before_any_edit(tmp_path):
    world = World(f"sqlite:///{tmp_path}/paizhuo.db")
    world.open.traits = replace(OPEN, calls_per_second=25)
    async with world:
        group, mei, jon, ada = await world.table("wind", "MJA", world.open)
        world.time.elapsed += 10
        world.open.log.clear()
        await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    assert [place for place, _ in world.open.log] == [jon.place, group.place, mei.place, ada.place]


async def test_the_last_hands_message_is_not_deleted_before_the_next_has_arrived(rationed):
    platform = rationed.open
    group, mei, jon = await rationed.table("wind", platform=platform)
    old, deleted_at_each_try = jon.last("hand 1"), []

    async def refuse(place):
        if place == jon.place and len(deleted_at_each_try) < 4:
            if rationed.stored().dealt == 2:
                await claimed(rationed)
                deleted_at_each_try.append(old.deleted)
                platform.is_free = lambda _message: len(deleted_at_each_try) > 2
            raise SlowDown(0.05)

    platform.before_call = refuse
    await mei.say(group, "/move quit", settle=False)
    await mei.say(group, "/deal")
    assert deleted_at_each_try == [False] * 4
    assert "hand 2" in jon.prompts[-1].text


async def test_old_messages_that_have_waited_are_deleted_in_one_call(rationed):
    _group, mei, _jon = await rationed.table("wind", platform=rationed.open)
    rationed.open.deletes.clear()
    asked = 0

    async def ask_again(_place):
        nonlocal asked
        if (asked := asked + 1) < 3:
            await mei.say(mei, "/hand", settle=False)
            await claimed(rationed)
            await asyncio.sleep(0.05)

    rationed.open.before_call = ask_again
    await mei.say(mei, "/hand")
    assert len(mei.prompts) == 1
    assert [len(call) for call in rationed.open.deletes] == [3]


@pytest.mark.slow
@pytest.mark.parametrize("line", ["/help", "/nonsense{}", "/play wind", "/settings unit=u{}"])
async def test_one_members_flood_neither_fills_the_outbox_nor_holds_up_another(
    rationed, line, monkeypatch
):
    monkeypatch.setattr(pace, "_LEAST_MEMBERS_INTERVAL", 600)  # her debt outlasts a slow machine
    group = rationed.group(rationed.open)
    mei, jon = [await rationed.user(name, rationed.open) for name in ("Mei", "Jon")]
    freed = hold(rationed.open, group.place)
    for number in range(30):
        await mei.say(group, line.format(number), settle=False)
    await jon.say(group, "/play shuiyu", settle=False)
    await claimed(rationed)
    await asyncio.sleep(0.05)
    assert len(rationed.sql("SELECT id FROM outbox")) <= limits.WAITING_PER_PERSON + 2
    freed.set()
    await rationed.until(lambda: "• Jon" in group.text)
    assert "• Jon" in group.ever[1].text  # her first lobby may have been deleted by now


@pytest.mark.slow
async def test_a_flooding_member_can_still_move(rationed):
    group, mei, _jon = await rationed.table("wind", platform=rationed.open)
    freed = hold(rationed.open, group.place)
    for number in range(15):
        await mei.say(group, f"/nonsense{number}", settle=False)
    assert "still answering" in await mei.press(group.last(), "My hand", settle=False)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0], settle=False)
    assert len(rationed.stored().hand.moves) == 1
    freed.set()


async def test_the_deals_are_checked_once_however_often_it_is_asked(lite):
    group, mei, jon = await lite.table("wind hands=1", platform=lite.open)
    await lite.play([mei, jon], lite.records)
    for _ in range(20):
        await mei.say(group, "/verify", settle=False)
    await lite.host.settled()
    assert group.text.count("deal checked") == 1
    await lite.wait(61)
    assert "deal checked" in await jon.say(group, "/verify")


async def test_hidden_messages_that_cost_a_call_give_way_on_a_loaded_host(rationed, monkeypatch):
    rationed.open.hides = True
    group, mei, jon = await rationed.table("wind", platform=rationed.open)
    await mei.press(group.with_button("My hand"), "My hand")
    [hand] = [shown for shown in mei.prompts if shown.ephemeral]
    monkeypatch.setattr(limits, "BUSY_FOR_HIDDEN", 0)
    await mei.press(hand, hand.moves[0])
    await jon.press(group.with_button("My hand"), "My hand")
    assert not any(shown.ephemeral for shown in (*mei.messages, *jon.messages))
    assert jon.prompts


async def test_a_busy_host_opens_no_live_table_but_still_a_slow_one(rationed, monkeypatch):
    group, mei, _jon = await rationed.table("wind", platform=rationed.open)
    monkeypatch.setattr(limits, "BUSIEST", 0.01)
    while not rationed.sql("SELECT * FROM platforms WHERE load >= 0.01"):
        rationed.time.elapsed += 1
        await mei.say(mei, "/hand")
    assert "too busy" in await mei.say(group, "/play shuiyu")
    assert "Seats taken" in await mei.say(group, "/play shuiyu daily")


async def test_a_host_whose_core_is_full_opens_no_live_table_until_it_has_rested(lite):
    group, mei = lite.group(), await lite.user("Mei")
    for used, answer in ((27, "too busy"), (24, "Seats taken")):
        lite.time.cpu_used += used
        lite.time.elapsed += 30
        await lite.tick()
        assert answer in await mei.say(group, "/play shuiyu")


async def test_a_full_core_puts_off_a_waiting_hand_but_no_prompt(tmp_path):
    world = World(f"sqlite:///{tmp_path}/paizhuo.db")
    world.hidden.traits = replace(world.hidden.traits, calls_per_second=200)
    world.hidden.hides = True
    async with world:
        group, mei, jon, ada = await world.table("wind turn=10m", "MJA")
        for user in (jon, ada):
            await user.press(group.with_button("My hand"), "My hand")
        world.time.cpu_used += 30
        world.time.elapsed += 30
        await world.tick()
        await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0], settle=False)

        def waiting():
            return world.sql("SELECT priority FROM outbox WHERE action = 'hide'")

        await world.until(lambda: jon.prompts and waiting() == [(REST,)])
        await asyncio.sleep(0.2)
        assert waiting() == [(REST,)]
        world.time.elapsed += 75
        await world.until(lambda: not waiting())


async def test_messages_go_on_while_late_prompts_have_their_deadlines_corrected(lite, monkeypatch):
    monkeypatch.setattr("bot.background.timers._WOKEN_AT_ONCE", 2)
    tables = [await lite.table("wind turn=60s", deal=False) for _ in range(6)]
    freed = hold(lite.hidden, *(mei.place for _group, mei, _jon in tables))
    for group, mei, _jon in tables:
        await mei.say(group, "/deal", settle=False)
    await claimed(lite)
    await lite.tamper("CREATE TABLE seen_in_order (what)")
    for name, change in (("table", "OF document ON tables"), ("claim", "OF worker ON outbox")):
        await lite.tamper(
            f"CREATE TRIGGER on_{name} AFTER UPDATE {change} "
            f"BEGIN INSERT INTO seen_in_order VALUES ('{name}'); END"
        )
    lite.time.elapsed += 10
    freed.set()
    await lite.host.settled()
    order = [what for (what,) in lite.sql("SELECT what FROM seen_in_order ORDER BY rowid")]
    started_and_corrected = 2 * len(tables)
    assert order.count("table") == started_and_corrected
    assert "claim" in order[:started_and_corrected]


async def test_of_two_workers_on_one_platform_one_sends_and_the_other_takes_over(postgres_url):
    async with World(postgres_url) as two:
        await two.__aexit__(None, None, None)
        async with World(postgres_url) as one:
            await two.__aenter__()
            mei = await two.user("Mei", two.open, started=False)
            await mei.say(mei, "/help")
            await one.until(lambda: one.open.calls)
            assert two.open.calls == 0
        await mei.say(mei, "/start")
        await two.until(lambda: two.open.calls)
