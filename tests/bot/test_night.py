"""A night of several games: changing game, taking turns, playing alone, and who won it all."""

import re

import pytest

from bot.config import limits

FIVE = ("Mei", "Jon", "Ada", "Bo", "Cy")


async def finish(world, users, table=1):
    await world.play(users, lambda: world.stored(table).closed)


async def lose_at_dice(group, loser, challenger):
    await loser.say(group, "/move 10 ones")
    await challenger.say(group, "/move challenge")


@pytest.mark.parametrize("name", ["hidden", "open"])
async def test_another_game_takes_two_taps_and_nobody_elses_but_to_opt_out(lite, name):
    group, mei, jon, ada = await lite.table("dice hands=1", FIVE[:3], getattr(lite, name))
    await lose_at_dice(group, mei, jon)
    await jon.press(group.last(), "Another game")
    await jon.press((jon if name == "hidden" else group).with_button("Shui Yu"), "Shui Yu")
    assert "Which game next" not in group.text
    await ada.press(group.last("starts by itself"), "Count me out")
    await lite.wait(23)
    table = lite.stored(2)
    assert (table.game_id, table.is_match, table.dealt) == ("shuiyu", True, 1)
    assert mei.prompts and jon.prompts and not ada.prompts


async def test_another_game_takes_nobody_along_hours_later_or_for_a_bystander(lite):
    for table, presser, hours in ((1, "Eve", 0), (3, "Mei", 2)):
        group, mei, jon = await lite.table("dice hands=1")
        await lose_at_dice(group, mei, jon)
        await lite.wait(hours * 3600)
        user = mei if presser == "Mei" else await lite.user(presser)
        await user.press(group.last(), "Another game")
        await user.press(user.with_button("Shui Yu"), "Shui Yu")
        await lite.wait(60)
        assert len(lite.stored(table + 1).people) == 1 and lite.stored(table + 1).in_lobby


async def test_the_night_has_a_champion_across_its_games(world):
    group, mei, jon, ada = await world.table("dice hands=1", FIVE[:3])
    await mei.say(group, "/move 15 ones")
    await jon.say(group, "/move challenge")
    assert "Tonight" not in group.last().text
    for user, line in ((jon, "/play dice hands=1"), (mei, "/join"), (ada, "/join"), (jon, "/deal")):
        await user.say(group, line)
    await jon.say(group, "/move 15 ones")
    await mei.say(group, "/move challenge")
    assert "🌙 Tonight: Ada 2 · Mei 1 · Jon 1" in group.last().text
    await mei.say(group, "/settings pictures=on")
    await mei.say(group, "/scores")
    card = group.last()
    assert "Tonight's champion: Ada" in card.text and "Most forfeits: Mei, 1" in card.text
    assert card.message.attachment
    assert "Ratings" in await mei.press(card, "Liar's Dice") and "All time" in card.text
    await world.wait(7 * 3600)
    assert "Tonight" not in await mei.say(group, "/scores")


async def test_computers_and_latecomers_give_no_points_for_the_night(lite):
    group, mei, jon = await lite.table("dice hands=3")
    for _hand in range(2):
        await lose_at_dice(group, mei, jon)
        await lite.wait(15)
        await mei.say(group, "/deal" if lite.stored().played == 1 else "/addbot")
    ada = await lite.user("Ada")
    await ada.say(group, "/join")
    await finish(lite, [mei, jon, ada])
    assert lite.sql("SELECT player, amount FROM totals WHERE game = '' AND amount > 0") == [(2, 1)]


async def test_a_table_that_ends_a_day_after_its_last_hand_is_no_part_of_tonight(lite):
    group, mei, jon = await lite.table("dice")
    await lose_at_dice(group, mei, jon)
    await mei.say(group, "/pause")
    await lite.wait(20 * 3600)
    await mei.say(group, "/end")
    assert lite.stored().closed and not lite.sql("SELECT * FROM totals WHERE game = ''")


async def test_the_scores_of_a_large_chat_are_one_message_with_the_askers_place(lite):
    group, mei, jon = await lite.table("dice hands=1")
    await lose_at_dice(group, mei, jon)
    await lite.tamper(
        "WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n LIMIT 2000) "
        "INSERT INTO totals (chat_id, period, game, unit, player, amount, hands, stood_in) "
        "SELECT chat_id, period, game, unit, i, amount, hands, stood_in "
        "FROM totals, n WHERE player = 2"
    )
    before = len(group.ever)
    await mei.say(group, "/scores")
    [scores] = group.ever[before:]
    assert len(scores.text.splitlines()) <= 20 and "2002. Mei 1" in scores.text
    assert len((await mei.press(scores, "Liar's Dice")).splitlines()) <= 20
    assert scores.text.count("2002. Mei") == 2  # tonight, and all time


@pytest.mark.slow
async def test_five_friends_share_dou_dizhu_and_each_is_told_before_they_sit_out(lite):
    group, *users = await lite.table("doudizhu match", FIVE, deal=False)
    assert "5 players for 3 seats" in group.text
    names, rested = dict(zip((s.player for s in lite.stored().seats), FIVE, strict=True)), []
    for number in range(1, 6):
        told = re.search("Sitting the next hand out: (.*)", group.last().text)[1].split(", ")
        await users[0].say(group, "/deal")
        assert told == [names[player] for player in lite.stored().current.resting]
        rested += told
        await lite.play(users, lambda number=number: lite.stored().played == number)
    assert sorted(rested) == sorted(FIVE * 2) and lite.stored().closed


async def test_changpais_lobby_says_who_rests(lite):
    group, mei, *_others = await lite.table("changpai", FIVE[:4], deal=False)
    told = re.search("Sitting the next hand out: (.*)", group.text)[1]
    await mei.say(group, "/deal")
    assert f"Sitting this hand out: {told}" in group.last().text


async def test_a_table_has_a_limit_on_its_queue(lite, monkeypatch):
    monkeypatch.setattr(limits, "SEATED_AT_ONCE", 4)
    group, *_users = await lite.table("doudizhu", FIVE[:4], deal=False)
    assert "This table is full" in await (await lite.user("Cy")).say(group, "/join")


@pytest.mark.parametrize(
    ("line", "is_match"), [("", True), ("endless", False), ("一直打", False), ("打3局", False)]
)
async def test_a_typed_play_gives_the_menus_match(lite, line, is_match):
    await (await lite.user("Mei")).say(lite.group(), f"/play wind {line}")
    assert (lite.stored().is_match, lite.stored().most_hands) == (
        is_match,
        3 if "3" in line else None,
    )


async def test_whoever_joins_in_the_last_hand_is_called_to_the_next_table(lite):
    group, mei, jon = await lite.table("dice hands=1")
    assert "This is the last hand" in await (await lite.user("Ada")).say(group, "/join")
    await lose_at_dice(group, mei, jon)
    await mei.press(group.last(), "Rematch")
    assert "Ada" in group.last("You asked to be told").text


@pytest.mark.parametrize("name", ["hidden", "open"])
async def test_a_hand_leaves_one_message_in_the_group_and_no_spent_button(lite, name):
    group, *users = await lite.table("wind hands=3", platform=getattr(lite, name))
    before = len(group.messages) - 2  # but for the lobby and the board
    await lite.play(users, lite.records)
    assert all(room.with_button("Next hand") for room in (group, *users))
    await finish(lite, users)
    assert len(group.messages) == before + 3 + 1
    labels = {b.label for room in (group, *users) for shown in room.messages for b in shown.buttons}
    assert "Next hand" not in labels
    assert not re.search("[0-9a-f]{64}", group.all_said)


async def test_the_lobby_takes_the_place_of_the_menu(lite):
    group, mei = lite.group(lite.open), await lite.user("Mei", lite.open)
    await mei.say(group, "/play")
    for label in ("Liar's Dice", "Open the table"):
        await mei.press(group.last(), label)
    [lobby] = group.ever
    assert "Seats taken" in lobby.text


@pytest.mark.parametrize("label", ["Scores", "Replay"])
async def test_a_bystanders_presses_give_the_group_one_post(lite, label):
    group, mei, jon = await lite.table("dice hands=1", platform=lite.open)
    await lose_at_dice(group, mei, jon)
    eve, close, before = await lite.user("Eve", lite.open), group.last(), len(group.ever)
    for _press in range(3):
        await eve.press(close, label)
    assert len(group.ever) == before + 1


@pytest.mark.parametrize("name", ["hidden", "open"])
async def test_with_two_tables_a_command_is_done_once_its_table_is_chosen(lite, name):
    group, mei, jon = await lite.table("dice", platform=getattr(lite, name), deal=False)
    await mei.say(group, "/play wind")
    ada = await lite.user("Ada")
    for table in ("#1", "#2"):
        await ada.say(ada, re.search(r"/join \w+", await mei.say(group, f"/invite {table}"))[0])
    for line in ("/say hi~guys", "/end"):
        await mei.say(group, line)
        question = (mei if name == "hidden" else group).last("Which table?")
        assert "somebody else" in await jon.press(question, "#2")
        await mei.press(question, "#2")
        assert not question.buttons
    assert "#2 · 💬 Mei: hi~guys" in ada.text
    assert lite.stored(2).closed and not lite.stored(1).closed


@pytest.mark.parametrize("how", ["/play doudizhu", "/move 斗地主", "tap"])
async def test_in_private_naming_a_game_deals_at_once(lite, how):
    mei = await lite.user("Mei", lite.open)
    await mei.say(mei, "/play" if how == "tap" else how)
    if how == "tap":
        await mei.press(mei.last(), "Dou Dizhu")
    assert mei.prompts and len(lite.stored().present) == 3


async def test_in_private_deal_fills_the_empty_seats(lite):
    mei = await lite.user("Mei")
    await mei.say(mei, "/play doudizhu daily")
    await mei.say(mei, "/deal")
    assert mei.prompts


async def test_alone_there_is_no_clock_and_the_table_closes_quietly_after_a_week(lite):
    mei = await lite.user("Mei")
    await mei.say(mei, "/play wind")
    assert "time runs out" not in mei.all_said and "a turn" not in mei.all_said
    await lite.wait(6 * 86400)
    assert mei.prompts and not lite.stored().current.moves
    await lite.wait(86401)
    assert lite.stored().closed and mei.last().message.silent


async def test_alone_a_turn_that_was_set_has_its_clock(lite):
    mei = await lite.user("Mei")
    await mei.say(mei, "/play wind turn=30s")
    await lite.wait(31)
    assert lite.stored().current.timeouts


async def test_the_clock_starts_when_a_second_person_sits_down(lite):
    group, mei = await lite.table("wind", ["Mei"], computers=1)
    await lite.wait(600)
    await (await lite.user("Jon")).say(group, "/join")
    assert "time runs out" in mei.prompts[-1].text
    await lite.wait(lite.stored().turn + 1)
    assert lite.stored().current.timeouts


async def test_somebody_on_their_own_gets_no_standing_for_the_night(lite):
    mei = await lite.user("Mei")
    for tables in (1, 2):
        await mei.say(mei, "/play shuiyu hands=1")
        await lite.play([mei], lambda tables=tables: len(lite.records()) == tables)
    assert "🌙" not in mei.last("is closed").text
    scores = await mei.say(mei, "/scores")
    assert "Mei" in scores and "finish ahead of" not in scores
