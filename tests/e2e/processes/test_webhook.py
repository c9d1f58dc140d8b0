import pytest

from tests.support.players import Players, open_table, refereed_hands
from tests.support.postgres import free_port
from tests.support.process import SEEDED, HostProcess


@pytest.mark.parametrize("platform", ["telegram"])
async def test_a_hand_by_webhook(server, tmp_path, group, users):
    port = free_port()
    settings = {
        "TELEGRAM_WEBHOOK_URL": f"http://127.0.0.1:{port}/telegram",
        "TELEGRAM_WEBHOOK_SECRET": "a-long-secret-for-the-webhook",
        "TELEGRAM_WEBHOOK_LISTEN": port,
    }
    async with HostProcess(tmp_path, server, program=SEEDED, **settings) as host:
        server.inject("repeat", times=1000)
        await open_table(server, group, users, "/play wind hands=1 turn=10m")
        async with Players(server, users):
            await server.until(lambda: group.find(button="Rematch"))
        assert len(await refereed_hands(host)) == 1
        assert await host.stop() == 0
    assert "#2" not in group.text and server.calls["getUpdates"] == 0
    assert settings["TELEGRAM_WEBHOOK_SECRET"] not in host.log
