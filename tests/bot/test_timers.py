import asyncio

import pytest

from bot.config import limits


def moves_of(world):
    return world.stored().hand.moves


async def test_a_warning_comes_and_then_the_default_move(world):
    group, mei, _jon = await world.table("wind turn=60s")
    await world.wait(46)
    warning = mei.last("Your time is running out")
    await world.wait(13)
    assert moves_of(world) == []
    await world.wait(2)
    assert len(moves_of(world)) == 1
    assert warning.deleted
    assert "Mei ran out of time" in group.last().text


async def test_a_move_just_before_the_deadline_leaves_the_next_turn_whole(world):
    _group, mei, _jon = await world.table("wind turn=60s")
    await world.wait(59.9)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    await world.wait(59)
    assert len(moves_of(world)) == 1
    await world.wait(2)
    assert len(moves_of(world)) == 2


async def test_somebody_elses_second_pause_leaves_time_to_come_back(lite):
    group, mei, _jon = await lite.table("wind turn=45s")
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    for seconds in (1, 44):
        await lite.wait(seconds)
        for line in ("/pause", "/resume"):
            await mei.say(group, line)
    await lite.wait(14)
    assert len(moves_of(lite)) == 1
    await lite.wait(2)
    assert len(moves_of(lite)) == 2


async def test_a_deadline_noticed_late_still_counts_once(world):
    await world.table("wind turn=10s")
    world.time.elapsed += 300
    await world.host.settled()
    assert len(moves_of(world)) == 1


async def test_a_two_day_turn_runs_out_unwatched(world):
    group, *_ = await world.table("wind turn=2d")
    await world.wait(2 * 86400 + 1)
    assert "Mei ran out of time" in group.last().text


async def test_a_bankers_calls_share_one_turn(lite):
    _group, mei, *others = await lite.table("shuiyu turn=60s", "MABC")
    for user in (mei, *others):
        for label in ("|", "Cover"):
            if user.prompts:
                await user.press(user.prompts[-1], label)
    await lite.wait(50)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    await lite.wait(14)
    assert not lite.records()
    await lite.wait(2)
    assert lite.records()
    assert lite.stored().seats[0].misses == 1


async def test_closing_takes_the_pending_warning_and_timeout_with_it(world):
    group, mei, jon = await world.table("wind turn=60s")
    await mei.say(group, "/end now")
    await jon.say(group, "/end now")
    await mei.say(group, "/play wind")
    said = group.all_said, mei.all_said
    await world.wait(200)
    assert (group.all_said, mei.all_said) == said


async def test_downtime_is_given_back_and_old_buttons_work(world):
    _group, mei, _jon = await world.table("wind turn=60s")
    await world.wait(20)
    for _ in range(3):
        await world.restart(downtime=3600)
    await world.wait(39)
    assert moves_of(world) == []
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    assert len(moves_of(world)) == 1


async def test_a_jump_of_the_wall_clock_moves_no_deadline(world):
    await world.table("wind turn=60s")
    for jump in (86400, -3 * 86400):
        world.time.start += jump
        await world.wait(25)
    assert moves_of(world) == []
    await world.wait(11)
    assert len(moves_of(world)) == 1


async def test_a_clock_starts_when_its_prompt_is_delivered(world):
    group, mei, _jon = await world.table("wind turn=30s", deal=False)
    delivered = asyncio.Event()

    async def lag(place):
        if place == mei.place:
            await delivered.wait()

    world.hidden.before_call = lag
    await mei.say(group, "/deal", settle=False)
    world.time.elapsed += 12
    delivered.set()
    await world.wait(29)
    assert moves_of(world) == []
    await world.wait(2)
    assert len(moves_of(world)) == 1


async def test_two_missed_turns_bring_a_stand_in_and_one_tap_takes_the_seat_back(world):
    group, mei, jon = await world.table("wind turn=30s")
    await world.play([jon], lambda: "Mei missed two turns" in group.text)
    assert not mei.prompts
    await world.play([jon], lambda: world.stored().played >= 2)
    assert group.all_said.count("Mei missed two turns") == 1
    await mei.press(mei.with_button("Take my seat back"), "Take my seat back")
    assert "Mei is back" in group.text
    await world.play([jon], lambda: mei.prompts)


async def test_an_unattended_table_finishes_its_hand_pauses_and_later_closes(world):
    group, mei, _jon = await world.table("wind turn=10s")
    await world.wait(600)
    assert (len(world.records()), world.stored().paused) == (1, "unattended")
    await mei.press(group.last("it closes:"), "Take my seat back")
    assert world.stored().dealt == 2
    await world.wait(600)
    assert not world.stored().closed
    await world.wait(86400)
    assert "Nobody came back" in group.last().text


async def test_computers_move_at_a_pace_that_people_can_follow(lite):
    _group, mei = await lite.table("wind", ["Mei"], computers=2)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    await lite.wait(1.4)
    assert len(moves_of(lite)) == 1
    await lite.wait(0.2)
    assert len(moves_of(lite)) == 2


@pytest.mark.parametrize("fraction", [0.2, 0.5, 0.8])
async def test_a_new_turn_shows_its_length_and_promises_no_more(lite, fraction):
    await lite.wait(1 + fraction - lite.time.wall() % 1)
    _group, mei, _jon = await lite.table("wind turn=45s")
    message = mei.prompts[-1].message
    (shown,) = [span for span in message.spans if span.style == "countdown"]
    assert shown.text == "⏱ 0:45"
    assert float(shown.ref) <= lite.time.wall() + 45


async def test_the_time_shown_is_the_time_left_when_it_is_read(lite):
    _group, mei, _jon = await lite.table("wind turn=30s")
    ends_on = str(int(lite.time.wall() + 30))
    await lite.wait(12)
    assert "time runs out: ⏱ 0:18" in await mei.say(mei, "/hand")
    assert [span.ref for span in mei.last().message.spans if span.ref] == [ends_on]
    await lite.restart(downtime=600)
    await lite.host.settled()
    assert [span.ref for span in mei.last().message.spans if span.ref] == [str(int(ends_on) + 600)]


@pytest.mark.parametrize(
    ("turn", "shown"), [("210s", "210 s"), ("180s", "3 min"), ("659s", "10 min")]
)
async def test_a_turn_is_never_said_to_be_longer_than_it_is(lite, turn, shown):
    group, *_users = await lite.table(f"wind turn={turn}", deal=False)
    assert f"{shown} a turn" in group.text


@pytest.mark.slow
async def test_a_computer_fills_a_freed_seat_at_a_table_that_takes_no_newcomers(lite, monkeypatch):
    monkeypatch.setattr(limits, "PEOPLE_PER_TABLE", 2)
    _group, mei, _jon = await lite.table("wind turn=10s")
    await lite.play([mei], lambda: len(lite.stored().people) == 1)
    assert [seat.is_person for seat in lite.stored().present] == [True, False]
