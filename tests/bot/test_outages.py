"""An outage, a backlog or a refusal costs no player anything."""

import asyncio
import time

import pytest

from bot.chat import DeliveryError
from bot.monitoring import metrics
from bot.tables.phases import Held
from tests.support.chat import Room


def moves_of(world):
    return world.stored().hand.moves


async def mixed_table(world, line):
    """Mei and Ada in a group on one platform, and Jon in private on the other."""
    group, mei, ada = await world.table(line, ["Mei", "Ada"], deal=False)
    jon = await world.user("Jon", world.open)
    code = (await mei.say(group, "/invite")).split("/join ")[1].split()[0]
    await jon.say(jon, f"/join {code}")
    await mei.say(group, "/deal")
    return group, mei, ada, jon


async def test_clocks_stand_still_while_a_platform_cannot_be_heard(world, caplog):
    _group, mei, _jon = await world.table("wind turn=60s")
    await world.wait(20)
    await world.host.disconnected("hidden", "503")
    await world.wait(180)
    health = await world.host.health()
    assert (health["ok"], health["down_for"]) == (False, {"hidden": 180})
    assert metrics.REGISTRY.get_sample_value("paizhuo_platform_up", {"platform": "hidden"}) == 0
    await world.hidden.serve(world.host)
    await world.wait(39)
    assert moves_of(world) == []
    await world.wait(2)
    assert len(moves_of(world)) == 1
    assert mei.all_said.count("Your time is running out") == 1
    assert (await world.host.health())["ok"]
    assert "a platform is down" in caplog.text and "a platform is back" in caplog.text


async def test_a_turn_that_was_nearly_over_leaves_time_to_come_back(lite):
    await lite.table("wind turn=60s")
    await lite.wait(59)
    await lite.host.disconnected("hidden", "503")
    await lite.wait(100)
    await lite.hidden.serve(lite.host)
    await lite.wait(14)
    assert moves_of(lite) == []


@pytest.mark.slow
async def test_calls_that_fail_in_every_chat_are_an_outage_too(lite):
    group, mei, jon = await lite.table("wind turn=5s")

    async def fail(_place):
        raise DeliveryError

    lite.hidden.before_call = fail
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0], settle=False)
    await lite.until(lambda: lite.sql("SELECT * FROM platforms WHERE down_at IS NOT NULL"))
    lite.time.elapsed += 2000
    await lite.until(lambda: "outage" in lite.stored().turns[0].clock.stops)
    lite.hidden.before_call = None
    await lite.host.settled()
    assert len(moves_of(lite)) == 1 and jon.prompts and "Waiting for Jon" in group.text


async def test_a_platform_that_fails_just_before_a_deadline_times_nobody_out(world):
    await world.table("wind turn=45s")
    await world.wait(44)
    failures = [DeliveryError()] * 2

    async def fail(_place):
        if failures:
            raise failures.pop()

    world.hidden.before_call = fail
    await world.wait(15)
    assert not failures and moves_of(world) == []
    await world.wait(2)
    assert len(moves_of(world)) == 1


async def test_a_private_chat_that_opens_late_in_a_turn_gives_one_fresh_turn(world):
    group, jon = world.group(world.open), await world.user("Jon", world.open)
    mei = await world.user("Mei", world.open, started=False)
    for user, line in ((mei, "/play wind turn=45s"), (jon, "/join"), (jon, "/deal")):
        await user.say(group, line)
    await world.wait(42)
    await mei.say(mei, "/start")
    assert "⏱ 0:45" in mei.prompts[-1].text
    await world.wait(42)
    await world.host.chat_closed(mei.place)
    await mei.say(mei, "/start")
    await world.wait(2)
    assert moves_of(world) == []
    await world.wait(2)
    assert len(moves_of(world)) == 1


async def test_ten_minutes_of_outage_rewrite_a_table_once(world):
    await world.table("wind turn=45s")
    [(before,)] = world.sql("SELECT version FROM tables")
    await world.host.disconnected("hidden", "503")
    await world.wait(600)
    assert world.sql("SELECT version FROM tables") == [(before + 1,)]


async def test_a_table_that_fails_on_its_receipt_is_set_aside_and_holds_up_nobody(lite):
    group, mei, _jon = await lite.table("wind", deal=False)
    freed = asyncio.Event()

    async def stall(_place):
        await freed.wait()

    lite.hidden.before_call = stall
    await mei.say(group, "/deal", settle=False)
    table = lite.stored()
    table.current.moves.append("0 nonsense")
    await lite.tamper("UPDATE tables SET document = :document", document=table.dump())
    await lite.host.disconnected("hidden", "503")
    lite.time.elapsed += 5
    await lite.hidden.serve(lite.host)
    freed.set()
    await lite.host.settled()
    assert lite.sql("SELECT status FROM tables") == [("aside",)]
    assert not lite.sql("SELECT id FROM outbox")


async def test_the_other_platforms_players_go_on_and_are_told(lite):
    group, mei, ada, jon = await mixed_table(lite, "wind turn=30s")
    await lite.host.disconnected("open", "503")
    await lite.wait(31)
    assert lite.stored().seats[0].misses == 1
    await ada.press(ada.prompts[-1], ada.prompts[-1].moves[0])
    await lite.wait(200)
    assert lite.stored().hand.turns[0].player == lite.stored().seats[2].player
    await lite.open.serve(lite.host)
    await lite.tick()
    assert group.text.count("I cannot reach Open") == group.text.count("Open is back") == 1
    assert "Open" not in jon.all_said.replace("Open private", "")
    assert jon.prompts and not mei.prompts


async def test_in_an_outage_a_table_waits_alike_whether_or_not_anybody_holds_a_claim(lite):
    _group, *users = await mixed_table(lite, "changpai")
    await lite.play(users, lambda: any("Discard" in u.text or "discard" in u.text for u in users))
    await lite.host.disconnected("open", "503")
    while not any("discard" in move for move in moves_of(lite)):
        user = next(user for user in users if user.prompts)
        await user.press(user.prompts[-1], user.prompts[-1].moves[-1])
    await lite.wait(300)
    table = lite.stored()
    assert isinstance(table.phase, Held) or all(turn.secret for turn in table.hand.turns)
    assert [seat.misses for seat in table.seats] == [0, 0, 0]


async def test_after_an_hour_a_live_table_pauses_and_after_a_day_it_closes(lite):
    group, mei, _jon = await lite.table("wind turn=10m")
    await lite.host.disconnected("hidden", "503")
    await lite.wait(4300)
    assert (lite.stored().paused, moves_of(lite)) == ("unattended", [])
    await lite.hidden.serve(lite.host)
    await mei.press(group.with_button("Resume"), "Resume")
    assert mei.prompts
    await lite.host.disconnected("hidden", "503")
    await lite.wait(4300 + 86400)
    assert lite.stored().closed and not lite.records()


async def test_no_clock_runs_for_a_prompt_in_our_queue_however_long(lite):
    group, mei, _jon = await lite.table("wind turn=30s", deal=False)
    freed = asyncio.Event()

    async def stall(place):
        if place == mei.place:
            await freed.wait()

    lite.hidden.before_call = stall
    await mei.say(group, "/deal", settle=False)
    lite.time.elapsed += 500
    await lite.host.tick()
    freed.set()
    await lite.wait(29)
    assert moves_of(lite) == []
    await lite.wait(2)
    assert len(moves_of(lite)) == 1


@pytest.mark.slow
async def test_a_prompt_that_fails_while_others_arrive_is_given_up_and_the_table_goes_on(lite):
    group, mei, _jon = await lite.table("wind turn=30s", deal=False)

    async def fail(place):
        if place == mei.place:
            raise DeliveryError

    lite.hidden.before_call = fail
    calls = lite.hidden.calls
    await mei.say(group, "/deal", settle=False)
    await lite.until(lambda: lite.hidden.calls > calls + 5)

    def is_given_up():  # each message has its ten minutes, and time that passes may queue another
        lite.time.elapsed += 2
        return not lite.sql("SELECT * FROM outbox")

    await lite.until(is_given_up)
    assert lite.time.elapsed > 600
    lite.hidden.before_call = None
    await lite.wait(31)
    assert moves_of(lite)


@pytest.mark.slow
async def test_the_only_waiting_prompt_outlasts_an_outage(lite):
    group, mei, _jon = await lite.table("wind turn=1d", deal=False)
    tries = []

    async def fail(place):
        if place == mei.place and len(tries) < 3:
            tries.append(lite.time.elapsed)
            lite.time.elapsed += 400
            raise DeliveryError

    lite.hidden.before_call = fail
    await lite.host.disconnected("hidden", "503")
    await mei.say(group, "/deal")
    assert tries[-1] - tries[0] > 600
    assert mei.prompts


async def test_a_late_prompt_comes_to_show_the_time_that_is_really_left(lite):
    group, mei, _jon = await lite.table("wind turn=60s", deal=False)

    async def dawdle(place):
        if place == mei.place and not mei.prompts:
            lite.time.elapsed += 40

    lite.hidden.before_call = dawdle
    await mei.say(group, "/deal")
    assert "⏱ 1:00" in mei.prompts[-1].text


async def test_a_late_prompt_gives_its_time_back_to_all_of_a_bankers_calls(lite):
    _group, mei, *others = await lite.table("shuiyu turn=40s", "MAB")
    for user in (mei, *others):
        await user.press(user.prompts[-1], "|")
    await others[0].press(others[0].prompts[-1], "Cover")
    freed = asyncio.Event()

    async def stall(place):
        if place == mei.place:
            await freed.wait()

    lite.hidden.before_call = stall
    await others[1].press(others[1].prompts[-1], "Cover", settle=False)
    lite.time.elapsed += 20
    freed.set()
    await lite.wait(1)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    await lite.wait(38)
    assert not lite.records()
    await lite.wait(2)
    assert lite.records()


async def test_what_piled_up_is_done_once_and_what_is_stale_is_not_done(lite):
    group, mei, jon = await lite.table("wind", platform=lite.open, deal=False)
    said, lately, long_ago = len(group.messages), time.time() - 60, time.time() - 7200
    for line in ("/help", "/play shuiyu", "/deal", "/leave"):
        await jon.say(group, line, sent_on=long_ago)
    for _ in range(3):
        await mei.say(group, "/play changpai", sent_on=lately)
    away, lobby = group.messages[said:]
    assert "I was away" in away.text and "Changpai" in lobby.text
    assert len(lite.stored().present) == 1


async def test_a_move_typed_while_we_were_away_is_not_taken_for_a_later_decision(lite):
    _group, mei, jon = await lite.table("wind", platform=lite.open)
    await lite.restart(downtime=300)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    assert "decided already" in await jon.say(jon, "/move pass", sent_on=time.time() - 100)
    assert len(moves_of(lite)) == 1


@pytest.mark.parametrize("thread", ["", "7"])
async def test_a_closed_topic_silences_no_other_and_catches_up_when_it_opens(lite, thread):
    closed = Room(lite.open, lite.group(lite.open).place._replace(thread=thread))
    other = Room(lite.open, closed.place._replace(thread="9"))
    mei = await lite.user("Mei", lite.open)
    lite.open.closed.add(closed.place)
    await mei.say(closed, "/play wind")
    assert "Seats taken" in await mei.say(other, "/play shuiyu")
    calls = lite.open.calls
    await mei.say(mei, "/addbot #1")
    assert lite.open.calls == calls + 1, "only the answer: the closed topic is not tried"
    lite.open.closed.clear()
    await lite.host.chat_opened(closed.place)
    await lite.host.settled()
    assert "Bot A" in closed.text


async def test_a_group_that_forbids_files_still_gets_text_and_pictures(lite):
    group, mei, jon = await lite.table("wind hands=1", platform=lite.open)
    await mei.say(group, "/settings pictures=on")
    lite.open.closed.add((group.place, "onl"))
    await lite.play([mei, jon], lite.records)
    assert "deal checked" in await mei.say(group, "/verify")
    assert group.last().message.attachment is None
    await mei.say(group, "/score 123b 456t 789t 456w 999b 55t (777w) [RRRR]! flips 2w 3w win 2b")
    assert group.last().message.attachment


async def test_a_person_who_opens_their_dms_again_catches_up_unasked(lite):
    group, mei, _jon = await lite.table("wind turn=20m", deal=False)
    lite.hidden.closed.add(mei.place.chat)
    await mei.say(group, "/deal")
    lite.hidden.closed.clear()
    await lite.wait(601)
    await mei.say(group, "/rules")
    assert [shown for shown in mei.prompts if not shown.ephemeral]
