import pytest

from tests.support.telegram import TelegramStandIn
from tests.support.telegram.desk import Desk, serving


@pytest.fixture
async def server():
    async with TelegramStandIn(flood_limits=False) as server:
        yield server


@pytest.fixture
def desk():
    return Desk()


@pytest.fixture
async def platform(server, desk):
    async with serving(server, desk) as platform:
        yield platform


@pytest.fixture
def mei(server):
    return server.user("Mei")


@pytest.fixture
def group(server):
    return server.group("Friday Night")
