"""A chat platform in memory and a clock moved by hand, for testing the host on its own."""

import asyncio
import itertools
import json
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random

import sqlalchemy

from adapters.web.platform import WebPlatform
from bot.chat import (
    Actor,
    AttachmentRefused,
    Command,
    Message,
    MessageGone,
    Place,
    Platform,
    Press,
    ThreadClosed,
    Traits,
    Unreachable,
)
from bot.clock import TimeSource
from bot.config.policy import Policy
from bot.host import Host
from bot.store.database import Database
from bot.tables.model import Table
from tests.support.new_database import share_statements
from tests.support.players import move_buttons

# One hides replies and may write first, as Discord does. The other is more like Telegram.
HIDDEN = Traits(
    2000,
    2000,
    5,
    5,
    answers_directly=True,
    user_opens_private_chat=False,
    hidden_limit=2000,
    hidden_is_free=True,
    hidden_has_pictures=True,
    hidden_stays_with_worker=True,
    edits_for=50 * 60,
)
OPEN = Traits(
    4096, 1024, 12, 8, answers_directly=False, user_opens_private_chat=True, hidden_limit=1024
)
LINK = "https://chat.invalid/bot?start="


class ManualTime(TimeSource):
    longest_stall = float("inf")

    def __init__(self):
        self.start = datetime(2027, 3, 8, 12, tzinfo=UTC).timestamp()
        self.elapsed = self.cpu_used = 0.0

    def wall(self):
        return self.start + self.elapsed

    def monotonic(self):
        return self.elapsed

    def cpu(self):
        return self.cpu_used


@dataclass
class Shown:
    id: str
    place: Place
    message: Message
    sent_on: float
    ephemeral: bool = False
    deleted: bool = False
    versions: list = field(default_factory=list)
    asked_in: Place | None = None  # where an ephemeral message really sits
    handle: str = ""  # by which `show_hidden` knows it

    @property
    def text(self):
        return self.message.text

    @property
    def buttons(self):
        return [button for row in self.message.buttons for button in row]

    @property
    def moves(self):
        return move_buttons(self)

    def button(self, label):
        return next(button for button in self.buttons if label in button.label)


class MemoryPlatform(Platform):
    def __init__(self, name, traits, time):
        self.name, self.traits, self.time = name, traits, time
        self.shown = []
        self.servers = {}  # by group
        self.closed = set()  # what refuses the bot: a chat, a thread, or (place, file type)
        self.before_call = None  # an async function of the place, to delay or fail a call
        self.hides = False  # whether it offers hidden messages, and those that it has still work
        self.calls = 0
        self.log = []  # the place and text of each send or edit that got through
        self.deletes = []  # the ids of each call
        self._ids = itertools.count(1)

    def new_id(self):
        return str(next(self._ids))

    async def serve(self, host):
        await host.connected(self.name, LINK if self.traits.user_opens_private_chat else "")

    async def close(self):
        pass

    async def send(self, place, message, key):
        await self._call(place, message)
        return self.show(place, message).id

    async def edit(self, place, message_id, message):
        await self._call(place, message)
        shown = next((s for s in self.shown if s.id == message_id and not s.deleted), None)
        if shown is None or shown.place.chat != place.chat:
            raise MessageGone
        shown.message = message
        shown.versions.append(message)

    async def delete(self, place, *message_ids):
        self.deletes.append(message_ids)
        for shown in self.shown:
            shown.deleted |= shown.id in message_ids

    async def check(self):
        if self.before_call:
            await self.before_call(Place(self.name, ""))

    async def show_hidden(self, place, handle, message):
        """A handle is its reader's id and a number. The message is listed with their own."""
        user = handle.partition(":")[0]
        shown = next((s for s in self.shown if s.handle == handle), None)
        if not self.hides or (shown and shown.deleted):
            raise MessageGone
        if message is None:
            await self.delete(place, shown and shown.id)
            return
        await self._call(place, message)
        if shown:
            shown.message = message
            shown.versions.append(message)
        else:
            shown = self.show(Place(self.name, user, private=True), message, ephemeral=True)
            shown.asked_in, shown.handle = place, handle

    def show(self, place, message, ephemeral=False):
        assert len(message.text) <= self.traits.text_limit
        assert len(message.buttons) <= self.traits.button_rows
        data = [button.data for row in message.buttons for button in row if button.data]
        assert len(set(data)) == len(data) and all(len(item) <= 64 for item in data)
        shown = Shown(self.new_id(), place, message, self.time.wall(), ephemeral, False, [message])
        self.shown.append(shown)
        return shown

    async def _call(self, place, message):
        self.calls += 1
        if self.before_call:
            await self.before_call(place)
        if place.chat in self.closed:
            raise Unreachable
        if place in self.closed:
            raise ThreadClosed
        if message.attachment and (place, message.attachment.name[-3:]) in self.closed:
            raise AttachmentRefused
        self.log.append((place, message.text))


class Room:
    """A group, or a user's private chat."""

    def __init__(self, platform, place, title=""):
        self.platform, self.place, self.title = platform, place, title

    @property
    def ever(self):
        return [shown for shown in self.platform.shown if shown.place == self.place]

    @property
    def messages(self):
        return [shown for shown in self.ever if not shown.deleted]

    @property
    def text(self):
        return "\n".join(shown.text for shown in self.messages)

    @property
    def all_said(self):
        return "\n".join(version.text for shown in self.ever for version in shown.versions)

    def last(self, words=""):
        return [shown for shown in self.messages if words in shown.text][-1]

    def with_button(self, label):
        return [s for s in self.messages if any(label in b.label for b in s.buttons)][-1]


class User(Room):
    def __init__(self, world, platform, name, locale):
        user = f"user-{platform.new_id()}-"
        super().__init__(platform, Place(platform.name, user, private=True))
        self.world, self.actor = world, Actor(user, name, locale)
        self.nicknames = {}  # by server

    @property
    def prompts(self):
        return [shown for shown in self.messages if shown.moves]

    async def say(self, room, line, *, settle=True, **extra):
        """Send a command. Returns all that was newly said to this user or in the room."""
        name, _, text = line[1:].partition(" ")
        fields = self._fields(room.place) | {"chat_title": room.title}
        fields |= {"ephemeral": self.platform.traits.answers_directly} | extra
        return await self._send(
            Command(place=room.place, name=name, text=text, **fields), room, settle
        )

    async def press(self, shown, button, *, settle=True, **extra):
        data = button.data if hasattr(button, "data") else shown.button(button).data
        place = shown.asked_in or shown.place
        fields = self._fields(place) | {"ephemeral": shown.ephemeral} | extra
        if self.platform.hides and not place.private:
            fields["hidden"] = shown.handle or f"{self.actor.user}:{fields['id']}"
        press = Press(place=place, data=data, message=shown.id, **fields)
        return await self._send(press, Room(self.platform, place), settle, shown)

    def _fields(self, place):
        server = self.platform.servers.get(place.chat, "")
        actor = self.actor._replace(nickname=self.nicknames.get(server, ""))
        return {"id": self.platform.new_id(), "actor": actor, "server": server}

    async def _send(self, event, room, settle, pressed=None):
        before = len(self.platform.shown)
        self.answer = answer = await self.world.host.handle(event)
        assert answer.stored or not self.world.is_strict, "the host failed; see the log"
        if self.platform.traits.answers_directly and pressed is None:
            assert answer.messages
        said = [answer.toast]
        for position, message in enumerate(answer.messages):
            if answer.replaces and position == 0:
                pressed.message = message
                said.append(message.text)
            else:
                place = room.place if answer.public else self.place
                shown = self.platform.show(place, message, not answer.public)
                shown.asked_in = room.place
                shown.handle = event.hidden if answer.opens_hidden else ""
        if settle:
            await self.world.settled()
        new = self.platform.shown[before:]
        said += [shown.text for shown in new if shown.place in (room.place, self.place)]
        return "\n".join(filter(None, said))


async def scores_of(game, user, group):
    """That game's page of `/scores`."""
    await user.say(group, "/scores")
    await user.press(scores := group.last(), game)
    return scores.text


class World:
    """A host with two platforms, on a real database."""

    def __init__(self, url, seed=1, **policy):
        self.url, self.database = url, Database(url)
        self.database.migrate()
        share_statements(self.database)
        self.time = ManualTime()
        self.hidden = MemoryPlatform("hidden", HIDDEN, self.time)
        self.open = MemoryPlatform("open", OPEN, self.time)
        self.policy = Policy(dice=Random(seed), **policy)
        self.dice = Random(seed)
        self.is_strict = True
        self.host = None
        self.pages = []  # those of `tests.support.page` that are open

    async def __aenter__(self):
        platforms = [self.hidden, self.open, *[WebPlatform()] * bool(self.policy.page_url)]
        self.host = Host(self.database, platforms, self.policy, time_source=self.time)
        await self.host.__aenter__()
        for platform in platforms:
            await platform.serve(self.host)
        await self.tick()
        return self

    async def __aexit__(self, *error):
        self.host.pages.hang_up()
        await self.host.__aexit__(*error)
        self.database.close()

    async def restart(self, downtime=0):
        await self.__aexit__(None, None, None)
        self.time.elapsed += downtime
        await self.__aenter__()

    def group(self, platform=None, title="Friday", server=""):
        platform = platform or self.hidden
        place = Place(platform.name, f"group-{platform.new_id()}")
        platform.servers[place.chat] = server
        return Room(platform, place, title)

    async def user(self, name, platform=None, locale="en", *, started=True, pictures=False):
        user = User(self, platform or self.hidden, name, locale)
        if started:
            await user.say(user, "/start" if pictures else "/settings pictures=off")
        return user

    async def table(self, line, names=("Mei", "Jon"), platform=None, computers=0, *, deal=True):
        """A group, and its people seated at a table. Unless the line says so, it has no end."""
        line += "" if re.search("hands=|match|比赛|endless", line) else " endless"
        group = self.group(platform)
        users = [await self.user(name, platform) for name in names]
        await users[0].say(group, "/settings pictures=off")
        await users[0].say(group, f"/play {line}")
        for user in users[1:]:
            await user.say(group, "/join")
        for _ in range(computers):
            await users[0].say(group, "/addbot easy")
        if deal:
            await users[0].say(group, "/deal")
        return group, *users

    async def wait(self, seconds):
        """Let time pass, stopping at everything that falls due on the way."""
        end = self.time.elapsed + seconds
        await self.host.settled()
        while self.time.elapsed < end:
            [(wake_at,)] = self.sql("SELECT min(wake_at) FROM tables")
            step = seconds if wake_at is None else max(wake_at - self.host.clock.now(), 0) + 1e-3
            self.time.elapsed = min(end, self.time.elapsed + step)
            await self.tick()

    async def tick(self):
        """A heartbeat, and all that follows from it."""
        await self.host.tick()
        await self.settled()

    async def settled(self):
        """Until the host is at rest, and the pages have had their frames and answered them."""
        await self.host.settled()
        if self.pages:
            for page in list(self.pages):
                await page.flush()
            await self.host.settled()

    async def play(self, users, until):
        """Press random move buttons, and wait for the computers."""
        for _ in range(3000):
            if until():
                return
            prompted = [user for user in users if user.prompts]
            if prompted:
                user = self.dice.choice(prompted)
                self.time.elapsed += 0.6  # within the limit on presses a minute
                await user.press(user.prompts[-1], self.dice.choice(user.prompts[-1].moves))
            else:
                await self.wait(2)
        raise AssertionError("the game did not get there")

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    def sql(self, statement, **values):
        with self.database.engine.begin() as connection:
            result = connection.execute(sqlalchemy.text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else []

    async def tamper(self, statement, **values):
        """Write from a thread, since the host may need the event loop to release its lock."""
        await asyncio.to_thread(self.sql, statement, **values)

    def stored(self, table_id=1):
        [(document,)] = self.sql("SELECT document FROM tables WHERE id = :id", id=table_id)
        return Table.load(document)

    def records(self):
        return [
            json.loads(record) for (record,) in self.sql("SELECT record FROM hands ORDER BY id")
        ]
