"""Each way of hearing a platform, under the supervisor."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from adapters.service import supervisor
from adapters.telegram import webhook
from adapters.telegram.platform import TelegramPlatform
from bot.chat import DeliveryError
from tests.support.discord import DiscordStandIn
from tests.support.discord.adapter import platform_for
from tests.support.postgres import free_port
from tests.support.recording_host import RecordingHost
from tests.support.standin import OUTAGES
from tests.support.telegram import TelegramStandIn

WAYS = ("gateway", "polling", "webhook")

pytestmark = pytest.mark.usefixtures("simulated_time")


@asynccontextmanager
async def hearing(way):
    host, kind = RecordingHost(), DiscordStandIn if way == "gateway" else TelegramStandIn
    async with kind(flood_limits=False) as server:
        if way == "gateway":
            platform = platform_for(server)
        else:
            port = free_port()
            hook = webhook.Webhook(f"http://127.0.0.1:{port}/", "secret", "127.0.0.1", port)
            hook = hook if way == "webhook" else None
            platform = TelegramPlatform(server.token, api_url=server.url, webhook=hook)
        serving = asyncio.create_task(supervisor.Supervisor([platform]).serve(host))
        try:
            await server.until(lambda: host.connections and server.connected)
            host.platform = platform
            yield server, host
        finally:
            serving.cancel()
            await asyncio.wait([serving])
            await platform.close()


async def is_heard(server, host):
    mei, before = server.user("Mei"), len(host.events)
    await mei.command(mei.dm, "/help")
    return len(host.events) == before + 1


@pytest.mark.parametrize("kind", OUTAGES)
@pytest.mark.parametrize("way", WAYS)
async def test_the_host_hears_of_an_outage_and_of_its_end(way, kind, caplog):
    async with hearing(way) as (server, host):
        async with server.down(kind):
            reason = await server.until(lambda: host.outage)
            assert host.connections == 1
        await server.until(lambda: not host.outage)
        assert await is_heard(server, host)
    assert server.name.title() in reason
    assert server.token not in reason + caplog.text
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("way", WAYS)
async def test_a_check_fails_from_the_first_instant_of_an_outage(way):
    async with hearing(way) as (server, host):
        await host.platform.check()
        async with server.down("503"):
            with pytest.raises(DeliveryError):
                await host.platform.check()


@pytest.mark.parametrize("way", WAYS)
async def test_a_check_fails_while_calls_work_but_no_event_gets_through(way):
    async with hearing(way) as (server, host):
        await server.go_silent()
        if way == "webhook":
            server.updates.workers = [f"http://127.0.0.1:{free_port()}/"]
        moving = asyncio.create_task(is_heard(server, host))
        await asyncio.sleep(0)
        with pytest.raises(DeliveryError):
            await host.platform.check()
        assert (host.outage, host.events) == (None, [])
        moving.cancel()


async def test_an_outage_that_outlasts_the_session_costs_one_login(caplog):
    async with hearing("gateway") as (server, host):
        async with server.down("503"):
            await server.until(lambda: "Discord answered 503" in caplog.text)
        await server.until(lambda: not host.outage)
        assert await is_heard(server, host)
    assert (server.calls["identify"], server.calls["commands"]) == (2, 1)


async def test_a_quiet_gateway_is_asked_for_signs_of_life():
    async with hearing("gateway") as (server, host):
        await server.until(lambda: server.gateway.heartbeats > 4)
        assert (host.outage, server.calls["identify"]) == (None, 1)


async def test_a_webhook_that_telegram_cannot_reach_is_an_outage():
    async with hearing("webhook") as (server, host):
        await server.until(lambda: server.calls["getWebhookInfo"])
        server.updates.workers = [f"http://127.0.0.1:{free_port()}/"]
        waiting = asyncio.create_task(is_heard(server, host))
        assert "cannot reach the webhook" in await server.until(lambda: host.outage)
        server.updates.workers = []
        assert await waiting
        await server.until(lambda: not host.outage)


async def test_a_command_that_waited_says_when_it_was_sent():
    async with hearing("polling") as (server, host):
        mei = server.user("Mei")
        await server.push(message=server.written(mei, mei.dm, "/play") | {"date": 1_800_000_000})
    assert [event.sent_on for event in host.events] == [1_800_000_000]
