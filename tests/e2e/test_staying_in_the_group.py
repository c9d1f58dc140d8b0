"""Whoever plays in the group stays there, and whoever is sent away finds the way back."""

import asyncio

import pytest

from tests.support.players import move_buttons, open_lobby

telegram = pytest.mark.parametrize("platform", ["telegram"])


def hidden(user):
    return next(m for m in reversed(user.inbox) if m.only_for and " · hand " in m.text)


def sounds(user):
    """From now on, the private messages that ring."""
    rung = []
    user.server.watchers.append(
        lambda m: rung.append(m.text) if m.chat is user.dm and not (m.silent or m.edits) else None
    )
    return rung


async def play_until(night, users, is_done):
    while not is_done():
        if user := next((user for user in users if move_buttons(hidden(user))), None):
            await night.move(user, hidden(user))
        else:
            await night.after(None)


async def test_they_stay_for_the_next_hand_and_are_called_there_when_they_miss_a_turn(night):
    async with night.hosted(PACING="on"):
        users = await night.deal("wind hands=2")
        for user in users:
            await night.my_hand(user)
        rung = [sounds(user) for user in users]
        await play_until(night, users, lambda: "hand 2" in hidden(users[0]).text)
        late = await night.server.until(lambda: [u for u in users if move_buttons(hidden(u))])
        call = await night.server.until(lambda: night.group.find("your turn: press"), seconds=25)
        assert (call.pinged, call.silent) == ((late[0],), False)
        await night.after(late[0].press(call, "My hand"))
        await play_until(night, users, lambda: night.group.find(button="Rematch"))
        await asyncio.sleep(20)
    assert call.deleted and rung == [[], [], []]


@telegram
async def test_one_who_has_played_hidden_is_never_sent_to_the_private_chat_again(night):
    server = night.server
    night.group, users = server.group("Friday"), [server.user(n, reachable=False) for n in "AB"]
    async with night.hosted():
        lobby = await open_lobby(server, night.group, users, "/play wind hands=1")
        await night.after(users[0].press(lobby, "Deal"))
        for user in users:
            await night.my_hand(user)
        await play_until(night, users, lambda: night.group.find(button="Rematch"))
        since, close = len(server.history), night.group.find(button="Rematch")
        replies = [await night.after(user.press(close, "Rematch")) for user in users]
        await night.after(users[0].press(night.group.find(button="Deal"), "Deal"))
        assert night.group.find("press My hand to see your cards")
    assert [reply.url for reply in replies] == ["", ""]
    assert not any("private chat" in entry for _chat, entry in server.history[since:])


@telegram
async def test_a_newcomer_whose_hidden_hand_never_shows_is_offered_the_private_chat(night):
    server = night.server
    server.ephemeral.is_lost = True
    night.group, users = server.group("Friday"), [server.user(n, reachable=False) for n in "AB"]
    async with night.hosted():
        lobby = await open_lobby(server, night.group, users, "/play wind")
        await night.after(users[0].press(lobby, "Deal"))
        await night.my_hand(users[0])
        call = await server.until(lambda: night.group.find("A, your turn"), seconds=20)
        await night.after(users[0].press(call, "Open private chat"))
        assert any(map(move_buttons, users[0].dm.messages))


@telegram
@pytest.mark.parametrize("kind", ["supergroup", "topic", "basic"])
@pytest.mark.parametrize("is_dealt", [False, True])
async def test_a_newcomer_gets_a_link_back_to_the_table(night, kind, is_dealt):
    server, mei, jon = night.server, night.server.user("Mei"), night.server.user("Jon")
    group = server.group("Friday", basic=kind == "basic")
    chat = server.thread(group, "Cards") if kind == "topic" else group
    async with night.hosted():
        await night.after(mei.command(chat, "/play wind"))
        table = chat.find(button="Join")
        sent_on = await night.after(jon.press(table, "Join"))
        if is_dealt:
            await night.after(mei.press(table, "Deal"))
            table = chat.find("Waiting for")
        await night.after(server.follow(jon, sent_on.url))
    links = [button.url for message in jon.dm.messages for button in message.buttons if button.url]
    path = [group.id.removeprefix("-100"), *[chat.id] * (kind == "topic"), table.id]
    assert links == ([] if kind == "basic" else ["https://t.me/c/" + "/".join(path)])
    assert bool(jon.find("Your cards:")) == is_dealt
