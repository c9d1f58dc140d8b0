"""The page as a seat's surface: when its clock starts, and when the chat takes over."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.config import limits
from bot.page.pages import TooManyPages
from tests.support.chat import World
from tests.support.new_database import prepare
from tests.support.page import URL, WorldPage, invitation, link_for, pages_of, play_on

NAMES = ("Mei", "Jon", "Ada")


async def at_the_page(world, game="wind"):
    """The first to be asked, their page, and the others' pages. All came before the deal."""
    group, *users = await world.table(game, NAMES, deal=False)
    pages = await pages_of(group, *users)
    await pages[0].press("Deal")
    first = next(at for at, page in enumerate(pages) if page.turn)
    return group, users[first], pages.pop(first), pages


def time_left(world):
    [turn] = world.stored().turns
    return turn.clock.left(world.host.clock.now())


async def test_the_clock_starts_when_the_page_has_shown_the_turn(paged):
    _group, user, page, others = await at_the_page(paged)
    assert not paged.stored().turns[0].clock.stops
    for other in others:
        other.tells_of_turns = False
    await page.act(page.moves[0])
    await paged.wait(2)
    assert paged.stored().turns[0].clock.stops == ["prompt"] and not user.prompts


async def test_a_page_that_does_not_show_the_turn_gives_way_to_the_chat(paged):
    group, *users = await paged.table("wind", NAMES, deal=False)
    for page in (pages := await pages_of(group, *users)):
        page.tells_of_turns = False
    await pages[0].press("Deal")
    await paged.wait(3.1)
    assert sum(bool(user.prompts) for user in users) == 1
    assert time_left(paged) == pytest.approx(paged.stored().turn, abs=0.2)
    assert not group.messages[-1].buttons or "Waiting" not in group.text


@pytest.mark.parametrize("how", ["hidden", "closed", "cut off"])
async def test_the_chat_takes_over_and_no_time_is_lost(paged, how):
    group, user, page, _others = await at_the_page(paged)
    await paged.wait(10)
    before = time_left(paged)
    if how == "cut off":
        await paged.wait(7)
    await page.set_visible(False) if how == "hidden" else page.close(7 * (how == "cut off"))
    await paged.wait(2)
    assert user.prompts and not user.prompts[-1].message.silent
    assert time_left(paged) == pytest.approx(before, abs=0.1)
    assert group.last("Waiting for")


async def test_going_to_and_fro_buys_no_more_time(paged):
    _group, _user, page, _others = await at_the_page(paged)
    for _ in range(5):
        await page.set_visible(False)
        await paged.wait(3)
        await page.set_visible(True)
    assert time_left(paged) == pytest.approx(paged.stored().turn - 12, abs=0.1)


async def test_the_chat_goes_quiet_again_when_the_page_is_back(paged):
    group, user, page, others = await at_the_page(paged)
    await page.set_visible(False)
    await paged.wait(3)
    await page.set_visible(True)
    await paged.settled()
    assert not user.prompts and "table's page" in group.last().text
    calls = paged.hidden.calls
    await paged.wait(40)  # past the warning
    await play_on(paged, [page, *others], lambda: len(paged.stored().hand.moves) > 3)
    assert paged.hidden.calls == calls


async def test_a_reload_or_a_second_tab_does_not_trouble_the_chat(paged):
    _group, _user, page, _others = await at_the_page(paged)
    calls = paged.hidden.calls
    page.close()
    await paged.wait(1)
    first, second = [await WorldPage(paged, **page.entry).open() for _tab in range(2)]
    first.close()
    await paged.wait(10)
    assert paged.hidden.calls == calls and second.screen == page.screen


async def test_the_pages_of_a_host_that_was_stopped_come_back_or_give_way(paged):
    _group, user, _page, others = await at_the_page(paged)
    await paged.wait(10)
    await paged.restart(downtime=60)
    back = await others[0].open()
    await paged.wait(5)
    assert user.prompts and time_left(paged) >= paged.stored().turn - 10
    assert [seat.player for seat in paged.stored().seats if seat.is_on_page] == [
        back.screen["seats"][0]["player"]
    ]


async def test_seats_leave_a_page_that_the_operator_has_turned_off(tmp_path):
    url = prepare(f"sqlite:///{tmp_path}/paizhuo.db")
    async with World(url, page_url=URL) as world:
        _group, _user, _page, _others = await at_the_page(world)
    async with World(url) as world:
        await world.wait(31)
        assert not any(seat.is_on_page for seat in world.stored().seats)
        assert world.stored().turns[0].surface == "private"


async def test_a_guest_who_has_gone_runs_out_of_time(paged):
    group, mei = await paged.table("shuiyu", ["Mei"], deal=False)
    guest = await WorldPage(paged, await invitation(mei, group)).open(name="Li")
    guest.close()
    await mei.say(group, "/deal")
    await paged.wait(paged.stored().turn + 5)
    assert "Li ran out of time" in group.all_said


async def test_a_page_sees_what_another_worker_has_done(database_url):
    url = prepare(database_url)
    async with World(url, page_url=URL) as one, AsyncExitStack() as later:
        group, *users = await one.table("wind", NAMES)
        links = [await link_for(user, group) for user in users]
        pages = [await WorldPage(one, link).open() for link in links]
        two = await later.enter_async_context(World(url, page_url=URL))  # it may take over sending
        elsewhere = await WorldPage(two, links[0]).open()
        page = next(page for page in pages if page.turn)
        await page.act(page.moves[0])
        await two.tick()
        assert elsewhere.screen["events"] == pages[0].screen["events"] > 0


async def test_a_page_that_reads_nothing_keeps_one_screen_and_is_then_hung_up_on(paged):
    _group, _user, page, others = await at_the_page(paged, "changpai")
    hung_up = []
    deaf = paged.host.pages.open("192.0.2.9", lambda: hung_up.append(True))
    reader = WorldPage(paged, **page.entry)
    reader.page = deaf
    await reader.send(type="enter", **page.entry)
    await play_on(
        paged, [page, *others], lambda: paged.records() or page.screen.get("events", 0) > 55
    )
    assert not hung_up
    for number in range(limits.FRAMES_WAITING):
        await reader.send(type="act", id=str(number), data="move|1|1|1|0")
    assert hung_up


async def test_one_address_has_only_so_many_pages(paged):
    pages = paged.host.pages
    opened = [pages.open("192.0.2.9", lambda: None) for _ in range(limits.PAGES_PER_ADDRESS)]
    with pytest.raises(TooManyPages):
        pages.open("192.0.2.9", lambda: None)
    pages.close(opened.pop())
    assert pages.open("192.0.2.9", lambda: None) and pages.open("192.0.2.10", lambda: None)


async def test_a_page_that_is_missed_just_as_time_is_up_still_gives_it_back(paged):
    _group, user, page, _others = await at_the_page(paged)
    await paged.wait(paged.stored().turn - 1)
    checked = asyncio.Event()
    paged.hidden.before_call = lambda _place: checked.wait()
    paged.time.elapsed += 1.5
    await paged.host.tick()
    await paged.until(lambda: "check" in paged.stored().turns[0].clock.stops)
    page.close(silent_for=8)
    await paged.host.tick()
    checked.set()
    await paged.wait(1)
    assert user.prompts and not paged.stored().hand.moves
    assert time_left(paged) == pytest.approx(7, abs=0.1)


async def test_a_silent_page_gives_way_as_soon_after_an_outage(paged):
    group, *users = await paged.table("wind", NAMES, deal=False)
    for page in (pages := await pages_of(group, *users)):
        page.tells_of_turns = False
    await pages[0].press("Deal")
    await paged.host.disconnected("hidden", "a test")
    await paged.wait(20)
    await paged.host.connected("hidden")
    await paged.wait(5)
    assert sum(bool(user.prompts) for user in users) == 1
