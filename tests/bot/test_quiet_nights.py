"""Whoever has said where they are is left to sleep. The clock starts at 20:00 in Beijing."""

import pytest

HOUR = 3600
QUESTION = "Which time zone"


def is_night(on):
    return not 8 <= (on / HOUR + 8) % 24 < 23


def rung_at_night(*rooms):
    rung = [shown for room in rooms for shown in room.ever if not shown.versions[0].silent]
    return [shown.versions[0].text for shown in rung if is_night(shown.sent_on)]


def questions(user):
    return [shown for shown in user.ever if QUESTION in shown.versions[0].text]


async def test_a_slow_turn_at_two_in_the_morning_rings_at_eight(lite):
    group, mei, jon = await lite.table("wind daily", deal=False)
    await jon.say(jon, "/settings zone=Shanghai")
    await mei.say(group, "/deal")
    await lite.wait(6 * HOUR)
    before = len(jon.ever)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    await lite.wait(6.1 * HOUR)
    assert rung_at_night(jon) == []
    [rung] = [shown for shown in jon.ever[before:] if not shown.versions[0].silent]
    assert rung.moves
    assert "Shanghai" in rung.text


@pytest.mark.parametrize("lines", [["quiet=off", "zone=Tokyo"], ["zone=Tokyo quiet=off", "tz=+8"]])
async def test_a_zone_does_not_bring_back_quiet_hours_that_were_turned_off(lite, lines):
    mei = await lite.user("Mei")
    said = [await mei.say(mei, f"/settings {line}") for line in lines]
    assert "Quiet hours: off" in said[-1]


@pytest.mark.parametrize("kind", ["hidden", "open"])
async def test_the_zone_is_asked_for_once_and_only_at_a_slow_table(lite, kind):
    platform = getattr(lite, kind)
    group, mei, jon = await lite.table("wind", platform=platform, deal=False)
    await jon.say(jon, "/settings zone=UTC")
    assert not questions(mei)
    for game in ("wind", "dice"):
        await mei.say(group, f"/play {game} daily")
        await jon.say(group, "/join")
    [question] = questions(mei)
    assert not questions(jon)
    await mei.press(question, "Beijing")
    assert "Time zone: Beijing\nQuiet hours: 23:00-08:00" in question.text
    assert not question.buttons
    await mei.say(group, "/deal #2")
    assert "20:00 Beijing" in mei.prompts[-1].text


async def test_a_newcomer_is_asked_when_they_open_the_private_chat(lite):
    group, _mei = await lite.table("wind daily", ["Mei"], lite.open, deal=False)
    jon = await lite.user("Jon", lite.open, "zh", started=False)
    await jon.say(group, "/join")
    await jon.say(jon, "/start t1")
    await jon.press(jon.with_button("北京"), "北京")
    assert "时区：北京" in jon.text


@pytest.mark.parametrize("kind", ["hidden", "open"])
async def test_nothing_of_a_slow_table_rings_a_sleeper_in_private_or_in_the_group(lite, kind):
    platform = getattr(lite, kind)
    group, mei, jon = await lite.table("shuiyu daily hands=1", platform=platform, deal=False)
    await jon.say(jon, "/settings zone=Beijing")
    await lite.wait(6 * HOUR)
    await mei.say(group, "/deal")
    await mei.say(group, "/nudge")
    await lite.play([mei, jon], until=lambda: lite.stored().closed)
    await mei.press(group.with_button("Rematch"), "Rematch")
    assert "wants a rematch" in jon.text
    assert is_night(lite.time.wall())
    assert rung_at_night(jon, group) == []
    assert rung_at_night(mei)  # whose zone is not known


async def test_a_zone_that_is_given_during_a_turn_silences_its_reminder(lite):
    _group, mei, _jon = await lite.table("wind turn=10h")
    await mei.say(mei, "/settings zone=Beijing")
    await lite.wait(9 * HOUR)
    assert "Reminder" in mei.text
    assert rung_at_night(mei) == []


@pytest.mark.parametrize(("later", "is_called"), [(60, True), (3 * HOUR, False)])
async def test_a_live_rematch_at_night_calls_only_who_is_still_up(lite, later, is_called):
    await lite.wait(4 * HOUR)
    group, mei, jon = await lite.table("shuiyu hands=1")
    await jon.say(jon, "/settings zone=Beijing")
    await lite.play([mei, jon], until=lambda: lite.stored().closed)
    await lite.wait(later)
    await mei.press(group.with_button("Rematch"), "Rematch")
    assert ("rematch! Jon" in group.text) == is_called
