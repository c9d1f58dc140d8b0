"""What `paizhuo run` serves, in the test's own process, so that it can run on simulated time."""

import asyncio
import io
import logging
import os
import sqlite3
from contextlib import AsyncExitStack, closing
from functools import partial
from random import Random
from unittest.mock import patch

from adapters.config.settings import load_settings
from adapters.service import serving
from adapters.service.stopping import StopSignal
from bot.store.database import Database
from tests.support.new_database import prepare, share_statements
from tests.support.process import Installation


class LocalHost(Installation):
    """Use it as a `HostProcess`. Its dice are seeded, and its `log` is plain and unredacted."""

    def __init__(self, folder, *servers, **settings):
        super().__init__(folder, *servers, **settings)
        self._log = logging.StreamHandler(io.StringIO())
        self._serving = None

    async def __aenter__(self):
        self._levels = {logging.getLogger(name): logging.INFO for name in ("adapters", "bot")}
        self._swap_levels()
        logging.getLogger().addHandler(self._log)
        try:
            await self.start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_error):
        try:
            await self.stop()
        finally:
            logging.getLogger().removeHandler(self._log)
            self._swap_levels()

    @property
    def log(self):
        return self._log.stream.getvalue()

    @property
    def running(self):
        return self._serving is not None and not self._serving.done()

    async def start(self):
        self.write_settings()
        with (
            patch.dict(os.environ, self.environment, clear=True),
            patch.object(serving, "Policy", partial(serving.Policy, dice=Random(1))),
        ):
            with patch("signal.signal"):  # Ctrl-C must still stop the tests
                self._stop = StopSignal()
            self._serving = asyncio.create_task(self._serve(load_settings(self.folder / ".env")))
            for server in self.servers:
                await server.until(lambda server=server: server.connected or not self.running)
        assert self.running, self._serving.result()

    async def stop(self):
        """As SIGTERM does."""
        if self.running:
            with patch("signal.signal"):
                self._stop.request()
            await self._serving
            for server in self.servers:
                await server.drop_connections()

    async def kill(self):
        """Leaves what SIGKILL would: nothing more reaches the chats or the SQLite file."""
        with (
            closing(sqlite3.connect(self.folder / "paizhuo.db")) as file,
            closing(sqlite3.connect(":memory:")) as left,
        ):
            file.backup(left)
            async with AsyncExitStack() as cut_off:
                for server in self.servers:
                    await cut_off.enter_async_context(server.down("503"))
                await self.stop()
            left.backup(file)

    async def restart(self):
        await self.kill()
        await self.start()

    async def _serve(self, settings):
        with closing(Database(prepare(settings.database_url))) as database:
            database.migrate()
            share_statements(database)
            await serving._serve(settings, database, self._stop)

    def _swap_levels(self):
        for logger, level in self._levels.items():
            self._levels[logger] = logger.level
            logger.setLevel(level)
