"""A loopback relay in front of a test's PostgreSQL, whose connections can fall silent."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from tests.support.postgres import with_port


class Relay:
    """A silent connection stays open at both ends, and drops whatever is sent over it."""

    def __init__(self, database_url, port=0):
        self._target, self._port = database_url, port
        self._passing, self._writers, self._tasks = set(), [], set()
        self._passes_new = True
        self._last_words = None

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self._port)
        self.url = with_port(self._target, self._server.sockets[0].getsockname()[1])
        return self

    async def __aexit__(self, *_error):
        self._server.close()
        for writer in self._writers:
            writer.close()
        await asyncio.gather(*self._tasks)

    def go_silent(self, *, new_ones_too=False):
        self._passing.clear()
        self._passes_new = not new_ones_too

    def go_silent_after(self, words, cut_before=None):
        """Once the server has been sent these bytes, so that only its answer is lost."""
        self._last_words, self._cut_before = words, cut_before

    async def _serve(self, from_client, to_client):
        self._tasks.add(asyncio.current_task())
        target = urlsplit(self._target)
        from_server, to_server = await asyncio.open_connection(target.hostname, target.port or 5432)
        self._writers += [to_client, to_server]
        if self._passes_new:
            self._passing |= {to_client, to_server}
        await asyncio.gather(self._pass(from_client, to_server), self._pass(from_server, to_client))

    async def _pass(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if writer in self._passing:
                    if self._last_words and self._last_words in data:
                        data = data.partition(self._cut_before)[0] if self._cut_before else data
                        self._last_words = None
                        self.go_silent()
                    writer.write(data)
        if writer in self._passing:
            writer.close()
