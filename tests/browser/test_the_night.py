"""All that surrounds a hand: getting in, staying in, talk, votes, and access for everybody."""

import re
from urllib.parse import urlencode

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP
from tests.support.discord import DiscordStandIn
from tests.support.local_host import LocalHost
from tests.support.page import invitation, link_for, page_settings
from tests.support.players import refereed_hands
from tests.support.telegram import TelegramStandIn

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]

MARKUP = "<img src=x onerror=a()>"


async def take_a_seat(phone, name):
    await phone.page.get_by_label("Your name").fill(name)
    await phone.button("Take a seat").tap()
    await expect(phone.page.locator(".is-mine .name")).to_have_text(name)


async def test_telegram_discord_and_a_guest_share_a_table(phones, tmp_path):
    async with (
        DiscordStandIn(flood_limits=False) as discord,
        TelegramStandIn(flood_limits=False) as telegram,
        LocalHost(tmp_path, discord, telegram, **page_settings()) as host,
    ):
        url, group, channel = host.settings["WEB_URL"], telegram.group("Family"), discord.group("X")
        mei, jon = telegram.user("Mei"), discord.user("Jon")
        await mei.command(mei.dm, "/start")
        await mei.command(group, "/play dice hands=1 turn=10m")
        await mei.command(group, "/invite")
        invited = await telegram.until(lambda: group.find("#j="))
        await jon.command(channel, re.search(r"/join \w+", invited.text)[0])
        lobby = await discord.until(lambda: channel.find(button="Open the table"))
        [link] = (await jon.press(lobby, "Open the table")).messages
        jons = await phones.open(link.button("Open the table").url)
        await jons.choose_from_menu("Show on a big screen")
        watching = await jons.dialog.get_by_label("Link").input_value()
        await jons.button("Close").tap()

        # As Telegram loads a Mini App. The stand-in gives that address only for HTTPS.
        launch = urlencode({"tgWebAppData": telegram.launch_data(mei)})
        in_telegram = await phones.context()
        await in_telegram.add_init_script(
            "posted = []; TelegramWebviewProxy = { postEvent: (type) => posted.push(type) }"
        )
        address = f"{url}/?k={watching.partition('#k=')[2]}#{launch}"
        meis = await phones.open(address, context=in_telegram)
        assert {"web_app_ready", "web_app_expand"} <= set(await meis.page.evaluate("posted"))
        await expect(meis.page.locator(".is-mine .name")).to_have_text("Mei")
        guests = await phones.open(re.search(r"http\S+#j=\w+", invited.text)[0])
        await take_a_seat(guests, "Nainai")
        party = await phones.open(watching, DESKTOP)
        everybody = (meis, jons, guests)
        assert {phone.page.url for phone in (*everybody, party)} == {f"{url}/"}

        await meis.press("Deal")
        for _ in range(3):
            asked = await telegram.until(lambda: next((p for p in everybody if p.turn), None))
            await asked.shows_turn(asked.turn["serial"])
            await expect(party.page.locator(".is-awaited")).to_have_count(1)
            await expect(party.cards).to_have_count(0)
            await asked.move(asked.screen["controls"][0][0]["data"])
        asked = await telegram.until(lambda: next((p for p in everybody if p.turn), None))
        await asked.press("Challenge")
        for phone in (*everybody, party):
            await expect(phone.page.locator("#result img.die")).to_have_count(15)
        await telegram.until(lambda: all(c.find(button="Rematch") for c in (group, channel)))
        assert len(await refereed_hands(host)) == 1
    assert "Traceback" not in host.log


async def test_a_guest_has_the_same_seat_in_a_new_tab_and_names_stay_text(sit, phones):
    sitting = await sit("wind", ("Mei", f"**{MARKUP}"), deal=False)
    link = await invitation(sitting.users[0], sitting.group)
    guest = await phones.open(link)
    assert await guest.barriers() == []
    assert len(sitting.table.present) == 2
    await take_a_seat(guest, MARKUP)
    await guest.button("Say something").tap()
    await guest.button("💬").tap()
    await guest.dialog.get_by_label("Your words").fill(MARKUP)
    await guest.press("OK")
    await expect(sitting.phone.page.locator(".bubble")).to_have_text(MARKUP)
    assert await sitting.phone.page.locator("img[src=x]").count() == 0

    tomorrow = await phones.open(link, context=guest.page.context)
    await expect(tomorrow.page.locator(".is-mine .name")).to_have_text(MARKUP)


async def test_a_browser_that_refuses_storage_still_plays(sit, phones):
    sitting = await sit("dice", ("Mei", "Jon"), deal=False)
    context = await phones.context()
    await context.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new Error("refused"); } });""")
    guest = await phones.open(await invitation(sitting.users[0], sitting.group), context=context)
    await take_a_seat(guest, "Ada")
    sitting.world.host.pages.hang_up()
    await sitting.users[0].say(sitting.group, "/deal")
    await expect(guest.cards).to_have_count(5)


async def test_a_reload_a_second_tab_and_a_lost_network_end_in_the_true_state(sit, phones):
    sitting = await sit("doudizhu")
    move, phone = await sitting.next_turn(lambda turn: "picks" in turn), sitting.phone
    await expect(phone.page).to_have_title("● Your turn · Dou Dizhu")
    await phone.page.reload()
    await expect(phone.cards).to_have_count(20)
    second = await phones.open(await link_for(sitting.users[0], sitting.group))
    before = sitting.moves_made

    await phone.page.context.set_offline(True)
    sitting.world.host.pages.hang_up()
    await expect(phone.page.locator("#offline")).to_have_text("Reconnecting…")
    played = await phone.pick(move)
    await phone.button("Play").tap()
    assert sitting.moves_made == before
    await phone.page.context.set_offline(False)
    for tab in (phone, second):
        await expect(tab.cards).to_have_count(20 - len(played))
        await expect(tab.page).to_have_title("Dou Dizhu")
    await expect(phone.page.locator("#offline")).to_be_empty()
    assert sitting.moves_made == before + 1


async def test_a_vote_is_one_tap_and_leaving_asks_first(sit):
    sitting = await sit("wind endless")
    phone = sitting.phone
    await sitting.users[1].say(sitting.group, "/pause")
    await expect(phone.page.locator(".toast p")).to_have_text("Jon asks to pause.")
    await phone.press("Agree")
    assert sitting.table.paused
    await phone.press("Resume")
    assert not sitting.table.paused

    await phone.button("Menu").tap()
    await phone.button("Leave the table").tap()
    await phone.button("Cancel").tap()
    assert len(sitting.table.present) == 3
    await phone.button("Menu").tap()
    await phone.button("Leave the table").tap()
    await phone.press("Leave the table")
    await expect(phone.page.locator("#notice")).to_have_text("You are watching.")


async def test_a_keyboard_plays_and_a_screen_reader_is_told(sit):
    sitting = await sit("doudizhu", size=DESKTOP, has_touch=False)
    phone, keyboard = sitting.phone, sitting.phone.page.keyboard

    async def tab_to(target):
        for _ in range(12):
            await keyboard.press("Tab")
            if await target.evaluate("(part) => part.contains(document.activeElement)"):
                return
        raise AssertionError("Tab does not get there")

    await sitting.next_turn()
    await tab_to(phone.button("Bid 3"))
    async with phone.acting():
        await keyboard.press("Enter")
    await sitting.next_turn()
    await tab_to(phone.page.locator("#hand"))
    for key in ("End", "ArrowLeft", "ArrowRight", "Space"):
        await keyboard.press(key)
    await expect(phone.cards.last).to_have_attribute("aria-pressed", "true")
    await expect(phone.cards.last).to_have_accessible_name(re.compile(r"^3 "))
    await tab_to(phone.button("Play"))
    async with phone.acting():
        await keyboard.press("Enter")
    await expect(phone.page.get_by_role("log")).to_contain_text(
        re.compile("Your turn.*Mei plays 3")
    )

    await tab_to(phone.button("Menu"))
    await keyboard.press("Enter")
    await keyboard.press("Shift+Tab")
    await expect(phone.button("Close")).to_be_focused()
    await keyboard.press("Escape")
    await expect(phone.button("Menu")).to_be_focused()


async def test_axe_finds_nothing(sit, served, phones):
    home = await phones.open(
        f"{served.policy.page_url}/#k={await served.host.pages.welcome('Mei', 'en')}"
    )
    assert await home.barriers() == []
    sitting = await sit("shuiyu hands=1", deal=False)
    phone = sitting.phone
    assert await phone.barriers() == []
    await phone.press("Invite friends")
    assert await phone.barriers() == []
    await phone.button("Close").tap()
    await sitting.users[0].say(sitting.group, "/deal")
    await sitting.next_turn()
    assert await phone.barriers() == []
    await sitting.finish_hand()
    assert await phone.barriers() == []
    await phone.button("See the standings").tap()
    await expect(phone.page.locator("#result")).to_contain_text("The table is closed.")
