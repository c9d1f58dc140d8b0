import pytest

from tests.support.discord import DiscordStandIn
from tests.support.process import SEEDED, HostProcess
from tests.support.telegram import TelegramStandIn


@pytest.fixture(params=[DiscordStandIn, TelegramStandIn], ids=lambda kind: kind.name)
async def server(request):
    """Either stand-in. Its flood limits are off until a test sets `flood_limits`."""
    async with request.param(flood_limits=False) as server:
        server.answer_seconds = 60  # a busy machine must not fail tests of other things
        yield server


@pytest.fixture
async def host(server, tmp_path):
    """`paizhuo run` with no pacing and repeatable deals. It must log no traceback."""
    async with HostProcess(tmp_path, server, program=SEEDED) as host:
        yield host
    assert "Traceback" not in host.log


@pytest.fixture
def group(server):
    return server.group("Friday Night")


@pytest.fixture
def users(server):
    return [server.user("Mei"), server.user("Jon")]
