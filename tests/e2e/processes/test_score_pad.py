"""The score pad through each platform's own library."""

import pytest


@pytest.mark.parametrize("alone", [False, True], ids=["group", "alone"])
async def test_a_pad_survives_sigkill_and_ends_with_a_file(server, host, group, alone):
    kai = server.user("Kai")
    chat = kai.dm if alone else group

    async def tap(*labels):
        for label in labels:
            screen = await server.until(lambda label=label: kai.find(button=label))
            pressed = screen.button(label)
            await kai.press(screen, pressed)
            await server.until(lambda s=screen, b=pressed: s.deleted or b not in s.buttons)

    await kai.command(chat, "/pad **Mei**, <b>Jon, Ada nantong")
    if server.name == "telegram" and not alone:
        link = await server.until(lambda: group.find(button="Open private chat"))
        await kai.command(kai.dm, f"/start {link.buttons[0].url.partition('=')[2]}")
    await tap("**Mei**", "red flower", "white flower", "Ada, self-drawn", "7")
    await host.kill()
    await host.start()
    await tap("7万 peng", "✓ 1 bonus", "Next", "✓ 0 bonus", "✓ 2 bonus", "Save the hand")
    await server.until(lambda: chat.find("Totals: Ada 70 · <b>Jon 10 · **Mei** -80"))
    await tap("Menu", "End the pad", "Yes, end it")
    ended = await server.until(lambda: next((m for m in chat.messages if m.attachment), None))
    assert ended.attachment.content.decode().splitlines()[-1] == "Total,,,,,,,-80,10,70"
