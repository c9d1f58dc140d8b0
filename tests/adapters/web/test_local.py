"""`paizhuo play --web`, as a process at a terminal, with pages on real sockets."""

import asyncio
import io
import re
import signal
import socket
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import ifaddr
import pytest
import segno

from adapters.web.lan import lan_address
from adapters.web.local import PORT
from tests.support.page import SocketPage, text_of
from tests.support.terminal import Player


@pytest.fixture
def mei(tmp_path):
    return Player(tmp_path)


@asynccontextmanager
async def playing(player, *arguments, **environment):
    """What it has printed, and the addresses in that. Ctrl-C must end it cleanly."""
    with player.sit("play", *arguments, "--quick", **environment) as terminal:
        await asyncio.to_thread(terminal.wait_for, "Ctrl-C")
        yield terminal.text, *re.findall(r"http://\S+", terminal.text)
        terminal.process.send_signal(signal.SIGINT)
        assert await asyncio.to_thread(terminal.exit_status) == 0
        assert "Ctrl-C" in terminal.text.splitlines()[-1]


def names_at(page):
    return [seat["name"] for seat in page.screen["seats"]]


async def test_it_opens_the_browser_on_a_menu_with_no_settings(mei, tmp_path):
    del mei.environment["DATABASE_URL"]
    opened = tmp_path / "opened"
    browser = f"sh -c 'echo $0 > {opened}.part && mv {opened}.part {opened}' %s"
    async with playing(mei, "--web", BROWSER=browser) as (_text, link), SocketPage(link) as page:
        assert urlsplit(link).hostname == "127.0.0.1"
        assert (page.screen["type"], page.screen["name"]) == ("home", "Mei")
        assert len(page.screen["games"]) >= 5
        async with asyncio.timeout(60):
            while not opened.exists():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
    assert opened.read_text().strip() == link


async def test_a_game_on_the_command_line_is_dealt_and_each_evening_is_the_same_person_s(mei):
    for _evening in range(2):
        words = "--web", "wind", "hands=1", "--bots", "3", "--level", "easy", "--name", "小梅"
        async with playing(mei, *words) as (_text, link), SocketPage(link) as page:
            assert len(names_at(page)) == 4 and names_at(page)[0] == "小梅"
            while (
                await page.until(lambda: page.turn or page.screen["phase"] == "closed") is not True
            ):
                await page.act(page.moves[0])
    ledger = mei.run("export", "--csv").stdout
    assert len(mei.records()) == 2 and len(set(re.findall(r"person-\d+", ledger))) == 1


async def test_a_busy_port_gives_way_and_a_chosen_language_holds(mei):
    with socket.socket() as taken:
        with suppress(OSError):  # another test has it
            taken.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            taken.bind(("127.0.0.1", PORT))
            taken.listen()
        async with (
            playing(mei, "--web", "wind", "--language", "zh") as (text, link),
            SocketPage(link, locale="en-US") as page,
        ):
            assert urlsplit(link).port != PORT
            assert "牌桌" in text and "接风" in page.screen["title"]


async def test_a_friend_in_the_room_scans_the_code_and_sits(mei):
    if (address := lan_address(ifaddr.get_adapters())) is None:
        done = mei.run("play", "--lan")
        assert done.returncode == 2 and "on no local network" in done.stderr
        return
    async with playing(mei, "--web", "--lan", "dice") as (text, own, shared):
        assert shared == f"http://{address}:{urlsplit(own).port}/"
        segno.make(shared, micro=False).terminal(code := io.StringIO(), border=2, compact=True)
        assert code.getvalue() in text.replace("\r", "")
        async with SocketPage(own) as page, SocketPage(shared) as friend:
            assert page.screen["phase"] == "lobby" and friend.screen["type"] == "door"
            await friend.enter(name="Jon")
            await friend.act(friend.screen["tables"][0]["data"])
            await page.until(lambda: names_at(page) == ["Mei", "Jon"])
            assert (await page.act("/invite"))["sheet"]["link"].startswith(f"{shared}#j=")


def test_a_wrong_game_is_refused_before_anything_listens(mei):
    done = mei.run("play", "--web", "doudizhu", "--bots", "7")
    assert (done.returncode, done.stdout) == (2, "") and "Change --bots" in done.stderr


async def test_a_link_that_no_phone_can_open_says_so(mei):
    async with playing(mei, "--web", "dice") as (_text, link), SocketPage(link) as page:
        for data in ("/invite", "share"):
            sheet = (await page.act(data))["sheet"]
            assert "--lan" in text_of(*sheet["panel"]["lines"]) and "image" not in sheet
