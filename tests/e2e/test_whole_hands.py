"""Every game, from /play to the closing message, at the pace that real chats allow."""

import asyncio
from itertools import product

from tests.support.local_host import LocalHost
from tests.support.players import Players, open_table, refereed_hands

SEATS = {"shuiyu": 3, "wind": 2, "changpai": 3, "doudizhu": 3, "dice": 3}


async def play_a_hand(server, game, turn, *, attended):
    group = server.group(f"{game} {turn}")
    users = [server.user(name) for name in ("Mei", "Jon", "Ada")[: SEATS[game]]]
    async with Players(server, users if attended else ()) as players:
        await open_table(server, group, users, f"/play {game} hands=1 turn={turn}")
        await server.until(lambda: group.find(button="Rematch"), 540)
    if game != "dice" and "Your turn" not in server.transcript(*(user.dm for user in users)):
        await play_a_hand(server, game, turn, attended=attended)  # the deal decided that one
        return
    assert group.find("Totals")
    await server.until(lambda: all(user.dm.messages for user in users))
    told = server.transcript(group, *(user.dm for user in users))
    assert ("ran out of time" in told) is not attended
    assert (players.presses > 0) is attended


async def test_each_game_by_buttons_and_by_timeouts_alone(server, tmp_path):
    server.flood_limits = True
    async with LocalHost(tmp_path, server, PACING="on") as host:
        await asyncio.sleep(1)  # the calls that log in are outside the allowance
        async with asyncio.TaskGroup() as tables:
            for game, turn in product(SEATS, ("10m", "1s")):
                tables.create_task(play_a_hand(server, game, turn, attended=turn == "10m"))
        played = [hand["game"] for hand in await refereed_hands(host)]
        assert all(played.count(game) >= 2 for game in SEATS)
    assert server.flood_refusals == 0
    assert "Traceback" not in host.log
    assert server.token not in host.log
