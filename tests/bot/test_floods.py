"""What a member can still do while many of their messages wait."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.config import limits
from bot.config.limits import WAITING_IN_AN_OUTAGE
from bot.host import Host


@asynccontextmanager
async def flooding(world, user, group):
    freed = asyncio.Event()

    async def stall(place):
        if place == group.place:
            await freed.wait()

    world.open.before_call = stall
    try:
        for number in range(limits.WAITING_PER_PERSON + 2):
            await user.say(group, f"/nonsense{number}", settle=False)
        yield
    finally:
        freed.set()
    await world.host.settled()


async def test_a_platform_that_is_down_stops_only_what_would_pile_up_for_it(lite):
    group, mei = await lite.table("wind daily", ["Mei"], lite.open, deal=False)
    code = (await mei.say(group, "/invite")).split("/join ")[1].split()[0]
    jon = await lite.user("Jon")
    await jon.say(jon, f"/join {code}")
    await mei.say(group, "/deal")
    await lite.__aexit__(None, None, None)
    lite.host = Host(lite.database, [lite.open], lite.policy, time_source=lite.time)
    await lite.host.__aenter__()
    await lite.open.serve(lite.host)
    await lite.wait(60)

    for _ in range(WAITING_IN_AN_OUTAGE + 5):
        said = await mei.say(group, "/resume" if lite.stored().paused else "/pause")
    assert "have yet to reach" in said
    waiting = lite.sql("SELECT id FROM outbox WHERE sender != 0 AND priority = 1")
    assert len(waiting) == WAITING_IN_AN_OUTAGE
    assert "Catch the Wind" in await mei.say(mei, "/hand")
    assert "Seats taken" in await mei.say(mei, "/play dice daily")
    assert "Mei has left" in await mei.say(group, "/leave #1")
    assert "erased" in await mei.say(mei, "/forget yes")


@pytest.mark.usefixtures("locks")
async def test_a_flooding_member_can_compose_a_move(lite):
    group, mei, _jon = await lite.table("locks", platform=lite.open)
    async with flooding(lite, mei, group):
        await mei.press(mei.prompts[-1], "set", settle=False)
        assert lite.stored().hand.turns[0].screen


async def test_a_flooding_member_can_leave_and_be_erased_but_adds_no_refusals(lite):
    group, mei, _jon = await lite.table("wind", platform=lite.open, deal=False)
    await mei.say(group, "/play dice")
    async with flooding(lite, mei, group):
        for number in range(10):
            await mei.say(group, f"/leave x{number}", settle=False)
            await mei.say(group, f"/forget x{number}", settle=False)
        assert len(lite.sql("SELECT id FROM outbox")) <= limits.WAITING_PER_PERSON + 1
        await mei.say(mei, "/leave", settle=False)
        await lite.until(lambda: "Which table?" in mei.text)
        await mei.press(mei.last("Which table?"), "#1", settle=False)
        await mei.say(mei, "/leave", settle=False)
        assert len(lite.stored().people) == 1
        assert "erased" in await mei.say(mei, "/forget yes", settle=False)


@pytest.mark.parametrize("yes", ["yes", "YES.", "确认", "y\x07es"])
async def test_being_erased_again_and_again_does_not_fill_a_group(lite, yes):
    group, mei = lite.group(lite.open), await lite.user("Mei", lite.open)
    for _ in range(30):
        await mei.say(group, f"/forget {yes}")
    assert group.text.count("You have been erased") == limits.ERASURES_PER_MINUTE
    assert group.text.count("Wait a minute") == 1
    assert "/play" in await mei.say(mei, "/help")
    await lite.wait(60)
    assert "erased" in await mei.say(mei, "/forget yes")
