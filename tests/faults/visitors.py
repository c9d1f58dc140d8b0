"""A party's people at the table page: some from a chat, a guest, and somebody who only watches."""

import asyncio
import itertools
import math
import re
import time
from collections import Counter
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl, urlsplit

from tests.faults.evidence import Period, Press
from tests.faults.frames import parts_of
from tests.faults.tabs import Tab
from tests.support.page import brought_by

_SENT_TWICE, _HINT, _OLD_MOVE, _JUMP_IN = 0.15, 0.05, 0.02, 0.03
_RETRY_SECONDS = 1
_LOST_FOR = 4  # seconds at no open table, after which they look for a new link
_ADDRESSES = (f"10.0.{number // 250}.{number % 250 + 1}" for number in itertools.count())


class Visitor:
    """Each has one tab at a time, and now and then a second."""

    def __init__(self, party, roots, evidence, dice):
        self.party, self.dice, self.counts = party, dice, Counter()
        self.tabs = []
        self._roots, self._evidence, self._address = roots, evidence, next(_ADDRESSES)
        self._entry, self._tried = {}, {}

    @property
    def reader(self):
        """The id of their account, if they have one."""
        return None

    async def visit(self):
        """Until it is cancelled. Once the party is over, the page only stays open."""
        while True:
            async with self._absent():
                while not self._entry.get("key") and not self._entry.get("code"):
                    self._entry = await self._way_in() or await asyncio.sleep(1, {})
            async with self._tab() as tab:
                is_lost = await self._stay(tab)
            self._entry = {} if is_lost else self._entry

    async def _way_in(self):
        raise NotImplementedError

    async def _stay(self, tab):
        """Returns whether they need a new link."""
        last_at_table = time.monotonic()
        while self.party.is_over or time.monotonic() - last_at_table < _LOST_FOR:
            await asyncio.sleep(1)
            if not tab.screen or self._is_at_home_in(tab.screen):
                last_at_table = time.monotonic()
        return True

    @asynccontextmanager
    async def _absent(self):
        """It counts from now, as the run may end first."""
        absences, at = self._evidence.absences, len(self._evidence.absences)
        absences.append(Period(self.reader, time.time(), math.inf))
        yield
        absences[at] = absences[at]._replace(end=time.time())

    def _is_at_home_in(self, screen):
        return screen.get("phase") not in (None, "closed")

    @asynccontextmanager
    async def _tab(self):
        tab = Tab(self._entry, self._roots, self._address, self._see, self.dice)
        self.tabs.append(tab)
        staying = asyncio.create_task(tab.stay_open())
        try:
            yield tab
        finally:
            self.tabs.remove(tab)
            self._entry = tab.entry
            self.counts["page connection"] += tab.connections
            staying.cancel()
            await asyncio.wait([staying])
            if not staying.cancelled():
                staying.result()

    def _see(self, tab, frame, at):
        self._evidence.see_frame(tab.page, self.reader, frame, at)


class Watcher(Visitor):
    async def _way_in(self):
        """A player shows the table on a big screen."""
        for tab in [tab for visitor in self.party.visitors for tab in visitor.tabs]:
            if self._is_at_home_in(tab.screen) and (sheet := (await tab.act("share")).get("sheet")):
                return brought_by(sheet["link"])
        return None


class Player(Visitor):
    async def visit(self):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(super().visit())
            tasks.create_task(self._play(tasks))

    async def _stay(self, tab):
        async with asyncio.TaskGroup() as tasks:
            staying = tasks.create_task(super()._stay(tab))
            upsets = [self._hide, self._lose_network, self._close, self._open_second_tab]
            while not (await asyncio.wait([staying], timeout=self.dice.uniform(3, 14)))[0]:
                is_in = tab.entry.get("key") and not self.party.is_over
                if is_in and await self.dice.choice(upsets)(tab) == "closed":
                    staying.cancel()
        return not staying.cancelled()

    async def _hide(self, tab):
        self.counts["hidden page"] += 1
        async with self._absent():
            await tab.set_visible(False)
            await asyncio.sleep(self.dice.uniform(0.5, 9))
        if "turn" in tab.screen:  # it came while nobody looked
            self._evidence.see_turn(tab.page, self.reader, time.time())
        await tab.set_visible(True)

    async def _lose_network(self, tab):
        self.counts["page cut off"] += 1
        async with self._absent():
            await tab.lose_network(self.dice.uniform(2, 14))

    async def _close(self, tab):
        """For a reload, or for longer."""
        self.counts["closed page"] += 1
        async with self._absent():
            tab.is_cut_off = True
            await tab.page.close()
            await asyncio.sleep(self.dice.choice([0.2, self.dice.uniform(3, 9)]))
        return "closed"

    async def _open_second_tab(self, tab):
        self.counts["second tab"] += 1
        self._entry = tab.entry
        async with self._tab():
            await asyncio.sleep(self.dice.uniform(2, 8))

    def _is_at_home_in(self, screen):
        return super()._is_at_home_in(screen) and bool(screen["seats"][0].get("is_mine"))

    async def _play(self, tasks):
        earlier = []
        while not self.party.is_over:
            await asyncio.sleep(self.dice.uniform(0.02, self.party.think))
            await self.party.doze(self.reader, self.dice)
            tabs = [tab for tab in self.tabs if tab.is_in_sight and tab.screen]
            if not tabs or self.party.is_over:
                continue
            tab = self.dice.choice(tabs)
            if earlier and self.dice.random() < _OLD_MOVE:
                tasks.create_task(self._send(tab, self.dice.choice(earlier[-5:])))
            if data := self._choose(tab):
                if tab.page.turn and "hint" in tab.page.turn and self.dice.random() < _HINT:
                    tasks.create_task(tab.act(tab.page.turn["hint"]["data"]))
                tasks.create_task(self._send(tab, data))
                earlier += [data] * data.startswith("move|")
                if data.startswith("move|") and self.dice.random() < _SENT_TWICE:
                    self.counts["move sent twice"] += 1
                    again = self.dice.choice([data, *tab.page.moves[:1]])
                    tasks.create_task(self._send(self.dice.choice(tabs), again))

    def _choose(self, tab):
        offered = [part.get("data", "") for part in parts_of(tab.screen.get("controls", []))]
        wanted = ("back|", "all|") if self.dice.random() < _JUMP_IN else ("back|",)
        if "next table is open" in str(tab.screen.get("notice")):
            wanted = ("rematch|",)
        choices = tab.page.moves or [data for data in offered if data.startswith(wanted)]
        if not choices or time.monotonic() - self._tried.get(choices[0], 0) < _RETRY_SECONDS:
            return None
        self._tried = {choices[0]: time.monotonic()}
        return self.dice.choice(choices)

    async def _send(self, tab, data):
        presses, index = self.party.presses, len(self.party.presses)
        presses.append(Press("page", self.reader, data, False))
        done = (await tab.act(data)).get("done")
        presses[index] = presses[index]._replace(accepted=bool(done and "is_refused" not in done))


class FromAChat(Player):
    def __init__(self, user, *rest):
        super().__init__(*rest)
        self._user = user

    @property
    def reader(self):
        return self._user.id

    async def _way_in(self):
        for message in reversed(self._user.inbox[-5:]):
            if (button := message.button("Open the table")) and (button.url or button.app):
                link = button.url or (await self._user.press(message, button)).url
                launch = dict(parse_qsl(urlsplit(link).fragment)).get("tgWebAppData", "")
                return brought_by(link) | {"launch": launch}
        home = self.party.groups[self._user.server]
        if self._user.server.connected and self.dice.random() < 0.2:
            await self._user.command(home, "/hand")
        return None


class Guest(Player):
    def __init__(self, name, *rest):
        super().__init__(*rest)
        self._name, self._key = name, ""

    @property
    def reader(self):
        return self._key.partition(".")[0] or None

    async def _way_in(self):
        invitation = await self.party.invitation()
        code = re.search(r"#j=(\w+)", invitation or "")
        return code and {"code": code[1], "guest": self._key, "name": self._name}

    def _see(self, tab, frame, at):
        if frame["type"] == "entered":
            self._key = frame.get("guest") or self._key
        super()._see(tab, frame, at)
