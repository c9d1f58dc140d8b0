import asyncio

import pytest

from adapters.discord import answers
from bot.chat import Actor, Answer, Attachment, Button, Command, Press
from bot.commands.catalogue import COMMANDS
from games.registry import all_games
from games.text import plain
from tests.support.discord import payloads
from tests.support.discord.adapter import place
from tests.support.recording_host import text

pytestmark = pytest.mark.usefixtures("platform")

MENU = text("Menu", buttons=((Button("Go", "go:1"),),))


@pytest.fixture
async def board(platform, group):
    await platform.send(place(group), MENU, "k")
    return group.messages[0]


@pytest.fixture(params=["quick", "slow"])
async def pace(request, server, host, monkeypatch):
    """A slow host answers only after the adapter has had to acknowledge without it."""
    monkeypatch.setattr(
        answers, "_SECONDS_BEFORE_DEFERRING", 60 if request.param == "quick" else 0.01
    )

    async def hold_back():
        host.may_answer.clear()
        await server.until(lambda: server.calls["answer"])
        host.may_answer.set()

    holding = asyncio.create_task(hold_back() if request.param == "slow" else asyncio.sleep(0))
    yield request.param
    await holding


async def test_every_command_is_registered_in_both_languages(server):
    assert list(server.commands) == [command.name for command in COMMANDS]
    for command in COMMANDS:
        chinese = server.commands[command.name]["description_localizations"]["zh-CN"]
        assert chinese == plain(command.description, "zh")
    game, options = server.commands["play"]["options"]
    assert (game["name"], options["name"]) == ("game", "options")
    assert [choice["value"] for choice in game["choices"]] == [each.id for each in all_games()]


async def test_a_command_reaches_the_host_with_its_options_in_order(server, host, group, mei):
    await server.slash(mei, group, "play", options="turn=2m hands=3", game="shuiyu")
    [event] = host.events
    assert event == Command(
        id=event.id,
        place=place(group),
        actor=Actor(mei.id, "Mei", "zh-CN"),
        chat_title="Friday Night #cards",
        server=group.guild,
        hidden=event.id,
        ephemeral=True,
        is_admin=False,
        name="play",
        text="shuiyu turn=2m hands=3",
    )


async def test_a_nickname_comes_with_its_server_and_never_from_a_dm(server, host, group, mei):
    mei.nicknames[group.guild] = "Shark"
    for chat in (group, server.thread(group, "late"), mei.dm):
        await mei.command(chat, "/help")
    seen = [(event.actor.name, event.actor.nickname, event.server) for event in host.events]
    assert seen == [("Mei", "Shark", group.guild)] * 2 + [("Mei", "", "")]


async def test_threads_and_dms_are_places(server, host, group, mei):
    thread = server.thread(group, "late")
    for chat in (thread, mei.dm):
        await mei.command(chat, "/help")
    assert [event.place for event in host.events] == [place(thread), place(mei.dm)]


async def test_rights_come_with_the_event(server, host, group, mei):
    locked = server.thread(group, "old")
    group.admins.add(mei)
    await mei.command(group, "/help")
    group.closed = True
    await mei.command(group, "/help")
    assert [(event.is_admin, event.can_post) for event in host.events] == [
        (True, True),
        (True, False),
    ]
    server.update(locked, locked=True)
    await mei.command(locked, "/help")
    assert not host.events[-1].can_post


async def test_a_press_says_whether_its_message_is_ephemeral(host, group, mei, board):
    host.answer = Answer((MENU,))
    [private] = (await mei.press(board, "Go")).messages
    await mei.press(private, "Go")
    assert all(isinstance(event, Press) and event.data == "go:1" for event in host.events)
    seen = [(event.message, event.ephemeral) for event in host.events]
    assert seen == [(board.id, False), (private.id, True)]


async def test_an_answer_is_private(pace, server, host, group, mei):
    picture = Attachment("hand.png", b"png")
    host.answer = Answer((text("one", attachment=picture), MENU))
    reply = await mei.command(group, "/hand")
    await server.until(lambda: reply.text == "one\nMenu")
    assert (group.messages, mei.inbox) == ([], reply.messages)
    assert (mei.inbox[0].attachment, mei.inbox[1].button("Go").data) == (picture, "go:1")
    assert server.calls["follow_up"] == {"quick": 1, "slow": 2}[pace]


async def test_a_public_answer_is_for_all_and_leaves_nothing_private(
    pace, server, host, group, mei
):
    host.answer = Answer((text("one"), text("two")), public=True)
    await mei.command(group, "/scores")
    await server.until(lambda: group.text == "one\ntwo" and not mei.inbox)
    assert host.chatter == [(place(group), 2)]


async def test_an_answer_can_replace_the_message_pressed(pace, server, host, group, mei, board):
    host.answer = Answer((text("Page 2"),), replaces=True, toast="Turned")
    await mei.press(board, "Go")
    await server.until(lambda: mei.find("Turned"))
    assert (group.messages, board.text, board.buttons) == ([board], "Page 2", [])


async def test_a_toast_is_a_private_reply_in_plain_text(pace, server, host, mei, board):
    host.answer = Answer(toast="It is **Jon**'s turn")
    await mei.press(board, "Go")
    await server.until(lambda: mei.find("It is **Jon**'s turn"))
    assert board.edits == 0


async def test_a_press_with_nothing_to_say_is_acknowledged(pace, host, mei, board):
    host.answer = Answer()
    reply = await mei.press(board, "Go")
    assert (reply.acknowledged, mei.inbox, board.edits) == (True, [], 0)


@pytest.mark.parametrize(
    ("answer", "shown"), [(Answer((text("Page 2"),), replaces=True), "Page 2"), (Answer(), "✓")]
)
async def test_a_press_that_crosses_the_deletion_of_its_message_is_answered(
    pace, server, platform, host, group, mei, board, caplog, answer, shown
):
    host.answer = answer
    await platform.delete(place(group), board.id)
    assert (await mei.press(board, "Go")).acknowledged
    await server.until(lambda: mei.find(shown))
    assert (group.messages, caplog.text) == ([], "")


async def test_a_hidden_message_is_not_deleted_under_a_press_that_awaits_its_answer(
    server, platform, host, group, mei, board
):
    host.answer = Answer((MENU,), opens_hidden=True)
    [hidden] = (await mei.press(board, "Go")).messages
    handle, host.answer = host.events[0].hidden, Answer((text("Page 2"),), replaces=True)
    await platform.show_hidden(place(group), handle, MENU)
    host.may_answer.clear()
    pressing = asyncio.create_task(mei.press(hidden, "Go"))
    await server.until(lambda: len(host.events) == 2)
    deleting = asyncio.create_task(platform.show_hidden(place(group), handle, None))
    await asyncio.wait([deleting], timeout=0.1)
    host.may_answer.set()
    await asyncio.gather(pressing, deleting)
    assert (hidden.text, mei.inbox, server.refusals[10008]) == ("Page 2", [], 0)


async def test_a_stalled_host_is_covered_for_without_help(server, host, group, mei):
    host.may_answer.clear()
    asking = asyncio.create_task(mei.command(group, "/hand"))
    await server.until(lambda: server.calls["answer"])
    host.may_answer.set()
    assert (await asking).text == "Noted."


async def test_a_repeated_event_is_handled_once(server, host, group, mei):
    server.inject("repeat")
    await mei.command(group, "/join")
    await mei.command(group, "/deal")
    assert ([event.name for event in host.events], server.calls["answer"]) == (["join", "deal"], 2)


async def test_the_rest_of_an_answer_follows_a_lost_response(server, host, group, mei):
    host.answer = Answer((text("one"), text("two")))
    server.inject("lost_answer", call="answer")
    reply = await mei.command(group, "/rules")
    await server.until(lambda: reply.text == "one\ntwo")


async def test_an_answer_that_is_too_late_is_logged_without_its_token(server, group, mei, caplog):
    server.answer_seconds = 0
    reply = await mei.command(group, "/help")
    await server.until(lambda: "10062" in caplog.text)
    assert not reply.acknowledged
    assert "interaction-token" not in caplog.text


async def test_only_other_peoples_messages_count_as_chatter(server, host, group, mei, board):
    thread = server.thread(group, "late")
    await mei.say(group, "hello")
    await mei.say(thread, "hello")
    await server.until(lambda: len(host.chatter) >= 2)
    assert (host.chatter, host.events) == ([(place(group), 1), (place(thread), 1)], [])


@pytest.mark.parametrize(
    ("typed", "name", "arguments"),
    [("kill 1", "move", "kill 1"), (" /Join  ABCD ", "join", "ABCD"), ("/", "move", "/")],
)
async def test_text_in_a_dm_is_a_move_or_a_pasted_command(
    server, host, mei, typed, name, arguments
):
    await mei.say(mei.dm, typed)
    await server.until(lambda: mei.dm.text == "Noted.")
    [event] = host.events
    assert (event.place, event.name, event.text) == (place(mei.dm), name, arguments)


async def test_the_host_hears_when_the_bot_is_removed_and_added_again(
    server, platform, host, group
):
    await platform._client.wait_until_ready()  # before that, any server counts as an old one
    server.remove_bot(group)
    await server.until(lambda: place(group) in host.closed)
    server.add_bot(group)
    await server.until(lambda: host.opened == [place(group)])


@pytest.mark.parametrize("how", ["closed", "hidden"])
async def test_the_host_hears_when_a_channel_closes_and_opens(server, host, group, mei, how):
    server.update(group, **{how: True})
    await mei.command(group, "/play")
    assert (host.closed, host.opened, host.events[0].can_post) == ([place(group)], [], False)
    server.update(group, **{how: False})
    await server.until(lambda: host.opened == [place(group)])


async def test_a_hidden_channel_is_not_renamed(server, host, group, mei):
    server.update(group, hidden=True)
    await mei.command(group, "/play")
    assert host.events[0].chat_title == ""


async def test_the_host_hears_of_each_right_that_comes_back(server, host, group, mei):
    thread = server.thread(group, "table")
    for allowed in (False, True):
        server.update(group, files_allowed=allowed)
        server.update(thread, locked=not allowed)
        await mei.command(group, "/help")
    assert (host.closed, host.opened) == ([], [place(group), place(thread)])
    for rights in (payloads.MEMBER & ~payloads.SEND_MESSAGES, payloads.MEMBER):
        role = {"id": group.guild, "name": "@everyone", "permissions": str(rights)}
        server.gateway.dispatch(None, "GUILD_ROLE_UPDATE", {"guild_id": group.guild, "role": role})
        await mei.command(group, "/help")
    assert host.opened[2:] == [place(group)]


async def test_a_private_thread_needs_the_bot_to_be_mentioned(server, host, group, mei):
    thread = server.thread(group, "ours", private=True)

    async def standing():
        await mei.command(thread, "/play")
        return host.events[-1].can_post, host.events[-1].must_be_mentioned

    assert await standing() == (False, True)
    await mei.say(thread, f"<@{payloads.BOT_ID}>")
    assert (await standing(), host.opened) == ((True, False), [place(thread)])
    removal = {"id": thread.id, "guild_id": group.guild, "removed_member_ids": [payloads.BOT_ID]}
    server.gateway.dispatch(None, "THREAD_MEMBERS_UPDATE", removal | {"member_count": 1})
    await mei.command(group, "/help")
    assert await standing() == (False, True)


async def test_a_mention_is_greeted_once_in_a_while(server, host, group, mei):
    for _ in range(3):
        await mei.say(group, f"<@{payloads.BOT_ID}> /hand")
    await mei.command(group, "/help")
    await server.until(lambda: group.text == "Noted.")
    assert [event.name for event in host.events] == ["start", "help"]


async def test_an_unreadable_event_does_not_end_the_session(server, group, mei, caplog):
    server.gateway.dispatch(group.guild, "THREAD_CREATE", {"guild_id": group.guild})
    assert (await mei.command(group, "/help")).text == "Noted."
    assert "THREAD_CREATE is unreadable" in caplog.text
    assert (server.calls["identify"], server.calls["resume"]) == (1, 0)


async def test_half_an_emoji_in_an_event_does_not_end_the_session(server, host, group):
    await server.slash(server.user("Mei \ud83d"), group, "help")
    assert [event.name for event in host.events] == ["help"]
