"""A newcomer's first evening, by buttons, on each platform and in each language."""

import re

import pytest

from tests.support.players import Players
from tests.support.process import SEEDED, HostProcess

THINKING = "…"  # on Discord, before a public answer that takes over a second
CHINESE = re.compile("[\u4e00-\u9fff]")
# Three Latin words in a row, outside commands, are a sentence that was never translated.
ENGLISH = re.compile(r"(?<![/\w])[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}\b")


def key(message, pattern):
    """Buttons are found by their data, which is the same in every language."""
    return next((button for button in message.buttons if re.fullmatch(pattern, button.data)), None)


class Visitor:
    def __init__(self, server, group, name, locale):
        self.server, self.group, self.user = server, group, server.user(name, locale)

    async def do(self, action):
        """The first message to be posted or edited in response, wherever the platform puts it."""
        shown = []

        def see(message):
            if message.text != THINKING:
                shown.append(message)

        self.server.watchers.append(see)
        await action
        await self.server.until(lambda: shown)
        self.server.watchers.remove(see)
        return shown[0]

    async def send(self, line, chat=None):
        return await self.do(self.user.command(chat or self.group, line))

    async def tap(self, message, pattern):
        assert key(message, pattern), message
        return await self.do(self.user.press(message, key(message, pattern)))

    async def read_the_seal(self, lobby):
        reply = await self.user.press(lobby, key(lobby, r"do\|verify\|.*"))

        def shown():
            return re.search("[0-9a-f]{64}", f"{reply.text}\n{self.group.text}")

        return (await self.server.until(shown))[0]

    async def wait_for(self, pattern):
        def newest():
            return next((m for m in reversed(self.group.messages) if key(m, pattern)), None)

        return await self.server.until(newest)


async def read_the_rules(mei):
    for game in ("shuiyu", "wind", "changpai", "doudizhu"):
        page = await mei.tap(await mei.send("/rules"), rf"rules\|{game}\|0.*")
        first = page.text
        assert (await mei.tap(page, rf"rules\|{game}\|1\b.*")).text != first


async def take_the_lessons(mei):
    for game in ("shuiyu", "wind", "changpai", "doudizhu"):
        step = await mei.tap(await mei.send("/learn", mei.user.dm), rf"learn\|{game}\|.*")
        pictures = 0
        while wanted := step.button("👉"):
            pictures += step.attachment is not None
            step = await mei.tap(step, re.escape(wanted.data))
        assert pictures and key(step, rf"menu\|{game}\|.*")


async def play_from_the_menu(mei, jon):
    menu = await mei.tap(await mei.send("/play"), r"menu\|wind\|.*")
    menu = await mei.tap(menu, r"menu\|wind\|1\..*\|show")  # the relaxed pace
    menu = await mei.tap(menu, r"menu\|wind\|.*\|rules")
    menu = await mei.tap(menu, r"menu\|wind\|1\.\d.*\|rules")  # another base score
    menu = await mei.tap(menu, r"menu\|wind\|.*\|show")
    await mei.tap(menu, r"menu\|wind\|.*\|open")
    lobby = await mei.wait_for(r"do\|join\|.*")
    seal = await mei.read_the_seal(lobby)
    await jon.tap(lobby, r"do\|join\|.*")
    await mei.tap(lobby, r"do\|deal\|.*")
    await mei.user.command(mei.group, "/end")
    async with Players(mei.server, [mei.user, jon.user]):
        return seal, await mei.wait_for(r"rematch\|.*")


async def look_back(mei, seal, host):
    async def ask(line, found):
        await mei.user.command(mei.group, line)
        everything = (mei.group.messages, mei.user.inbox)
        return await mei.server.until(
            lambda: next((m for e in everything for m in e if found(m)), 0)
        )

    verdict = await ask("/verify", lambda message: "✅" in message.text)
    (host.folder / "table.jsonl").write_bytes(verdict.attachment.content)
    status, output, errors = await host.cli("verify", "table.jsonl", "--commitment", seal)
    assert status == 0, output + errors
    replay = await ask("/replay", lambda message: message.button("⏭"))
    dealt = replay.text
    await mei.user.press(replay, "⏭")
    await mei.server.until(lambda: replay.text != dealt)
    await ask("/scores", lambda message: key(message, r"do\|scores\|.*"))


@pytest.fixture
async def host(server, tmp_path, locale):
    """Each platform gets one start that is no fork, as on an operator's machine."""
    async with HostProcess(tmp_path, server, program=SEEDED, cold=locale == "en-US") as host:
        yield host
        assert await host.stop() == 0
    assert "Traceback" not in host.log and server.token not in host.log


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
async def test_a_first_evening(server, host, locale):
    group = server.group("Friday")
    mei, jon = (Visitor(server, group, name, locale) for name in ("Mei", "Jon"))
    read, pictured = [], set()

    def keep(message):
        if message.text == THINKING:
            return
        read.append("\n".join([message.text, *(button.label for button in message.buttons)]))
        if message.attachment and message.attachment.content.startswith(b"\x89PNG"):
            pictured.add(message.chat)

    server.watchers.append(keep)
    await jon.send("/help", jon.user.dm)
    await take_the_lessons(mei)
    await read_the_rules(mei)
    seal, closing = await play_from_the_menu(mei, jon)
    await look_back(mei, seal, host)
    for visitor in (jon, mei):
        await visitor.user.press(closing, key(closing, r"rematch\|.*"))
    await server.until(lambda: re.search(r"#2.*• Jon\n• Mei", group.text, re.DOTALL))

    assert pictured >= {group, mei.user.dm, jon.user.dm}
    if locale == "zh-CN":
        assert not [text for text in read if ENGLISH.search(text) or not CHINESE.search(text)]
    else:
        assert all(re.search("[a-z]{3}", text) for text in read)
