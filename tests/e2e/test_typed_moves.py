import asyncio
import re

from tests.support.players import move_buttons, open_table, prompt_for


async def test_a_pass_sent_twice_passes_once_and_the_repeat_is_told(server, host, group, users):
    mei, jon, ada = *users, server.user("Ada")
    await open_table(server, group, [mei, jon, ada], "/play wind turn=10m")
    lead = await server.until(lambda: prompt_for(mei))
    await mei.press(lead, move_buttons(lead)[0])
    await server.until(lambda: prompt_for(jon))
    await asyncio.gather(*(jon.command(jon.dm, "/move pass") for _ in range(2)))
    refusal = re.compile("just made that move")
    await server.until(lambda: refusal.search(server.transcript(jon.dm)))

    await ada.command(ada.dm, "/move pass")
    await server.until(lambda: group.find("Mei takes the trick"))
    assert re.findall(r"(\w+) passes", group.find("Mei takes the trick").text) == ["Jon", "Ada"]
    assert not refusal.search(server.transcript(ada.dm))
