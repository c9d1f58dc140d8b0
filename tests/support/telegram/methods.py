"""The Bot API's methods, as far as a card table needs them."""

import inspect
import re
import time

from telegram import ChatMemberAdministrator
from tests.support.standin import Attachment, Posted
from tests.support.telegram import limits
from tests.support.telegram.limits import Malformed, Refusal, bad_request

ME = {"id": 7_000_000_001, "is_bot": True, "first_name": "Paizhuo", "username": "paizhuo_bot"}


class Methods:
    """Each public method takes the request's parameters, and returns its `result`."""

    def __init__(self, server):
        self.server = server

    def getMe(self, _):
        abilities = {"can_join_groups": True, "can_read_all_group_messages": False}
        return ME | abilities | {"has_main_web_app": bool(self.server.main_app)}

    def setMyCommands(self, p):
        for entry in p["commands"]:
            if not re.fullmatch(r"[a-z0-9_]{1,32}", entry["command"]):
                raise Malformed("BOT_COMMAND_INVALID")
            if not 1 <= len(entry["description"]) <= 256:
                raise Malformed("BOT_COMMAND_DESCRIPTION_INVALID")
        language = p.get("language_code", "")
        if len(p["commands"]) > 100 or len(language) not in (0, 2):
            raise Malformed("too many commands, or an invalid language code")
        reader = str(p["scope"]["chat_id"]) if "scope" in p else language
        self.server.menus[reader] = {e["command"]: e["description"] for e in p["commands"]}
        return True

    def deleteMyCommands(self, p):
        self.server.menus.pop(str(p["scope"]["chat_id"]), None)
        return True

    def setWebhook(self, p):
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", p.get("secret_token", "none")):
            raise Malformed("secret token contains unallowed characters")
        # Like a self-hosted server, it takes plain HTTP to its own machine.
        if not p["url"].startswith(("https://", "http://127.0.0.1:")):
            raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
        self.server.updates.set_webhook(p)
        return True

    def getWebhookInfo(self, _):
        updates = self.server.updates
        return updates.last_error | {
            "url": updates.webhook["url"] if updates.webhook else "",
            "has_custom_certificate": False,
            "pending_update_count": len(updates.pending),
        }

    def getChatMember(self, p):
        chat, user = self._open_chat(p), self.server.people.get(p["user_id"])
        if p["user_id"] == ME["id"]:
            return chat.bot_member
        if user is None or chat.hides_members:
            raise bad_request("member not found")
        return self._member(chat, user)

    def getChatAdministrators(self, p):
        chat = self._open_chat(p)
        return [self._member(chat, user) for user in chat.admins]

    def sendMessage(self, p):
        content = self._content(p, "text", "entities", None)
        if self.server.ephemeral.is_known and "ephemeral_message_parameters" in p:
            return message_json(self.server.ephemeral.open(p, self._destination(p), content))
        return self._send(p, content)

    def editEphemeralMessageText(self, p):
        if limits.units(p["text"]) > 1024:
            raise Malformed("MESSAGE_TOO_LONG")
        self.server.ephemeral.edit(p, self._content(p, "text", "entities", None))
        return True

    def deleteEphemeralMessage(self, p):
        self.server.ephemeral.delete(p)
        return True

    def sendPhoto(self, p):
        return self._send(p, self._content(p, "caption", "caption_entities", p["photo"]), "photo")

    def sendDocument(self, p):
        return self._send(p, self._content(p, "caption", "caption_entities", p["document"]))

    def editMessageText(self, p):
        message = self._editable(p)
        if message.attachment:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, self._content(p, "text", "entities", None))

    def editMessageMedia(self, p):
        message, media = self._editable(p), p["media"]
        # Unlike Telegram, it remembers no file but the message's present one.
        if "upload" not in p and media["media"] != _file_id(message):
            raise bad_request("wrong file identifier/HTTP URL specified")
        file = p.get("upload", message.attachment)
        if media["type"] == "photo":
            self._admit_photo(message.chat, file)
        content = self._content(p | media, "caption", "caption_entities", file)
        return self._edit(message, content, is_upload="upload" in p)

    def editMessageReplyMarkup(self, p):
        return self._edit(self._editable(p), {"rows": limits.read_keyboard(p.get("reply_markup"))})

    def deleteMessage(self, p):
        message = self._open_chat(p).by_number.get(p["message_id"])
        if message is None or message.deleted:
            raise bad_request("message to delete not found")
        return self._delete([message])

    def deleteMessages(self, p):
        """Skips those that it cannot find."""
        if not 1 <= len(p["message_ids"]) <= 100:
            raise Malformed("too many or too few messages to delete")
        found = map(self._open_chat(p).by_number.get, dict.fromkeys(p["message_ids"]))
        return self._delete([message for message in found if message and not message.deleted])

    def answerCallbackQuery(self, p):
        if len(p.get("text", "")) > 200:
            raise Malformed("MESSAGE_TOO_LONG")
        if "url" in p:
            if not p["url"].startswith(f"https://t.me/{ME['username']}?start="):
                raise Malformed("URL_INVALID")
            limits.check_link(p["url"])
        answer = self.server.open_queries.pop(p["callback_query_id"], None)
        if answer is None or answer.done():
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        answer.set_result(p)
        return True

    def _member(self, chat, user):
        member = {"status": "member", "user": self.server.user_json(user)}
        if user in chat.admins:
            member |= required_flags(ChatMemberAdministrator) | {"status": "administrator"}
        return member

    def _open_chat(self, p):
        if new_id := self.server.migrated.get(p["chat_id"]):
            moved = "group chat was upgraded to a supergroup chat"
            raise bad_request(moved, migrate_to_chat_id=new_id)
        chat = self.server.chats.get(p["chat_id"])
        if chat is None:
            raise bad_request("chat not found")
        if chat.closed and chat.owner:
            raise Refusal(403, "Forbidden: bot can't initiate conversation with a user")
        if chat.closed:
            raise Refusal(403, "Forbidden: bot was kicked from the supergroup chat")
        return chat

    def _editable(self, p):
        message = self._open_chat(p).by_number.get(p["message_id"])
        if message is None or message.deleted:
            raise bad_request("message to edit not found")
        return message

    def _content(self, p, text_field, entities_field, attachment):
        if "parse_mode" in p:
            raise Malformed("this stand-in reads entities, and no parse mode")
        if attachment is not None and not isinstance(attachment, Attachment):
            raise Malformed("wrong file identifier/HTTP URL specified")
        text, entities = p.get(text_field, ""), p.get(entities_field, [])
        limits.check_text(text, caption=attachment is not None)
        times = [e.get("date_time_format", "") for e in entities if e["type"] == "date_time"]
        if not all(re.fullmatch(r"r|w?[dD]?[tT]?", form) for form in times):
            raise Malformed("invalid date format specified")
        mentioned = [e["user"]["id"] for e in entities if e["type"] == "text_mention"]
        if not all(user in self.server.people for user in mentioned):
            raise Malformed("user not found")
        rows = limits.read_keyboard(p.get("reply_markup"))
        if p["chat_id"] < 0 and any(button.app for row in rows for button in row):
            raise Malformed("BUTTON_TYPE_INVALID")  # a group's ids are negative
        return {
            "text": text.strip(),
            "rows": rows,
            "attachment": attachment,
            "styled": limits.styled_runs(text, entities),
            "pinged": tuple(self.server.people[user] for user in mentioned),
        }

    def _admit_photo(self, chat, upload):
        limits.check_photo(upload.content)
        if chat.root.forbids_photos:
            raise bad_request("not enough rights to send photos to the chat")

    def _destination(self, p):
        chat = self._open_chat(p)
        if "message_thread_id" in p:
            chat = chat.topics.get(p["message_thread_id"])
            if chat is None:
                raise bad_request("message thread not found")
            if chat.closed:
                raise bad_request("TOPIC_CLOSED")
        elif chat.general_closed:
            raise bad_request("TOPIC_CLOSED")
        return chat

    def _send(self, p, content, kind=None):
        chat = self._destination(p)
        if kind == "photo":
            self._admit_photo(chat, content["attachment"])
        elif content["attachment"] and chat.root.forbids_files:
            raise bad_request("not enough rights to send documents to the chat")
        self.server.spend_in(chat)
        raw = self.server.new_message(chat, ME)
        silent = p.get("disable_notification", False)
        message = Posted(str(raw["message_id"]), chat, silent=silent, raw=raw, **content)
        chat.root.by_number[raw["message_id"]] = message
        return message_json(self.server.post(message))

    def _edit(self, message, content, *, is_upload=False):
        self.server.spend_in(message.chat)
        if not is_upload and all(getattr(message, k) == v for k, v in content.items()):
            raise bad_request("message is not modified: the content and markup are the same")
        self.server.amend(message, **content)
        return message_json(message)

    def _delete(self, messages):
        if any(time.time() - message.raw["date"] > 48 * 3600 for message in messages):
            raise bad_request("message can't be deleted for everyone")
        for message in messages:
            self.server.remove(message)
        return True


def message_json(message):
    if message.attachment is None:
        body = {"text": message.text}
    else:
        file = {"file_id": _file_id(message), "file_unique_id": f"unique{message.id}"}
        is_photo = message.attachment.name.endswith(".png")
        body = {"photo": [file | {"width": 90, "height": 90}]} if is_photo else {"document": file}
        body["caption"] = message.text
    if message.rows:
        rows = [[_button_json(button) for button in row] for row in message.rows]
        body["reply_markup"] = {"inline_keyboard": rows}
    return message.raw | body


def required_flags(kind):
    """Every Boolean that this type of the library's must have, as False."""
    fields = inspect.signature(kind).parameters.values()
    return {field.name: False for field in fields if field.annotation is bool}


def _file_id(message):
    return f"file{hash(message.attachment):x}"


def _button_json(button):
    if button.app:
        return {"text": button.label, "web_app": {"url": button.app}}
    action = {"url": button.url} if button.url else {"callback_data": button.data}
    return {"text": button.label} | action
