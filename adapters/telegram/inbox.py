"""Hands updates to the host: chats side by side, and each chat's updates in order."""

import asyncio
import logging
from collections.abc import Coroutine
from datetime import timedelta
from typing import Any

from telegram import (
    Bot,
    CallbackQuery,
    ChatMember,
    ChatMemberRestricted,
    ChatMemberUpdated,
    Message,
    Update,
)

from adapters.telegram import events
from adapters.telegram.answers import Answers
from adapters.telegram.counting import MessageCounter
from adapters.telegram.ephemeral import id_of
from adapters.telegram.menu import ChatMenus
from adapters.telegram.sender import Sender
from adapters.typed import TypedCommands
from bot import chat

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 5
_FRESH = timedelta(minutes=10)


class Inbox:
    def __init__(
        self, bot: Bot, host: chat.EventHandler, counter: MessageCounter, sender: Sender
    ) -> None:
        self._bot = bot
        self._host = host
        self._commands = TypedCommands(host)
        self._menus = ChatMenus(bot)
        self._counter = counter
        self._sender = sender
        self._answers = Answers(bot, sender)
        self._last_in_chat: dict[int, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def take(self, update: Update) -> asyncio.Task[None]:
        """The task ends once the host has answered, and never fails."""
        chat_id = update.effective_chat.id if update.effective_chat else 0
        task = self._spawn(self._in_turn(update, chat_id, self._last_in_chat.get(chat_id)))
        self._last_in_chat[chat_id] = task
        return task

    async def drain(self) -> None:
        """Finish what was taken. What cannot finish in time stays unconfirmed, and comes again."""
        try:
            async with asyncio.timeout(_DRAIN_SECONDS):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        except TimeoutError:
            log.warning("Stopping with %d Telegram updates unfinished", len(self._tasks))
        finally:
            for task in self._tasks:
                task.cancel()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _in_turn(
        self, update: Update, chat_id: int, earlier: asyncio.Task[None] | None
    ) -> None:
        try:
            if earlier:
                await asyncio.wait([earlier])
            if update.callback_query:
                await self._on_press(update.update_id, update.callback_query)
            elif update.message:
                await self._on_message(update.update_id, update.message)
            elif update.edited_message:
                await self._on_edit(update.update_id, update.edited_message)
            elif update.my_chat_member:
                await self._on_membership(update.my_chat_member)
        except Exception:
            log.exception("Telegram update %d failed", update.update_id)
        finally:
            if self._last_in_chat.get(chat_id) is asyncio.current_task():
                del self._last_in_chat[chat_id]

    async def _on_press(self, update_id: int, query: CallbackQuery) -> None:
        if isinstance(query.message, Message):
            self._sender.note_pressed(query.message)
        press = events.press_of(update_id, query, self._sender.ephemeral.handle_for(query))
        answer = await self._host.handle(press) if press else chat.Answer()
        self._spawn(self._answers.to_press(query, press, answer))
        if answer.menu and query.message:
            self._spawn(self._menus.follow(query.message.chat.id, answer.menu))

    async def _on_message(self, update_id: int, message: Message) -> None:
        here = message.chat.id
        # A migration is announced in both chats, and either notice may come first.
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            old, new = message.migrate_from_chat_id or here, message.migrate_to_chat_id or here
            await self._host.chat_moved(events.NAME, str(old), str(new))
            return
        if message.forum_topic_reopened:
            await self._host.chat_opened(events.place_of(message.chat, message))
        if message.id and (posted := self._counter.count(message.chat, message.id, ours=False)):
            self._host.saw_messages(events.place_of(message.chat, message), posted)
        if command := self._command_in(update_id, message):
            await self._obey(command, message)

    async def _on_edit(self, update_id: int, message: Message) -> None:
        # A reaction to an old message arrives as an edit, and we may not know what that said.
        is_fresh = message.edit_date and message.edit_date - message.date < _FRESH
        is_known = self._commands.remembers(str(message.chat_id), _key(message))
        command = self._command_in(update_id, message)
        if command and (is_fresh or is_known):
            await self._obey(command, message)

    def _command_in(self, update_id: int, message: Message) -> chat.Command | None:
        hidden = self._sender.ephemeral.opener_of(message)
        return events.command_of(update_id, message, self._bot.bot, hidden)

    async def _obey(self, command: chat.Command, message: Message) -> None:
        answer = await self._commands.handle(command, _key(message))
        if answer.menu:
            self._spawn(self._menus.follow(message.chat_id, answer.menu))
        self._spawn(self._answers.to_command(command, answer))

    async def _on_membership(self, change: ChatMemberUpdated) -> None:
        now, place = change.new_chat_member, events.place_of(change.chat)
        if isinstance(now, ChatMemberRestricted):
            is_open = now.is_member and now.can_send_messages
        else:
            is_open = now.status not in (ChatMember.LEFT, ChatMember.BANNED)
        await (self._host.chat_opened if is_open else self._host.chat_closed)(place)


def _key(message: Message) -> str:
    """Every ephemeral message has the id 0, and a number of its own for each user."""
    sender = message.from_user.id if message.from_user else 0
    return str(message.id or f"{sender}:{id_of(message)}")
