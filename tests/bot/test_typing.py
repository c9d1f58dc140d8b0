"""What a player types after a command is understood, or refused by name."""

from datetime import UTC, datetime

import pytest

from bot.commands.catalogue import COMMANDS
from bot.commands.options import read_setup
from bot.commands.play_arguments import read_play_arguments
from bot.tables.profiles import Preferences
from games.errors import Refusal

DAY = 24 * 3600


def setup_of(typed):
    game, given = read_play_arguments(typed)
    setup = read_setup(game, given, Preferences())
    return {"game": setup.game.id, "turn": setup.turn, "hands": setup.most_hands, **setup.options}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wind turn=1 day", {"turn": DAY}),
        ("wind turn = 2 minutes, hands = Five.", {"turn": 120, "hands": 5}),
        ("wind base=1,000,turn=1h 30m", {"base": 1000, "turn": 5400}),
        ("turn=1 day Catch the Wind", {"game": "wind", "turn": DAY}),
        ("hands=3 day wind", {"game": "wind", "turn": DAY, "hands": 3}),
        ("Catch the Wind, Daily.", {"turn": DAY}),
        ("接风，局数＝五，节奏=半小时。", {"game": "wind", "hands": 5, "turn": 1800}),
        ("game=shuiyu unit=star jumps relaxed", {"unit": "star jumps", "turn": 600}),
        ("shuiyu unit=“go live”", {"unit": "go live", "turn": 45}),
        ("wind daily turn=2d", {"turn": 2 * DAY}),
        ("wind hands=4 局数=4 last-word=yes", {"hands": 4, "last_word": "on"}),
        ("changpai hands=4 nantong", {"hands": 4, "single_wait": "on"}),
        ("changpai preset=nantong single_wait=off", {"single_wait": "off", "spread": "on"}),
    ],
)
def test_play_takes_each_word_as_it_was_meant(typed, meant):
    assert setup_of(typed).items() >= meant.items()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("wind turn=1 fortnight", "turn cannot be 1 fortnight"),
        ("wind pace=8 days", "pace cannot be 8 days"),
        ("wind turn=2m relaxed", "turn cannot be 2m relaxed"),
        ("wind hands=3 4", "hands cannot be 3 4"),
        ("wind base=1.000", "base cannot be 1.000"),
        ("wind hands= turn=1m", "hands cannot be"),
        ("wind hands=3 局数=4", "hands is given twice, as 3 and as 4"),
        ("wind live daily", "pace is given twice"),
        ("changpai rugao preset=nantong", "preset is given twice"),
        ("wind 10m", "I do not understand 10m"),
        ("wind shuiyu", "I do not understand shuiyu"),
        ("wind game=shuiyu", "I do not understand shuiyu"),
        ("wind rugao", "I do not understand rugao"),
        ("poker night", "no game called poker night"),
    ],
)
def test_play_refuses_by_name(typed, reason):
    with pytest.raises(Refusal, match=reason):
        setup_of(typed)


async def test_a_table_opens_as_typed(lite):
    await lite.table("wind turn=1 day, base=1,000.", deal=False)
    assert (lite.stored().turn, lite.stored().options["base"]) == (DAY, 1000)


async def test_settings_are_taken_as_they_were_meant(lite):
    mei = await lite.user("Mei")
    for typed, shown in [
        ("zone=New York", "Time zone: New York"),
        ("zone=北京时间。", "Time zone: 北京时间"),
        ("Time zone = UTC+8", "Time zone: UTC+08:00"),
        ("zone Los Angeles", "Time zone: Los Angeles"),
        ("时区：东京", "Time zone: 东京"),
        ("tz=america/new_york", "Time zone: New York"),
        ("zone=pst", "Time zone: PST"),
        ("quiet=on", "Quiet hours: 23:00-08:00"),
        ("quiet=11pm-8am", "Quiet hours: 23:00-08:00"),
        ("免打扰=晚上10点半到早上7点", "Quiet hours: 22:30-07:00"),
        ("quiet hours 1 AM to 9 AM.", "Quiet hours: 01:00-09:00"),
        ("pace=10 minutes", "Pace: 10 min"),
        ("unit=star jumps, reminders=No.", "Unit: star jumps"),
        ("Catch the Wind base=1,000 draw=yes", "Catch the Wind: base=1000 draw=on"),
        ("hands=五 shuiyu", "Shui Yu: hands=5"),
        ("changpai.preset=nantong", "Changpai: Nantong"),
        ("away=3 days", "27 of 30 days left"),
        ("zone", "Or type your own"),
        ("language=简体中文", "语言"),
    ]:
        assert shown in await mei.say(mei, f"/settings {typed}"), typed


@pytest.mark.parametrize(
    "typed", ["2027-3-15", "3月15日", "until March 15th", "15/3", "Monday", "到下周一"]
)
async def test_a_day_of_return_starts_in_the_zone_that_comes_with_it(lite, typed):
    lite.time.elapsed += datetime(2027, 3, 11, tzinfo=UTC).timestamp() - lite.time.wall()
    mei = await lite.user("Mei")
    await mei.say(mei, f"/settings away={typed} zone=Beijing")
    [(until,)] = lite.sql("SELECT preferences ->> 'away_until' FROM chats")
    assert until == datetime(2027, 3, 14, 16, tzinfo=UTC).timestamp()


async def test_a_setting_that_is_not_understood_is_refused_in_its_name_and_nothing_changes(lite):
    mei = await lite.user("Mei")
    before = await mei.say(mei, "/settings")
    for typed, reason in [
        ("zone=New Yrok", "no time zone New Yrok"),
        ("quiet=11pm-8am EST", "quiet cannot be 11pm-8am EST"),
        ("quiet=10-7", "quiet cannot be 10-7"),
        ("away=3 months", "away cannot be 3 months"),
        ("away=1.5", "away cannot be 1.5"),
        ("pace=10 moments", "pace cannot be 10 moments"),
        ("language=en-and-zh", "not en-and-zh"),
        ("pictures=on please", "pictures is on or off, not on please"),
        ("zone=Tokyo 时区=London", "zone is given twice"),
        ("base=5 wind.base=6", "base is given twice"),
        ("wind pace=daily", "I do not understand wind"),
        ("please zone=Tokyo", "I do not understand please"),
        ("zone=Tokyo colour=red", "no setting colour"),
    ]:
        assert reason in await mei.say(mei, f"/settings {typed}"), typed
    assert await mei.say(mei, "/settings") == before


async def test_no_command_drops_a_word(lite):
    group, mei, _jon = await lite.table("wind hands=2")
    await lite.play([mei, _jon], until=lite.records)
    before = lite.stored().dump()
    # These answer with what they need: a valid code, the names at the table, a hand under way,
    # somebody in another chat.
    for name in {spec.name for spec in COMMANDS} - {"join", "kick", "move", "say"}:
        for text in ("zzz", "#1 zzz"):
            said = await mei.say(group, f"/{name} {text}")
            assert mei.answer.refused and ("zzz" in said or "#1" in said), (name, text, said)
    assert lite.stored().dump() == before


@pytest.mark.parametrize("number", ["2", "#2", "＃ 2。", "Table 2", "二号桌"])
async def test_a_table_is_named_by_its_number(lite, number):
    group, mei, jon = await lite.table("wind", deal=False)
    await mei.say(group, "/play shuiyu")
    assert "table #2" in await jon.say(group, f"/join {number}")
    await mei.say(group, f"/deal {number}")
    assert (bool(lite.stored(1).hand), bool(lite.stored(2).hand)) == (False, True)


async def test_a_number_that_is_no_table_here_starts_no_other(lite):
    group, mei, _jon = await lite.table("wind", deal=False)
    assert "no table #12" in await mei.say(group, "/deal 12")
    assert "I do not understand #1" in await mei.say(group, "/rules #1 shuiyu")
    assert "not 1" in await mei.say(group, "/deal #1 1")
    assert not lite.stored().hand


async def test_a_full_stop_or_a_word_for_a_number_changes_nothing(lite):
    group, mei, jon = await lite.table("wind hands=2", deal=False)
    for line in (
        "/addbot Easy.",
        "/rules 。",
        "/rules #1",
        "/invite .",
        "/tables .",
    ):
        await mei.say(group, line)
        assert not mei.answer.refused, line
    await mei.say(group, "/kick 三号")
    assert len(lite.stored().present) == 2
    await mei.say(group, "/deal .")
    await lite.play([mei, jon], until=lite.records)
    assert await mei.say(mei, "/scores Me!") == await mei.say(mei, "/scores me")
    for hand in ("1.", "hand one", "第一局", "last"):
        assert "hand 1" in await mei.say(mei, f"/replay {hand}"), hand


async def test_score_reads_copies(lite):
    mei = await lite.user("Mei")
    said = await mei.say(mei, "/score 2t x3 1356t 12579b 4b x3 5689w (RRR) flips 2w 3w")
    assert said.startswith("20 hu")
