"""Group messages for one user. Where Telegram's behaviour is unknown, this takes the harsher."""

import time
from typing import NamedTuple

from tests.support.standin import Posted, User
from tests.support.telegram.limits import Malformed, Refusal, bad_request

_OPEN_WITHIN = 15


class Cause(NamedTuple):
    """A press, or a user's own ephemeral message."""

    user: User
    chat: object
    at: float


class Ephemeral:
    def __init__(self, server):
        self.server = server
        self.is_known = True  # False: an older server, which posts them in public
        self.counts = False  # towards a group's 20 calls a minute. Nobody knows whether they do
        self.is_lost = False  # new ones reach nobody, and the bot is not told
        self.opened = []  # the text that each began with
        self._causes = {}  # by query id, or by the id of a user's message
        self._messages = {}

    def allow(self, cause, user, chat):
        self._causes[cause] = Cause(user, chat.root, time.monotonic())

    def open(self, p, chat, content):
        server, wanted = self.server, p["ephemeral_message_parameters"]
        reader = server.people[wanted["receiver_user_id"]]
        if chat.owner:
            raise Malformed("an ephemeral message needs a group")
        if chat.root.refuses_ephemeral:
            raise bad_request("EPHEMERAL_MESSAGES_DISABLED")
        if chat.root.bot_member["status"] != "administrator":
            self._check_cause(wanted.get("callback_query_id"), p, reader, chat.root)
        self._spend(chat)
        number = int(server.new_id("message"))
        raw = server.new_message(chat, server.me, 0) | {"ephemeral_message_id": number}
        message = Posted("0", chat, silent=True, only_for=reader, raw=raw, **content)
        self._messages[int(chat.root.id), int(reader.id), number] = message
        self.opened.append(message.text)
        message.deleted = self.is_lost
        return message if self.is_lost else server.post(message)

    def edit(self, p, content):
        message = self._find(p)
        self._spend(message.chat)
        if message.deleted:
            return
        if all(getattr(message, part) == value for part, value in content.items()):
            raise bad_request("message is not modified: the content and markup are the same")
        self.server.amend(message, **content)

    def delete(self, p):
        if not (message := self._find(p)).deleted:
            self.server.remove(message)

    def _check_cause(self, query, p, reader, group):
        replied_to = p.get("reply_parameters", {}).get("ephemeral_message_id")
        cause = self._causes.get(query or replied_to)
        if cause is None or (cause.user, cause.chat) != (reader, group):
            raise Malformed("BOT_NOT_ADMIN")
        is_answered = query and query not in self.server.open_queries
        if is_answered or time.monotonic() - cause.at > _OPEN_WITHIN:
            raise bad_request("query is too old or query ID is invalid")

    def _find(self, p):
        if not self.is_known:
            raise Refusal(404, "Not Found")
        key = p["chat_id"], p["receiver_user_id"], p["ephemeral_message_id"]
        if key not in self._messages:
            raise bad_request("message to edit not found")
        return self._messages[key]

    def _spend(self, chat):
        if self.counts:
            self.server.spend_in(chat)
