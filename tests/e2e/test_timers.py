"""Deadlines, through the chat libraries."""

import asyncio

from tests.support.players import move_buttons, open_table, prompt_for
from tests.support.simulated_time import quiet


async def first_shown(server, user, text):
    """From the history, as the message may have been edited since."""

    def entries():
        return (entry for chat, entry in server.history if chat is user.dm and text in entry)

    return await server.until(lambda: next(entries(), None))


async def deal(server, turn):
    """Mei, Jon, and the first press that Mei is offered at a new table."""
    mei, jon = server.user("Mei"), server.user("Jon")
    presses = []

    def keep(message):
        if message.chat is mei.dm:
            presses.extend((message, button) for button in move_buttons(message))

    server.watchers.append(keep)
    await open_table(server, server.group("Quick"), [mei, jon], f"/play wind turn={turn}s")
    await server.until(lambda: presses)
    return mei, jon, presses[0]


async def test_a_stalled_host_times_out_an_open_table_and_no_closed_one(
    simulated_time, server, host, group, users
):
    await open_table(server, group, users, "/play wind hands=1 turn=3s")
    for user in users:
        await user.command(group, "/end now")
    await server.until(lambda: group.find("The table is closed"))
    await open_table(server, group, users, "/play wind turn=10m")
    for user in users:
        await first_shown(server, user, "#2")  # a chat's messages keep their order
    since_closing = len(server.history)

    _mei, jon, _press = await deal(server, 3)  # due after the closed table would have been
    await quiet()
    simulated_time.stall(5)
    assert (await first_shown(server, jon, "Your turn")).count("ran out of time") == 1

    prompt = prompt_for(users[0])
    await users[0].press(prompt, move_buttons(prompt)[0])
    await server.until(lambda: group.find("Waiting for Jon") and prompt_for(users[1]))
    await first_shown(server, users[0], "Waiting for Jon · 10 min")
    chats = [group, *(user.dm for user in users)]
    assert not [e for chat, e in server.history[since_closing:] if chat in chats and "⏰" in e]


async def test_a_move_after_the_warning_hands_on_a_full_turn(server, host):
    mei, jon, press = await deal(server, 4)
    await first_shown(server, mei, "⏰")
    await mei.press(*press)
    assert "ran out of time" not in await first_shown(server, jon, "Your turn")
    await asyncio.sleep(3.9)
    assert "ran out of time" not in server.transcript()
    assert "Mei ran out" not in await first_shown(server, mei, "Jon ran out of time")
