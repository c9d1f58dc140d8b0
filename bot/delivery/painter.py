"""Has pictures drawn by a second process, and keeps the latest.

A thread would take the interpreter's lock from the event loop at every statement and write.
"""

import asyncio
import logging
import sys
import zlib
from collections import OrderedDict, deque
from collections.abc import Sequence
from contextlib import suppress

from bot import metrics
from bot.chat import Attachment
from bot.pictures import easel

_EASEL = (sys.executable, "-P", "-m", easel.__name__)
_KEPT = 1024  # a hand's picture goes with every edit of its message
_PATIENCE = 10.0  # for one picture, and also the rest after the process has failed

log = logging.getLogger(__name__)


class Painter:
    """The process starts with the first picture, and again if it dies or hangs."""

    def __init__(self, command: Sequence[str] = _EASEL, patience: float = _PATIENCE) -> None:
        self._command, self._patience = command, patience
        self._drawn: OrderedDict[bytes, Attachment] = OrderedDict()
        self._unsent: list[bytes] = []
        self._awaited: deque[asyncio.Future[Attachment | None]] = deque()
        self._has_orders = asyncio.Event()
        self._input: asyncio.StreamWriter | None = None
        self._task: asyncio.Task[None] | None = None
        self._rests_until = float("-inf")

    async def picture(self, spec: bytes) -> Attachment | None:
        """None if it cannot be drawn. The text says all that it would show."""
        picture = self._drawn.pop(spec, None) or await self._order(spec)
        if picture:
            self._drawn[spec] = picture
            if len(self._drawn) > _KEPT:
                self._drawn.popitem(last=False)
        return picture

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        self._give_up(until=float("inf"))

    async def _order(self, spec: bytes) -> Attachment | None:
        loop = asyncio.get_running_loop()
        if loop.time() < self._rests_until:
            return None
        answer: asyncio.Future[Attachment | None] = loop.create_future()
        self._awaited.append(answer)
        self._unsent.append(easel.framed(spec))
        self._send()
        self._has_orders.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._employ())
        return await answer

    def _send(self) -> None:
        if self._input and not self._input.is_closing():
            self._input.write(b"".join(self._unsent))
            self._unsent.clear()

    async def _employ(self) -> None:
        try:
            await self._run_process()
        except (OSError, EOFError) as error:
            metrics.ERRORS.labels("picture").inc()
            log.error("the process that draws pictures failed", extra={"error": type(error)})
        finally:
            self._give_up(until=asyncio.get_running_loop().time() + self._patience)

    async def _run_process(self) -> None:
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(*self._command, stdin=pipe, stdout=pipe)
        assert process.stdin
        assert process.stdout
        try:
            self._input = process.stdin
            self._send()
            while await self._has_orders.wait():
                async with asyncio.timeout(self._patience):
                    length = int.from_bytes(await process.stdout.readexactly(easel.LENGTH_BYTES))
                    self._hand_over(await process.stdout.readexactly(length))
        finally:
            self._input = None
            process.stdin.close()
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()  # its end is not reported while its output lies unread

    def _hand_over(self, content: bytes) -> None:
        picture = None
        if content.startswith(easel.PNG_MARK):
            picture = Attachment(f"cards-{zlib.crc32(content):08x}.png", content)
        else:
            metrics.ERRORS.labels("picture").inc()
            log.error("a picture could not be drawn", extra={"reason": content.decode()})
        answer = self._awaited.popleft()
        if not answer.cancelled():
            answer.set_result(picture)
        if not self._awaited:
            self._has_orders.clear()

    def _give_up(self, until: float) -> None:
        self._rests_until = until
        for answer in self._awaited:
            if not answer.cancelled():
                answer.set_result(None)
        self._awaited.clear()
        self._unsent.clear()
        self._has_orders.clear()
