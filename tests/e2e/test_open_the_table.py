"""**Open the table** takes the fewest taps that a chat allows, and shows nobody another's key."""

import re
import time
from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

import pytest

from adapters.web.launch import read_launch
from bot.tables import keys
from tests.support.local_host import LocalHost
from tests.support.postgres import free_port

LABEL, HTTPS, HTTP = "Open the table", "https://cards.example.org/t", "http://192.0.2.7:8470"
PERSONAL = re.compile(r"\d+-\d+-\d+-\d+-[0-9a-f]{32}")
only_discord = pytest.mark.parametrize("platform", ["discord"])
only_telegram = pytest.mark.parametrize("platform", ["telegram"])


@pytest.fixture
def hosting(server, group, tmp_path):
    @asynccontextmanager
    async def hosting(url):
        shown_to_all = []
        server.watchers.append(
            lambda m: m.chat is group and not m.only_for and shown_to_all.append(repr(m))
        )
        async with LocalHost(tmp_path, server, WEB_URL=url, WEB_LISTEN=str(free_port())) as host:
            yield host
        assert not PERSONAL.search("\n".join([*shown_to_all, host.log]))
        assert "Traceback" not in host.log

    return hosting


async def open_lobby(server, group, users):
    for user in users:
        await user.command(user.dm, "/help")
    await users[0].command(group, "/play wind")
    await users[1].command(group, "/join")
    return await server.until(lambda: group.find("2 of", button="Deal"))


async def deal(server, group, users):
    await users[0].command(group, "/deal")
    board = await server.until(lambda: group.find(button="My hand"))
    return board, [await server.until(lambda u=u: u.dm.find(button="Details")) for u in users]


def key_in(button, url):
    assert button.url.startswith(f"{url}/#k=")
    return keys.read(button.url.partition("#k=")[2])


def launched(server, reply):
    """The page's address, the player and the key, as the Mini App gets them."""
    parts = urlsplit(reply.url)
    launch = read_launch(parse_qs(parts.fragment)["tgWebAppData"][0], server.token, time.time())
    key = launch.start or parse_qs(parts.query)["k"][0]
    return f"{parts.scheme}://{parts.netloc}{parts.path}", launch.user, keys.read(key)


async def test_without_an_address_nothing_mentions_a_page(server, host, group, users):
    await open_lobby(server, group, users)
    await deal(server, group, users)
    for line in ("/invite", "/help", "/hand"):
        await users[0].command(group, line)
    await server.until(lambda: "/join " in server.transcript())
    assert not re.search(f"{LABEL}|browser|#j=", server.transcript())


async def test_the_lobby_the_board_and_each_hand_offer_it(server, hosting, group, users):
    async with hosting(HTTPS):
        lobby = await open_lobby(server, group, users)
        assert lobby.button(LABEL)
        board, hands = await deal(server, group, users)
        await server.until(lambda: not lobby.button("Add computer"))
        await users[0].press(board, "My hand")
        hidden = await server.until(
            lambda: next((m for m in users[0].inbox if m.only_for and m.button("Details")), None)
        )
        assert all(message.button(LABEL) for message in (lobby, board, hidden, hands[1]))


@only_discord
async def test_discord_shows_each_their_own_link(server, hosting, group, users):
    async with hosting(HTTPS):
        await open_lobby(server, group, users)
        board, hands = await deal(server, group, users)
        mine, theirs = (key_in(hand.button(LABEL), HTTPS) for hand in hands)
        assert mine.person != theirs.person and mine.chat == theirs.chat
        [shown] = (await users[0].press(board, LABEL)).messages
        assert shown.only_for is users[0] and key_in(shown.button(LABEL), HTTPS) == mine
        onlooker = server.user("Ada")
        [shown] = (await onlooker.press(board, LABEL)).messages
        key = key_in(shown.button(LABEL), HTTPS)
        assert shown.only_for is onlooker and key.chat == mine.chat
        assert key.person not in (0, mine.person, theirs.person)


@only_telegram
async def test_telegram_opens_a_mini_app_with_one_tap(server, hosting, group, users):
    server.main_app = f"{HTTPS}/"
    async with hosting(HTTPS):
        await open_lobby(server, group, users)
        board, hands = await deal(server, group, users)
        for message in (board, hands[1]):
            opened = launched(server, await users[1].press(message, LABEL))
            assert opened == (f"{HTTPS}/", users[1].id, keys.Key(1))
        assert not PERSONAL.search(repr(hands))


@only_telegram
@pytest.mark.parametrize("url", [HTTPS, HTTP])
async def test_without_a_main_app_a_press_leads_to_the_private_chat(
    server, hosting, group, users, url
):
    async with hosting(url):
        lobby = await open_lobby(server, group, users)
        for user in (users[1], server.user("Ada", reachable=False)):
            await server.follow(user, (await user.press(lobby, LABEL)).url)
            offer = await server.until(lambda user=user: user.dm.find(button=LABEL))
            if url == HTTPS:
                assert launched(server, await user.press(offer, LABEL))[1] == user.id
            else:
                assert key_in(offer.button(LABEL), url).person


@only_telegram
async def test_a_made_up_link_opens_no_table(server, hosting, group, users):
    async with hosting(HTTP):
        lobby, stranger = await open_lobby(server, group, users), server.user("Eve")
        await users[1].command(users[1].dm, "/play dice")
        start, payload = (await users[0].press(lobby, LABEL)).url.split("=")
        chat, table, signature = payload.split("-")
        others = [f"w{number}" for number in range(5) if f"w{number}" != chat]
        for parts in (
            (chat, table, "0" * 32),
            (chat, "2", signature),
            (chat, "99", signature),
            (chat, table, "x"),
            *((other, table, signature) for other in others),
        ):
            count = len(stranger.dm.messages)
            await server.follow(stranger, f"{start}={'-'.join(parts)}")
            await server.until(lambda count=count: len(stranger.dm.messages) > count)
            assert not stranger.dm.find(button=LABEL)
            await stranger.command(stranger.dm, "/tables")
            await server.until(lambda count=count: len(stranger.dm.messages) > count + 1)


async def test_a_closed_table_says_so(server, hosting, group, users):
    async with hosting(HTTPS):
        lobby = await open_lobby(server, group, users)
        button = lobby.button(LABEL)
        await users[0].command(group, "/end")
        await server.until(lambda: not lobby.button(LABEL) or lobby.deleted)
        assert "has closed" in (await users[1].press(lobby, button)).text


async def test_an_invitation_has_a_link_for_guests_that_can_be_tapped(
    server, hosting, group, users
):
    async with hosting(HTTPS):
        await open_lobby(server, group, users)
        await users[0].command(group, "/invite")
        invitation = await server.until(lambda: group.find("#j=") or users[0].find("#j="))
    code = re.search(r"/join (\w+)", invitation.text)[1]
    links = [text for style, text in invitation.styled if style in ("url", "link")]
    assert links[0] == f"{HTTPS}/#j={code}"
    assert ("cannot find the bot" in invitation.text) == (server.name == "discord")
