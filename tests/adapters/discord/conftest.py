import pytest

from tests.support.discord import DiscordStandIn
from tests.support.discord.adapter import serving
from tests.support.recording_host import RecordingHost


@pytest.fixture
async def server(simulated_time):
    async with DiscordStandIn(flood_limits=False) as server:
        yield server


@pytest.fixture
def host():
    return RecordingHost()


@pytest.fixture
def group(server):
    return server.group("Friday Night")


@pytest.fixture
def mei(server):
    return server.user("Mei", "zh-CN")


@pytest.fixture
async def platform(server, host, group):
    async with serving(server, host) as platform:
        yield platform
