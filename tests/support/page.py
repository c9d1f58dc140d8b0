"""People at the table page, with no browser: on a `World`'s host, or over a real WebSocket."""

import asyncio
import json
import re
import secrets
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import aiohttp
import msgspec

from bot.page.door import Account
from bot.page.page import Parcel
from bot.page.protocol import Done, Enter, FromPage
from bot.page.reader import Reader
from tests.support.postgres import free_port

URL = "https://table.invalid"
SCREENS = ("door", "home", "table")
# A seat's key, which holds the host's number for its person, or a guest's, with their account.
KEY = re.compile(r"\d+-(?P<player>\d+)-\d+-\d+-[0-9a-f]{32}|(?P<guest>\d+)\.[0-9a-f]{32}")


def page_settings():
    """For a `HostProcess` or a `LocalHost`."""
    port = free_port()
    return {"WEB_URL": f"http://127.0.0.1:{port}", "WEB_LISTEN": port}


def brought_by(link):
    """What the script takes from an address."""
    parts = urlsplit(link)
    given = dict(parse_qsl(parts.query) + parse_qsl(parts.fragment))
    return {"key": given.get("k", ""), "code": given.get("j", "")}


def text_of(*lines):
    return "\n".join("".join(span[0] for span in line) for line in lines)


class Visitor:
    """Does what the script does. `frames` has all that came, and `received` the same as text."""

    def __init__(self, link="", **entry):
        self.entry = brought_by(link) | entry
        self.received, self.frames, self.screen = [], [], {}
        self.is_visible = self.tells_of_turns = True
        self.on_frame = None
        self._shown, self._arrived = None, asyncio.Event()

    @property
    def turn(self):
        return self.screen.get("turn")

    @property
    def hand(self):
        return [card["face"] for group in self.screen.get("hand", ()) for card in group["cards"]]

    @property
    def moves(self):
        """The data of each legal move."""
        found = [pick["data"] for pick in (self.turn or {}).get("picks", ())]
        found += [c["data"] for row in self.screen.get("controls", ()) for c in row if "data" in c]
        taps = list((self.turn or {}).get("taps", ()))
        for tap in taps:
            found.append(tap.get("data", ""))
            taps += tap.get("further", ())
        return list(dict.fromkeys(data for data in found if data.startswith("move|")))

    def last(self, kind):
        return next(frame for frame in reversed(self.frames) if frame["type"] == kind)

    def control(self, label, within=None):
        """The first with this label anywhere in a frame, by default the screen."""
        parts = [within or self.screen]
        for part in parts:
            if isinstance(part, dict) and "data" in part and label in part.get("label", ""):
                return part
            if isinstance(part, dict | list):
                parts += part.values() if isinstance(part, dict) else part
        return None

    async def enter(self, **more):
        before, self._shown = len(self.frames), None
        await self.send(type="enter", is_visible=self.is_visible, **self.entry | more)
        await self.until(lambda: any(f["type"] in SCREENS for f in self.frames[before:]))
        return self

    async def press(self, label, within=None):
        return await self.act(self.control(label, within)["data"])

    async def act(self, data):
        """Returns the frames that came until it was done, by their type."""
        before, name = len(self.frames), secrets.token_hex(4)
        await self.send(type="act", id=name, data=data)
        await self.until(lambda: any(frame.get("id") == name for frame in self.frames[before:]))
        own = [frame for frame in self.frames[before:] if frame.get("id", name) == name]
        return {frame["type"]: frame for frame in own}

    async def play_a_hand(self):
        """With the first legal move each time. Returns its turns."""
        turns = []
        while await self.until(lambda: self.turn or self.screen.get("result")) is self.turn:
            turns.append(self.turn)
            await self.act(self.moves[0])
            await self.until(lambda: (self.turn or {}).get("serial") != turns[-1]["serial"])
        return turns

    async def set_visible(self, is_visible):
        self.is_visible = is_visible
        await self.send(type="visible", is_visible=is_visible)
        await self._tell_of_turn()

    async def until(self, condition, seconds=60):
        async with asyncio.timeout(seconds):
            while not (found := condition()):
                self._arrived.clear()
                await self._arrived.wait()
        return found

    async def send(self, **message):
        raise NotImplementedError

    async def _take(self, text):
        if not text:  # a sign of life
            return
        self.received.append(text)
        self.frames.append(frame := json.loads(text))
        if frame["type"] == "entered":
            guest = frame.get("guest") or self.entry.get("guest", "")
            locale = self.entry.get("locale", "")
            self.entry = {"key": frame.get("key", ""), "guest": guest, "locale": locale}
        elif frame["type"] in SCREENS:
            self.screen = frame
            await self._tell_of_turn()
        if self.on_frame:
            self.on_frame(frame)
        self._arrived.set()

    async def _tell_of_turn(self):
        serial = self.turn and self.turn["serial"]
        if serial and serial != self._shown and self.is_visible and self.tells_of_turns:
            self._shown = serial
            await self.send(type="shown", serial=serial)


class WorldPage(Visitor):
    """`page = await WorldPage(world, link).open()`, on a `World(url, page_url=URL)`.

    `user` is the person for whom a Mini App would vouch. Each step waits for all that follows.
    """

    def __init__(self, world, link="", *, user=None, address="192.0.2.1", **entry):
        super().__init__(link, **entry)
        self.world, self.address, self.page = world, address, None
        self._account = user and Account(user.place.platform, user.actor.user)
        self._flushed = asyncio.Event()

    async def open(self, **more):
        self.page = self.world.host.pages.open(self.address, self.close)
        self._reading = asyncio.create_task(self._read())
        self.world.pages.append(self)
        await self.enter(**more)
        await self.world.settled()
        return self

    def close(self, silent_for=0):
        if self in self.world.pages:
            self.world.pages.remove(self)
            self._reading.cancel()
            self.world.host.pages.close(self.page, silent_for)

    async def act(self, data):
        answered = await super().act(data)
        await self.world.settled()
        return answered

    async def send(self, **message):
        pages, read = self.world.host.pages, msgspec.convert(message, FromPage)
        if isinstance(read, Enter):
            await pages.enter(self.page, read, self._account)
        else:
            await pages.receive(self.page, read)

    async def flush(self):
        """Wait for all that the host has for it."""
        self._flushed.clear()
        self.page.send(Parcel.of(Done("flushed"), Reader(self.page.language)))
        await self._flushed.wait()

    async def _read(self):
        async for data in self.page.frames():
            if b'"flushed"' in data:
                self._flushed.set()
            else:
                await self._take(data.decode())


class SocketPage(Visitor):
    """`async with SocketPage(link) as page:` has entered. After a cut, `open` comes back.

    `via` is the worker's own address, if that is not the link's.
    """

    def __init__(self, link, *, via="", headers=None, **entry):
        super().__init__(link, **entry)
        parts = urlsplit(link)
        self.root = via or f"{parts.scheme}://{parts.netloc}{parts.path}".rstrip("/")
        self._headers = {"Origin": f"{parts.scheme}://{parts.netloc}"} | (headers or {})
        self._session = self.socket = self._reading = None

    async def __aenter__(self):
        try:
            return await self.open()
        except BaseException:
            await self.close()
            raise

    async def __aexit__(self, *_error):
        await self.close()

    @property
    def is_connected(self):
        return self._reading is not None and not self._reading.done()

    async def open(self, **more):
        await self.close()
        self._session = aiohttp.ClientSession()
        self.socket = await self._session.ws_connect(f"{self.root}/socket", headers=self._headers)
        self._reading, self._has_ended = asyncio.create_task(self._read()), False
        return await self.enter(**more)

    def fall_silent(self):
        """As when the network is lost: nothing is read or answered, and nothing is closed."""
        reading, self._reading = self._reading, None
        reading.cancel()

    def give_up(self):
        self._has_ended = True
        self._arrived.set()

    async def close(self):
        if self._reading:
            self._reading.cancel()
        if self._session:
            await self._session.close()

    async def until(self, condition, seconds=60):
        """Raises `ConnectionError` if the host hangs up first."""
        await super().until(lambda: condition() or self._has_ended, seconds)
        if found := condition():
            return found
        raise ConnectionError(f"closed with {self.socket.close_code}")

    async def send(self, **message):
        await self.socket.send_json(message)

    async def _read(self):
        try:
            with suppress(ConnectionError):
                async for message in self.socket:
                    if message.type == aiohttp.WSMsgType.TEXT:
                        await self._take(message.data)
        finally:
            self._has_ended |= asyncio.current_task() is self._reading
            self._arrived.set()


async def link_for(user, group):
    """The one that this user alone is shown, for the group's table."""
    shown = next(s for s in reversed(group.messages) if any(button.app for button in s.buttons))
    await user.press(shown, next(button for button in shown.buttons if button.app))
    return [button.url for shown in user.messages for button in shown.buttons if button.app][-1]


async def pages_of(group, *users):
    return [await WorldPage(user.world, await link_for(user, group)).open() for user in users]


async def invitation(user, group):
    return re.search(r"\S+#j=\w+", await user.say(group, "/invite"))[0]


async def play_on(world, pages, until):
    """Make random moves from these pages, and wait for everybody else."""
    for _ in range(3000):
        if until():
            return
        if asked := [page for page in pages if page.turn]:
            page = world.dice.choice(asked)
            world.time.elapsed += 0.6  # within the limit on presses a minute
            done = await page.act(world.dice.choice(page.moves))
            assert not done["done"].get("is_refused"), done
        else:
            await world.wait(2)
    raise AssertionError("the game did not get there")
