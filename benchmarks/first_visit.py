"""How long a first visit to the table page takes on a slow link, until cards can be picked.

python -m benchmarks.first_visit [VISITS]
"""

import asyncio
import sys
from contextlib import suppress
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.support.browser import Phones, chromium, served_world
from tests.support.page import link_for

BYTES_A_SECOND = 1_600_000 / 8
ROUND_TRIP = 0.15
HANDSHAKES = {"HTTP": 1, "HTTPS": 2}  # round trips before a connection's first byte
_PACKET = 1460

_NOTE_THE_HAND = """window.playableAt = new Promise((resolve) => {
    const note = () => requestAnimationFrame(() => resolve(performance.now()));
    new MutationObserver(() => document.querySelector("#hand button") && note())
        .observe(document, { childList: true, subtree: true });
});"""


class SlowLink:
    """A loopback relay. All its connections share one line each way, the WebSocket too."""

    def __init__(self, port: int, handshakes: int) -> None:
        self._port, self._handshakes = port, handshakes
        self._busy_until = {"up": 0.0, "down": 0.0}
        self.carried = {"up": 0, "down": 0}

    async def serve(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        await asyncio.sleep(self._handshakes * ROUND_TRIP)
        from_host, to_host = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(
            self._carry("up", from_page, to_host), self._carry("down", from_host, to_page)
        )

    async def _carry(
        self, way: str, source: asyncio.StreamReader, to: asyncio.StreamWriter
    ) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await source.read(_PACKET):
                self.carried[way] += len(packet)
                begins = max(loop.time(), self._busy_until[way])
                self._busy_until[way] = begins + len(packet) / BYTES_A_SECOND
                loop.call_at(self._busy_until[way] + ROUND_TRIP / 2, to.write, packet)
        await asyncio.sleep(ROUND_TRIP)
        to.close()


async def visit(browser, link: str, handshakes: int) -> tuple[float, int]:
    """Seconds, and the bytes that came. Nothing is cached."""
    address = urlsplit(link)
    slow = SlowLink(address.port, handshakes)
    async with await asyncio.start_server(slow.serve, "127.0.0.1", 0) as relay:
        relayed = address._replace(netloc=f"127.0.0.1:{relay.sockets[0].getsockname()[1]}")
        async with Phones(browser) as phones:
            context = await phones.context()
            await context.add_init_script(_NOTE_THE_HAND)
            phone = await phones.open(relayed.geturl(), context=context)
            playable_at = await phone.page.evaluate("playableAt")
        await asyncio.sleep(3 * ROUND_TRIP)  # for the connections to close
    return playable_at / 1000, slow.carried["down"]


async def main(visits: int = 5) -> None:
    print(f"{'game':<10}{'link':<7}{'median s':>9}{'most s':>8}{'KB':>6}")
    async with chromium() as browser:
        for game in ("doudizhu", "changpai"):
            with TemporaryDirectory() as folder:
                async with served_world(folder) as world:
                    group, mei, *_others = await world.table(game, ("Mei", "Jon", "Ada"))
                    link = await link_for(mei, group)
                    for kind, handshakes in HANDSHAKES.items():
                        runs = [await visit(browser, link, handshakes) for _ in range(visits)]
                        times, sizes = zip(*runs, strict=True)
                        figures = (
                            f"{median(times):>9.2f}{max(times):>8.2f}{max(sizes) / 1024:>6.0f}"
                        )
                        print(f"{game:<10}{kind:<7}{figures}")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
