"""Whole hands on Discord, stored so that a change of wording shows as a diff."""

import asyncio
from pathlib import Path

import pytest

from tests.support.night import night_on
from tests.support.players import move_buttons, prompt_for
from tests.support.stored_text import assert_transcript_is_as_stored

PREFERRED = {"Mei": ("Kill", "Look"), "Jon": ("Open", "Doubt"), "Ada": ("Cover",)}
SEATS = {"shuiyu": 3, "wind": 2}


async def play(game, night):
    """Ada, where she plays, has her DMs closed."""
    server = night.server
    group = server.group("Friday Night")
    users = [server.user(name, reachable=name != "Ada") for name in PREFERRED][: SEATS[game]]
    chats = [group, *(user.dm for user in users)]

    async def step(action):
        """Chats are served side by side, so each step's messages are put in a fixed order."""
        await asyncio.sleep(5)
        start = len(server.history) + 1
        await night.after(action, seconds=0)
        server.history[start:] = sorted(
            server.history[start:], key=lambda item: (" only:" not in item[1], chats.index(item[0]))
        )

    await step(users[0].command(group, f"/play {game} hands=1"))
    lobby = group.find(button="Deal")
    for user in users[1:]:
        await step(user.press(lobby, "Join"))
    await step(users[0].press(lobby, "Deal"))
    while not group.find(button="Rematch"):
        if user := next(filter(prompt_for, users), None):
            buttons = move_buttons(prompt_for(user))
            liked = [button for button in buttons if button.label.startswith(PREFERRED[user.name])]
            await step(user.press(prompt_for(user), (liked or buttons)[0]))
        else:
            await step(users[-1].press(group.find(button="My hand"), "My hand"))
            assert prompt_for(users[-1]), server.transcript()


@pytest.mark.parametrize("game", SEATS)
async def test_the_stored_transcript_is_current(game, tmp_path):
    async with night_on("discord", tmp_path) as night, night.hosted():
        await play(game, night)
    assert_transcript_is_as_stored(night.server, Path(__file__).with_name(f"discord-{game}.txt"))
