"""A browser's tab at the table page. It comes back by itself, to any worker, as the script does."""

import asyncio
import time
from contextlib import suppress

import aiohttp

from tests.support.page import URL, SocketPage

_RETRY_SECONDS = (0.2, 0.6)
_LOST = (OSError, aiohttp.ClientError, TimeoutError)


class Tab:
    def __init__(self, entry, roots, address, on_frame, dice):
        """`roots` are the workers' addresses, and `address` is the one that a proxy would add."""
        self.entry, self._roots, self._on_frame, self._dice = entry, roots, on_frame, dice
        self._headers = {"X-Forwarded-For": address}
        self.is_visible, self.is_cut_off = True, False
        self.page = None  # the present connection
        self.connections = 0

    @property
    def screen(self):
        return self.page.screen if self.page and self.page.is_connected else {}

    @property
    def is_in_sight(self):
        return self.is_visible and not self.is_cut_off

    async def stay_open(self):
        """Until it is cancelled."""
        while True:
            self.page = page = self._new_page(self._take, self.is_visible)
            try:
                with suppress(*_LOST):
                    await page.open()
                    self.connections += 1
                    await page.set_visible(self.is_visible)
                    await page.until(lambda: False, None)
            finally:
                await asyncio.shield(page.close())
            while self.is_cut_off:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            await asyncio.sleep(self._dice.uniform(*_RETRY_SECONDS))

    async def set_visible(self, is_visible):
        self.is_visible = is_visible
        if self.screen:
            with suppress(*_LOST):
                await self.page.set_visible(is_visible)

    async def lose_network(self, seconds):
        """Nothing is closed: the host must notice the silence."""
        if self.screen:
            page, self.is_cut_off = self.page, True
            page.fall_silent()
            await asyncio.sleep(seconds)
            self.is_cut_off = False
            page.give_up()

    async def act(self, data):
        """The frames that answered it, or none if the connection was lost first."""
        if self.screen:
            with suppress(*_LOST):
                return await self.page.act(data)
        return {}

    async def true_screen(self):
        """What a new page is shown."""
        with suppress(*_LOST):
            async with self._new_page(None, False) as fresh:
                return fresh.screen
        return None

    def _new_page(self, on_frame, is_visible):
        page = SocketPage(URL, via=self._dice.choice(self._roots), headers=self._headers)
        page.entry, page.on_frame, page.is_visible = self.entry, on_frame, is_visible
        return page

    def _take(self, frame):
        self.entry = self.page.entry
        self.page.received.clear()
        self._on_frame(self, frame, time.time())
