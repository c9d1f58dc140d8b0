import asyncio
import logging
import threading
from collections import Counter
from itertools import pairwise

import pytest
from discord.gateway import KeepAliveHandler

from adapters.discord.doctor import diagnose
from adapters.discord.pacing import LoginPacer
from bot.chat import Misconfigured
from tests.support.discord import DiscordStandIn, payloads
from tests.support.discord.adapter import place, platform_for, serving
from tests.support.recording_host import RecordingHost, text


async def failure_of(platform, host):
    try:
        with pytest.raises((Misconfigured, ConnectionError)) as failure:
            await platform.serve(host)
    finally:
        await platform.close()
    return failure.value


@pytest.mark.parametrize("token", ["wrong-secret", "wrong\nsecret", "wrong-secret…"])
async def test_a_bad_token_names_the_remedy_and_not_the_token(server, host, token, caplog):
    caplog.set_level(logging.DEBUG)
    error = await failure_of(platform_for(server, token=token), host)
    assert isinstance(error, Misconfigured)
    assert "Reset Token" in str(error)
    assert "wrong" not in str(error) + caplog.text


async def test_a_token_pasted_with_its_prefix_works_and_is_never_logged(server, host, mei, caplog):
    caplog.set_level(logging.DEBUG)
    async with serving(server, host, token=f"Bot {server.token} "):
        assert (await mei.command(mei.dm, "/help")).text == "Noted."
    assert caplog.text
    assert server.token not in caplog.text


async def test_a_token_reset_while_serving_is_for_the_operator(server, platform):
    await server.gateway.drop(code=4004)
    with pytest.raises(Misconfigured, match="Reset Token"):
        await platform.task


async def test_an_interactions_endpoint_is_for_the_operator(server, host):
    server.app_settings["interactions_endpoint_url"] = "https://example.com/"
    error = await failure_of(platform_for(server), host)
    assert isinstance(error, Misconfigured)
    assert "Clear Interactions Endpoint URL" in str(error)


async def test_an_outage_at_the_start_is_worth_another_try(host):
    async with DiscordStandIn() as gone:
        platform = platform_for(gone)
    assert isinstance(await failure_of(platform, host), ConnectionError)


async def test_a_dropped_gateway_resumes_and_misses_nothing(server, platform, host, group, mei):
    await server.drop_connections()
    assert (await mei.command(group, "/help")).text == "Noted."
    assert (server.calls["identify"], server.calls["resume"], host.connections) == (1, 1, 1)


async def test_an_ended_session_is_started_anew(server, platform, group, mei):
    await server.gateway.drop(resumable=False)
    await server.until(lambda: server.connected)
    assert (await mei.command(group, "/help")).text == "Noted."
    assert server.calls["identify"] == 2


async def test_serving_can_be_cancelled_while_it_backs_off(server, host):
    async with serving(server, host, pacing=True) as platform:
        await server.gateway.drop(resumable=False)
        await server.until(lambda: server.calls["resume"])
        await asyncio.sleep(0.2)
        platform.task.cancel()
        await server.until(platform.task.done)
    for thread in threading.enumerate():  # the half-open connection's heartbeat would outlive us
        if isinstance(thread, KeepAliveHandler):
            thread.stop()


async def test_cancelling_finishes_answers_and_sending_goes_on(server, platform, host, group, mei):
    host.may_answer.clear()
    asking = asyncio.create_task(mei.command(group, "/hand"))
    await server.until(lambda: host.events)
    platform.task.cancel()
    await server.until(lambda: not server.connected)
    host.may_answer.set()
    await asyncio.wait([platform.task])
    await platform.send(place(group), text("last words"), "k")
    assert ((await asking).text, group.text) == ("Noted.", "last words")


async def test_workers_share_the_shards_and_dms_go_to_the_first(server, mei):
    server.shard_count = 2
    groups, hosts = [server.group("A"), server.group("B")], [RecordingHost(), RecordingHost()]
    async with (
        serving(server, hosts[0], shard_count=2, shard_ids=[0]),
        serving(server, hosts[1], shard_count=2, shard_ids=[1]),
    ):
        for chat in (*groups, mei.dm):
            await mei.command(chat, "/help")
    heard = [[event.place for event in host.events] for host in hosts]
    assert heard == [[place(groups[0]), place(mei.dm)], [place(groups[1])]]
    assert server.calls["commands"] == 1


async def test_discord_chooses_the_shards_and_the_gateway_unless_told(server, host):
    server.shard_count = 3
    async with serving(server, host, gateway_url=None):
        await server.until(lambda: server.gateway.shards == {0, 1, 2})


async def test_too_few_shards_are_for_the_operator(server, host):
    server.shard_count = 2
    error = await failure_of(platform_for(server, shard_count=1), host)
    assert isinstance(error, Misconfigured)
    assert "DISCORD_SHARD_COUNT" in str(error)


async def test_the_last_logins_of_the_day_are_not_spent(server, host, caplog):
    server.logins_a_day = 3
    platform = platform_for(server)
    task = asyncio.create_task(platform.serve(host))
    await server.until(lambda: "Waiting 3600 s" in caplog.text)
    task.cancel()
    await platform.close()
    assert server.calls["identify"] == 0


@pytest.mark.parametrize("shards", [1, 4])
def test_a_gateway_that_ends_every_session_gets_under_1000_logins_a_day(shards):
    pacer, now, times = LoginPacer(pacing=True), 0.0, []
    pacer.allow(1000, resets_at=86400)
    while now < 3 * 86400:
        for shard in range(shards):
            now += pacer.delay(shard, now)
            pacer.record(shard, now)
            times.append(now)
    assert max(Counter(when // 86400 for when in times).values()) < 1000
    assert max(b - a for a, b in pairwise(times[:500])) <= 20  # the first hours of the trouble
    assert max(b - a for a, b in pairwise(times)) <= 200 * shards


async def test_the_doctor_names_the_bot_and_gives_the_invite_link(server):
    name, invitation, commands = await diagnose(server.token, api_url=server.env["DISCORD_API_URL"])
    assert name == "Logged in as Paizhuo."
    query = f"client_id={payloads.BOT_ID}&scope=bot+applications.commands&permissions=274877959168"
    assert invitation.endswith(f"https://discord.com/oauth2/authorize?{query}")
    assert "not registered yet" in commands
    assert server.calls.keys() == {"login", "application", "read_commands"}


async def test_the_entry_point_that_activities_bring_is_kept(server, host, mei, caplog):
    server.enable_activities()
    async with serving(server, host):
        assert (await mei.command(mei.dm, "/help")).text == "Noted."
    assert (server.refusals[50240], caplog.text) == (1, "")
    assert len(await diagnose(server.token, api_url=server.env["DISCORD_API_URL"])) == 2


@pytest.mark.parametrize("code", [50240, 30032])
async def test_the_bot_connects_though_its_commands_are_refused(server, host, mei, caplog, code):
    server.enable_activities()
    server.commands_refusal = code
    async with serving(server, host, registered=False):
        await mei.say(mei.dm, "/help")
        await server.until(lambda: mei.dm.text == "Noted." and f"code {code}" in caplog.text)
    assert [vars(record)["trouble"] for record in caplog.records] == ["discord:commands"]
    *_, missing, why = await diagnose(server.token, api_url=server.env["DISCORD_API_URL"])
    assert "not registered yet" in missing and "Entry Point (code 50240)" in why


@pytest.mark.parametrize(
    ("token", "settings", "remedy"),
    [
        ("wrong", {}, "Reset Token"),
        (payloads.TOKEN, {"bot_require_code_grant": True}, "Turn it off"),
    ],
)
async def test_the_doctor_gives_a_remedy(server, token, settings, remedy):
    server.app_settings |= settings
    with pytest.raises(Misconfigured, match=remedy):
        await diagnose(token, api_url=server.env["DISCORD_API_URL"])


async def test_the_doctor_reports_an_address_where_nothing_answers():
    async with DiscordStandIn() as gone:
        url = gone.env["DISCORD_API_URL"]
    with pytest.raises(Misconfigured, match="Check DISCORD_API_URL"):
        await diagnose(gone.token, api_url=url)
