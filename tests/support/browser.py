"""The table page in Chromium, used as a person would: by what can be seen and touched."""

import asyncio
import json
import shutil
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from playwright.async_api import async_playwright

from adapters.config.settings import Address
from adapters.web.server import serving
from bot.chat import Button
from bot.messages import actions
from bot.tables import plans
from tests.support.chat import World
from tests.support.new_database import prepare
from tests.support.page import SCREENS, free_port, link_for
from tests.support.shared import ROOT, give_up

UPRIGHT, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 720)

_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

# Where a finger would touch each card: in the strip that its neighbours leave showing.
_CARD_POINTS = """() => [...document.querySelectorAll("#hand button")].map((card) => {
    const { x, y } = card.getBoundingClientRect();
    return [x + 12, y + 24];
})"""
_OUT_OF_SIGHT = """async () => {
    await Promise.allSettled(document.getAnimations().map((moving) => moving.finished));
    const isCovered = (part) => {
        const { x, y, right, bottom } = part.getBoundingClientRect();
        const isInside = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
        return !isInside || !part.contains(document.elementFromPoint(x + 12, y + 24));
    };
    const overflows = (part) =>
        part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
    const all = (selector) => [...document.querySelectorAll(selector)];
    return [
        ...all("#hand button, #actions > .buttons > *").filter(isCovered),
        ...all("html, #table, #felt").filter(overflows),
        ...all("img").filter((image) => image.complete && !image.naturalWidth),
    ].map((part) => part.id || part.outerHTML.slice(0, 120));
}"""


@asynccontextmanager
async def chromium(*flags):
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        give_up("needs Chromium: apt install chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", *flags]
        )
        try:
            yield browser
        finally:
            await browser.close()


class Phone:
    """One tab. `screen` is the last one that it was sent, and `faults` what went wrong in it."""

    def __init__(self, page):
        self.page, self.screen, self.faults = page, {}, []
        self.frames, self.sent = [], []
        self._changed = asyncio.Event()
        page.on("websocket", self._listen)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda note: "Policy" in note.text and self.faults.append(note.text))

    @classmethod
    async def open(cls, context, link):
        phone = cls(await context.new_page())
        await phone.page.goto(link)
        await phone.page.locator("#loading").wait_for(state="hidden")
        return phone

    @property
    def turn(self):
        return self.screen.get("turn")

    @property
    def cards(self):
        return self.page.locator("#hand button")

    @property
    def picked(self):
        return self.page.locator("#hand [aria-pressed=true]")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def button(self, label, within="body"):
        return self.page.locator(within).get_by_role("button", name=label, exact=True)

    async def until(self, condition, seconds=60):
        async with asyncio.timeout(seconds):
            while not (found := condition()):
                self._changed.clear()
                await self._changed.wait()
        return found

    async def shows_turn(self, serial):
        await self.until(lambda: {"type": "shown", "serial": serial} in self.sent)

    @asynccontextmanager
    async def acting(self):
        """Waits for the host's answer to what is done inside, which it must not refuse."""
        before = len(self.frames)
        yield
        [done] = await self.until(lambda: [f for f in self.frames[before:] if f["type"] == "done"])
        assert not done.get("is_refused"), self.frames[before:]

    async def press(self, label, within="body"):
        async with self.acting():
            await self.button(label, within).first.tap()

    async def choose_from_menu(self, label):
        await self.page.locator(".icon.menu:visible").tap()
        await self.press(label, "#dialog")

    async def card_points(self):
        return await self.page.evaluate(_CARD_POINTS)

    async def tap_cards(self, *positions):
        points = await self.card_points()
        for position in positions:
            await self.page.touchscreen.tap(*points[position])

    async def sweep(self, first, last):
        points, screen = (
            await self.card_points(),
            await self.page.context.new_cdp_session(self.page),
        )
        for kind, touched in (("Start", [first]), ("Move", [last]), ("End", [])):
            fingers = [{"x": points[card][0], "y": points[card][1]} for card in touched]
            touch = {"type": f"touch{kind}", "touchPoints": fingers}
            await screen.send("Input.dispatchTouchEvent", touch)

    async def pick(self, data):
        """Returns the cards of that move, once it has tapped them. None if it has none."""
        pick = next((p for p in self.turn.get("picks", ()) if p["data"] == data), None)
        if pick is None:
            return None
        cards = []
        for place in sorted(pick["places"], key=len):
            cards.append(next(card for card in place if card not in cards))
        await self.tap_cards(*cards)
        return cards

    async def move(self, data):
        """By the touches that this move takes."""
        controls = [each for row in self.screen.get("controls", ()) for each in row]
        async with self.acting():
            if cards := await self.pick(data):
                await self._play(cards, data)
            elif own := next((each for each in controls if each.get("data") == data), None):
                await self._touch(self.button(own["label"], "#actions"))
            else:
                await self._compose(data, controls)

    async def out_of_sight(self):
        """Cards and buttons that are covered, blank or off the screen, and what would scroll."""
        return await self.page.evaluate(_OUT_OF_SIGHT)

    async def barriers(self):
        """What axe finds against WCAG and its own best practices."""
        if not _AXE.exists():
            give_up("needs axe-core: npm ci")
        await self.page.evaluate(f"window.axe || void (() => {{ {_AXE.read_text()} }})()")
        found = await self.page.evaluate("axe.run({ resultTypes: ['violations'] })")
        return [
            (rule["id"], node["html"][:120])
            for rule in found["violations"]
            for node in rule["nodes"]
        ]

    async def _play(self, cards, data):
        lit = self.page.locator(".play.is-primary")
        if self.screen.get("picks_one"):
            await self.tap_cards(*cards)
        elif await lit.count() > 1:
            label = next(pick["label"] for pick in self.turn["picks"] if pick["data"] == data)
            await self._touch(self.button(label, "#actions"))
        else:
            await self._touch(lit)

    async def _compose(self, data, controls):
        if opener := next((each for each in controls if "data" not in each), None):
            await self.button(opener["label"], "#actions").tap()
        for depth, label in enumerate(_steps_to(data, self.turn["taps"])):
            await self.button(label, f".step >> nth={depth}").tap()
        if self.turn.get("confirms_taps"):
            await self.page.locator(".picker .is-primary").tap()

    async def _touch(self, target):
        """Quicker than `tap`, which watches it stand still first."""
        box = await target.bounding_box()
        await self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def _listen(self, socket):
        socket.on("framereceived", lambda text: self._note(self.frames, text))
        socket.on("framesent", lambda text: self._note(self.sent, text))

    def _note(self, log, text):
        if text:
            log.append(message := json.loads(text))
            if message["type"] in (*SCREENS, "lesson"):
                self.screen = message.get("table", message)
            self._changed.set()


def _steps_to(data, taps):
    for tap in taps:
        if tap.get("data") == data:
            return [tap["label"]]
        if further := _steps_to(data, tap.get("further", ())):
            return [tap["label"], *further]
    return None


class Phones(AsyncExitStack):
    """Opens phones that share nothing, and closes them. None may have had a fault."""

    def __init__(self, browser):
        super().__init__()
        self.browser, self.opened = browser, []

    async def context(self, size=UPRIGHT, **settings):
        usual = {"has_touch": True, "reduced_motion": "reduce", "locale": "en"}
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = await self.browser.new_context(viewport=viewport, **usual | settings)
        self.push_async_callback(context.close)
        return context

    async def open(self, link, size=UPRIGHT, context=None, **settings):
        self.opened.append(await Phone.open(context or await self.context(size, **settings), link))
        return self.opened[-1]

    async def __aexit__(self, *error):
        await super().__aexit__(*error)
        assert [fault for phone in self.opened for fault in phone.faults] == []


@asynccontextmanager
async def served_world(folder, seed=1, **policy):
    """A `World` whose page is on a loopback port."""
    address = Address("127.0.0.1", free_port())
    url, database = f"http://{address.host}:{address.port}", f"sqlite:///{folder}/paizhuo.db"
    async with (
        World(prepare(database), seed, page_url=url, **policy) as world,
        serving(world.host, address, url),
    ):
        yield world


def _must_choose(table, seat):
    """A standing answer, such as to pass when beaten, would take the turn from under a finger."""
    return table.legal(seat.player) and plans.decide(table, seat) is None


class Sitting:
    """A table of a `served_world`, with its first seat at a phone. All play the strong moves."""

    def __init__(self, world, group, users, phone):
        self.world, self.group, self.users, self.phone = world, group, users, phone

    @classmethod
    async def at(cls, world, phones, line, names, *, deal=True, language="en", **settings):
        group = world.group()
        users = [await world.user(name, locale=language) for name in names]
        await users[0].say(group, "/settings pictures=off")
        await users[0].say(group, f"/play {line}")
        for user in users[1:]:
            await user.say(group, "/join")
        link = await link_for(users[0], group)
        sitting = cls(world, group, users, await phones.open(link, locale=language, **settings))
        if deal:
            await users[0].say(group, "/deal")
        return sitting

    @property
    def moves_made(self):
        return len(self.table.record.moves)

    @property
    def table(self):
        [(newest,)] = self.world.sql("SELECT max(id) FROM tables")
        return self.world.stored(newest)

    def best_move(self, place=0):
        """Its button's data."""
        table = self.table
        seat = table.people[place]
        legal = table.legal(seat.player)
        move = table.game.players["strong"](table.view(seat.player), legal, self.world.dice)
        return actions.Move(table.id, seat.player, seat.serial, table.move_code(move)).data

    async def turns(self):
        """Plays the others, and yields whenever the phone shows its turn, until the hand ends."""
        while True:
            await self.world.wait(1)  # within the limit on presses a minute
            if not (table := self.table).hand:
                break
            asked = [n for n, seat in enumerate(table.people) if _must_choose(table, seat)]
            if asked and asked[-1]:
                user = self.users[asked[-1]]
                await user.press(user.messages[-1], Button("", self.best_move(asked[-1])))
            elif asked:
                await self.phone.shows_turn(table.people[0].serial)
                yield self.best_move()
        await self.phone.until(lambda: self.phone.screen["phase"] != "hand")

    async def finish_hand(self):
        """By touch. At each turn all must be in sight. Returns how many turns that took."""
        count = 0
        async for move in self.turns():
            hidden = await self.phone.out_of_sight()
            assert hidden == [], hidden
            await self.phone.move(move)
            count += 1
        return count

    async def next_turn(self, is_wanted=lambda turn: True):
        """Plays on to a turn of the phone's, and returns its best move."""
        async with aclosing(self.turns()) as turns:
            async for move in turns:
                if is_wanted(self.phone.turn):
                    return move
                await self.phone.move(move)
        raise AssertionError("the hand ended first")
