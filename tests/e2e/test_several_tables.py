"""One person at more slow tables than one page of buttons holds."""

import re

from tests.support.players import move_buttons, open_table, prompt_for

NUMBERS = range(1, 22)


async def test_each_slow_table_calls_is_listed_and_keeps_its_own_buttons(server, host, users):
    mei, jon = users
    groups = {n: server.group(f"Club {n}") for n in NUMBERS}

    def prompt(user, n):
        return next((m for m in user.inbox if f"#{n} " in m.text and move_buttons(m)), None)

    async def listed():
        """On Discord the list takes two messages, and the last has the buttons."""
        earlier = set(mei.inbox)
        await mei.command(mei.dm, "/tables")
        await server.until(lambda: mei.find(button="More") not in {None, *earlier})
        parts = [m.text for m in mei.inbox if m not in earlier and "Your cards" not in m.text]
        lines = re.findall(r"#(\d+)(.*)", "\n".join(parts))
        return {int(n): "Your turn" in rest for n, rest in lines}

    for n, group in groups.items():
        await open_table(server, group, [jon, mei], "/play wind daily")
        lead = await server.until(lambda n=n: prompt(jon, n))
        await jon.press(lead, move_buttons(lead)[0])
        call = await server.until(lambda n=n: prompt(mei, n))
        assert f"#{n} · {group.title} " in call.text
        assert not call.silent
    assert await listed() == dict.fromkeys(NUMBERS, True)

    await server.until(lambda: not prompt_for(jon))
    await mei.press(prompt(mei, 7), "Pass")
    await server.until(lambda: groups[7].find("Mei passes") and prompt(jon, 7))
    assert await listed() == {n: n != 7 for n in NUMBERS}
