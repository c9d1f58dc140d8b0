"""Gives the host's answer to an interaction, within the three seconds that Discord allows."""

import asyncio
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from adapters.discord.failures import UNKNOWN_MESSAGE
from adapters.discord.messages import for_editing, for_sending
from bot.chat import Answer, Message
from games.text import Span

# How long the host may take before "thinking…" is shown. The rest is left for the network.
_SECONDS_BEFORE_DEFERRING = 1.0
_ALREADY_ACKNOWLEDGED = 40060
_DONE = Message((Span("✓"),))  # where silence would be shown as a failure


async def respond(interaction: discord.Interaction, pending: asyncio.Task[Answer]) -> None:
    await asyncio.wait([pending], timeout=_SECONDS_BEFORE_DEFERRING)
    response = interaction.response
    if pending.done():
        await _answer_at_once(interaction, pending.result())
    elif _is_press(interaction) and await _reaches_pressed(_acknowledge(response.defer)):
        await _answer_press_late(interaction, await pending)
    else:
        await _acknowledge(lambda: response.defer(ephemeral=True, thinking=True))
        await _replace_thinking(interaction, await pending)


async def _answer_at_once(interaction: discord.Interaction, answer: Answer) -> None:
    response, replies = interaction.response, _replies(answer)
    first, hidden = replies[0] if replies else (_DONE, True)
    if (
        not replies
        and _is_press(interaction)
        and await _reaches_pressed(_acknowledge(response.defer))
    ):
        return
    if not _replaces(interaction, answer) or not await _reaches_pressed(
        _acknowledge(lambda: response.edit_message(**for_editing(first)))
    ):
        await _acknowledge(lambda: response.send_message(**for_sending(first), ephemeral=hidden))
    await _follow_up(interaction, replies[1:])


async def _answer_press_late(interaction: discord.Interaction, answer: Answer) -> None:
    replies = _replies(answer)
    is_in_place = _replaces(interaction, answer) and await _reaches_pressed(
        interaction.edit_original_response(**for_editing(replies[0][0]))
    )
    await _follow_up(interaction, replies[1:] if is_in_place else replies)


async def _replace_thinking(interaction: discord.Interaction, answer: Answer) -> None:
    replies = _replies(answer) or [(_DONE, True)]
    if not answer.public:
        await interaction.edit_original_response(**for_editing(replies[0][0]))
        await _follow_up(interaction, replies[1:])
    else:
        # "Thinking…" is private for good, and would swallow the first follow-up if left unfilled.
        await interaction.edit_original_response(content="…")
        await _follow_up(interaction, replies)
        await interaction.delete_original_response()


async def _reaches_pressed(call: Awaitable[object]) -> bool:
    """False if the pressed message has been deleted, as ours may be while a press is on its way."""
    try:
        await call
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        return False
    return True


async def _acknowledge(call: Callable[[], Awaitable[object]]) -> None:
    """Makes the first response, and once more if the connection broke on the way."""
    try:
        try:
            await call()
        except aiohttp.ClientConnectionError:
            await call()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise


async def _follow_up(interaction: discord.Interaction, replies: list[tuple[Message, bool]]) -> None:
    for message, hidden in replies:
        await interaction.followup.send(**for_sending(message), ephemeral=hidden)


def _replies(answer: Answer) -> list[tuple[Message, bool]]:
    """Each message, and whether it is for the user's eyes only. Discord has no toasts."""
    replies = [(message, not answer.public) for message in answer.messages]
    if answer.toast:
        replies.append((Message((Span(answer.toast),)), True))
    return replies


def _replaces(interaction: discord.Interaction, answer: Answer) -> bool:
    return answer.replaces and bool(answer.messages) and _is_press(interaction)


def _is_press(interaction: discord.Interaction) -> bool:
    return interaction.type is discord.InteractionType.component
