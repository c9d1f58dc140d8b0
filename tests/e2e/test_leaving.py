"""People leave or fall silent, and the rest play on. No test here outwaits a 10-minute turn."""

from tests.support.players import Players, open_table, prompt_for


async def test_a_lobby_left_empty_closes_and_a_turn_left_passes_on(server, host, group, users):
    mei, jon = users
    await jon.command(group, "/play shuiyu")
    await server.until(lambda: group.find(button="Join"))
    await jon.command(group, "/leave")
    await server.until(lambda: group.find("The table is closed. Everybody has left."))

    await open_table(server, group, [mei, jon, server.user("Ada")], "/play wind turn=10m")
    await server.until(lambda: prompt_for(mei))
    await mei.command(group, "/leave")
    await server.until(lambda: group.find("Mei has left.\nThat counts as quitting this hand."))
    await server.until(lambda: prompt_for(jon) and not prompt_for(mei))


async def test_the_splits_end_without_a_player_who_left_owing_one(server, host):
    group = server.group("Friday Night")
    mei, jon, ada = users = [server.user(name) for name in ("Mei", "Jon", "Ada")]
    await open_table(server, group, users, "/play shuiyu hands=1 turn=10m")
    await server.until(lambda: group.find("Waiting for") or group.find(button="Rematch"))
    if not group.find("Waiting for Mei, Jon, Ada"):  # a special hand owes no split
        await test_the_splits_end_without_a_player_who_left_owing_one(server, host)
        return
    await jon.command(group, "/leave")
    await server.until(lambda: group.find("Jon has left.\nA computer plays out the hand"))
    async with Players(server, [mei, ada]):
        await server.until(lambda: group.find("Totals"))


async def test_timeouts_carry_a_silent_opener_and_the_other_can_end(server, host, group, users):
    _mei, jon = users
    async with Players(server, [jon]):
        await open_table(server, group, users, "/play wind turn=1s")
        await server.until(lambda: group.find("Mei missed two turns"))
        await jon.command(group, "/end")
        await server.until(lambda: group.find("The table is closed"))
