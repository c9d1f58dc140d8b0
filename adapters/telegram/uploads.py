"""Remembers each message's picture, so that an edit of the text need not upload it again."""

from collections import OrderedDict

from telegram import Message

_MESSAGES_REMEMBERED = 10_000


class Uploads:
    """It holds file ids, which stay right even if another worker has edited the message since."""

    def __init__(self) -> None:
        self._files: OrderedDict[tuple[int, int], tuple[int, str]] = OrderedDict()

    def keep(self, message: Message | bool, content: bytes) -> None:
        if isinstance(message, Message) and message.photo:
            file_id = message.photo[-1].file_id
            self._files[message.chat.id, message.message_id] = hash(content), file_id
            if len(self._files) > _MESSAGES_REMEMBERED:
                self._files.popitem(last=False)

    def take(self, chat: int, number: int, content: bytes) -> str | None:
        """Forgets the id too, so that one which Telegram refuses is not offered twice."""
        digest, file_id = self._files.pop((chat, number), (None, None))
        return file_id if digest == hash(content) else None
