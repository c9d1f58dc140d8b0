"""A host that is killed or stopped in mid-hand carries on by itself."""

import pytest

from tests.support.players import (
    Players,
    decision_of,
    move_buttons,
    open_table,
    prompt_for,
    refereed_hands,
)


async def first_prompt(server, users):
    user = await server.until(lambda: next(filter(prompt_for, users), None))
    return user, prompt_for(user)


@pytest.mark.parametrize(("game", "seats"), [("shuiyu", 2), ("wind", 2), ("changpai", 3)])
async def test_old_buttons_work_after_sigkill_and_no_move_is_lost(server, host, game, seats):
    group = server.group("Friday Night")
    users = [server.user(name) for name in ("Mei", "Jon", "Ada")[:seats]]
    await open_table(server, group, users, f"/play {game} hands=1 turn=10m")
    user, prompt = await first_prompt(server, users)
    used, decision = move_buttons(prompt)[0], decision_of(prompt)
    await user.press(prompt, used)
    await server.until(lambda: decision not in map(decision_of, user.inbox))
    next_user, next_prompt = await first_prompt(server, users)
    kept, decision = move_buttons(next_prompt)[0], decision_of(next_prompt)
    await host.restart()

    again = await user.press(prompt, used)
    await server.until(lambda: "decided already" in again.text)
    await next_user.press(next_prompt, kept)
    # A kill just after a send can leave a copy behind, so its buttons are asked, not looked for.
    twice = await next_user.press(next_prompt, kept)
    await server.until(lambda: "decided already" in twice.text)
    async with Players(server, users):
        await server.until(lambda: group.find(button="Rematch"), 200)
    [hand] = await refereed_hands(host)
    assert hand["game"] == game


async def test_a_killed_hosts_timers_finish_the_hand_unprompted(server, host):
    group, users = server.group("Friday Night"), [server.user("Mei"), server.user("Jon")]
    await open_table(server, group, users, "/play shuiyu hands=1 turn=2s")
    await first_prompt(server, users)
    await host.restart()
    await server.until(lambda: group.find(button="Rematch"))
    assert len(await refereed_hands(host)) == 1


async def test_sigterm_delivers_what_is_owed_and_exits_cleanly(server, host):
    group, users = server.group("Friday Night"), [server.user("Mei"), server.user("Jon")]
    server.inject("slow_down", call="send", chat=users[1].dm, seconds=1)
    await open_table(server, group, users, "/play shuiyu hands=1 turn=10m")
    assert await host.stop() == 0
    assert all(map(prompt_for, users))

    await server.drop_connections()
    await host.start()
    async with Players(server, users):
        await server.until(lambda: group.find(button="Rematch"))
    assert group.text.count("Totals") == 1
