import re

from tests.support.players import open_table


async def test_two_invisible_names_get_two_visible_labels(server, host, group):
    ghosts = [server.user("\u200b\u3164"), server.user("\u2800\u200d")]
    await open_table(server, group, ghosts, "/play wind turn=10m")
    board = await server.until(lambda: group.find("Waiting for"))
    first, second = re.search(r"Cards: (Player \d+) 5 · (Player \d+) 5", board.text).groups()
    assert first != second
    assert f"Waiting for {first} " in board.text
