import asyncio

import pytest

from bot.config import limits
from games.records import referee
from games.shuffle import commitment


@pytest.mark.slow
@pytest.mark.parametrize(("game", "computers"), [("shuiyu", 1), ("wind", 1), ("changpai", 2)])
async def test_a_table_plays_its_hands_by_buttons_and_closes(world, game, computers):
    group, *users = await world.table(f"{game} hands=2", computers=computers)
    await world.play(users, lambda: "The table is closed." in group.text)
    records = world.records()
    assert (
        len(records) == 2 == sum("Totals (" in s.text and "hand " in s.text for s in group.messages)
    )
    assert [referee(record)["result"] for record in records] == [r["result"] for r in records]
    assert not any(user.prompts for user in users)
    assert world.sql("SELECT status, wake_at FROM tables") == [("closed", None)]
    assert world.sql("SELECT * FROM outbox") == world.sql("SELECT * FROM posted") == []


async def test_a_last_word_opens_a_lobby_in_private(lite):
    mei = await lite.user("Mei")
    await mei.say(mei, "/play wind hands=3 friends")
    assert lite.stored().in_lobby and lite.stored().most_hands == 3
    await mei.say(mei, "/play wind hands=3")
    assert lite.stored(2).hand


async def test_the_lobby_is_run_by_its_buttons_and_keeps_the_seal_behind_one(world):
    group, mei = await world.table("shuiyu", ["Mei"], deal=False)
    lobby, jon = group.last(), await world.user("Jon")
    assert "needs 2 players" in await mei.press(lobby, "Deal")
    await jon.press(lobby, "Join")
    assert "already" in await jon.press(lobby, "Join")
    await jon.press(lobby, "Add computer")
    assert "• Mei\n• Jon\n• 🤖 Bot A (strong)" in lobby.text
    await jon.press(lobby, "Deal")
    assert [button.label for button in lobby.buttons] == ["Fair-deal seal"]
    assert commitment(world.stored().secret) in await jon.press(lobby, "Fair-deal seal")
    assert world.stored().secret not in group.all_said


async def test_six_people_who_join_at_once_are_all_seated(world):
    group, _mei = await world.table("wind", ["Mei"], deal=False)
    users = [await world.user(f"P{n}") for n in range(6)]
    await asyncio.gather(*(user.press(group.last(), "Join") for user in users))
    assert "Seats taken: 7 of 10" in group.last().text


async def test_at_a_full_table_a_computer_gives_way_and_then_people_queue(lite):
    group, *_ = await lite.table("changpai", "ABC", computers=1, deal=False)
    await (await lite.user("D")).say(group, "/join")
    assert [seat.player > 0 for seat in lite.stored().present] == [True] * 4
    await (await lite.user("E")).say(group, "/join")
    assert "5 players for 4 seats" in group.text


async def test_someone_who_joins_in_mid_hand_plays_from_the_next(world):
    group, *users = await world.table("wind")
    ada = await world.user("Ada")
    assert "Ada joins from the next hand" in await ada.say(group, "/join")
    assert "Sitting this hand out: Ada" in group.last("Waiting").text
    await world.play(users, world.records)
    await ada.press(group.with_button("Next hand"), "Next hand")
    assert len(world.stored().hand.players) == 3


async def test_the_showdown_can_be_read_before_the_next_hand_and_one_press_deals_one(world):
    group, mei, jon = await world.table("wind")
    await world.play([mei, jon], world.records)
    await world.wait(10)
    assert world.stored().hand is None
    settlement = group.with_button("Next hand")
    next_hand = settlement.button("Next hand")
    await mei.press(settlement, next_hand)
    assert "dealt already" in await jon.press(settlement, next_hand)
    assert world.stored().dealt == 2
    await world.play([mei, jon], lambda: len(world.records()) == 2)
    await world.wait(30)
    assert world.stored().dealt == 3


async def test_at_four_seats_the_dealer_rests_next(lite):
    _group, *users = await lite.table("changpai", "ABCD")
    first = lite.stored().hand.players
    await lite.play(users, lambda: lite.stored().dealt == 2)
    second = lite.stored().hand.players
    assert second[:2] == first[1:]
    assert first[0] not in second


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/play poker", "no game called poker"),
        ("/play shuiyu turn=8d", "1s to 7d"),
        ("/play shuiyu turn=0", "1s to 7d"),
        ("/play shuiyu hands=0", "whole number"),
        ("/play shuiyu colour=red", "There is no option colour"),
        ("/play wind catch=maybe", "smallest, next, off"),
        ("/play turn=1m", "Name the game first"),
        ("/play " + "x" * 2000, "over 1000 characters"),
        ("/dance", "no command /dance"),
        ("/deal", "no open table"),
    ],
    ids=lambda value: value[:24],
)
async def test_a_wrong_command_names_its_cause_and_changes_nothing(lite, line, cause):
    mei = await lite.user("Mei")
    assert cause in await mei.say(lite.group(), line)
    assert mei.answer.refused
    assert lite.sql("SELECT * FROM tables") == []


@pytest.mark.parametrize(
    "line", ["水鱼 ＴＵＲＮ＝２ｍ，cap=3", "Shui Yu turn = 2min  CAP=3", "turn=120s cap='3' shuiyu"]
)
async def test_options_are_read_generously(lite, line):
    await lite.table(line, ["Mei"], deal=False)
    assert (lite.stored().turn, lite.stored().options["cap"]) == (120, 3)


async def test_names_stay_text_and_can_be_told_apart(world):
    names = ["**_a_** `<b {name}", "\u200b\u3164 ", "Mei", "mei", "🤖 Bot A", "a\x00\u202e\nb"]
    group, *_ = await world.table("shuiyu", names, deal=False)
    lines = [line[2:] for line in group.last().text.splitlines() if line.startswith("•")]
    assert lines == [names[0], "Player 2", "Mei", "mei (2)", "🤖 Bot A (2)", "a b"]
    assert {span.style for span in group.last().message.spans if "_a_" in span.text} == {""}


async def test_a_command_means_the_table_replied_to_else_the_only_candidate_else_it_asks(world):
    group, mei = await world.table("shuiyu", ["Mei"], deal=False)
    first, jon, ada = group.last(), await world.user("Jon"), await world.user("Ada")
    await jon.say(group, "/play wind")
    await jon.say(group, "/addbot")
    assert [len(world.stored(n).seats) for n in (1, 2)] == [1, 2]
    assert "Which table?" in await ada.say(group, "/join")
    await ada.press(ada.last(), "#2")
    await ada.say(group, "/join", reply_to=first.id)
    assert [len(world.stored(n).seats) for n in (1, 2)] == [2, 3]

    await ada.say(group, "/leave")
    await world.wait(601)
    assert "a while ago" in await ada.press(ada.last(), "#1")
    assert len(world.stored(1).present) == 2, "no old button leaves a table"
    await ada.say(group, "/leave")
    await ada.press(ada.last(), "#1")
    await mei.say(group, "/join #2")
    assert [len(world.stored(n).present) for n in (1, 2)] == [1, 4]


async def test_a_lobby_that_nobody_uses_closes(world):
    group, _mei = await world.table("shuiyu", ["Mei"], deal=False)
    await world.wait(2 * 3600 + 1)
    assert "Nobody came back" in group.last().text


async def test_a_rematch_is_one_tap_for_each_player(world):
    group, mei, jon = await world.table("wind base=7 hands=1", computers=1)
    await world.play([mei, jon], lambda: "is closed" in group.text)
    closing = group.with_button("Rematch")
    for user in (jon, mei, jon):
        await user.press(closing, "Rematch")
    again = world.stored(2)
    assert (again.options["base"], len(again.present)) == (7, 3)
    assert again.secret != world.stored(1).secret
    assert len(world.sql("SELECT id FROM tables")) == 2


async def test_the_limits_on_tables_and_commands(lite):
    mei = await lite.user("Mei")
    group, members = lite.group(), [await lite.user(f"P{n}", started=False) for n in range(21)]
    answers = [await user.say(group, "/play wind") for user in members]
    assert "This chat has 20 tables" in answers[20]
    answers = [await mei.say(mei, f"/play wind hands={n}") for n in range(1, 52)]
    assert "You sit at 50 tables" in answers[-1]
    assert len(lite.sql("SELECT id FROM tables")) == 20 + limits.TABLES_PER_PERSON
    answers = [await mei.say(mei, "/help", settle=False) for _ in range(72)]
    assert "120 commands a minute" in answers[-1]
    await lite.wait(60)
    assert "/play" in await mei.say(mei, "/help")


async def test_a_place_where_the_bot_cannot_post_gets_no_table(lite):
    mei = await lite.user("Mei")
    assert "I cannot post here" in await mei.say(lite.group(), "/play wind", can_post=False)
    assert lite.sql("SELECT * FROM tables") == []
