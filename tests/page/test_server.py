"""The page's files and socket, from `paizhuo run`."""

import asyncio
import signal
import socket

import aiohttp
import pytest
import pytest_asyncio

from bot.config import limits
from tests.support.page import SocketPage, page_settings, text_of
from tests.support.players import open_table
from tests.support.process import HostProcess
from tests.support.telegram import TelegramStandIn

PUBLIC = "https://table.invalid/play"

pytestmark = pytest.mark.asyncio(loop_scope="module")


class Served:
    def __init__(self, host, server, group, users):
        self.host, self.server, self.group, self.users = host, server, group, users
        self.root = f"http://127.0.0.1:{host.settings['WEB_LISTEN']}"

    async def app_address(self, user):
        hand = await self.server.until(lambda: user.find(button="Open the table"))
        return (await user.press(hand, "Open the table")).url

    def page(self, link=PUBLIC, **more):
        return SocketPage(link, via=self.root, **more)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def served(tmp_path_factory):
    settings = page_settings() | {"WEB_URL": PUBLIC, "PACING": "on"}
    async with (
        TelegramStandIn() as server,
        HostProcess(tmp_path_factory.mktemp("host"), server, **settings) as host,
    ):
        group, users = server.group("Friday"), [server.user("Mei"), server.user("Jon")]
        await open_table(server, group, users, "/play wind turn=10m")
        yield Served(host, server, group, users)
        assert "Traceback" not in host.log


async def test_the_files_come_small_and_under_a_strict_policy(served):
    async with aiohttp.ClientSession() as session:
        for prefix in ("", "/play"):
            async with session.get(f"{served.root}{prefix}/") as page:
                assert page.status == 200 and page.headers["Content-Encoding"] == "gzip"
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert page.headers["Referrer-Policy"] == "no-referrer"
        known = {"If-None-Match": page.headers["ETag"]}
        async with session.get(served.root, headers=known) as again:
            assert again.status == 304
        async with session.get(f"{served.root}/static/..%2Fserver.py") as outside:
            assert outside.status == 404


async def test_launch_data_names_the_player_unless_it_is_forged_or_old(served):
    mei, jon = served.users
    link, data = await served.app_address(mei), served.server.launch_data
    async with served.page(link, launch=data(mei)) as page:
        assert page.hand and page.screen["seats"][0]["name"] == "Mei"
    for refused in (data(mei).replace(str(mei.id), str(jon.id)), data(mei, age=7200), "hash=1"):
        async with served.page(link, launch=refused) as page:
            assert "no longer works" in text_of(*page.screen["lines"])
    async with served.page(link) as watcher:
        assert watcher.screen["seats"] and not watcher.hand
    assert page.entry["key"] not in served.host.log


@pytest.mark.parametrize(
    "origin", ["https://other.invalid", "http://table.invalid", "null", "http://["]
)
async def test_another_sites_page_is_refused(served, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        async with served.page(headers={"Origin": origin, "Host": "other.invalid"}):
            pass


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["x" * (limits.LONGEST_PAGE_MESSAGE + 1)], 1009),
        (["not JSON"], 1008),
        (['{"x": ' + "[" * 8000], 1008),
        (['{"type": "shown", "serial": -1}'], 1008),
        (['{"type": "act", "id": "\\ud800", "data": ""}'], 1008),
        (['{"type": "visible", "is_visible": true}'] * limits.PAGE_MESSAGES_PER_MINUTE, 1008),
    ],
)
async def test_what_no_page_would_send_ends_the_connection(served, messages, code):
    async with served.page() as page:
        for message in messages:
            await page.socket.send_str(message)
        with pytest.raises(ConnectionError):
            await page.until(lambda: False)
        assert page.socket.close_code == code


async def test_a_page_that_leaves_during_the_handshake_leaves_no_traceback(served):
    upgrade = ("Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13")
    lines = (
        "GET /socket HTTP/1.1",
        "Host: x",
        *upgrade,
        f"Sec-WebSocket-Key: {'A' * 22}==",
        "",
        "",
    )
    served.host.process.send_signal(signal.SIGSTOP)
    try:
        for _ in range(5):
            with socket.create_connection(
                ("127.0.0.1", served.host.settings["WEB_LISTEN"])
            ) as gone:
                gone.sendall("\r\n".join(lines).encode())
    finally:
        served.host.process.send_signal(signal.SIGCONT)
    async with served.page():
        assert "Traceback" not in served.host.log


async def test_the_limit_on_connections_goes_by_the_address_that_a_proxy_adds(served):
    def from_(address):
        return served.page(headers={"X-Forwarded-For": f"10.0.0.1, {address}"})

    crowd = [from_("2001:db8::1") for _ in range(limits.PAGES_PER_ADDRESS)]
    try:
        await asyncio.gather(*(page.open() for page in crowd))
        with pytest.raises(ConnectionError):
            async with from_("2001:db8::2"):
                pass
        async with from_("192.0.2.7") as other:
            assert other.screen["type"] == "door"
    finally:
        await asyncio.gather(*(page.close() for page in crowd))
