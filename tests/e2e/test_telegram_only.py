"""What can happen only on Telegram."""

import pytest

from games.scripts import to_traditional
from tests.support.local_host import LocalHost
from tests.support.players import Players, open_table, prompt_for
from tests.support.simulated_time import quiet

# Catch the Wind always has a move to make, where a Shui Yu hand may play itself.
ONE_HAND = "/play wind hands=1 turn=10m"

pytestmark = pytest.mark.parametrize("platform", ["telegram"])


async def say_hello(*users):
    for user in users:
        await user.command(user.dm, "/start")


async def test_a_chat_that_reads_traditional_chinese_has_its_own_menu(server, tmp_path):
    chen, li = server.user("陳", "zh-TW"), server.user("李", "zh-CN")
    async with LocalHost(tmp_path, server) as host:
        await say_hello(li, chen)
        await server.until(lambda: server.menus.keys() == {"", "zh", str(chen.dm.id)})
        assert server.menus[str(chen.dm.id)]["deal"] == to_traditional(server.menus["zh"]["deal"])
        assert server.menus[str(chen.dm.id)] != server.menus["zh"]
        await host.restart()
        await chen.command(chen.dm, "/settings language=en")
        await server.until(lambda: server.menus.keys() == {"", "zh"})


async def play_out(server, chat, users):
    async with Players(server, users):
        await server.until(lambda: chat.find(button="Rematch"))


async def test_a_newcomer_gets_a_link_and_then_their_cards(server, host, group):
    mei, jon = server.user("Mei"), server.user("Jon", reachable=False)
    await say_hello(mei)
    await mei.command(group, ONE_HAND)
    lobby = await server.until(lambda: group.find(button="Join"))
    link = (await jon.press(lobby, "Join")).url
    await server.until(lambda: "Jon (still has to open the private chat)" in lobby.text)
    await mei.press(lobby, "Deal")
    call = await server.until(lambda: group.find("open our private chat and press Start"))
    assert call.pinged == (jon,) and not jon.inbox
    await server.follow(jon, link)
    await server.until(lambda: jon.find("Your cards") and call.deleted)
    await play_out(server, group, [mei, jon])


async def test_a_player_who_blocks_the_bot_is_called_in_the_group(server, host, group, users):
    mei = users[0]
    await say_hello(*users)
    await open_table(server, group, users, ONE_HAND)
    await server.until(lambda: prompt_for(mei))
    await server.throw_out(mei.dm, mei)
    call = await server.until(lambda: group.find("Mei, open our private chat"))
    await mei.press(call, "Open private chat")
    await play_out(server, group, users)


@pytest.mark.parametrize("announced", [True, False], ids=["announced", "found by a send"])
async def test_everything_follows_a_group_that_becomes_a_supergroup(server, host, users, announced):
    group, (mei, jon) = server.group("Small", basic=True), users
    await say_hello(*users)
    await mei.command(group, "/settings pace=relaxed")
    await open_table(server, group, users, ONE_HAND)
    await play_out(server, group, users)
    await open_table(server, group, users, "/play wind")
    await server.until(lambda: group.find("#2", button="My hand"))
    prompt = await server.until(lambda: mei.find("#2 · Small · hand 1"))
    await server.migrate(group, mei, announced=announced)
    if not announced:
        await mei.press(prompt, prompt.buttons[0])
    await server.until(lambda: group.find("#2", button="My hand"))
    await quiet()  # a send finds the new id a moment before it is stored
    await mei.command(group, "/scores")
    assert "Jon" in (await server.until(lambda: group.find("Tonight"))).text
    await jon.command(group, "/leave")
    await server.until(lambda: group.find("Jon has left"))
    await jon.command(group, "/play shuiyu")
    assert "45 s" not in (await server.until(lambda: group.find("#3", button="Deal"))).text


async def test_tables_stay_in_their_topics(server, host, group, users):
    one, other = server.thread(group, "One"), server.thread(group, "Other")
    await say_hello(*users)
    await users[0].command(other, "/play shuiyu")
    await open_table(server, one, users, ONE_HAND)
    await play_out(server, one, users)
    await users[1].command(other, "/join")
    await server.until(lambda: other.find("• Jon"))
    assert "Shui Yu" not in one.text and "Wind" not in other.text and not group.messages


async def test_an_anonymous_admin_is_seated_only_by_a_press(server, host, group, users):
    await say_hello(*users)
    await server.command_anonymously(group, "/play wind")
    offer = await server.until(lambda: group.find("cannot tell who"))
    await users[0].press(offer, "/play")
    lobby = await server.until(lambda: group.find(button="Deal"))
    assert "• Mei" in lobby.text and "Seats taken: 1 " in lobby.text


async def test_names_go_live_nowhere(server, host, group):
    names = ["@everyone", "/end", "evil.com", "_a_ ** ` <b"]
    users = [server.user(name) for name in names]
    live = set()
    server.watchers.append(
        lambda m: live.update(r for k, r in m.styled if k not in ("bold", "code"))
    )
    await say_hello(*users)
    await open_table(server, group, users, "/play shuiyu hands=1 turn=10m")
    await play_out(server, group, users)
    assert all(name in group.find(button="Rematch").text for name in names)
    assert not [run for run in live for name in names if name in run]


async def test_a_board_buried_by_unseen_chatter_is_posted_anew(server, host, group, users):
    await say_hello(*users)
    await users[0].command(group, ONE_HAND)
    lobby = await server.until(lambda: group.find(button="Join"))
    for _ in range(12):
        await users[1].say(group, "privacy mode hides this from the bot")
    await users[1].command(group, "/join")
    await server.until(lambda: lobby.deleted and group.find("• Jon", button="Deal"))


async def test_a_command_sent_while_the_host_is_down_is_answered(server, host, group, users):
    await host.kill()
    await server.drop_connections()
    server.patience = 0
    await users[0].command(group, ONE_HAND)
    await host.start()
    await server.until(lambda: group.find(button="Deal"))


async def test_fast_changpai_neither_floods_a_group_nor_falls_behind(
    server, tmp_path, group, users
):
    server.flood_limits = True
    shown = []
    server.watchers.append(lambda message: message.chat is group and shown.append(message.text))
    async with LocalHost(tmp_path, server, PACING="on"), Players(server, users) as players:
        await say_hello(*users)
        # The wait between hands grows with the turn, so a long turn would leave the chat idle.
        await open_table(server, group, users, "/play changpai turn=30s", computers=1)
        await server.until(lambda: len(shown) > 22, 240)  # more than a minute allows
        await users[0].command(group, "/pause")
        await users[1].command(group, "/pause")
        before = len(shown)
        await server.until(lambda: any("aused" in text for text in shown[before:]))
        assert len(shown) - before <= 4
    assert players.presses > 10
    assert server.flood_refusals == 0
