"""A Bot API server on loopback, and the people on the other side of it."""

import asyncio
import itertools
import json
import re
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlencode

from aiohttp import web

from telegram import ChatMemberAdministrator, ChatMemberRestricted
from tests.support.standin import Attachment, Chat, Reply, StandIn
from tests.support.telegram import limits, spec
from tests.support.telegram.ephemeral import Ephemeral
from tests.support.telegram.launch import launch_data
from tests.support.telegram.limits import Malformed, Refusal
from tests.support.telegram.methods import ME, Methods, message_json, required_flags
from tests.support.telegram.updates import Pending, Updates

TOKEN = f"{ME['id']}:AAstand-in_token_0123456789abcdefghij"
ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}

_TEXT_FIELDS = {"text", "caption", "url", "secret_token", "callback_query_id", "language_code"}
_CALLS = {"send": "send", "edit": "edit", "dele": "delete", "answ": "answer"}


@dataclass(eq=False)
class TelegramChat(Chat):
    kind: str = "supergroup"
    topics: dict = field(default_factory=dict, repr=False)
    by_number: dict = field(default_factory=dict, repr=False)
    numbers: object = field(default_factory=lambda: itertools.count(1), repr=False)
    forbids_photos: bool = False
    forbids_files: bool = False
    general_closed: bool = False  # a forum's General topic
    hides_members: bool = False
    refuses_ephemeral: bool = False
    bot_member: dict = field(default_factory=lambda: {"status": "member", "user": ME}, repr=False)

    @property
    def root(self):
        return self.parent or self

    def json(self):
        name = {"first_name": self.owner.name} if self.owner else {"title": self.title}
        forum = {"is_forum": True} if self.topics else {}
        return {"id": int(self.id), "type": self.kind} | name | forum


class TelegramStandIn(StandIn):
    name = "telegram"
    spec_file = spec.SPEC_FILE
    token, me = TOKEN, ME
    free_calls = frozenset({"answer", "getUpdates", "getWebhookInfo"})

    def __init__(self, **options):
        super().__init__(**options)
        self.privacy_mode = True
        self.main_app = ""  # the address of the main Mini App, as set in BotFather
        self.overall_limit = False  # Telegram publishes one, and does not always enforce it
        self.ephemeral = Ephemeral(self)
        self.patience = 30  # seconds for which a press can be answered, and a user waits
        self.updates = Updates(self)
        self.uploads = 0
        self.menus = {}  # by language code, or by chat
        self.refusals = Counter()  # by description
        self.chats, self.people, self.migrated, self.open_queries = {}, {}, {}, {}
        self._methods = Methods(self)
        self._flood = limits.Flood()
        self._shared_numbers = itertools.count(1)  # of private chats and basic groups

    async def __aexit__(self, *error):
        await self.updates.close()
        await super().__aexit__(*error)

    @property
    def env(self):
        return {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": self.url}

    @property
    def connected(self):
        return self.updates.listening

    async def drop_connections(self):
        self.updates.drop()

    async def go_silent(self):
        self.updates.drop("silence")

    # Chats.

    def group(self, title, *, basic=False):
        chat = TelegramChat(f"-100{self.new_id('chat')}", title)
        if basic:
            chat.id, chat.kind = f"-{self.new_id('chat')}", "group"
            chat.numbers = self._shared_numbers
        self.chats[int(chat.id)] = chat
        return chat

    def thread(self, group, title):
        number = next(group.numbers)
        group.topics[number] = TelegramChat(str(number), title, parent=group)
        return group.topics[number]

    def make_private_chat(self, user):
        title = f"{user.name}'s private chat"
        chat = TelegramChat(user.id, title, user, kind="private", numbers=self._shared_numbers)
        self.chats[int(user.id)], self.people[int(user.id)] = chat, user
        return chat

    async def migrate(self, group, by, *, announced=True):
        """Make a basic group a supergroup: a new id, and messages numbered afresh."""
        farewell, old = self.new_message(group, self.user_json(by)), int(group.id)
        group.id, group.kind = f"-100{self.new_id('chat')}", "supergroup"
        group.numbers, group.by_number = itertools.count(1), {}
        group.messages.clear()  # they stay behind, and their buttons are dead
        self.chats[int(group.id)] = self.chats.pop(old)
        self.migrated[old] = int(group.id)
        welcome = self.new_message(group, self.user_json(by))
        if announced:
            await self.push(message=farewell | {"migrate_to_chat_id": int(group.id)})
            await self.push(message=welcome | {"migrate_from_chat_id": old})

    async def throw_out(self, chat, by):
        """Block the bot, or remove it from a group."""
        chat.closed = True
        await self.change_membership(chat, by, status="kicked", until_date=0)

    async def let_in(self, chat, by):
        """Unblock the bot, or add it again."""
        chat.closed = False
        await self.change_membership(chat, by, status="member")

    async def restrict(self, chat, by, **rights):
        """Take every right from the bot but those named."""
        member = required_flags(ChatMemberRestricted)
        member |= {"is_member": True, "can_react_to_messages": False, "until_date": 0}
        await self.change_membership(chat, by, status="restricted", **member | rights)

    def lose(self, hidden):
        """As when its reader's app restarts. Edits go on succeeding."""
        self.remove(hidden)

    def promote_bot(self, group):
        rights = required_flags(ChatMemberAdministrator)
        group.bot_member = rights | {"status": "administrator", "user": ME}

    async def change_membership(self, chat, by, **member):
        change = {
            "chat": chat.json(),
            "from": self.user_json(by),
            "date": int(time.time()),
            "old_chat_member": chat.bot_member,
            "new_chat_member": member | {"user": ME},
        }
        chat.bot_member = change["new_chat_member"]
        await self.push(my_chat_member=change)

    # What people do.

    async def deliver_command(self, user, chat, line, reply_to):
        if chat.owner:
            chat.closed = False
        extra = {"reply_to_message": message_json(reply_to)} if reply_to else {}
        is_ephemeral = reply_to and reply_to.only_for
        if is_ephemeral:  # as a reply to an ephemeral message is
            assert reply_to.only_for is user, f"{user.name} cannot see {reply_to}"
            extra["ephemeral_message_id"] = number = int(self.new_id("message"))
            self.ephemeral.allow(number, user, chat)
        user.last_typed = self.written(user, chat, line, 0 if is_ephemeral else None) | extra
        return await self.push(message=user.last_typed)

    async def reply(self, user, message, text):
        await user.command(message.chat, text, reply_to=message)

    async def deliver_edit(self, user, chat, text):
        edit = {"text": text, "entities": [], "edit_date": int(time.time())}
        await self.push(edited_message=user.last_typed | edit)

    async def deliver_chatter(self, user, chat, text):
        if chat.owner or not self.privacy_mode:
            await self.deliver_command(user, chat, text, None)
        else:
            next(chat.root.numbers)

    async def command_anonymously(self, chat, line):
        anonymous = {"from": ANONYMOUS_ADMIN, "sender_chat": chat.root.json()}
        self.note(chat, f"{chat.root.title}: {line}")
        return await self.push(message=self.written(None, chat, line) | anonymous)

    async def follow(self, user, link):
        """Open a deep link, and press Start."""
        payload = link.removeprefix(f"https://t.me/{ME['username']}?start=")
        assert payload != link, link
        return await user.command(user.dm, f"/start {payload}".strip())

    def launch_data(self, user, *, age=0, **more):
        return launch_data(TOKEN, self.user_json(user), time.time() - age, **more)

    def launch(self, user, button):
        """The address at which the user's client loads the Mini App that this button opens."""
        url, more = button.app, {"query_id": self.new_id("query")}
        if not url:
            start = button.url.removeprefix(f"https://t.me/{ME['username']}?startapp=")
            assert start != button.url and self.main_app, f"{button} opens no Mini App"
            url, more = f"{self.main_app}?tgWebAppStartParam={start}", {"start_param": start}
        client = {"tgWebAppVersion": "9.0", "tgWebAppPlatform": "android"}
        return f"{url}#{urlencode({'tgWebAppData': self.launch_data(user, **more)} | client)}"

    async def deliver_press(self, user, message, button):
        assert message.only_for in (None, user), f"{user.name} cannot see {message}"
        if button.app or "?startapp=" in button.url:
            return Reply(url=self.launch(user, button))
        if button.url.startswith("https://t.me/"):
            return await self.follow(user, button.url)
        if button.url:
            return Reply(url=button.url)
        is_inaccessible = message.deleted and not message.only_for
        inaccessible = {"chat": message.raw["chat"], "message_id": int(message.id), "date": 0}
        query = {
            "id": self.new_id("query"),
            "from": self.user_json(user),
            "message": inaccessible if is_inaccessible else message_json(message),
            "chat_instance": message.chat.root.id,
            "data": button.data,
        }
        started = time.monotonic()
        self.ephemeral.allow(query["id"], user, message.chat)
        self.open_queries[query["id"]] = answer = asyncio.get_running_loop().create_future()
        self._queue({"callback_query": query})
        try:
            given = await asyncio.wait_for(answer, self.patience)
        except TimeoutError:
            self.open_queries.pop(query["id"], None)
            return Reply(acknowledged=False, seconds=self.patience)
        text, url = given.get("text", ""), given.get("url", "")
        if text:
            self.note(message.chat, f"bot tells {user.name} alone: {text}")
        return Reply(True, time.monotonic() - started, text, given.get("show_alert", False), url)

    async def push(self, **content):
        """Send any update, and wait until the bot has confirmed it."""
        started, pending = time.monotonic(), self._queue(content)
        with suppress(TimeoutError):
            await asyncio.wait_for(pending.confirmed.wait(), self.patience)
        return Reply(pending.confirmed.is_set(), time.monotonic() - started)

    def _queue(self, content):
        body = {"update_id": next(self.updates.ids)} | content
        if self.check_spec:
            self.violations += spec.faults(body, ["Update"], "the stand-in's update")
        pending = Pending(body, repeat=self.take_fault("event", None) is not None)
        self.updates.push(pending, delay=self.hold_back)
        self.hold_back = 0
        return pending

    def user_json(self, user):
        # Clients send "zh-hans" and "en", where Discord has "zh-CN" and "en-US".
        tag = {"zh-CN": "zh-hans", "zh-TW": "zh-hant"}.get(user.locale, user.locale[:2])
        return {"id": int(user.id), "is_bot": False, "first_name": user.name, "language_code": tag}

    def new_message(self, chat, sender, number=None):
        root = chat.root
        number = next(root.numbers) if number is None else number
        message = {"message_id": number, "date": int(time.time()), "chat": root.json()}
        topic = {"message_thread_id": int(chat.id), "is_topic_message": True} if chat.parent else {}
        return message | topic | {"from": sender}

    def written(self, user, chat, text, number=None):
        message = self.new_message(chat, user and self.user_json(user), number) | {"text": text}
        if command := re.match(r"/[A-Za-z0-9_]+(@\w+)?\b", text):
            message["entities"] = [{"type": "bot_command", "offset": 0, "length": command.end()}]
        return message

    # The API.

    def application(self):
        app = web.Application(client_max_size=50 * 1024 * 1024)
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        return app

    def spend_in(self, chat):
        if self.flood_limits:
            self.spend(chat.root.id, limits.IN_PRIVATE if chat.owner else limits.IN_A_GROUP)

    def spend(self, budget, limit):
        if wait := self._flood.seconds_to_wait(budget, *limit):
            self.flood_refusals += 1
            raise limits.too_many_requests(wait)

    async def _handle(self, request):
        method = request.match_info["method"]
        try:
            if request.match_info["token"] != TOKEN:
                raise Refusal(401, "Unauthorized")
            return await self._call(request, method, await _parameters(request))
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        except Refusal as refusal:
            self.refusals[str(refusal)] += 1
            if isinstance(refusal, Malformed):
                self.violations.append(f"{method}: {refusal}")
            body = {"ok": False, "error_code": refusal.status, "description": str(refusal)}
            extra = {"parameters": refusal.parameters} if refusal.parameters else {}
            return web.json_response(body | extra, status=refusal.status)
        finally:
            self.changed()

    async def _call(self, request, method, parameters):
        call = _CALLS.get(method[:4], method)
        self.count(call)
        self.uploads += any(isinstance(value, Attachment) for value in parameters.values())
        if self.check_spec:
            named = {name: value for name, value in parameters.items() if name != "upload"}
            self.violations += spec.request_faults(method, named)
        fault = self._fault_for(call, parameters)
        if fault and fault.kind == "slow_down":
            raise limits.too_many_requests(fault.seconds)
        if fault and fault.kind == "server_error":
            return web.Response(status=502, text=f"<html>Bad Gateway: {request.path}</html>")
        if self.overall_limit and call not in self.free_calls:
            self.spend("overall", limits.OVERALL)
        if method == "getUpdates":
            result = await self.updates.poll(request, **parameters)
        elif hasattr(self._methods, method):
            result = getattr(self._methods, method)(parameters)
            if self.check_spec:
                self.violations += spec.answer_faults(method, result)
        else:
            raise Malformed("the stand-in lacks this method")
        if fault and request.transport:
            request.transport.abort()
        return web.json_response({"ok": True, "result": result})

    def _fault_for(self, call, parameters):
        """A fault that names no call strikes only messages and answers."""
        if call not in _CALLS.values() and not any(f.call == call for f in self._faults):
            return None
        chat = self.chats.get(parameters.get("chat_id"))
        topic = chat and chat.topics.get(parameters.get("message_thread_id"))
        return self.take_fault(call, topic or chat)


async def _parameters(request):
    parameters = {}
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                parameters[name] = Attachment(value.filename, value.file.read())
        else:
            parameters[name] = value if name in _TEXT_FIELDS else json.loads(value)
    if part := parameters.get("media", {}).get("media", "").partition("attach://")[2]:
        parameters["upload"] = parameters.pop(part)
    return parameters
