"""The platform is down for longer than a turn, and it costs no player anything."""

import asyncio

import aiohttp

from tests.support.local_host import LocalHost
from tests.support.players import Players, open_table, prompt_for
from tests.support.postgres import free_port

TURN = 6


async def fetch(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def health_becomes(port, status):
    async with asyncio.timeout(60):
        while (await fetch(port, "/health"))[0] != status:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_an_outage_shows_everywhere_and_times_nobody_out(server, group, users, tmp_path):
    port, gauge = free_port(), f'paizhuo_platform_up{{platform="{server.name}"}}'
    async with LocalHost(tmp_path, server, MONITOR_LISTEN=port) as host:
        await health_becomes(port, 200)
        await open_table(server, group, users, f"/play shuiyu hands=1 turn={TURN}s")
        await server.until(lambda: all(map(prompt_for, users)))

        async with server.down("503"):
            await asyncio.gather(health_becomes(port, 503), asyncio.sleep(3 * TURN))
            assert f"{gauge} 0.0" in (await fetch(port, "/metrics"))[1]
            assert "a platform is down" in host.log and "a platform is back" not in host.log

        await health_becomes(port, 200)
        assert f"{gauge} 1.0" in (await fetch(port, "/metrics"))[1]
        async with Players(server, users) as players:
            await server.until(lambda: group.find(button="Rematch"))
    assert players.presses >= len(users)
    assert "ran out of time" not in server.transcript()
    assert "a platform is back" in host.log and "Traceback" not in host.log
