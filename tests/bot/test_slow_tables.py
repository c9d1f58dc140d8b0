import re
from datetime import datetime
from itertools import count
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.tables.quiet import quiet_until

HOUR, DAY = 3600, 86400


async def private_table(world, line, users):
    await users[0].say(users[0], f"/play {line}")
    code = re.search(r"/join (\w+)", await users[0].say(users[0], "/invite"))[1]
    for user in users[1:]:
        await user.say(user, f"/join {code}")
    await users[0].say(users[0], "/deal")


def loud(user, words):
    return [s for s in user.ever if not s.versions[0].silent and words in s.versions[0].text]


@pytest.mark.slow
async def test_changpai_over_two_weeks_in_three_time_zones(world):
    """Summer time begins in New York on 14 March 2027, six days in."""
    zones = {"Mei": "Asia/Shanghai", "Jon": "America/New_York", "Ada": "Europe/London"}
    users = {}
    for (name, zone), platform in zip(
        zones.items(), (world.open, world.hidden, world.open), strict=True
    ):
        users[name] = user = await world.user(name, platform)
        await user.say(user, f"/settings zone={zone} quiet=22:30-08:00")
    await private_table(world, "changpai turn=1d hands=1", list(users.values()))
    dice, began = Random(5), world.time.wall()
    turns = {name: [] for name in users}  # each: when it was asked and answered, and its deadline

    def is_night(name, on):
        local = datetime.fromtimestamp(on, ZoneInfo(zones[name]))
        return not (8, 0) <= (local.hour, local.minute) < (22, 30)

    async def sleep(name):
        waits = count(0, HOUR / 2)
        await world.wait(next(w for w in waits if not is_night(name, world.time.wall() + w)))

    while not world.records():
        name = next(name for name, user in users.items() if user.prompts)
        user, table = users[name], world.stored()
        turn = table.turn_of(table.seats[list(users).index(name)].player)
        assert not is_night(name, turn.shown_deadline)
        assert (
            f"{datetime.fromtimestamp(turn.shown_deadline, ZoneInfo(zones[name])):%H:%M}"
            in user.prompts[-1].text
        )
        asked = turn.asked_on
        await sleep(name)
        left = turn.shown_deadline - world.time.wall()
        await world.wait(max(60, left * dice.choice([0.02, 0.1, 0.95])))
        if dice.random() < 0.2:
            await world.restart()
        await sleep(name)
        turns[name].append((asked, world.time.wall(), turn.shown_deadline))
        # Discarding the first card and passing each claim makes for a long hand.
        moves = user.prompts[-1].moves
        await user.press(user.prompts[-1], next((b for b in moves if "Pass" in b.label), moves[0]))

    assert world.time.wall() - began > 14 * DAY
    reminded = 0
    for name, user in users.items():
        assert [
            s.text
            for s in user.ever
            if s.sent_on > began and not s.versions[0].silent and is_night(name, s.sent_on)
        ] == []
        calls, reminders = loud(user, "Your turn"), loud(user, "Reminder:")
        for asked, answered, deadline in turns[name]:
            follows_own_move = any(abs(asked - other[1]) < 1 for other in turns[name])
            got = [s for s in calls if asked - 1 <= s.sent_on < answered]
            assert len(got) == (0 if follows_own_move and asked > began + 1 else 1), (
                name,
                asked - began,
            )
            due = asked + 0.8 * (deadline - asked)
            got = [s for s in reminders if asked <= s.sent_on < answered]
            if answered < due:
                assert got == []
            elif not is_night(name, due):
                assert [round(s.sent_on - due) for s in got] == [0]
            assert len(got) <= 1
            reminded += len(got)
        assert all(any(a <= s.sent_on < b for a, b, _ in turns[name]) for s in reminders)
    assert reminded > 3


@pytest.mark.slow
async def test_one_person_at_twenty_tables_hears_of_each_and_every_button_finds_its_own(world):
    mei, others = await world.user("Mei", world.open), []
    for n in range(20):
        others.append(await world.user(f"P{n}"))
        await private_table(world, "wind daily", [others[-1], mei])
    await world.wait(60)
    for other in others[:19]:
        await other.press(other.prompts[-1], other.prompts[-1].moves[0])
    assert len(loud(mei, "Your turn")) == len(mei.prompts) == 19
    listed = await mei.say(mei, "/tables")
    assert re.findall(r"#(\d+)", listed) == [str(n) for n in range(1, 21)]
    await others[19].press(others[19].prompts[-1], others[19].prompts[-1].moves[0])

    await mei.press(mei.last("Your tables"), "#7 ")
    assert "#7 " in mei.last().text
    await mei.press(mei.last(), "Pass")
    assert re.findall(r"#(\d+)", await mei.say(mei, "/tables"))[-1] == "7"

    await world.wait(0.81 * DAY)
    [reminder] = loud(mei, "Reminder:")
    assert "19 tables wait" in reminder.text
    assert "#7 " not in reminder.text
    for prompt in mei.prompts:
        table = int(re.search(r"#(\d+)", prompt.text)[1])
        await mei.press(prompt, "Pass")
        assert world.stored(table).hand.moves[1:] == ["1 pass"]


async def test_your_turn_tells_all_that_happened_since_the_last_move(lite):
    _group, *users = await lite.table("wind daily", "ABCDEFG")
    await users[0].press(users[0].prompts[-1], users[0].prompts[-1].moves[0])
    await lite.wait(60)
    for user in users[1:]:
        await user.press(user.prompts[-1], "Pass")
    assert users[0].prompts[-1].text.count("passes") == 6


async def test_quiet_hours_apply_from_the_next_turn_and_not_at_live_tables(lite):
    _group, mei, _jon = await lite.table("wind turn=1h")
    await mei.say(mei, "/settings quiet=12:30-20:00")
    await lite.wait(HOUR + 1)
    assert len(lite.stored().hand.moves) == 1
    group = lite.group()
    for line in ("/play wind turn=30s", "/addbot", "/deal"):
        await mei.say(group, line)
    await lite.wait(31)
    assert len(lite.stored(2).hand.moves) == 1


async def test_downtime_does_not_push_a_deadline_into_quiet_hours(lite):
    group, mei, _jon = await lite.table("wind turn=2h", deal=False)
    await mei.say(mei, "/settings quiet=22-08")
    await mei.say(group, "/deal")
    await lite.restart(downtime=10 * HOUR)
    await lite.wait(9.9 * HOUR)
    assert (lite.stored().hand.moves, loud(mei, "Reminder:")) == ([], [])
    await lite.wait(1.2 * HOUR)
    assert len(lite.stored().hand.moves) == len(loud(mei, "Reminder:")) == 1


async def test_time_away_is_shown_lengthens_the_next_turn_and_is_an_allowance(world):
    group, mei, jon = await world.table("wind daily")
    await jon.say(jon, "/settings away=14d reminders=off")
    assert "Jon (away, back: Mon 22 Mar" in group.text
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    assert "Waiting for Jon (away" in group.last("Waiting").text
    await world.wait(14.1 * DAY)
    assert (len(world.stored().hand.moves), loud(jon, "Reminder:")) == (1, [])
    await jon.say(jon, "/settings away=14d")
    await world.wait(0.5 * DAY)
    assert len(world.stored().hand.moves) == 2
    await jon.say(jon, "/settings away=off")
    assert "you have 2 left" in await jon.say(jon, "/settings away=3d")


@pytest.mark.parametrize(
    ("local", "quiet", "expected"),
    [
        ("2027-03-13T23:30-05:00", [23 * 60, 8 * 60], "2027-03-14T08:00-04:00"),
        ("2027-11-06T23:30-04:00", [23 * 60, 8 * 60], "2027-11-07T08:00-05:00"),
        ("2027-11-07T01:10-05:00", [0, 90], "2027-11-07T01:30-05:00"),
        ("2027-03-14T01:59-05:00", [0, 150], "2027-03-14T03:30-04:00"),
        ("2027-03-14T08:00-04:00", [23 * 60, 8 * 60], None),
    ],
)
def test_quiet_hours_end_by_the_local_clock(local, quiet, expected):
    until = quiet_until(datetime.fromisoformat(local).timestamp(), "America/New_York", quiet)
    assert until == (expected and datetime.fromisoformat(expected).timestamp())


async def test_a_turn_that_begins_in_quiet_hours_leaves_time_after_them(lite):
    group, mei, jon = await lite.table("wind turn=12h", deal=False)
    await mei.say(mei, "/settings quiet=12:00-24:00")
    await lite.wait(60)
    await jon.say(group, "/deal")
    await lite.wait(12.9 * HOUR)
    assert (lite.stored().hand.moves, len(loud(mei, "Your turn"))) == ([], 1)


async def test_the_deadline_shown_includes_the_time_given_back(lite):
    _group, mei, _jon = await lite.table("wind turn=1h")
    await lite.restart(downtime=2 * HOUR)
    await lite.wait(0.9 * HOUR)
    assert "15:00" in mei.last("Reminder:").text
    assert "15:00" in mei.prompts[-1].text


async def test_somebody_who_moved_from_the_group_is_rung_however_soon_the_turn_comes_back(lite):
    group, mei = await lite.table("wind turn=1d", ["Mei"], computers=1)
    await mei.say(group, "/hand")
    hand, before = mei.prompts[-1], len(mei.ever)
    assert hand.ephemeral
    await mei.press(hand, hand.moves[0])
    await lite.wait(5)
    [rung] = mei.ever[before:]
    assert rung.moves
    assert not rung.message.silent
