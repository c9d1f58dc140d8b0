"""How long a first visit to the table page takes on a slow link, until cards can be picked.

    python -m benchmarks.first_visit [VISITS]

It goes straight to the host over HTTP, and through Caddy over HTTPS if `caddy` is on the PATH.
"""

import asyncio
import shutil
import sys
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.support.browser import Phones, chromium, served_world
from tests.support.page import free_port, link_for

BYTES_A_SECOND = 1_600_000 / 8
ROUND_TRIP = 0.15
_PACKET = 1460
_CADDYFILE = """{{
    admin off
    auto_https disable_redirects
    skip_install_trust
    default_sni 127.0.0.1
    default_bind 127.0.0.1
}}
https://127.0.0.1:{port} {{
    tls internal
    reverse_proxy 127.0.0.1:{host_port}
}}
"""

_NOTE_THE_HAND = """window.playableAt = new Promise((resolve) => {
    const note = () => requestAnimationFrame(() => resolve(performance.now()));
    new MutationObserver(() => document.querySelector("#hand button") && note())
        .observe(document, { childList: true, subtree: true });
});"""


class SlowLink:
    """A loopback relay. All its connections share one line each way, the WebSocket too."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._busy_until = {"up": 0.0, "down": 0.0}
        self.carried = {"up": 0, "down": 0}

    async def serve(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP)  # TCP's handshake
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


@asynccontextmanager
async def through_caddy(link: str, folder: str) -> AsyncIterator[str]:
    address, port = urlsplit(link), free_port()
    settings = _CADDYFILE.format(port=port, host_port=address.port)
    command = (shutil.which("caddy"), "run", "--adapter", "caddyfile", "--config", "-")
    caddy = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stderr=PIPE, env={"HOME": folder}
    )
    try:
        caddy.stdin.write(settings.encode())
        caddy.stdin.close()
        await asyncio.wait_for(caddy.stderr.readuntil(b"certificate obtained"), 60)
        yield address._replace(scheme="https", netloc=f"127.0.0.1:{port}").geturl()
    finally:
        caddy.kill()
        await caddy.wait()


async def visit(browser, link: str) -> tuple[float, int]:
    """Seconds, and the bytes that came. Nothing is cached."""
    address = urlsplit(link)
    slow = SlowLink(address.port)
    async with await asyncio.start_server(slow.serve, "127.0.0.1", 0) as relay:
        relayed = address._replace(netloc=f"127.0.0.1:{relay.sockets[0].getsockname()[1]}")
        async with Phones(browser) as phones:
            context = await phones.context()
            await context.add_init_script(_NOTE_THE_HAND)
            phone = await phones.open(relayed.geturl(), context=context)
            playable_at = await phone.page.evaluate("playableAt")
        await asyncio.sleep(3 * ROUND_TRIP)  # for the connections to close
    return playable_at / 1000, slow.carried["down"]


async def report(browser, game: str, link: str, visits: int) -> None:
    times, sizes = zip(*[await visit(browser, link) for _ in range(visits)], strict=True)
    figures = f"{median(times):>9.2f}{max(times):>8.2f}{max(sizes) / 1024:>6.0f}"
    print(f"{game:<10}{urlsplit(link).scheme:<7}{figures}")


async def main(visits: int = 5) -> None:
    print(f"{'game':<10}{'link':<7}{'median s':>9}{'most s':>8}{'KB':>6}")
    # Caddy signs its own certificate. A refusal and a second try would cost round trips.
    async with chromium("--ignore-certificate-errors") as browser:
        for game in ("doudizhu", "changpai"):
            with TemporaryDirectory() as folder:
                async with served_world(folder) as world:
                    group, mei, *_others = await world.table(game, ("Mei", "Jon", "Ada"))
                    link = await link_for(mei, group)
                    await report(browser, game, link, visits)
                    if shutil.which("caddy"):
                        async with through_caddy(link, folder) as secure:
                            await report(browser, game, secure, visits)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
