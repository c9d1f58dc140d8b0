"""`/nextgame` and `/nudge`."""

import pytest
from msgspec.structs import replace

from bot.config.policy import Policy
from bot.tables import nudges, play
from bot.tables.errors import Refused
from bot.tables.events import Nudged
from tests.support.chat import Room
from tests.support.table import ADA, JON, MEI, Bench

HOUR = 3600


def mentioned(shown):
    return [span.text for span in shown.message.spans if span.style == "mention"]


@pytest.mark.parametrize("kind", ["hidden", "open"])
async def test_those_who_asked_are_called_once_by_one_message(world, kind):
    platform = getattr(world, kind)
    group, mei, jon = await world.table("wind", platform=platform, deal=False)
    ada, eve, gone = [await world.user(name, platform) for name in ("Ada", "Eve", "Gone")]
    await mei.say(group, "/end")
    for user in (mei, jon, jon):
        assert "call you once" in await user.press(group.with_button("Call me"), "Call me")
    for user in (ada, eve, gone):
        await user.say(group, "/nextgame")
    await eve.say(group, "/nextgame off")
    await gone.say(gone, "/forget yes")
    assert len(world.sql("SELECT * FROM next_game")) == 3
    await mei.say(world.group(platform), "/play wind")
    await mei.say(group, "/play shuiyu")
    assert mentioned(group.last("asked to be told")) == ["Jon", "Ada"]
    await ada.press(group.last("asked to be told"), "Join")
    assert len(world.stored(3).people) == 2
    await mei.say(group, "/play changpai")
    assert group.text.count("asked to be told") == 1


async def test_a_call_wakes_nobody_and_lets_nobody_into_a_thread(lite):
    group, mei, jon, ada = await lite.table("wind", ["Mei", "Jon", "Ada"], deal=False)
    await jon.say(jon, "/settings quiet=11:00-14:00 language=zh")
    for user in (jon, ada):
        await user.say(group, "/nextgame")
    thread = Room(group.platform, group.place._replace(thread="7"), group.title)
    await mei.say(thread, "/play shuiyu")
    assert "asked to be told" not in thread.text
    assert jon.last("Mei 开了一桌").message.silent
    assert not ada.last("Friday").message.silent


async def test_a_rematch_calls_nobody_twice(lite):
    group, mei, jon = await lite.table("wind", deal=False)
    await mei.say(group, "/end")
    for user in (jon, await lite.user("Ada")):
        await user.say(group, "/nextgame")
    await mei.press(group.with_button("Rematch"), "Rematch")
    assert [name for shown in group.messages for name in mentioned(shown)] == ["Ada", "Jon"]


@pytest.mark.parametrize("kind", ["hidden", "open"])
async def test_a_nudge_rings_once_moves_no_deadline_and_goes_with_the_move(lite, kind):
    group, mei, jon = await lite.table("wind daily", platform=getattr(lite, kind))
    assert "waiting for you" in await mei.say(group, "/nudge")
    await lite.wait(HOUR)
    assert "I will remind" in await jon.press(group.with_button("Nudge"), "Nudge")
    assert "not long ago" in await jon.press(jon.with_button("Nudge"), "Nudge")
    assert not mei.last("Jon is waiting").message.silent
    await lite.wait(6 * HOUR)
    await jon.say(jon, "/nudge")
    assert len([shown for shown in mei.ever if "Jon is waiting" in shown.text]) == 2
    await lite.wait(17 * HOUR + 60)
    assert lite.stored().seats[0].misses == 1
    assert "Jon is waiting" not in mei.text


async def test_a_live_board_has_no_nudge_button(lite):
    group, _mei, jon = await lite.table("wind")
    assert not any("Nudge" in b.label for shown in group.ever + jon.ever for b in shown.buttons)


async def test_a_nudge_waits_for_the_end_of_quiet_hours(lite):
    group, mei, jon = await lite.table("wind daily")
    await mei.say(mei, "/settings quiet=11:00-14:00")
    before = len(mei.ever)
    assert "I will remind" in await jon.say(group, "/nudge")
    await lite.wait(2 * HOUR - 60)
    assert len(mei.ever) == before
    await lite.wait(120)
    assert [shown.message.silent for shown in mei.ever[before:]] == [False]


@pytest.mark.parametrize("change", [{"reminders": False}, {"away_until": 2e9}])
def test_nobody_is_nudged_who_is_away_or_wants_no_reminders(change):
    bench = Bench(turn=24 * HOUR)
    bench.deal()
    bench.chats[MEI].preferences = replace(bench.chats[MEI].preferences, **change)
    assert nudges.nudge(bench.table, bench.ctx, JON) == []


@pytest.mark.parametrize("is_reachable", [True, False])
def test_what_a_nudger_sees_follows_from_the_board_alone(is_reachable):
    bench = Bench("changpai", turn=600)
    bench.policy = Policy(pacing=False, dice=bench.policy.dice)
    for person in (MEI, JON, ADA):
        bench.chats[person].reachable = is_reachable
    bench.deal()
    table, claims = bench.table, 0
    while table.hand:
        [named] = [table.hand.players[seat] for seat in table.view(None).waiting]
        owing = {turn.player for turn in table.hand.turns}
        claims += owing != {named}
        for person in (MEI, JON, ADA):
            bench.now += 6 * HOUR
            if person == named:
                with pytest.raises(Refused, match="awaited yourself"):
                    nudges.nudge(table, bench.ctx, person)
                continue
            private = [Nudged(p, person) for p in sorted(owing - {person})]
            public = [Nudged(named, person, table.venues[0])]
            told = sorted(nudges.nudge(table, bench.ctx, person), key=lambda event: event.player)
            assert told == (private if is_reachable else public)
            with pytest.raises(Refused, match="nudged lately"):
                nudges.nudge(table, bench.ctx, person)
        play.make_move(table, bench.ctx, min(owing), play.default_move(table, min(owing)))
    assert claims
