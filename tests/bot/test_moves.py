"""Repeats, races, and buttons that are old or somebody else's."""

import asyncio

import pytest

from tests.support.chat import Shown


def moves_of(world, table=1):
    return world.stored(table).hand.moves


async def test_a_button_pressed_twice_makes_one_move(world):
    _group, _mei, jon = await world.table("shuiyu")
    prompt, button = jon.prompts[-1], jon.prompts[-1].moves[0]
    answers = await asyncio.gather(jon.press(prompt, button), jon.press(prompt, button))
    assert len(moves_of(world)) == 1
    assert sum("decided already" in answer for answer in answers) == 1


async def test_an_event_that_the_platform_repeats_is_served_once(world):
    group, mei = await world.table("wind", ["Mei"], deal=False)
    for _ in range(2):
        await mei.say(group, "/addbot", id="same")
    assert len(world.stored().seats) == 2


async def test_a_move_typed_twice_during_lag_is_made_once(world):
    _group, mei, jon = await world.table("wind")
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    await jon.say(jon, "/move ＰＡＳＳ ")
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    assert "just made that move" in await jon.say(jon, "/move pass")
    assert len(moves_of(world)) == 3
    await world.wait(2)
    await jon.say(jon, "/move pass")
    assert len(moves_of(world)) == 4


async def test_seats_that_move_in_the_same_instant_all_count(world):
    _group, *users = await world.table("shuiyu", "ABCDE")
    asked = [user for user in users if user.prompts]
    await asyncio.gather(*(u.press(u.prompts[-1], u.prompts[-1].moves[0]) for u in asked))
    assert len(moves_of(world)) == len(asked) > 3


async def test_the_last_move_and_its_timeout_settle_once(world):
    group, mei, jon = await world.table("shuiyu")
    for user, label in ((mei, "|"), (jon, "|"), (jon, "Open"), (mei, "Kill")):
        await user.press(user.prompts[-1], label)
    prompt = jon.prompts[-1]
    world.time.elapsed += 46
    await asyncio.gather(world.host.settled(), jon.press(prompt, prompt.button("Doubt")))
    [record] = world.records()
    assert world.sql("SELECT sum(amount) FROM totals WHERE period = 'all'")[0][0] == sum(
        record["result"]
    )
    assert group.text.count("Totals (") == 1


async def test_the_boards_buttons_serve_whoever_is_asked(world):
    group, mei, jon = await world.table("shuiyu")
    for user, label in ((mei, "|"), (jon, "|"), (jon, "Open"), (mei, "Kill")):
        await user.press(user.prompts[-1], label)
    board = group.with_button("Believe")
    believe = board.button("Believe")
    assert "nothing to decide" in await mei.press(board, believe)
    assert "not at this table" in await (await world.user("Eve")).press(board, believe)
    await jon.press(board, believe)
    assert world.records()[0]["result"] == [0, 1]


async def test_somebody_elses_button_changes_nothing(world):
    _group, mei, jon = await world.table("shuiyu")
    stolen = Shown("0", jon.place, mei.prompts[-1].message, 0)
    assert "somebody else's" in await jon.press(stolen, stolen.moves[0])
    assert moves_of(world) == []


async def test_a_button_acts_on_its_own_table_and_each_hand_names_it(world):
    first, mei, _jon = await world.table("wind")
    second = world.group(title="Family")
    for line in ("/play wind", "/addbot", "/deal"):
        await mei.say(second, line)
    assert first.title in mei.last("#1").text
    assert second.title in mei.last("#2").text
    await mei.press(mei.last("#1"), mei.last("#1").moves[0])
    assert (len(moves_of(world, 1)), len(moves_of(world, 2))) == (1, 0)


async def test_wrong_moves_get_three_different_private_answers(world):
    group, mei, jon = await world.table("wind", platform=world.open)
    public = group.all_said
    await mei.say(group, "/move xyzzy")
    await mei.say(group, "/move pass")
    await jon.say(group, "/move pass")
    assert len({mei.messages[-2].text, mei.last().text, jon.last().text}) == 3
    assert "nothing to decide" in jon.last().text
    assert (group.all_said, moves_of(world)) == (public, [])


async def test_a_secret_move_typed_in_public_is_refused(world):
    group, _mei, jon = await world.table("shuiyu", platform=world.open)
    half = " ".join(world.stored().hand.hands[1][:2])
    assert "That move is secret" in await jon.say(group, f"/move split {half}")
    assert moves_of(world) == []
    await jon.say(jon, f"/move split {half}")
    assert len(moves_of(world)) == 1


async def test_a_short_typed_move_is_stored_in_full(lite):
    _group, mei, _jon = await lite.table("wind")
    card = lite.stored().hand.hands[0][0]
    await mei.say(mei, f"/move {card.lower()}")
    assert moves_of(lite) == [f"0 play {card}"]


async def test_a_hint_is_private_and_can_be_turned_off(lite):
    group, mei, _jon = await lite.table("wind", platform=lite.open)
    public = group.all_said
    assert "💡" in await mei.say(group, "/hint")
    assert "💡" in await mei.press(mei.prompts[-1], "Hint")
    assert group.all_said == public
    group, mei, _jon = await lite.table("wind hints=off")
    assert "Hint" not in [button.label for button in mei.prompts[-1].buttons]
    assert "Hints are off" in await mei.say(group, "/hint")


async def test_a_plan_answers_in_advance(world):
    _group, mei, jon = await world.table("shuiyu")
    await jon.press(jon.prompts[-1], "Details")
    await jon.press(jon.messages[-1], "Automatic moves")
    menu = jon.last()
    await jon.press(menu, "doubt a kill")
    assert "✅" in menu.button("doubt a kill").label
    for user, label in ((mei, "|"), (jon, "|"), (jon, "Open"), (mei, "Kill")):
        await user.press(user.prompts[-1], label)
    assert world.records()[0]["moves"][-1] == "1 doubt"


async def test_a_turn_after_a_wait_is_a_new_message_and_one_at_once_is_an_edit(lite):
    _group, mei, jon = await lite.table("wind")
    waiting = jon.last()
    assert waiting.message.silent
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    assert waiting.deleted
    assert not jon.prompts[-1].message.silent
    before = len(mei.ever)
    await jon.press(jon.prompts[-1], "Pass")
    assert len(mei.ever) == before
    assert mei.prompts


@pytest.mark.parametrize(
    ("typed", "called"),
    [("kill Jon Li", 1), ("杀@小李。", 2), ("GO li", 3), ("kill 2", 2), ("kill Kim", None)],
)
async def test_a_typed_move_may_name_a_player(lite, typed, called):
    _group, mei, *others = await lite.table("shuiyu", ["Mei", "Jon Li", "小李", "Li"])
    for user in (mei, *others):
        await user.press(user.prompts[-1], user.prompts[-1].moves[0])
    for user in others:
        await user.say(user, "/move open")
    before = len(moves_of(lite))
    await mei.say(mei, f"/move {typed}")
    made = [line.split()[-1] for line in moves_of(lite)[before:]]
    assert made == ([str(called)] if called else [])
