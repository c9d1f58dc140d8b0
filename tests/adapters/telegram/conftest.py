import pytest

from tests.support.recording_host import RecordingHost
from tests.support.telegram import TelegramStandIn
from tests.support.telegram.adapter import serving


@pytest.fixture
async def server(simulated_time):
    async with TelegramStandIn(flood_limits=False) as server:
        yield server


@pytest.fixture
def host():
    return RecordingHost()


@pytest.fixture
async def platform(server, host):
    async with serving(server, host) as platform:
        yield platform


@pytest.fixture
def mei(server):
    return server.user("Mei")


@pytest.fixture
def group(server):
    return server.group("Friday Night")
