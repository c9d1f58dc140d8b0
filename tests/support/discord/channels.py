"""Messages in channels, threads and DMs."""

from dataclasses import dataclass, field

from tests.support.discord import markdown, payloads
from tests.support.discord.gateway import DIRECT_MESSAGES, GUILD_MESSAGES
from tests.support.discord.refusals import Refusal, refuse_any, too_fast
from tests.support.discord.rules import message_problems
from tests.support.standin import Button, Chat, Posted

_NONCE_SECONDS = 120
_PRIMARY = 1


@dataclass(eq=False)
class Channel(Chat):
    guild: str | None = None
    threads: list = field(default_factory=list, repr=False)
    archived: bool = False
    locked: bool = False
    files_allowed: bool = True
    read_only: bool = False  # but for its threads
    hidden: bool = False
    private: bool = False  # a private thread
    has_bot: bool = True

    @property
    def bot_permissions(self):
        denied = 0 if self.files_allowed else payloads.ATTACH_FILES
        if self.closed or self.read_only:
            denied |= payloads.SEND_MESSAGES
        if self.closed:
            denied |= payloads.SEND_IN_THREADS
        if self.hidden:
            denied |= payloads.VIEW_CHANNEL
        return payloads.INVITED_WITH & ~denied


class Messages:
    def __init__(self, server):
        self.server = server
        self._by_id = {}
        self._nonces = {}
        self._posted_at = {}

    def send(self, call):
        chat, body = call.chat, call.body
        self._check_access(chat, call.files)
        nonce = (chat, body.get("nonce")) if body.get("enforce_nonce") else None
        earlier, when = self._nonces.get(nonce, (None, 0))
        if earlier and self.server.now() - when < _NONCE_SECONDS:
            return earlier.raw
        self.reopen(chat)
        message = self.create(chat, body, call.files)
        if nonce:
            self._nonces[nonce] = (message, self.server.now())
        return message.raw

    def edit(self, call):
        message = self._find(call)
        if call.chat.archived:
            raise Refusal(400, 50083, "Thread is archived")
        if call.files and not call.chat.files_allowed:
            raise Refusal(403, 50013, "Missing Permissions")
        if self.server.now() - self._posted_at[message.id] > 3600:
            self.server.old_edits_left -= 1
            if self.server.old_edits_left < 0:
                raise too_fast(600, code=30046)
        message.changed_through = "channel"
        return self.change(message, call.body, call.files).raw

    def delete(self, call):
        message = self._find(call)
        message.changed_through = "channel"
        self.remove(message)

    def create(self, chat, body, files, *, only_for=None):
        raw = payloads.message(self.server.new_id("message"), chat, payloads.BOT)
        raw["flags"] = body.get("flags") or 0
        shown = self._apply(raw, body, files)
        silent = bool(raw["flags"] & payloads.SILENT)
        message = Posted(raw["id"], chat, raw=raw, only_for=only_for, silent=silent, **shown)
        if not only_for:
            self._by_id[message.id], self._posted_at[message.id] = message, self.server.now()
            self.announce("MESSAGE_CREATE", chat, raw)
        return self.server.post(message)

    def change(self, message, body, files):
        if message.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        raw = dict(message.raw)
        shown = self._apply(raw, body, files)
        if not message.only_for:
            self.announce("MESSAGE_UPDATE", message.chat, raw)
        self.server.amend(message, raw=raw, **shown)
        return message

    def remove(self, message):
        if self._by_id.pop(message.id, None):
            self.announce("MESSAGE_DELETE", message.chat, {"id": message.id})
        self.server.remove(message)

    def reopen(self, chat):
        if chat.archived:
            self.server.update(chat, archived=False)

    def announce(self, event, chat, data):
        """A bot hears of its own messages too."""
        data = data | {"channel_id": chat.id} | ({"guild_id": chat.guild} if chat.guild else {})
        intent = GUILD_MESSAGES if chat.guild else DIRECT_MESSAGES
        self.server.gateway.dispatch(chat.guild, event, data, intent)

    def _find(self, call):
        message = self._by_id.get(call.path["message_id"])
        if not message or message.chat is not call.chat:
            raise Refusal(404, 10008, "Unknown Message")
        return message

    def _check_access(self, chat, files):
        if chat.owner and self.server.dm_refusal:
            raise Refusal(403, self.server.dm_refusal, "This bot may not send direct messages")
        if chat.closed and chat.owner:
            raise Refusal(403, 50007, "Cannot send messages to this user")
        if chat.hidden or not chat.has_bot:
            raise Refusal(403, 50001, "Missing Access")
        if chat.closed or chat.read_only or (files and not chat.files_allowed):
            raise Refusal(403, 50013, "Missing Permissions")
        if chat.locked:
            raise Refusal(403, 160005, "Thread is locked")

    def _apply(self, raw, body, files):
        """Changes the parts of `raw` that the body names, and returns those of a `Posted`."""
        refuse_any(message_problems(body, files))
        shown = {}
        if "content" in body:
            raw["content"] = (body["content"] or "").strip()
            text, shown["styled"] = markdown.read(raw["content"], self.server.names)
            shown["pinged"] = self._pinged(shown["styled"], body.get("allowed_mentions", {}))
        if "components" in body:
            raw["components"] = body["components"] or []
            shown["rows"] = tuple(_row(row["components"]) for row in raw["components"])
        if files or "attachments" in body:
            raw["attachments"] = [
                payloads.attachment(self.server.new_id("file"), file, self.server.url)
                for file in files
            ]
            shown["attachment"] = files[0] if files else None
        if "content" in body:
            described = [
                file["description"] for file in raw["attachments"] if "description" in file
            ]
            shown["text"] = "\n".join([text, *described])
        if not (raw["content"] or raw["components"] or raw["attachments"]):
            raise Refusal(400, 50006, "Cannot send an empty message", violation=True)
        return shown

    def _pinged(self, styled, allowed):
        if allowed.get("parse"):
            self.server.violations.append(f"a message may ping any {allowed['parse']}")
        named = {text for style, text in styled if style == "mention"}
        ids = named & {str(user) for user in allowed.get("users", ())}
        return tuple(
            self.server.accounts[user] for user in sorted(ids) if user in self.server.names
        )


def _row(components):
    if "options" not in (first := components[0]):
        return tuple(map(_button, components))
    return tuple(
        Button(option["label"], option["value"], select=(first["custom_id"],))
        for option in first["options"]
    )


def _button(component):
    data, url = component.get("custom_id", ""), component.get("url", "")
    return Button(component["label"], data, url, component["style"] == _PRIMARY)
