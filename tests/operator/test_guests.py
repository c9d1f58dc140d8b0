"""The operator's commands, on the guests of a running host."""

import json
import re

import pytest

from tests.support.page import SocketPage, page_settings, text_of
from tests.support.process import HostProcess
from tests.support.telegram import TelegramStandIn


class Evening:
    def __init__(self, host, server):
        self.host, self.server = host, server
        self.mei, self.group = server.user("Mei"), server.group("Friday Night")

    async def open(self):
        for line in ("/play wind", "/invite"):
            await self.mei.command(self.group, line)
        invitation = await self.server.until(lambda: self.group.find("#j="))
        self.link = re.search(r"\S+#j=\w+", invitation.text)[0]

    async def lets_in(self, name):
        async with SocketPage(self.link, name=name) as page:
            assert page.screen["type"] == "table" or "no guests" in text_of(*page.screen["lines"])
            return page.screen["type"] == "table"

    async def run(self, *words):
        status, output, errors = await self.host.cli(*words)
        assert status == 0, errors
        return json.loads(output) if "--json" in words else output


@pytest.fixture
async def evening(tmp_path):
    async with (
        TelegramStandIn(flood_limits=False) as server,
        HostProcess(tmp_path, server, **page_settings()) as host,
    ):
        await (evening := Evening(host, server)).open()
        yield evening


async def test_all_guests_are_blocked_as_one(evening):
    assert await evening.lets_in("Jon") and await evening.lets_in("Ada")
    said = await evening.run("block", "web:guests")
    assert said.startswith("Every guest of the table page (web:guests) is blocked, and gone")
    lobby = await evening.server.until(lambda: evening.group.find("1 of 10", button="Deal"))
    assert lobby.button("Open the table") and not await evening.lets_in("Bo")
    [listed] = (await evening.run("chats", "--blocked", "--json"))["chats"]
    assert (listed["id"], listed["kind"]) == ("web:guests", "server")
    await evening.run("unblock", "web:guests")
    assert await evening.lets_in("Bo")


async def test_a_private_bot_takes_guests_only_when_told_to(evening):
    await evening.run("allow", f"telegram:{evening.group.id}")
    assert not await evening.lets_in("Jon")
    await evening.run("allow", "web:guests")
    assert await evening.lets_in("Jon")
    await evening.run("disallow", "web:guests")
    assert not await evening.lets_in("Ada")


async def test_one_guest_is_listed_and_erased_as_anybody_is(evening):
    assert await evening.lets_in("Jon")
    [jon] = (await evening.run("chats", "Jon", "--json"))["chats"]
    assert (jon["server"], jon["reachable"], jon["open_tables"]) == ("web:guests", None, 1)
    status, _output, errors = await evening.host.cli("erase", "web:guests", "--yes")
    assert status == 2 and "is no person" in errors
    assert "Jon" in await evening.run("erase", jon["id"], "--yes")
    assert not (await evening.run("chats", "Jon", "--json"))["chats"]
    assert re.search(r"Web +up since[^%]*\n", await evening.run("status"))
