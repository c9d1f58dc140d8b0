"""The platform repeats itself, refuses, hangs up and drops the line, and the hand is played."""

import asyncio

from tests.support.players import Players, move_buttons, open_table, prompt_for, refereed_hands


async def test_a_hand_is_settled_once_through_every_kind_of_fault(server, host):
    group, users = server.group("Friday Night"), [server.user(n) for n in ("Mei", "Jon", "Ada")]
    if server.name == "discord":
        server.interactions.refuses_tokens = True  # or too few edits would meet the faults
    faults = [server.inject("repeat", times=8)]
    for call in ("send", "edit"):
        faults += [
            server.inject(k, call=call) for k in ("lost_answer", "slow_down", "server_error")
        ]
    await open_table(server, group, users, "/play shuiyu hands=1 turn=10m")
    await server.until(lambda: all(map(prompt_for, users)))
    await server.drop_connections()
    async with Players(server, users) as players:
        await server.until(lambda: group.find(button="Rematch"))
    [hand] = await refereed_hands(host)
    assert 3 <= players.presses <= len(hand["moves"])
    assert group.text.count("Totals") == 1
    assert [fault for fault in faults if fault.times] == []


async def test_a_double_press_makes_one_move_and_another_seats_press_counts_too(server, host):
    group, mei, jon = server.group("Friday Night"), server.user("Mei"), server.user("Jon")
    await open_table(server, group, [mei, jon], "/play shuiyu hands=1 turn=10m")
    await server.until(lambda: prompt_for(mei) and prompt_for(jon))
    presses = [(u, prompt_for(u), move_buttons(prompt_for(u))[0]) for u in (mei, mei, jon)]
    first, second, other = await asyncio.gather(*(u.press(m, b) for u, m, b in presses))
    await server.until(lambda: "decided already" in first.text + second.text)
    async with Players(server, [mei, jon]):
        await server.until(lambda: group.find(button="Rematch"))
    assert (first.text + second.text + other.text).count("decided already") == 1


async def test_six_join_at_once_in_a_throttled_chat_and_hold_up_no_other(server, host):
    crowded, quiet = server.group("Crowded"), server.group("Quiet")
    opener, *six = [server.user(f"Player {letter}") for letter in "ABCDEFG"]
    await opener.command(crowded, "/play shuiyu")
    lobby = await server.until(lambda: crowded.find(button="Join"))
    if server.name == "discord":
        server.interactions.refuses_tokens = True  # which would get round the throttle
    throttle = server.inject("slow_down", call="edit", chat=crowded, times=10**6, seconds=0.5)
    await asyncio.gather(*(user.press(lobby, "Join") for user in six))

    await opener.command(quiet, "/play wind")
    await server.until(lambda: quiet.find(button="Join"))
    assert "Seats taken: 1 of" in lobby.text
    throttle.times = 1
    await server.until(lambda: crowded.find("Seats taken: 7 of"), 120)
    assert all(user.name in crowded.text for user in six)
