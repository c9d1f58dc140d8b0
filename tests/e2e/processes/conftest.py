"""`paizhuo run` as a real process. Time is real here, so no test may race a deadline."""

import pytest

from tests.support.discord import DiscordStandIn
from tests.support.launching import PATIENCE
from tests.support.process import SEEDED, HostProcess
from tests.support.telegram import TelegramStandIn


@pytest.fixture
async def server(platform):
    kind = {"discord": DiscordStandIn, "telegram": TelegramStandIn}[platform]
    async with kind(flood_limits=False) as server:
        server.answer_seconds = server.patience = PATIENCE
        yield server


@pytest.fixture
async def host(server, tmp_path):
    async with HostProcess(tmp_path, server, program=SEEDED) as host:
        yield host
    assert "Traceback" not in host.log
