"""Posts, edits and deletes in channels, where no interaction's token can expire."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import discord
from discord.http import Route

from adapters.discord import failures
from adapters.discord.events import NAME
from adapters.discord.pacing import RequestPacer
from adapters.discord.recent import Recent
from adapters.discord.requests import as_request
from bot.chat import DeliveryError, Message, MessageGone, Place, Reception, Unreachable

T = TypeVar("T")
Echo = Mapping[str, Any]  # a message as Discord returns it
Showing = Callable[[int, Message], Awaitable[Echo]]

_MESSAGES = "/channels/{channel_id}/messages"
_MESSAGE = _MESSAGES + "/{message_id}"
_CALL_SECONDS = 45
_SILENT = discord.MessageFlags(suppress_notifications=True).value
_CACHED = 10_000


class Sender:
    def __init__(self, client: discord.Client, host: Reception, pacing: bool) -> None:
        self._client = client
        self._host = host
        self._pacer = RequestPacer() if pacing else None
        self._dm_channels: Recent[str, int] = Recent(_CACHED)
        self._uploaded: Recent[str, str] = Recent(_CACHED)  # a file's name, by message

    async def send(self, place: Place, message: Message, key: str) -> str:
        def post(channel: int, shown: Message) -> Awaitable[Echo]:
            flags = _SILENT if shown.silent else 0
            route = Route("POST", _MESSAGES, channel_id=channel)
            request = as_request(shown, nonce=key, enforce_nonce=True, flags=flags)
            return self._client.http.request(route, **request)

        return str((await self._show(place, message, post))["id"])

    async def edit(self, place: Place, message_id: str, message: Message) -> None:
        def patch(channel: int, shown: Message, *, with_file: bool) -> Awaitable[Echo]:
            route = Route("PATCH", _MESSAGE, channel_id=channel, message_id=message_id)
            return self._client.http.request(route, **as_request(shown, with_file=with_file))

        async def change(channel: int, shown: Message) -> Echo:
            # A name holds a digest of the content, so the same name needs no second upload.
            if shown.attachment and self._uploaded.get(message_id) == shown.attachment.name:
                edited = await patch(channel, shown, with_file=False)
                if _file_name(edited) == shown.attachment.name:  # unless another worker changed it
                    return edited
            return await patch(channel, shown, with_file=True)

        await self._show(place, message, change)

    async def delete(self, place: Place, message_id: str) -> None:
        with suppress(MessageGone, Unreachable):
            await self._call(place, lambda at: self._client.http.delete_message(at, message_id))

    async def _show(self, place: Place, message: Message, call: Showing) -> Echo:
        async def with_or_without_attachment(channel: int) -> Echo:
            try:
                return await call(channel, message)
            except discord.Forbidden as error:
                if error.code != failures.MISSING_PERMISSIONS or not message.attachment:
                    raise
            # Perhaps only Attach Files is missing, and the text says all that a picture shows.
            return await call(channel, message._replace(attachment=None))

        shown = await self._call(place, with_or_without_attachment)
        if name := _file_name(shown):
            self._uploaded[shown["id"]] = name
        else:
            self._uploaded.pop(shown["id"], None)
        return shown

    async def _call(self, place: Place, call: Callable[[int], Awaitable[T]]) -> T:
        if self._client.is_closed() or self._client.user is None:
            raise DeliveryError("not logged in to Discord")
        try:
            if place.private:
                return await self._call_in_private(place.chat, call)
            return await self._call_in(int(place.thread or place.chat), call)
        except failures.CALL_ERRORS as error:
            raise failures.delivery_error(error) from None

    async def _call_in_private(self, user: str, call: Callable[[int], Awaitable[T]]) -> T:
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

    def _call_in(self, channel: int, call: Callable[[int], Awaitable[T]]) -> Awaitable[T]:
        return self._request(lambda: call(channel))

    async def _request(self, call: Callable[[], Awaitable[T]]) -> T:
        if self._pacer:
            await self._pacer.wait()
        try:
            async with asyncio.timeout(_CALL_SECONDS):
                return await call()
        except (TimeoutError, asyncio.CancelledError):
            # Interrupted while it sleeps off a global 429, the library never lets a call through.
            self._client.http._global_over.set()
            raise


def _file_name(message: Echo) -> str:
    return str(message["attachments"][0]["filename"]) if message.get("attachments") else ""
