import asyncio
import re
import signal

import pytest

from adapters.service.rehearsal import steps
from adapters.telegram.platform import TelegramPlatform
from tests.support.discord import DiscordStandIn
from tests.support.discord.adapter import platform_for
from tests.support.process import PAIZHUO, HostProcess
from tests.support.recording_host import RecordingHost
from tests.support.telegram import TelegramStandIn
from tests.support.telegram.adapter import serving

_STEPS = [
    *("Connect", "Command", "Send", "Rights", "Check", "Edit", "Picture", "File", "Buttons"),
    *("Press", "Hidden", "Reply", "Private", "Delete", "Limit", "Answers"),
]
STEPS = {"telegram": _STEPS, "discord": [step for step in _STEPS if step not in ("Reply", "Limit")]}


@pytest.fixture(params=[DiscordStandIn, TelegramStandIn], ids=lambda kind: kind.name)
async def server(request):
    async with request.param() as server:
        server.answer_seconds = 60  # for the tests that start a process, on real time
        yield server


@pytest.fixture
async def telegram():
    async with TelegramStandIn() as server:
        yield server


async def obey(task, server, user, chat):
    """Do as the rehearsal asks."""
    if command := re.search(r"/join \d+", task):
        await user.command(chat, command[0])
    elif link := re.search(r"https://\S+", task):
        await server.follow(user, link[0])
    elif "Reply to" in task:
        await user.command(chat, "ok", reply_to=user.find("only you"))
    elif "only you see" in task:
        await user.press(user.find(button="I see it"), "I see it")
    else:
        await user.press(chat.find(button="Press me"), "Press me")


async def rehearse(server, user, chat, *, by_id=False, ignoring=None, page_url=None):
    """Returns the lines of each step that did not pass, and None for the others."""
    if server.name == "discord":
        platform = platform_for(server)
    else:
        platform = TelegramPlatform(server.token, api_url=server.url)
    findings = []
    async with asyncio.TaskGroup() as operator:

        def ask(task):
            if not (ignoring and ignoring in task):
                operator.create_task(obey(task, server, user, chat))

        await steps.Rehearsal(platform, findings.append, ask, page_url).run(
            chat.id if by_id else None
        )
    return {
        name: None if verdict == "pass" else " ".join(lines) for name, verdict, lines in findings
    }


def failures(results):
    return {name: lines for name, lines in results.items() if lines}


async def test_with_a_page_its_button_is_tried_in_the_chat_and_in_private(server):
    server.main_app = page_url = "https://cards.example.org"
    mei, group, offers = server.user("Mei"), server.group("Friday Night"), []
    server.watchers.append(lambda m: m.button("Open the table") and offers.append(m.chat))
    results = await rehearse(server, mei, group, page_url=page_url)
    assert results["Page"] is None and offers == [group, mei.dm]
    assert not group.find(button="Open the table") and not mei.dm.messages


async def test_the_command_tries_each_kind_of_call_and_cleans_up(tmp_path, server):
    mei, group = server.user("Mei"), server.group("Friday Night")
    host = HostProcess(tmp_path, server, PACING=None)
    host.write_settings()
    pipe = asyncio.subprocess.PIPE
    doctor = await host.spawn(PAIZHUO, "doctor", "--rehearse", stdout=pipe, stderr=pipe)
    async for task in doctor.stderr:
        await obey(task.decode(), server, mei, group)
    report = (await doctor.stdout.read()).decode()
    assert await doctor.wait() == 0, report
    assert re.findall(r"(?m)^pass (\w+)$", report) == STEPS[server.name]
    assert not any(secret in report for secret in (server.token, group.id, mei.id, "Friday", "Mei"))
    assert (group.messages, mei.dm.messages) == ([], [])
    assert not mei.find("Rehearsal")
    assert "for Mei only:\n    Rehearsal: only you see this." in server.transcript()
    assert not (tmp_path / "paizhuo.db").exists()


async def test_ctrl_c_leaves_no_message_behind(tmp_path, server):
    group, host = server.group("Friday Night"), HostProcess(tmp_path, server)
    host.write_settings()
    pipes = dict.fromkeys(["stdout", "stderr"], asyncio.subprocess.PIPE)
    doctor = await host.spawn(PAIZHUO, "doctor", "--rehearse", "--chat", group.id, **pipes)
    assert b"Press the button" in await doctor.stderr.readline()
    assert len(group.messages) == 4
    doctor.send_signal(signal.SIGINT)
    _, errors = await doctor.communicate()
    assert (group.messages, doctor.returncode != 0, b"Traceback" in errors) == ([], True, False)


async def test_a_chat_can_be_named_by_its_id(simulated_time, server):
    results = await rehearse(server, server.user("Mei"), server.group("A"), by_id=True)
    assert results == dict.fromkeys(step for step in STEPS[server.name] if step != "Command")


async def test_a_refusal_fails_its_own_step_only(simulated_time, server):
    group, shy = server.group("A"), server.user("Ada", reachable=False)
    group.files_allowed, group.forbids_photos, group.forbids_files = False, True, True
    results = await rehearse(server, shy, group)
    # On Telegram, the operator is asked to start the private chat.
    refused = ["Picture", "File", "Private"] if server.name == "discord" else ["Picture", "File"]
    assert (list(results), list(failures(results))) == (STEPS[server.name], refused)
    assert "attach pictures" in results["Picture"]
    assert group.messages == []


async def test_a_server_without_ephemeral_messages_fails_the_hidden_step_only(
    simulated_time, telegram
):
    telegram.ephemeral.is_known, group = False, telegram.group("A")
    results = await rehearse(telegram, telegram.user("Mei"), group)
    assert list(failures(results)) == ["Hidden"]
    assert "private chat instead" in results["Hidden"]
    assert "only you see this" not in telegram.transcript() and group.messages == []


async def test_a_hidden_message_that_never_arrives_is_noticed(simulated_time, telegram):
    telegram.ephemeral.is_lost = True
    results = await rehearse(telegram, telegram.user("Mei"), telegram.group("A"), ignoring="only")
    assert list(failures(results)) == ["Hidden"]


async def test_it_opens_hidden_messages_as_the_host_does_with_no_admins_rights(
    simulated_time, telegram
):
    assert not failures(await rehearse(telegram, telegram.user("Mei"), telegram.group("A")))
    assert telegram.ephemeral.opened == ["…", "Rehearsal: the reply arrived."]
    assert not telegram.refusals.keys() - {"Bad Request: message to edit not found"}


async def test_an_admins_rights_and_a_shared_limit_are_noted(simulated_time, telegram):
    telegram.ephemeral.counts, group, mei = True, telegram.group("A"), telegram.user("Mei")
    telegram.promote_bot(group)
    assert list(failures(await rehearse(telegram, mei, group))) == ["Rights", "Limit"]
    assert (group.messages, mei.inbox) == ([], [])


async def test_a_chat_that_takes_no_message_ends_the_rehearsal(simulated_time, server):
    group = server.group("A")
    group.closed = True
    results = await rehearse(server, server.user("Mei"), group, by_id=True)
    assert list(results) == ["Connect", "Send"]
    assert "Add the bot to that chat" in results["Send"]


async def test_lost_answers_are_noticed(simulated_time, server):
    server.inject("server_error", call="answer", times=99)
    server.inject("slow_down", call="send")
    server.patience = server.answer_seconds = 3
    results = await rehearse(server, server.user("Mei"), server.group("A"))
    assert list(failures(results))[-1] == "Answers"


async def test_a_refused_delete_is_noticed(simulated_time, server):
    server.inject("server_error", call="delete", times=99)
    results = await rehearse(server, server.user("Mei"), server.group("A"))
    assert "Delete" in failures(results)


async def test_a_press_that_never_comes_fails_and_the_rest_goes_on(simulated_time, server):
    group = server.group("A")
    results = await rehearse(server, server.user("Mei"), group, by_id=True, ignoring="Press")
    assert list(failures(results)) == ["Press", "Private"]
    assert ("Delete" in results, group.messages) == (True, [])


async def test_other_peoples_commands_are_told_to_wait_and_name_no_chat(simulated_time, telegram):
    mei, other = telegram.user("Mei"), telegram.group("Other")
    piled_up = [
        asyncio.create_task(telegram.push(message=telegram.written(mei, other, line) | {"date": 1}))
        for line in ("/play", "/join 123")
    ]
    assert not failures(await rehearse(telegram, mei, telegram.group("A")))
    await asyncio.gather(*piled_up)
    assert ["being checked" in message.text for message in other.messages] == [True]


async def test_a_host_with_another_database_is_noticed(simulated_time, telegram):
    async with serving(telegram, RecordingHost()):
        mei = telegram.user("Mei")
        results = await rehearse(telegram, mei, telegram.group("A"), ignoring="/join")
    assert "Another program is polling" in results["Command"]


async def test_it_is_refused_beside_a_running_host(tmp_path, telegram):
    async with HostProcess(tmp_path, telegram) as host:
        status, _, errors = await host.cli("doctor", "--rehearse")
    assert (status, telegram.updates.conflicts, telegram.calls["send"]) == (2, 0, 0)
    assert "Stop it first" in errors


async def test_with_two_platforms_an_id_needs_its_platform(tmp_path, telegram):
    async with DiscordStandIn() as discord:
        host = HostProcess(tmp_path, discord, telegram)
        host.write_settings()
        status, _, errors = await host.cli("doctor", "--rehearse", "--chat", "-100123")
        assert (status, "discord:ID or telegram:ID" in errors) == (2, True)
        status, output, _ = await host.cli("doctor", "--rehearse", "--chat", "Telegram:-100123")
    assert (status, "on Discord" in output) == (1, False)
    assert "FAIL Send      Chat not found" in output
