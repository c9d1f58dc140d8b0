"""A night at the table page."""

import pytest

from tests.support.chat import World
from tests.support.new_database import prepare
from tests.support.page import URL, WorldPage, invitation, pages_of, play_on, text_of

NAMES = ("Mei", "Jon", "Ada")


@pytest.mark.parametrize(
    "line", ["shuiyu", "wind", "changpai", "doudizhu", "doudizhu grab", "dice", "dice bar"]
)
async def test_a_hand_is_played_on_the_page_and_its_moves_cost_no_call(paged, line):
    group, *users = await paged.table(line, NAMES, deal=False)
    pages = await pages_of(group, *users)
    await pages[0].press("Deal")
    before = len(paged.hidden.log)
    await play_on(paged, pages, paged.records)

    # Dou Dizhu tells of a deal in which nobody bid.
    said = [(place, text) for place, text in paged.hidden.log[before:] if "Nobody bid" not in text]
    assert [place for place, _text in said] == [group.place]
    assert group.last().message.silent
    [record] = paged.records()
    for page in pages:
        assert page.screen["phase"] == "result" and page.screen["result"]["lines"]
        assert sorted(seat["gain"] for seat in page.screen["seats"]) == sorted(record["result"])
        assert page.screen["seats"][0]["is_mine"]
    await pages[1].press("Next hand")
    assert all(page.screen["phase"] == "hand" for page in pages)


async def test_a_guest_and_both_platforms_share_a_table(database_url):
    async with World(prepare(database_url), page_url=URL) as world:
        group, mei = await world.table("doudizhu", ["Mei"], deal=False)
        link, jon = await invitation(mei, group), await world.user("Jon", world.open)
        await jon.say(jon, f"/join {link.rpartition('=')[2]}")
        guest = await WorldPage(world, link).open(name="奶奶")
        assert "奶奶" in group.last("Seats taken").text
        await guest.press("Deal")
        while not world.records():
            await play_on(world, [guest], lambda: world.records() or mei.prompts or jon.prompts)
            await world.play([mei, jon], lambda: not (mei.prompts or jon.prompts))
        assert "奶奶" in group.last("Totals").text and guest.screen["phase"] == "result"


async def test_a_move_that_is_sent_twice_is_made_once(paged):
    group, *users = await paged.table("wind", NAMES)
    page = next(page for page in await pages_of(group, *users) if page.turn)
    move = page.moves[0]
    await page.act(move)
    again = await page.act(move)
    assert again["done"]["is_refused"] and "decided already" in text_of(again["news"]["line"])
    assert len(paged.stored().hand.moves) == 1


async def test_a_hint_names_one_of_the_offered_moves(paged):
    group, *users = await paged.table("wind", NAMES)
    page = next(page for page in await pages_of(group, *users) if page.turn)
    hint = (await page.act(page.turn["hint"]["data"]))["hint"]
    assert hint["move"]["data"] in [pick["data"] for pick in page.turn["picks"]]
    assert paged.stored().hand.parts[0].hinted


async def test_cards_that_make_no_move_get_the_games_reason(paged):
    group, *users = await paged.table("shuiyu", NAMES)
    [page] = await pages_of(group, users[0])
    await page.send(type="why", faces=page.hand[:3])
    await page.send(type="why", faces=["playing|1|♠|"])  # which nobody holds
    await paged.settled()
    assert page.last("because")["faces"] == page.hand[:3] and page.last("because")["line"]
    assert not paged.stored().hand.moves


async def test_a_card_has_its_picture_before_it_is_shown(paged):
    group, *users = await paged.table("changpai", NAMES)
    [page] = await pages_of(group, users[0])
    kinds = [frame["type"] for frame in page.frames]
    images = {n: i for frame in page.frames for n, i in frame.get("images", {}).items()}
    assert kinds[-2:] == ["faces", "table"] and len(page.hand) >= 22
    assert all(images[face].startswith("data:image/webp") for face in page.hand)


async def test_every_control_of_the_menu_is_answered(paged):
    group, *users = await paged.table("changpai", NAMES)
    page, other = await pages_of(group, *users[:2])
    for label in ("How to play", "Invite", "Automatic", "Remove", "big screen"):
        assert (await page.press(label))["sheet"]["panel"]["lines"], label
    await page.press("Pause")
    assert "Paused" in text_of(other.screen["notice"]) and not other.turn
    await page.press("Resume")
    await page.press("stand in")
    assert "standing in" in text_of(page.screen["notice"])
    await page.press("Take my seat back")
    await other.press("Leave")
    assert "Jon has left" in text_of(page.last("news")["line"])
    assert not other.screen.get("hand") and other.control("Join")


async def test_the_language_changes_at_once(paged):
    group, *users = await paged.table("doudizhu", NAMES)
    [page] = await pages_of(group, users[0])
    await page.press("繁體", (await page.press("Language"))["sheet"])
    assert page.last("words")["language"] == "zh-Hant" and page.screen["title"] == "鬥地主"


async def test_talk_reaches_the_pages_and_only_the_chats_in_use(paged):
    group, mei, jon, ada = await paged.table("wind", NAMES)
    first, second = await pages_of(group, mei, jon)
    await first.act("/say <b>hello</b>")
    assert second.last("news") == {
        "type": "news",
        "line": [["<b>hello</b>", "", ""]],
        "player": first.screen["seats"][0]["player"],
    }
    assert "hello" in group.text
    await pages_of(group, ada)
    await first.press("👍")
    assert text_of(second.last("news")["line"]) == "👍" and "👍" not in group.text
    await first.press("Leave")
    assert "hello" not in paged.sql("SELECT document FROM tables")[0][0]


@pytest.mark.parametrize("stage", ["lobby", "hand", "pause"])
async def test_words_leave_the_database_after_a_minute_though_nobody_moves(paged, stage):
    group, *users = await paged.table("wind turn=1d", NAMES, deal=stage != "lobby")
    (page,) = await pages_of(group, users[0])
    if stage == "pause":
        for user in users[:2]:
            await user.say(group, "/pause")
    await page.act("/say hello")
    before = paged.stored()
    assert before.remarks[-1].words == "hello" and bool(before.paused) == (stage == "pause")
    await paged.wait(61)
    assert "hello" not in paged.sql("SELECT document FROM tables")[0][0]
    assert type(paged.stored().phase) is type(before.phase)


async def test_the_night_goes_on_to_a_rematch_and_another_game(paged):
    group, *users = await paged.table("shuiyu hands=1", NAMES)
    mei, jon, ada = await pages_of(group, *users)
    watcher = await WorldPage(paged, (await mei.press("big screen"))["sheet"]["link"]).open()
    await play_on(paged, [mei, jon, ada], paged.records)
    assert mei.screen["phase"] == "closed" and mei.screen["result"]

    await mei.press("Rematch")
    assert mei.screen["phase"] == watcher.screen["phase"] == "lobby"
    assert jon.screen["phase"] == "closed"
    await jon.press("I'm in")
    await jon.press("Deal")
    await play_on(paged, [mei, jon], lambda: len(paged.records()) == 2)

    await jon.press("Dice", (await jon.press("Another game"))["sheet"])
    await paged.wait(30)
    assert {page.screen["title"] for page in (mei, jon, watcher)} == {"Liar's Dice"}
    assert mei.hand and paged.stored(3).seat(mei.screen["seats"][0]["player"]).is_on_page


async def test_a_guest_plays_the_computers_and_learns_from_home(paged):
    page = await WorldPage(paged, key=await paged.host.pages.welcome("Mei", "en")).open()
    assert len(page.screen["games"]) == 5
    assert "lesson, step 1" in (await page.press("Learn"))["lesson"]["table"]["subtitle"]
    answered = await page.press("Play")
    assert answered["done"]["closes_sheet"] and len(page.screen["seats"]) == 3
    await play_on(paged, [page], paged.records)
    await page.press("My tables")
    await page.press("Shui Yu")
    assert page.screen["phase"] == "result"


async def test_a_slow_table_takes_answers_in_advance(paged):
    group, *users = await paged.table("changpai turn=1d", NAMES)
    pages = await pages_of(group, *users)
    await play_on(paged, pages, lambda: any("ahead|" in p.received[-1] for p in pages))
    page = next(page for page in pages if "ahead|" in page.received[-1])
    before = page.screen["controls"][0][0]
    await page.act(before["data"])
    assert page.screen["controls"][0][0]["label"] != before["label"]


async def test_a_page_follows_its_player_who_joins_the_rematch_in_the_chat(paged):
    group, mei, jon = await paged.table("shuiyu hands=1")
    pages = await pages_of(group, mei, jon)
    await play_on(paged, pages, paged.records)
    await pages[0].press("Rematch")
    await jon.say(group, "/join")
    await paged.tick()
    assert pages[1].screen["phase"] == "lobby" and pages[1].control("Deal")
