"""Posts, edits and deletes: through a press's token while it lasts, or else in the channel."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import discord
from cachetools import LRUCache

from adapters.discord import failures, internals
from adapters.discord.client import Client
from adapters.discord.events import NAME
from adapters.discord.messages import for_editing, for_sending
from adapters.discord.retries import GloballyLimited, single_try
from bot.chat import (
    DeliveryError,
    EventHandler,
    Message,
    MessageGone,
    Place,
    Rejected,
    SlowDown,
    Unreachable,
)
from bot.delivery.allowance import Allowance

T = TypeVar("T")
Channel = discord.PartialMessageable
Call = Callable[[Channel], Awaitable[T]]

_CALL_SECONDS, _CHECK_SECONDS = 15, 2
_REQUESTS_PER_SECOND = 48
_CACHED = 10_000


class Sender:
    def __init__(self, client: Client, host: EventHandler, *, pacing: bool) -> None:
        self._client = client
        self._host = host
        self._limited_until = 0.0
        # The host spaces its own calls, but a first DM takes one more to open its channel.
        self._allowance = Allowance(1 / _REQUESTS_PER_SECOND if pacing else 0, burst=2)
        self._dm_channels: LRUCache[str, int] = LRUCache(_CACHED)
        self._file_names: LRUCache[int, str] = LRUCache(_CACHED)  # by message

    async def send(self, place: Place, message: Message, key: str) -> str:
        def post(channel: Channel) -> Awaitable[discord.Message]:
            return channel.send(**for_sending(message), nonce=key)

        sent = await self._call(place, post, is_new=True, has_file=bool(message.attachment))
        self._client.archived_threads.pop(sent.channel.id, None)
        if place.private:
            self._client.dm_restriction.note_delivery()
        self._file_names[sent.id] = _file_name(sent)
        return str(sent.id)

    async def edit(self, place: Place, message_id: str, message: Message) -> None:
        async def in_channel(channel: Channel) -> None:
            if channel.id in self._client.archived_threads:
                raise MessageGone("the thread is archived")
            old = channel.get_partial_message(int(message_id))
            await self._change(old.edit, message_id, message)

        if not await self._by_token(message_id, message):
            await self._call(place, in_channel, has_file=bool(message.attachment))

    async def delete(self, place: Place, message_id: str) -> None:
        with suppress(MessageGone, Rejected, Unreachable):
            if not await self._by_token(message_id, None):
                await self._call(place, lambda at: at.get_partial_message(int(message_id)).delete())

    async def show_hidden(self, handle: str, message: Message | None) -> None:
        if not await self._by_token(handle, message):
            raise MessageGone("the hidden message is dismissed, or its token is gone")

    async def check(self) -> None:
        client = self._client
        try:
            async with asyncio.timeout(_CHECK_SECONDS):
                await client.watchdog.hear_from_all()
                await self._request(lambda: internals.fetch_own_user(client))
        except failures.CALL_ERRORS as error:
            raise DeliveryError(failures.describe(error)) from None

    async def _change(
        self, edit: Callable[..., Awaitable[discord.Message]], message_id: str, message: Message
    ) -> None:
        file, parts = message.attachment, for_editing(message)
        files = parts.pop("attachments")
        # A name holds a digest of the content, so the same name needs no second upload.
        is_there = file and self._file_names.get(int(message_id)) == file.name
        # Another worker may have changed the picture since, which the answer shows.
        if not (file and is_there and _file_name(await edit(**parts)) == file.name):
            self._file_names[int(message_id)] = _file_name(await edit(**parts, attachments=files))

    async def _by_token(self, message_id: str, message: Message | None) -> bool:
        """Edit a message, or without one delete it. False if there is no token that works."""
        tokens = self._client.tokens
        try:
            async with self._within_the_session():
                if (interaction := await tokens.get(message_id)) is None:
                    return False
                if message:
                    await self._change(interaction.edit_original_response, message_id, message)
                else:
                    await interaction.delete_original_response()
                    tokens.forget(message_id)
        except failures.CALL_ERRORS as error:
            if not isinstance(error, discord.HTTPException) or error.status >= 500:
                raise DeliveryError(failures.describe(error)) from None
            tokens.forget(message_id)
            return False
        return True

    async def _call(
        self, place: Place, call: Call[T], *, is_new: bool = False, has_file: bool = False
    ) -> T:
        if self._client.is_closed() or self._client.user is None:
            raise DeliveryError("not logged in to Discord")
        target = int(place.thread or place.chat)
        try:
            if place.private:
                return await self._call_in_private(place.chat, call)
            return await self._call_in(target, call)
        except failures.CALL_ERRORS as error:
            if place.private:
                self._client.dm_restriction.note_refusal(error)
            cached = None if place.private else self._client.get_channel(target)
            raise failures.delivery_error(
                error, place, cached, is_new=is_new, has_file=has_file
            ) from None

    async def _call_in_private(self, user: str, call: Call[T]) -> T:
        known = self._dm_channels.get(user) or await self._host.private_channel(NAME, user)
        if known:
            self._dm_channels[user] = int(known)
            try:
                return await self._call_in(int(known), call)
            except discord.HTTPException as error:
                # These two mean that the stored channel is of a bot that had this database before.
                if error.code not in (failures.UNKNOWN_CHANNEL, failures.MISSING_ACCESS):
                    raise
        opened = await self._request(lambda: self._client.create_dm(discord.Object(user)))
        await self._host.keep_private_channel(NAME, user, str(opened.id))
        self._dm_channels[user] = opened.id
        return await self._call_in(opened.id, call)

    def _call_in(self, channel: int, call: Call[T]) -> Awaitable[T]:
        return self._request(lambda: call(self._client.get_partial_messageable(channel)))

    async def _request(self, call: Callable[[], Awaitable[T]]) -> T:
        if (seconds := self._limited_until - time.monotonic()) > 0:
            raise SlowDown(seconds)
        wait = self._allowance.wait()
        self._allowance.spend()
        if wait:
            await asyncio.sleep(wait)
        try:
            async with self._within_the_session():
                with single_try():
                    return await call()
        except GloballyLimited as limit:
            self._limited_until = time.monotonic() + limit.retry_after
            raise

    @asynccontextmanager
    async def _within_the_session(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_CALL_SECONDS):
                yield
        except RuntimeError:
            if self._client.is_closed():  # while the library waited to make the call, or repeat it
                raise DeliveryError("not logged in to Discord") from None
            raise


def _file_name(message: discord.Message) -> str:
    return message.attachments[0].filename if message.attachments else ""
