import asyncio

import pytest

from bot.chat import Answer, Attachment, Button, DeliveryError, MessageGone, SlowDown
from tests.support.recording_host import text
from tests.support.telegram.adapter import place

HAND = text("9♠ K♥", buttons=((Button("Play", "p"),),))
OPENS = Answer(opens_hidden=True, toast="Your cards: 9♠ K♥")


@pytest.fixture
async def board(platform, group):
    await platform.send(place(group), text("board", buttons=((Button("My hand", "h"),),)), "key")
    return group.messages[0]


@pytest.fixture
def my_hand(server, host, platform, board, mei):
    """Presses, and does the outbox's part. Returns the answer to the press."""

    async def press(user=mei):
        host.answer, seen = OPENS, len(host.events)
        pressing = asyncio.create_task(user.press(board, "My hand"))
        await server.until(lambda: len(host.events) > seen)
        try:
            await platform.show_hidden(place(board.chat), host.events[-1].hidden, HAND)
        except DeliveryError as error:
            press.error = type(error)
        return await pressing

    return press


async def test_a_server_is_proved_once_and_then_a_hand_takes_one_call(server, my_hand, mei, group):
    users = [mei, server.user("Jon"), server.user("Ada")]
    replies = [await my_hand(user) for user in users]
    assert server.ephemeral.opened == ["…", HAND.text, HAND.text]
    assert [(m.text, m.rows) for user in users for m in user.inbox] == [
        (HAND.text, HAND.buttons)
    ] * 3
    assert (group.text, [reply.alert for reply in replies]) == ("board", [False] * 3)


async def test_a_server_that_is_replaced_by_an_older_one_gets_no_card(
    server, platform, host, my_hand, mei, group
):
    await my_hand()
    handle, public = host.events[0].hidden, []
    async with server.down("503"):
        with pytest.raises(DeliveryError):
            await platform.check()
        server.ephemeral.is_known = False
    server.watchers.append(lambda message: public.append(message.text))
    reply = await my_hand()
    assert (public, group.text, my_hand.error) == (["…"], "board", MessageGone)
    assert (reply.alert, reply.text) == (True, OPENS.toast)
    with pytest.raises(MessageGone):  # for good, and not as a fault that may pass
        await platform.show_hidden(place(group), handle, text("more"))


async def test_a_press_is_answered_without_a_message_that_is_slow_to_open(
    server, platform, host, board, group, mei
):
    host.answer = OPENS
    reply = await mei.press(board, "My hand")
    assert reply.alert and reply.seconds < 3
    with pytest.raises(MessageGone):
        await platform.show_hidden(place(group), host.events[0].hidden, HAND)
    assert server.calls["send"] == 1


async def test_a_lost_message_looks_like_any_other(server, platform, host, my_hand, mei, group):
    server.ephemeral.is_lost = True
    reply = await my_hand()
    await platform.show_hidden(place(group), host.events[0].hidden, text("more"))
    assert (mei.inbox, reply.text) == ([], OPENS.toast)


async def test_a_group_that_refuses_them_rests_and_no_other_does(
    server, host, platform, my_hand, board, group, mei
):
    group.refuses_ephemeral = True
    for _ in range(3):
        assert (await my_hand()).alert
    other, host.answer = server.group("Other"), Answer()
    await platform.send(place(other), text("board", buttons=board.rows), "key")
    for message in (board, other.messages[0]):
        await mei.press(message, "My hand")
    assert [bool(event.hidden) for event in host.events[3:]] == [False, True]


@pytest.mark.parametrize("refused", ["hidden", "board", "elsewhere"])
async def test_they_count_towards_a_groups_limit_once_it_has_answered_429(
    server, platform, my_hand, group, refused
):
    await my_hand()
    assert not platform.traits.hidden_counts_in_group
    server.inject("slow_down", call="send")
    if refused == "hidden":
        assert (await my_hand()).alert
    else:
        chat = group if refused == "board" else server.group("Other")
        with pytest.raises(SlowDown):
            await platform.send(place(chat), text("news"), "key")
    assert platform.traits.hidden_counts_in_group == (refused != "elsewhere")


async def test_a_reply_to_one_is_read_as_in_private(host, my_hand, mei, group):
    await my_hand()
    host.answer = Answer()
    for line in ("pass", "/rules", "规则"):
        await mei.command(group, line, reply_to=mei.inbox[0])
    read = [(event.name, event.text, event.ephemeral) for event in host.events[1:]]
    assert read == [("move", "pass", True), ("rules", "", True), ("rules", "", True)]
    assert ({event.place for event in host.events}, host.chatter) == ({place(group)}, [])


@pytest.mark.parametrize("is_proved", [False, True])
@pytest.mark.parametrize("stored", [False, True])
async def test_a_reply_to_one_gets_a_hidden_answer_of_any_length(
    server, platform, host, my_hand, mei, group, is_proved, stored
):
    await my_hand()
    if not is_proved:
        server.inject("server_error")
        with pytest.raises(DeliveryError):
            await platform.send(place(group), text("news"), "key")
    host.answer = Answer((text("x" * 4000), text("and more")), stored=stored)
    await mei.command(group, "/rules", reply_to=mei.inbox[0])
    await server.until(lambda: mei.find("and more"))
    assert [message.text for message in mei.inbox] == [HAND.text, "x" * 4000, "and more"]
    assert (group.text, mei.dm.messages) == ("board", [])


async def test_a_press_in_one_is_answered_in_its_place_or_below(server, host, my_hand, mei, group):
    await my_hand()
    for answer in (
        Answer((text("Page 2", buttons=HAND.buttons),), replaces=True),
        Answer((text("y" * 1025),), replaces=True),
        Answer((text("Below"),)),
    ):
        host.answer = answer
        await mei.press(mei.inbox[0], "Play")
    assert [message.text for message in mei.inbox] == ["Page 2", "y" * 1025, "Below"]
    assert (group.text, mei.dm.messages) == ("board", [])


@pytest.mark.parametrize("file", [None, Attachment("table.jsonl", b"{}")])
async def test_an_answer_that_cannot_be_hidden_comes_in_private(
    server, host, my_hand, mei, group, file
):
    await my_hand()
    group.refuses_ephemeral, host.answer = not file, Answer((HAND._replace(attachment=file),))
    await mei.command(group, "/hint", reply_to=mei.inbox[0])
    [message] = await server.until(lambda: mei.dm.messages)
    assert (message.text, message.attachment, group.text) == (HAND.text, file, "board")
