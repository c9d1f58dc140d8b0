"""The package as a user gets it: installed outside the checkout, and run in another folder."""

import re
import shutil
import sys
from contextlib import AsyncExitStack
from functools import partial

import aiohttp
import pytest

from tests.support.discord import DiscordStandIn
from tests.support.installing import (
    EXAMPLE,
    PACKAGES,
    Environment,
    commit,
    copy_of_the_checkout,
    run,
)
from tests.support.page import SocketPage, page_settings
from tests.support.players import Players, open_lobby, open_table, prompt_for
from tests.support.process import HostProcess
from tests.support.telegram import TelegramStandIn


def files_of_packages(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    return {p.relative_to(folder) for p in found if p.is_file() and "__pycache__" not in p.parts}


@pytest.fixture
def source(tmp_path):
    return copy_of_the_checkout(tmp_path / "source")


def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", source)  # by way of the source archive
    return next(source.glob("dist/*.whl"))


def git_url(source):
    commit(source)
    return f"git+{source.as_uri()}"


def first_pictured(messages):
    return next((message for message in messages if message.attachment), None)


@pytest.mark.parametrize("package", [wheel, git_url])
async def test_an_installed_copy_plays_everywhere(tmp_path, source, package):
    installed = Environment(tmp_path / "environment")
    installed.install(package(source))
    assert files_of_packages(installed.packages) == files_of_packages(source)
    shutil.rmtree(source)

    alone = {"HOME": str(tmp_path), "PACING": "off"}
    run(installed.paizhuo, "play", "shuiyu", "hands=1", input="1\n" * 20, env=alone)
    records = run(installed.paizhuo, "export", env=alone)
    assert '{"result": [' in run(installed.paizhuo, "replay", "-", "--json", input=records)

    async with AsyncExitStack() as stack:
        servers = [
            await stack.enter_async_context(kind(flood_limits=False))
            for kind in (DiscordStandIn, TelegramStandIn)
        ]
        program = (installed.paizhuo, "run")
        host = await stack.enter_async_context(
            HostProcess(tmp_path, *servers, program=program, **page_settings())
        )
        for server in servers:
            server.answer_seconds = 60
            group, mei = server.group("周五"), server.user("梅", "zh-CN")
            await mei.command(mei.dm, "/help")
            await open_table(server, group, [mei], "/play wind hands=1", computers=1)
            # Any hand of this game begins with a picture, whatever is dealt.
            pictured = await server.until(partial(first_pictured, mei.inbox))
            assert "接风" in pictured.text
        await play_a_hand_from_a_chat_and_the_page(servers[1])
        assert await host.stop() == 0
    assert "Traceback" not in host.log


async def play_a_hand_from_a_chat_and_the_page(server):
    group, jon = server.group("Friday"), server.user("Jon")
    lobby = await open_lobby(server, group, [jon], "/play wind hands=1")
    await jon.command(group, "/invite")
    link = await server.until(lambda: re.search(r"(http\S+)#j=\w+", server.transcript(group)))
    async with aiohttp.request("GET", link[1]) as response:
        assert "main.js" in await response.text()
    async with SocketPage(link[0], name="Ada") as page, Players(server, [jon]):
        await jon.press(lobby, "Deal")
        await page.play_a_hand()
        await server.until(lambda: group.find(button="Rematch"))
    assert sorted(seat["gain"] for seat in page.screen["seats"]) == [-20, 20]


async def test_the_example_plug_in_plays_in_a_chat(tmp_path, source, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # which hides the example, if it is installed
    installed = Environment(tmp_path / "environment")
    installed.install(source, shutil.copytree(EXAMPLE, tmp_path / "highcard"))
    async with (
        TelegramStandIn(flood_limits=False) as server,
        HostProcess(tmp_path, server, program=(installed.paizhuo, "run")) as host,
    ):
        group, mei, jon = server.group("Friday"), server.user("Mei"), server.user("Jon", "zh-CN")
        for user in (mei, jon):
            await user.command(user.dm, "/start")
        await open_table(server, group, [mei, jon], "/play highcard hands=1")
        for optional in ("/hint", "/learn highcard", "/rules 比大小"):
            await mei.command(mei.dm, optional)
        await server.until(lambda: mei.find("ace low") and prompt_for(mei))
        await mei.press(prompt_for(mei), "Double")
        await jon.press(await server.until(lambda: prompt_for(jon)), "不加倍")
        await server.until(lambda: group.find(button="Rematch"))
        _status, records, _errors = await host.cli("export")
    assert '"moves": ["0 double", "1 hold"]' in records
    assert "Mei: Double" in server.transcript(group)
    assert "Traceback" not in host.log
    run(installed.paizhuo, "verify", "-", input=records)
    run(installed.paizhuo, "simulate", "highcard", "--hands", "20", "--players", "easy,random")


def test_the_example_is_as_short_as_the_guide_says():
    assert sum(path.read_bytes().count(b"\n") for path in EXAMPLE.rglob("*.py")) < 100
