"""Discord as a `Platform`."""

import asyncio
import time
from collections.abc import Sequence

import discord

from adapters.discord import internals, markup
from adapters.discord.client import Client
from adapters.discord.events import NAME
from adapters.discord.failures import CALL_ERRORS, describe
from adapters.discord.login import BAD_TOKEN, log_in
from adapters.discord.pacing import LoginPacer
from adapters.discord.rights import rights_in
from adapters.discord.sender import Sender
from adapters.discord.watchdog import GatewayLost
from adapters.network import DIRECT, Connector, Proxies
from bot.chat import DeliveryError, EventHandler, Message, Misconfigured, Place, Platform, Traits
from games.text import Span

_BAD_SHARDS = (
    "Discord refused the shard settings. Give every worker the same DISCORD_SHARD_COUNT, with a "
    "shard for each 2,500 servers, or leave it out to have Discord choose."
)
_FATAL_CLOSE_CODES = {4004: BAD_TOKEN, 4010: _BAD_SHARDS, 4011: _BAD_SHARDS}
_LOGIN_SECONDS = 15
# Of 50, as calls bunch up on the way. The library obeys each channel's limit, from its headers.
CALLS_PER_SECOND = 47


class DiscordPlatform(Platform):
    name = NAME

    def __init__(
        self,
        token: str,
        *,
        api_url: str | None = None,
        gateway_url: str | None = None,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        proxies: Proxies = DIRECT,
        pacing: bool = True,
    ) -> None:
        self._token = token
        self._api_url = api_url
        self._gateway_url = gateway_url
        self._shard_count = shard_count
        self._shard_ids = list(shard_ids) if shard_ids else None
        self._proxies = proxies
        self.traits = Traits(
            text_limit=2000,
            caption_limit=2000,
            button_rows=5,
            buttons_per_row=5,
            answers_directly=True,
            hidden_is_free=True,
            hidden_has_pictures=True,
            hidden_stays_with_worker=True,
            edits_for=50 * 60,  # edits to messages over an hour old are rationed
            user_opens_private_chat=False,
            hidden_limit=2000,
            description_limit=1024,
            calls_per_second=CALLS_PER_SECOND if pacing else 0,
        )
        self._logins = LoginPacer(pacing)
        self._registers_commands = True  # until one of its clients has
        self._client: Client | None = None
        self._sender: Sender | None = None

    def new_client(self, host: EventHandler) -> Client:
        """An unstarted client that serves the host, and through which messages go from now on."""
        self._client = Client(host, self._logins, Connector(self._proxies))
        self._client.shard_ids = self._shard_ids
        self._client.registers_commands = self._registers_commands
        self._sender = Sender(self._client, host, pacing=self.traits.is_rationed)
        return self._client

    async def serve(self, host: EventHandler) -> None:
        await self.close()
        client = self.new_client(host)
        try:
            async with asyncio.timeout(_LOGIN_SECONDS):
                await log_in(client, self._token, self._api_url)
                await self._find_gateway(client)
            await client.listen()
        except discord.ConnectionClosed as error:
            if error.code in _FATAL_CLOSE_CODES:
                raise Misconfigured(_FATAL_CLOSE_CODES[error.code]) from None
            raise
        except GatewayLost:
            raise
        except CALL_ERRORS as error:
            raise ConnectionError(describe(error)) from None
        raise ConnectionError("Discord ended the session")

    async def close(self) -> None:
        client, self._client, self._sender = self._client, None, None
        if client:
            self._registers_commands = client.registers_commands
            async with client:  # unlike a bare close(), this copes with one that never logged in
                pass

    async def send(self, place: Place, message: Message, key: str) -> str:
        return await self._ready_sender().send(place, message, key)

    async def edit(self, place: Place, message_id: str, message: Message) -> None:
        await self._ready_sender().edit(place, message_id, message)

    async def delete(self, place: Place, *message_ids: str) -> None:
        for message_id in message_ids:
            await self._ready_sender().delete(place, message_id)

    async def show_hidden(self, place: Place, handle: str, message: Message | None) -> None:
        await self._ready_sender().show_hidden(handle, message)

    async def check(self) -> None:
        await self._ready_sender().check()

    def is_free(self, message_id: str) -> bool:
        return self._client is not None and message_id in self._client.tokens

    async def runs_as_admin(self, place: Place) -> bool:
        rights = rights_in(self._client.get_channel(int(place.chat))) if self._client else None
        return rights is not None and rights.administrator

    def measure(self, spans: Sequence[Span]) -> int:
        return markup.measure(spans)

    def _ready_sender(self) -> Sender:
        if self._sender is None:
            raise DeliveryError("not logged in to Discord")
        return self._sender

    async def _find_gateway(self, client: Client) -> None:
        try:
            url, shards, logins = await internals.fetch_gateway(client)
        except discord.GatewayNotFound:
            if not self._gateway_url:
                raise GatewayLost("Discord did not say where its gateway is") from None
            shards, url = 1, self._gateway_url  # a proxy that keeps the sessions itself
        else:
            self._logins.allow(logins.remaining, time.monotonic() + logins.reset_after / 1000)
        client.shard_count = self._shard_count or shards
        internals.use_gateway(self._gateway_url or url)
