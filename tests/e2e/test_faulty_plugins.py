"""A plug-in changes, fails or goes missing under a running host, and harms only its own."""

import asyncio

import pytest

from tests.support.local_host import LocalHost
from tests.support.players import Players, open_table, prompt_for, refereed_hands
from tests.support.plugins import forget_plugins, install
from tests.support.shared import ROOT

TROUBLE = "Something went wrong on my side"
PLUGIN = "tests.support.fragile_game"

pytestmark = pytest.mark.parametrize("platform", ["discord"])


class FreshHost(LocalHost):
    async def start(self):
        forget_plugins(PLUGIN)
        await super().start()


@pytest.fixture
async def host(server, tmp_path, monkeypatch):
    install(tmp_path / "plugins", "fragile", [f"fragile = {PLUGIN}:GAME"])
    for folder in (tmp_path / "plugins", ROOT / "examples" / "highcard"):
        monkeypatch.syspath_prepend(folder)
    monkeypatch.chdir(tmp_path)
    set_fault(tmp_path, "")
    async with FreshHost(tmp_path, server) as host:
        yield host
    forget_plugins(PLUGIN)


def set_fault(folder, fault):
    (folder / "fault").write_text(fault)


async def new_table(server, line, names=("Mei", "Jon"), computers=0):
    group, users = server.group("Friday Night"), [server.user(name) for name in names]
    await open_table(server, group, users, line, computers=computers)
    await server.until(lambda: prompt_for(users[0]))
    return group, users


async def hold(server, user):
    return await user.press(await server.until(lambda: prompt_for(user)), "Hold")


async def play_out(server, group, users):
    async with Players(server, users):
        await server.until(lambda: group.find(button="Rematch"))


async def test_what_is_stored_takes_the_default_of_a_new_house_rule(server, host, group, users):
    await users[0].command(group, "/settings fragile.stake=2")
    await open_table(server, group, users, "/play fragile hands=1 turn=10m")
    await play_out(server, group, users)
    await open_table(server, group, users, "/play fragile hands=1 turn=10m")
    await server.until(lambda: users[0].find("#2", button="Hold"))
    assert "Rules: stake 2." in prompt_for(users[0]).text

    (host.folder / "upgraded").touch()
    await host.restart()
    rules = "Rules: stake 2, suits equal."
    await hold(server, users[0])
    await server.until(lambda: users[1].find(rules, button="Hold"))
    await hold(server, users[1])
    await server.until(lambda: group.find("#2", button="Rematch"))
    assert [hand["options"] for hand in await refereed_hands(host)] == [{"stake": 2}] * 2
    replay = await users[0].press(group.find("#1", button="Rematch"), "Replay")
    await server.until(lambda: "hand 1" in replay.text)

    await open_table(server, group, users, "/play fragile turn=10m")
    assert rules in (await server.until(lambda: users[0].find("#3", button="Hold"))).text
    assert "Traceback" not in host.log


@pytest.mark.parametrize("error", ["StopIteration", "SystemExit", "ValueError"])
async def test_an_error_in_a_game_stops_one_request_or_one_table(server, host, error):
    group, (mei, jon) = await new_table(server, "/play fragile hands=1 turn=10m")
    for part in ("apply", "presenter"):
        set_fault(host.folder, f"{part} {error}")
        reply = await hold(server, mei)
        await server.until(lambda reply=reply: TROUBLE in reply.text)
    set_fault(host.folder, f"hint {error}")
    assert TROUBLE in (await mei.command(group, "/hint")).text

    set_fault(host.folder, f"computer {error}")
    solo, (ada,) = await new_table(server, "/play fragile hands=1 turn=10m", ["Ada"], computers=1)
    await hold(server, ada)
    await server.until(lambda: solo.find(button="Rematch"))

    set_fault(host.folder, f"timeout_move {error}")
    hasty = server.group("Hasty")
    await open_table(server, hasty, [ada], "/play fragile turn=2s", computers=1)
    await server.until(lambda: hasty.find("has been set aside"))

    await mei.press(prompt_for(mei), "Double")
    await hold(server, jon)
    await server.until(lambda: group.find(button="Rematch"))
    moves = {tuple(hand["moves"]) for hand in await refereed_hands(host)}
    assert moves == {("0 hold", "1 hold"), ("0 double", "1 hold")}


async def test_tables_wait_for_a_broken_plug_in_and_go_on_with_fresh_clocks(server, host):
    group, (mei, jon) = await new_table(server, "/play fragile hands=1 turn=10s")
    await asyncio.sleep(1)  # her clock is running
    (host.folder / "broken").touch()
    await host.restart()
    await server.until(lambda: group.find("Table #1 waits"))  # at its warning
    other, others = await new_table(server, "/play shuiyu hands=1 turn=10m", ["Ada", "Bo"])
    await asyncio.gather(play_out(server, other, others), asyncio.sleep(10))  # past its deadline
    assert host.log.count("fragile cannot be loaded") == 1

    (host.folder / "broken").unlink()
    await host.restart()
    await asyncio.sleep(1)  # or the press could beat an overdue timeout
    await mei.press(prompt_for(mei), "Double")
    await server.until(lambda: prompt_for(jon))
    await play_out(server, group, [jon])
    [hand] = (hand for hand in await refereed_hands(host) if hand["game"] == "fragile")
    assert hand["moves"][0] == "0 double"
    assert "Traceback" not in host.log
