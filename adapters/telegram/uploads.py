"""Remembers each message's picture, so that an edit of the text need not upload it again."""

from collections import OrderedDict

from adapters.telegram.calls import Fields

_MESSAGES_REMEMBERED = 10_000


class Uploads:
    """It holds file ids, which stay right even if another worker has edited the message since."""

    def __init__(self) -> None:
        self._files: OrderedDict[tuple[int, int], tuple[int, str]] = OrderedDict()

    def keep(self, message: Fields, content: bytes) -> None:
        if sizes := message.get("photo"):
            place = message["chat"]["id"], message["message_id"]
            self._files[place] = hash(content), sizes[-1]["file_id"]
            if len(self._files) > _MESSAGES_REMEMBERED:
                self._files.popitem(last=False)

    def take(self, chat: int, number: int, content: bytes) -> str | None:
        """Forgets the id too, so that one which Telegram refuses is not offered twice."""
        digest, file_id = self._files.pop((chat, number), (None, None))
        return file_id if digest == hash(content) else None
