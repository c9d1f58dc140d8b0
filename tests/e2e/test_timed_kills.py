"""Kills that must land at one moment, which only simulated time can promise."""

import asyncio

from tests.support.players import move_buttons, open_table, prompt_for


async def test_a_kill_while_a_prompt_is_being_renewed_leaves_the_player_one(server, host):
    group, mei, jon = server.group("Friday Night"), server.user("Mei"), server.user("Jon")
    await open_table(server, group, [mei, jon], "/play wind hands=1 turn=10m")
    await server.until(lambda: prompt_for(mei))
    stall = server.inject("slow_down", call="delete", chat=mei.dm, times=10**6, seconds=20)
    await mei.command(mei.dm, "/hand")
    await server.until(lambda: stall.times < 10**6)
    old, new = filter(move_buttons, mei.inbox)
    await jon.command(jon.dm, "/hand")  # this delivery stores what the host knows of Mei's
    await asyncio.sleep(0.5)
    await host.kill()
    stall.times, stall.seconds = 1, 0.01
    await host.restart()

    await mei.press(new, move_buttons(new)[0])
    await server.until(lambda: prompt_for(jon) and not move_buttons(new))
    assert not new.deleted
    again = await mei.press(old, move_buttons(old)[0])  # its deletion was only in memory
    await server.until(lambda: "decided already" in again.text)


async def test_a_turn_outlasts_two_turns_of_downtime_and_two_restarts(server, host, group, users):
    mei, jon = users
    await open_table(server, group, users, "/play wind turn=4s")
    prompt = await server.until(lambda: prompt_for(mei))
    await asyncio.sleep(1.5)  # for the delivery to be stored: a resent prompt gets new time
    await host.kill()
    await asyncio.sleep(8)
    for _ in range(2):
        await host.restart()
    await asyncio.sleep(0.5)  # or the press could beat an overdue timeout
    await mei.press(prompt, move_buttons(prompt)[0])
    await server.until(lambda: prompt_for(jon))
    assert "ran out of time" not in server.transcript()
