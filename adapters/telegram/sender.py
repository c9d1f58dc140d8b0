"""Posts, edits and deletes messages."""

from contextlib import suppress
from typing import Any, NamedTuple

import telegram
from cachetools import LRUCache
from telegram.error import BadRequest

from adapters.telegram import formatting
from adapters.telegram.counting import MessageCounter
from adapters.telegram.ephemeral import EphemeralMessages
from adapters.telegram.errors import as_delivery_errors, says
from bot.chat import Attachment, EventHandler, Message, MessageGone, Place, Rejected, Unreachable

_MESSAGES_REMEMBERED = 10_000


class _File(NamedTuple):
    """A picture that we uploaded has its hash and Telegram's id, to spare an edit the upload."""

    digest: int | None = None
    id: str = ""


class Sender:
    def __init__(
        self,
        bot: telegram.Bot,
        host: EventHandler,
        counter: MessageCounter,
        ephemeral: EphemeralMessages,
    ) -> None:
        self.ephemeral = ephemeral
        self._bot = bot
        self._host = host
        self._counter = counter
        # By chat and number, the messages that are known to have a picture or a file.
        self._files: LRUCache[tuple[int, int], _File] = LRUCache(_MESSAGES_REMEMBERED)

    async def send(self, place: Place, message: Message) -> str:
        chat, file = int(place.chat), message.attachment
        parts: dict[str, Any] = {
            **self._parts(message),
            "message_thread_id": int(place.thread) if place.thread else None,
            "reply_markup": formatting.keyboard(message, place, self._bot.bot),
            "disable_notification": message.silent or None,
        }
        with self.ephemeral.watching_limit(place), as_delivery_errors():
            if file is None:
                sent = await self._bot.send_message(chat, **parts)
            else:
                send = self._bot.send_photo if _is_photo(file) else self._bot.send_document
                sent = await send(chat, file.content, filename=file.name, **parts)
                self._note_upload(sent, file)
        if unseen := self._counter.count(sent.chat, sent.id, ours=True):
            self._host.saw_messages(place, unseen)
        return str(sent.id)

    async def edit(self, place: Place, message_id: str, message: Message) -> None:
        """Text can become a picture, but no call makes a picture text."""
        chat, number = int(place.chat), int(message_id)
        if message.attachment is None and (chat, number) in self._files:
            raise MessageGone("a message cannot lose its attachment")
        with self.ephemeral.watching_limit(place), as_delivery_errors():
            try:
                await self._change(place, number, message)
            except BadRequest as error:
                if not says(error, "not modified"):
                    raise

    async def delete(self, place: Place, *message_ids: str) -> None:
        with suppress(Rejected, Unreachable), as_delivery_errors():
            await self._delete(int(place.chat), sorted(map(int, message_ids)))

    def note_pressed(self, message: telegram.Message) -> None:
        """It may have been sent before a restart, or by another worker."""
        if message.photo or message.document:
            self._files.setdefault((message.chat_id, message.id), _File())

    async def _delete(self, chat: int, numbers: list[int]) -> None:
        """One that is over 48 hours old fails them all. Such are the first, so halves find them."""
        half = len(numbers) // 2
        try:
            if half:
                await self._bot.delete_messages(chat, numbers)
            else:
                await self._bot.delete_message(chat, numbers[0])
        except BadRequest as error:
            if not says(error, "can't be deleted", "message_delete_forbidden"):
                return
            if half:
                await self._delete(chat, numbers[half:])
                await self._delete(chat, numbers[:half])
            else:
                with suppress(BadRequest):  # it must stay, but its dead buttons can go
                    await self._bot.edit_message_reply_markup(chat, numbers[0])

    async def _change(self, place: Place, number: int, message: Message) -> None:
        parts, keyboard = self._parts(message), formatting.keyboard(message, place, self._bot.bot)
        chat, file = int(place.chat), message.attachment
        if file is None:
            await self._bot.edit_message_text(
                chat_id=chat, message_id=number, reply_markup=keyboard, **parts
            )
            return
        old = self._files.get((chat, number), _File())
        is_same = old.digest == hash(file.content)
        kind = telegram.InputMediaPhoto if _is_photo(file) else telegram.InputMediaDocument
        media = kind(old.id if is_same else file.content, filename=file.name, **parts)
        try:
            edited = await self._bot.edit_message_media(media, chat, number, reply_markup=keyboard)
        except BadRequest as error:
            if not (is_same and says(error, "file", "media_empty")):
                raise
            self._files[chat, number] = _File()  # Telegram has forgotten that id
            await self._change(place, number, message)
        else:
            assert isinstance(edited, telegram.Message)
            self._note_upload(edited, file)

    def _note_upload(self, shown: telegram.Message, file: Attachment) -> None:
        known = _File(hash(file.content), shown.photo[-1].file_id) if shown.photo else _File()
        self._files[shown.chat_id, shown.id] = known

    def _parts(self, message: Message) -> dict[str, Any]:
        entities = formatting.entities(message.spans)
        if message.attachment:
            return {"caption": message.text, "caption_entities": entities}
        preview = formatting.NO_PREVIEW
        return {"text": message.text, "entities": entities, "link_preview_options": preview}


def _is_photo(file: Attachment) -> bool:
    return file.name.endswith(".png")
