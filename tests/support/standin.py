"""One driver for the loopback stand-ins of both platforms, so that a scenario runs on either.

    async with DiscordStandIn() as server, HostProcess(tmp_path, server):
        mei, friday = server.user("Mei"), server.group("Friday Night")
        await mei.command(friday, "/play shuiyu")
        lobby = await server.until(lambda: friday.find(button="Deal"))
        reply = await mei.press(lobby, "Deal")

Leaving the block fails the test if the bot broke a rule of the platform (`server.violations`).
"""

import asyncio
import itertools
import time
from abc import ABC, abstractmethod
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from aiohttp import web

from tests.support.shared import has_shared_file

# What `inject` can do to the bot's calls, and to the events sent to the bot.
CALL_FAULTS = ("slow_down", "server_error", "lost_answer")  # 429; 5xx; acts, then hangs up
EVENT_FAULTS = ("repeat",)
# Every request gets a 503; or none is answered, and the open connections go dead for good.
OUTAGES = ("503", "silence")


class Button(NamedTuple):
    label: str
    data: str = ""
    url: str = ""
    primary: bool = False
    select: tuple[str, ...] = ()  # the ids of the lists that offer it, which is one at most
    app: str | None = None  # the address of the Mini App that it opens


class Attachment(NamedTuple):
    name: str
    content: bytes
    description: str = ""


@dataclass(eq=False)
class Posted:
    """A message of the bot's, as a reader sees it now. An edit changes it in place."""

    id: str
    chat: "Chat" = field(repr=False)
    text: str = ""  # with the markup read, as a client shows it; then a picture's description
    rows: tuple = ()  # of Buttons
    attachment: Attachment | None = None
    styled: tuple = ()  # (style, text) for each run in bold, code and so on
    pinged: tuple = ()  # the Users whom it mentions
    silent: bool = False
    only_for: "User | None" = None  # an ephemeral message's one reader
    edits: int = 0
    deleted: bool = False
    changed_through: str = ""  # on Discord, its last edit or its deletion: "token" or "channel"
    raw: object = field(default=None, repr=False)  # the platform's own form

    @property
    def buttons(self):
        return [button for row in self.rows for button in row]

    def button(self, label):
        """The button with this label, else the first whose label contains it, else None."""
        found = [button for button in self.buttons if label in button.label]
        return min(found, key=lambda button: button.label != label, default=None)


@dataclass
class Reply:
    """What the user alone got in direct response. Telegram answers commands by `Posted` only."""

    acknowledged: bool = True  # False: the platform gave up waiting for the bot
    seconds: float = 0  # until the acknowledgement
    text: str = ""  # a toast, or the text of `messages`
    alert: bool = False
    url: str = ""
    messages: list = field(default_factory=list)


@dataclass(eq=False)
class Chat:
    id: str
    title: str
    owner: "User | None" = field(default=None, repr=False)  # set in a private chat
    parent: "Chat | None" = field(default=None, repr=False)  # set in a thread or topic
    admins: set = field(default_factory=set, repr=False)
    messages: list = field(default_factory=list, repr=False)  # that all can see, oldest first
    closed: bool = False  # the bot may not post: DMs are off, it is blocked, or not permitted

    def find(self, text="", *, button=None):
        """The newest message with this text in it, and with such a button if one is named."""
        return _newest(self.messages, text, button)

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)


@dataclass(eq=False)
class User:
    server: "StandIn" = field(repr=False)
    id: str
    name: str
    locale: str
    dm: Chat = field(init=False, repr=False)
    nicknames: dict = field(default_factory=dict)  # by Discord server
    inbox: list = field(default_factory=list, repr=False)  # DMs and ephemeral messages
    last_typed: object = field(default=None, repr=False)  # in the platform's own form

    async def command(self, chat, line, *, reply_to=None):
        """Send "/play shuiyu turn=5s". Returns a `Reply` once the bot has dealt with it."""
        self.server.note(chat, f"{self.name}: {line}")
        return await self.server.deliver_command(self, chat, line, reply_to)

    async def press(self, message, button):
        """Press by label, or press a `Button` kept from earlier. Returns the bot's `Reply`."""
        chosen = button if isinstance(button, Button) else message.button(button)
        assert chosen, f"no button {button!r} under {message}"
        self.server.note(message.chat, f"{self.name} presses [{chosen.label}]")
        return await self.server.deliver_press(self, message, chosen)

    async def say(self, chat, text):
        self.server.note(chat, f"{self.name}: {text}")
        await self.server.deliver_chatter(self, chat, text)

    async def edit(self, chat, text):
        """Change the message that this user typed last."""
        self.server.note(chat, f"{self.name} edits: {text}")
        await self.server.deliver_edit(self, chat, text)

    def find(self, text="", *, button=None):
        return _newest(self.inbox, text, button)


@dataclass
class Fault:
    kind: str
    call: str | None
    chat: Chat | None
    times: int
    seconds: float


class StandIn(ABC):
    """What both platforms share. A subclass speaks the protocol and reports what the bot does
    through `post`, `amend`, `remove`, `count` and `take_fault`, and `changed` for anything else.
    """

    name: str  # "discord" or "telegram"
    free_calls: frozenset  # the keys of `calls` that the overall limit does not count
    spec_file: str  # in the shared folder. Without it, only the stand-in's own rules are checked

    def __init__(self, *, flood_limits=True, check_spec=True, keep_history=True):
        self.flood_limits = flood_limits
        self.check_spec = check_spec and has_shared_file(self.spec_file)
        self.keep_history = keep_history
        self.violations = []  # sentences, each a request that the real platform would refuse
        self.calls = Counter()  # "send", "edit", "delete", "answer"; others by the platform's name
        self.flood_refusals = 0  # 429s that the limits caused, not counting injected ones
        self.history = []  # (chat, entry): all that was said, shown and changed, in order
        self.watchers = []  # called with each Posted that is new or edited
        self.removal_watchers = []
        self.hold_back = 0  # seconds by which the next event is late, so that others overtake it
        self.peers = set()  # the address of each connection that was made to it
        self.outage = None  # while one lasts, its kind
        self.users = []
        self.url = ""
        self._faults = []
        self._ids = itertools.count(1)
        self._change = asyncio.Event()

    # What a test uses.

    async def __aenter__(self):
        application = self.application()
        application.middlewares.append(self._admit)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, error_type, error, traceback):
        await self.drop_connections()
        await self._runner.cleanup()
        assert error or not self.violations, self.violations

    def user(self, name, locale="en-US", *, reachable=True):
        """An unreachable user has DMs closed (Discord) or has not started the bot (Telegram)."""
        user = User(self, self.new_id("user"), name, locale)
        user.dm = self.make_private_chat(user)
        user.dm.closed = not reachable
        self.users.append(user)
        return user

    def inject(self, kind, *, call=None, chat=None, times=1, seconds=0.2):
        """Spoil the next matching calls ("send", "edit", "delete", "answer") or events."""
        assert kind in CALL_FAULTS + EVENT_FAULTS, kind
        fault = Fault(kind, call, chat, times, seconds)
        self._faults.append(fault)
        return fault

    @asynccontextmanager
    async def down(self, kind):
        """An outage of the whole platform, for as long as the block lasts."""
        assert kind in OUTAGES, kind
        self.outage = kind
        try:
            await (self.drop_connections() if kind == "503" else self.go_silent())
            yield
        finally:
            self.outage = None

    async def until(self, condition, seconds=60):
        """Wait until `condition()` is true, and return its value."""
        give_up = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < give_up, f"still waiting after:\n{self.transcript()[-6000:]}"
            await self.next_change()
        return value

    async def next_change(self):
        """Returns soon in any case, since a condition may look at another server too."""
        timer = asyncio.get_running_loop().call_later(0.05, self.changed)
        await self._change.wait()
        timer.cancel()

    def transcript(self, *chats):
        """All that happened in these chats, or in all, with a heading at each change of chat."""
        lines, last = [], None
        for chat, entry in self.history:
            if chats and chat not in chats:
                continue
            if chat is not last:
                lines.append(f"\n=== {chat.title} ===")
            lines.append(entry)
            last = chat
        return "\n".join(lines).lstrip() + "\n"

    # What a platform supplies.

    @abstractmethod
    def application(self):
        """The aiohttp application."""

    @property
    @abstractmethod
    def env(self):
        """The settings that point `paizhuo run` here."""

    @property
    @abstractmethod
    def connected(self):
        """Whether a bot is listening for events."""

    @abstractmethod
    def group(self, title):
        """A new `Chat` that the bot and every user are in."""

    @abstractmethod
    def thread(self, group, title):
        """A new thread or forum topic, as a `Chat` whose parent is `group`."""

    @abstractmethod
    def make_private_chat(self, user):
        """The `Chat`, titled f"{user.name}'s private chat", with `user` as its owner."""

    @abstractmethod
    async def drop_connections(self):
        """Cut the gateway connections or the long polls."""

    @abstractmethod
    async def go_silent(self):
        """Leave the gateway connections or the long polls open, but dead."""

    @abstractmethod
    async def deliver_command(self, user, chat, line, reply_to): ...

    @abstractmethod
    async def deliver_press(self, user, message, button): ...

    @abstractmethod
    async def deliver_chatter(self, user, chat, text): ...

    @abstractmethod
    async def deliver_edit(self, user, chat, text): ...

    # What a platform calls.

    def new_id(self, kind):
        return str(5_000_000_000 + next(self._ids))  # past 32 bits, as real ids are

    def count(self, call):
        self.calls[call] += 1

    def take_fault(self, call, chat):
        """The injected fault that strikes now, if any. `call` is "event" for an event."""
        for fault in self._faults:
            kinds = EVENT_FAULTS if call == "event" else CALL_FAULTS
            if fault.kind in kinds and fault.call in (None, call) and fault.chat in (None, chat):
                fault.times -= 1
                if fault.times <= 0:
                    self._faults = [other for other in self._faults if other is not fault]
                return fault
        return None

    def post(self, message):
        for listing in _listings(message):
            listing.append(message)
        self._show(message, "posts")
        return message

    def amend(self, message, **changes):
        vars(message).update(changes, edits=message.edits + 1)
        self._show(message, "edits")

    def remove(self, message):
        message.deleted = True
        for listing in _listings(message):
            listing.remove(message)
        self.note(message.chat, f"bot deletes: {message.text.partition(chr(10))[0]}")
        for watcher in self.removal_watchers:
            watcher(message)

    def note(self, chat, entry):
        if self.keep_history:
            self.history.append((chat, entry))
        self.changed()

    def changed(self):
        self._change.set()
        self._change = asyncio.Event()

    @web.middleware
    async def _admit(self, request, handler):
        self.peers.add(request.protocol.peername)
        if not self.outage:
            return await handler(request)
        if self.outage == "silence":
            await never_answer(request)
        return web.Response(status=503, text="upstream connect error")

    def _show(self, message, verb):
        self.note(message.chat, _describe(message, verb) if self.keep_history else "")
        for watcher in self.watchers:
            watcher(message)


async def never_answer(request):
    """Returns once the bot has hung up."""
    while request.transport:  # noqa: ASYNC110
        await asyncio.sleep(0.05)


def _listings(message):
    if message.only_for:
        return [message.only_for.inbox]
    owner = message.chat.owner
    return [message.chat.messages, *([owner.inbox] if owner else [])]


def _newest(messages, text, button):
    for message in reversed(messages):
        if text in message.text and (button is None or message.button(button)):
            return message
    return None


def _describe(message, verb):
    reader = f", for {message.only_for.name} only" if message.only_for else ""
    lines = message.text.splitlines()
    if message.attachment:
        lines.append(f"<{message.attachment.name}>")
    lines += [" ".join(f"[{button.label}]" for button in row) for row in message.rows]
    return "\n".join([f"bot {verb}{reader}:", *(f"    {line}".rstrip() for line in lines)])
