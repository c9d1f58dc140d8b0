"""What can go wrong on Discord alone."""

import pytest

from tests.support.discord import payloads
from tests.support.players import Players, move_buttons, open_table, prompt_for, refereed_hands
from tests.support.simulated_time import quiet

pytestmark = pytest.mark.parametrize("platform", ["discord"])


async def test_a_player_with_closed_dms_plays_in_the_channel_unseen(server, host, group):
    mei, ada = server.user("Mei"), server.user("Ada", reachable=False)
    await open_table(server, group, [mei, ada], "/play shuiyu turn=10m")
    advice = await server.until(lambda: group.find("I cannot send you a DM"))
    assert advice.pinged == (ada,)
    await mei.command(group, "/end")

    async with Players(server, [mei, ada]):
        while not group.find(button="Rematch"):
            seen = group.text
            if board := group.find("Waiting for", button="My hand"):
                await ada.press(board, "My hand")
            await server.until(lambda seen=seen: group.text != seen)
    assert ada.dm.messages == []
    assert ada.inbox and all(message.only_for is ada for message in ada.inbox)
    assert not any(map(move_buttons, group.messages))
    assert server.refusals[50007] == 1
    assert len(await refereed_hands(host)) == 1


async def test_a_table_outlives_the_token_of_its_command(
    simulated_time, server, host, group, users
):
    await open_table(server, group, users, "/play shuiyu hands=1 turn=10m")
    await server.until(lambda: all(map(prompt_for, users)))
    board = await server.until(lambda: group.find(button="My hand"))
    await quiet()
    simulated_time.stall(16 * 60)
    async with Players(server, users):
        await server.until(lambda: group.find(button="Rematch"))
    assert board.edits > 0
    assert not server.refusals


async def test_a_table_stays_in_its_thread_though_it_is_archived(server, host, group, users):
    thread = server.thread(group, "late table")
    await open_table(server, thread, users, "/play shuiyu hands=1 turn=10m")
    await server.until(lambda: thread.find(button="My hand") and all(map(prompt_for, users)))
    thread.archived = True
    async with Players(server, users):
        await server.until(lambda: thread.find(button="Rematch"))
    assert (group.messages, server.refusals[50083] > 0) == ([], True)


async def test_a_private_thread_gets_a_table_once_the_bot_is_in_it(server, host, group, users):
    mei, thread = users[0], server.thread(group, "ours", private=True)
    assert "Mention me" in (await mei.command(thread, "/play shuiyu")).text
    await mei.say(thread, f"<@{payloads.BOT_ID}>")
    await mei.command(thread, "/play shuiyu")
    await server.until(lambda: thread.find("#1", button="Deal"))
    assert not server.refusals


async def test_a_channel_that_opens_again_gets_its_board_unasked(server, host, group, users):
    await users[0].command(group, "/play shuiyu")
    lobby = await server.until(lambda: group.find(button="Deal"))
    server.update(group, hidden=True)
    await users[0].command(users[0].dm, "/addbot")
    server.update(group, hidden=False)
    await server.until(lambda: group.find(button="Deal") not in (lobby, None))


async def test_a_buried_board_is_posted_anew(server, host, group, users):
    await open_table(server, group, users, "/play shuiyu turn=10m")
    board = await server.until(lambda: all(map(prompt_for, users)) and group.find(button="My hand"))
    for _ in range(12):
        await users[1].say(group, "ha")
    await users[1].command(group, "/help")  # by now the chatter has been heard
    await users[0].press(prompt_for(users[0]), move_buttons(prompt_for(users[0]))[0])
    await server.until(lambda: board.deleted)
    assert group.messages[-1].button("My hand")


async def test_names_make_no_markup_and_no_ping(server, host, group):
    names = ["_a_ **b", "`<@1> @everyone", "||x|| [y](z)", "# https://a.example"]
    users = [server.user(name) for name in names]
    shown = []
    server.watchers.append(lambda message: shown.extend(message.styled))
    await open_table(server, group, users, "/play shuiyu hands=1 turn=10m")
    async with Players(server, users):
        closing = await server.until(lambda: group.find(button="Rematch"))
    assert all(name in closing.text for name in names)
    assert ("bold", "Shui Yu") in closing.styled
    assert {style for style, _ in shown} == {"bold", "time"}


async def test_a_channel_without_the_right_to_post_is_explained(server, host, group, users):
    group.closed = True
    reply = await users[0].command(group, "/play shuiyu")
    await server.until(lambda: "cannot post" in reply.text)
    assert not server.refusals


async def test_a_full_table_of_names_that_need_escaping_is_settled_whole(server, host, group):
    users = [server.user(letter + "_*" * 11 + "_") for letter in "ABCDEFGH"]
    await open_table(server, group, users, "/play shuiyu hands=1 turn=10m")
    async with Players(server, users):
        await server.until(lambda: group.find(button="Rematch"))
    settlement = group.find("In all", button="Details")
    details = await users[0].press(settlement, "Details")
    assert "Shui Yu" in settlement.text and "(banker)" in details.text
    for shown in (settlement, details, group.find(button="Rematch")):
        assert all(user.name in shown.text for user in users)


async def test_the_table_field_picks_one_of_several_tables(server, host, group, users):
    for game in ("shuiyu", "wind"):
        await open_table(server, group, users, f"/play {game} turn=10m")
    for typed, title in (("1", "Shui Yu"), ("#2", "Catch the Wind")):
        reply = await server.slash(users[0], group, "hand", table=typed)
        assert reply.text.startswith(title)
