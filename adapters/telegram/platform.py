"""Telegram, as the host sees it."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import telegram
from telegram.error import InvalidToken, TelegramError

from adapters.connection import ConnectionStatus
from adapters.network import DIRECT, Proxies
from adapters.telegram import ephemeral, events, formatting
from adapters.telegram.counting import MessageCounter
from adapters.telegram.errors import TOKEN_REFUSED
from adapters.telegram.inbox import Inbox
from adapters.telegram.menu import publish_menu
from adapters.telegram.polling import Poller
from adapters.telegram.sender import Sender
from adapters.telegram.transport import Transport
from adapters.telegram.watchdog import Watchdog
from adapters.telegram.webhook import Listener, Webhook
from bot.chat import (
    DeliveryError,
    EventHandler,
    Message,
    Misconfigured,
    Place,
    Platform,
    Traits,
)

# A group takes 20 sends and edits a minute: 16 at this pace, which leaves room for a burst.
GROUP_INTERVAL = 3.75
PRIVATE_INTERVAL = 1.0
CALLS_PER_SECOND = 28.5  # of 30, as calls bunch up on the way
_HIDDEN_COUNT_FOR = 6 * 3600

log = logging.getLogger(__name__)


class TelegramPlatform(Platform):
    name = events.NAME

    def __init__(
        self,
        token: str,
        *,
        api_url: str | None = None,
        webhook: Webhook | None = None,
        proxies: Proxies = DIRECT,
        pacing: bool = True,
        uses_ephemeral: bool = True,
    ) -> None:
        self.traits = Traits(
            text_limit=4096,
            caption_limit=1024,
            button_rows=12,
            buttons_per_row=8,
            answers_directly=False,
            user_opens_private_chat=True,
            group_interval=GROUP_INTERVAL if pacing else 0,
            private_interval=PRIVATE_INTERVAL if pacing else 0,
            calls_per_second=CALLS_PER_SECOND if pacing else 0,
            hidden_limit=ephemeral.LONGEST,
            deletes_per_call=100,
            link_to=formatting.link_to,
        )
        self._transport = Transport(token, api_url, proxies)
        self._webhook = webhook
        self._uses_ephemeral = uses_ephemeral
        self._sender: Sender | None = None
        self._watchdog: Watchdog | None = None

    @cached_property
    def _bot(self) -> telegram.Bot:
        # Made late, so that a malformed token fails `serve` and stops no other platform.
        return self._transport.bot()

    @cached_property
    def _ephemeral(self) -> ephemeral.EphemeralMessages:
        parts = self._bot, self._transport, self._count_hidden_messages
        return ephemeral.EphemeralMessages(*parts, is_allowed=self._uses_ephemeral)

    async def serve(self, host: EventHandler) -> None:
        try:
            me = await self._bot.get_me()
        except InvalidToken:
            raise Misconfigured(TOKEN_REFUSED) from None
        link, counter = f"https://t.me/{me.username}?start=", MessageCounter()
        self._sender = Sender(self._bot, host, counter, self._ephemeral)
        inbox = Inbox(self._bot, host, counter, self._sender)
        self._watchdog = watchdog = Watchdog(ConnectionStatus(host, self.name, link))
        parts = self._bot, inbox, watchdog
        source = Listener(self._webhook, *parts) if self._webhook else Poller(*parts)
        await watchdog.status.up()
        menu = asyncio.create_task(publish_menu(self._bot))
        try:
            await source.run()
        finally:
            menu.cancel()
            await inbox.drain()

    async def close(self) -> None:
        await self._transport.shutdown()

    async def send(self, place: Place, message: Message, key: str) -> str:
        """Telegram has no use for `key`: a retry after a time-out may post twice."""
        return await self._ready_sender().send(place, message)

    async def edit(self, place: Place, message_id: str, message: Message) -> None:
        await self._ready_sender().edit(place, message_id, message)

    async def delete(self, place: Place, *message_ids: str) -> None:
        await self._ready_sender().delete(place, *message_ids)

    async def show_hidden(self, place: Place, handle: str, message: Message | None) -> None:
        await self._ephemeral.show(place, handle, message)

    def is_free(self, message_id: str) -> bool:
        return self._sender is not None and self._sender.ephemeral.is_given_up(message_id)

    async def check(self) -> None:
        if self._watchdog is None:
            raise DeliveryError("not logged in to Telegram")
        await self._watchdog.check(self._bot)

    async def is_admin(self, place: Place, user: str) -> bool:
        if place.private:
            return False
        with suppress(TelegramError):
            member = await self._bot.get_chat_member(int(place.chat), int(user), read_timeout=3)
            if member.status != member.LEFT:
                return member.status in (member.OWNER, member.ADMINISTRATOR)
        # That call is only promised to work for a bot that is an admin itself.
        with suppress(TelegramError):
            admins = await self._bot.get_chat_administrators(int(place.chat), read_timeout=3)
            return any(str(admin.user.id) == user for admin in admins)
        return False

    async def runs_as_admin(self, place: Place) -> bool:
        return await self.is_admin(place, str(self._bot.id))

    def _count_hidden_messages(self, counts: bool = True) -> None:
        """Nothing says that they use a group's allowance, until a 429 does. That can mislead."""
        if counts and not self.traits.hidden_counts_in_group:
            log.info("Telegram seems to count ephemeral messages towards a group's limit.")
            loop = asyncio.get_running_loop()
            loop.call_later(_HIDDEN_COUNT_FOR, self._count_hidden_messages, False)
        self.traits = replace(self.traits, hidden_counts_in_group=counts)

    def _ready_sender(self) -> Sender:
        if self._sender is None:
            raise DeliveryError("not logged in to Telegram")
        return self._sender
