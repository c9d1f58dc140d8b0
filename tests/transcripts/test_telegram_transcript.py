"""A whole hand on Telegram, stored so that a change of wording shows as a diff."""

import asyncio
from pathlib import Path

from tests.support.night import night_on
from tests.support.players import move_buttons, prompt_for
from tests.support.stored_text import assert_transcript_is_as_stored

STORED = Path(__file__).with_name("telegram-shuiyu.txt")
PREFERRED = {"Mei": ("Kill", "Look"), "Jon": ("Open", "Doubt"), "Ada": ("Cover",)}


async def play(night):
    server = night.server
    group = server.group("Friday Night")
    users = mei, jon, ada = [server.user(name, reachable=False) for name in PREFERRED]

    async def step(action):
        """Chats are served side by side, so each step's messages are put in a fixed order."""
        await asyncio.sleep(3)
        start = len(server.history) + 1
        reply = await night.after(action, seconds=0)
        chats = [group, *(user.dm for user in users)]
        server.history[start:] = sorted(
            server.history[start:], key=lambda item: (chats.index(item[0]), "alone" not in item[1])
        )
        return reply

    await step(mei.command(group, "/play shuiyu hands=1"))
    lobby = group.find(button="Deal")
    await step(mei.press(lobby, "Open private chat"))
    for user in (jon, ada):
        await step(server.follow(user, (await step(user.press(lobby, "Join"))).url))
    await step(mei.press(lobby, "Deal"))
    while user := next(filter(prompt_for, users), None):
        buttons = move_buttons(prompt_for(user))
        liked = [button for button in buttons if button.label.startswith(PREFERRED[user.name])]
        await step(user.press(prompt_for(user), (liked or buttons)[0]))
    assert group.find(button="Rematch")


async def test_the_stored_transcript_is_current(tmp_path):
    async with night_on("telegram", tmp_path) as night, night.hosted():
        await play(night)
    assert_transcript_is_as_stored(night.server, STORED)
