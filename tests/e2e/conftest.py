"""The host and the real chat libraries in this process, on simulated time, against the stand-ins.

Only what needs a process of its own, such as a signal, is in `processes`, and on real time.
"""

import pytest

from tests.support.discord import DiscordStandIn
from tests.support.local_host import LocalHost
from tests.support.night import night_on
from tests.support.telegram import TelegramStandIn


@pytest.fixture(params=["discord", "telegram"])
def platform(request):
    return request.param


@pytest.fixture
async def server(platform, simulated_time):
    """Its flood limits are off until a test sets `flood_limits`."""
    kind = {"discord": DiscordStandIn, "telegram": TelegramStandIn}[platform]
    async with kind(flood_limits=False) as server:
        yield server


@pytest.fixture
async def host(server, tmp_path):
    """With no pacing and repeatable deals. It must log no traceback."""
    async with LocalHost(tmp_path, server) as host:
        yield host
    assert "Traceback" not in host.log


@pytest.fixture
async def night(platform, tmp_path):
    async with night_on(platform, tmp_path) as night:
        yield night


@pytest.fixture
def group(server):
    return server.group("Friday Night")


@pytest.fixture
def users(server):
    return [server.user("Mei"), server.user("Jon")]
