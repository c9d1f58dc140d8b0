"""Reads Telegram's updates as the host's commands and presses."""

import logging
from typing import Any

from telegram import CallbackQuery, Chat, MaybeInaccessibleMessage, Message, Update, User

from adapters import typed
from bot.chat import Actor, Command, Place, Press

log = logging.getLogger(__name__)

NAME = "telegram"
UPDATE_KINDS = ("message", "edited_message", "callback_query", "my_chat_member")


def readable(update: dict[str, Any]) -> dict[str, Any]:
    """The update's JSON, or only its id if it is too new or too odd for the library."""
    try:
        Update.de_json(update)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        log.warning("Telegram update %d is unreadable: %r", update["update_id"], error)
        return {"update_id": update["update_id"]}
    return update


def place_of(chat: Chat, message: MaybeInaccessibleMessage | None = None) -> Place:
    if chat.type == Chat.PRIVATE:
        return Place(NAME, str(chat.id), private=True)
    # Reply threads in any supergroup carry a thread id too, but cannot be sent to.
    if isinstance(message, Message) and message.is_topic_message:
        return Place(NAME, str(chat.id), str(message.message_thread_id))
    return Place(NAME, str(chat.id))


def press_of(update_id: int, query: CallbackQuery, hidden: str) -> Press | None:
    if query.message is None or query.data is None:
        return None
    return Press(
        id=str(update_id),
        place=place_of(query.message.chat, query.message),
        actor=_actor(query.from_user),
        chat_title=query.message.chat.title or "",
        data=query.data,
        message=str(query.message.message_id),
        ephemeral=query.message.message_id == 0,
        hidden=hidden,
    )


def command_of(update_id: int, message: Message, me: User, hidden: str) -> Command | None:
    """None for whatever is not said to this bot."""
    # With `sender_chat`, `from_user` is a stand-in that all anonymous senders share.
    sender = None if message.sender_chat else message.from_user
    replied = message.reply_to_message
    is_to_us = replied is not None and replied.from_user == me
    said = _said(message, me, is_to_us)
    may_be_talk = said is None and is_to_us
    if may_be_talk:
        said = typed.read_reply(message.text or "")
    if said is None or (sender and sender.is_bot):
        return None
    return Command(
        id=str(update_id),
        place=place_of(message.chat, message),
        actor=_actor(sender) if sender else None,
        chat_title=message.chat.title or "",
        is_admin=True if message.sender_chat == message.chat else None,
        sent_on=(message.edit_date or message.date).timestamp(),
        edited=message.edit_date is not None,
        ephemeral=message.message_id == 0,
        hidden=hidden,
        may_be_talk=may_be_talk,
        name=said.name,
        text=said.text,
        reply_to=str(replied.message_id) if replied and replied.message_id and is_to_us else "",
    )


def _said(message: Message, me: User, is_reply: bool) -> typed.Typed | None:
    # An ephemeral message, such as a reply to a hidden hand, reaches this bot alone.
    private = message.chat.type == Chat.PRIVATE or message.message_id == 0
    if me in message.new_chat_members or message.group_chat_created:
        return typed.Typed("start")
    if message.forward_origin and not private:  # a quotation
        return None
    # Read from the text, since Telegram marks no command in "/play水鱼" or in pasted monospace.
    line = message.text or message.caption or ""
    return typed.read(line, is_private=private, is_reply=is_reply, username=me.username or "")


def _actor(user: User) -> Actor:
    return Actor(str(user.id), user.full_name, user.language_code or "")
