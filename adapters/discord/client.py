"""Listens to the gateway and hands what it hears to the host."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import discord
from cachetools import FIFOCache, TTLCache

from adapters.connection import ConnectionStatus
from adapters.discord import events, internals, retries
from adapters.discord.access import AccessListener
from adapters.discord.answers import respond
from adapters.discord.failures import CALL_ERRORS, describe
from adapters.discord.messages import for_sending
from adapters.discord.pacing import LoginPacer
from adapters.discord.registration import keep_registering
from adapters.discord.restriction import DmRestriction
from adapters.discord.tokens import Tokens
from adapters.discord.watchdog import Watchdog
from adapters.network import Connector
from adapters.typed import TypedCommands
from bot.chat import Answer, Command, EventHandler, Press

log = logging.getLogger(__name__)

# None is privileged. Messages in servers arrive without their text, unless they mention the bot.
INTENTS = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)

_REMEMBERED = 4096
_SECONDS_TO_FINISH = 5
_BETWEEN_GREETINGS = 60  # seconds, in one channel


class Client(AccessListener):
    def __init__(self, host: EventHandler, logins: LoginPacer, connector: Connector) -> None:
        super().__init__(
            host,
            intents=INTENTS,
            connector=connector,
            http_trace=retries.trace(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            guild_ready_timeout=0.5,
        )
        internals.guard_parsers(self)
        self.registers_commands = True
        self.tokens = Tokens()
        self.dm_restriction = DmRestriction()
        self._registering: asyncio.Task[None] | None = None
        self._logins = logins
        self.watchdog = Watchdog(self, ConnectionStatus(host, events.NAME))
        self._seen: FIFOCache[int, None] = FIFOCache(_REMEMBERED)
        self._typed = TypedCommands(host)
        self._greeted: TTLCache[int, None] = TTLCache(_REMEMBERED, _BETWEEN_GREETINGS)
        self._under_way: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        # Of several workers, one is enough.
        if self.registers_commands and (not self.shard_ids or 0 in self.shard_ids):
            self._registering = asyncio.create_task(self._register())

    async def close(self) -> None:
        if self._registering:
            self._registering.cancel()
        await super().close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._logins.wait(shard_id)
        self._logins.record(shard_id, time.monotonic())

    async def listen(self) -> None:
        """Once cancelled, leaves the gateway and finishes its answers. Sending still works."""
        await self._logins.wait(self.shard_ids[0] if self.shard_ids else 0)
        tasks = [asyncio.create_task(self.connect()), asyncio.create_task(self.watchdog.run())]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            for task in tasks:
                while task.cancel():  # the library swallows one while it is reconnecting
                    await asyncio.wait([task], timeout=0.1)
            await asyncio.gather(*map(_leave, self.shards.values()))
            await self._finish_answers()

    async def on_shard_connect(self, shard: int) -> None:
        await self.watchdog.session_started(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        await self.watchdog.session_started(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.watchdog.session_lost(shard)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if self._is_new(interaction.id) and (event := events.from_interaction(interaction)):
            pending = self._start(self._handle(event, interaction))
            responding = self._start(_log_failure(respond(interaction, pending)))
            self.tokens.watch(event, interaction, pending, responding)

    async def on_message(self, message: discord.Message) -> None:
        if message.author == self.user or not self._is_new(message.id):
            return
        channel = message.channel
        if isinstance(channel, discord.DMChannel):
            self._host.saw_messages(events.private_place(message.author.id))
            self._take_text(message, events.from_private_text(message))
            return
        self._host.saw_messages(events.group_place(channel))
        if self.user is None or message.author.bot:
            return
        if self.user.id not in message.raw_mentions:
            self._take_text(message, events.from_reply(message, self.user))
        elif channel.id not in self._greeted:
            self._greeted[channel.id] = None
            self._take_text(message, events.from_mention(message))

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        message = edit.message
        if edit.guild_id is None and message.edited_at and message.author != self.user:
            self._take_text(message, events.from_private_text(message))

    async def _register(self) -> None:
        await keep_registering(self)
        self.registers_commands = False

    async def _handle(self, event: Command | Press, interaction: discord.Interaction) -> Answer:
        answer = await self._host.handle(event)
        if notice := self.dm_restriction.notice_for(interaction):
            answer = answer._replace(toast=f"{answer.toast}\n⚠️ {notice}".lstrip())
        if answer.public and not answer.replaces:  # these bury a board as anybody's messages do
            self._host.saw_messages(event.place, len(answer.messages))
        return answer

    def _take_text(self, message: discord.Message, command: Command | None) -> None:
        if command:
            self._start(_log_failure(self._answer_text(message, command)))

    async def _answer_text(self, message: discord.Message, command: Command) -> None:
        answer = await self._typed.handle(command, str(message.id))
        for reply in answer.messages:
            await message.channel.send(**for_sending(reply))

    async def _finish_answers(self) -> None:
        if self._under_way:
            _, unfinished = await asyncio.wait(self._under_way, timeout=_SECONDS_TO_FINISH)
            if unfinished:
                log.warning("Leaving Discord with answers that it has not taken")
            for task in unfinished:
                task.cancel()

    def _start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return task

    def _is_new(self, event: int) -> bool:
        """A resumed session may repeat an event, and an interaction takes only one response."""
        if event in self._seen:
            return False
        self._seen[event] = None
        return True


async def _leave(shard: discord.ShardInfo) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(1):  # a silent gateway never confirms
            await shard.disconnect()


async def _log_failure(answering: Coroutine[Any, Any, None]) -> None:
    """What the user did is stored by now, and its effects reach them through the outbox."""
    try:
        await answering
    except CALL_ERRORS as error:
        log.warning("An answer was not delivered: %s", describe(error))
    except Exception:
        log.exception("An answer could not be made")
