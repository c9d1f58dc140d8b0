"""What the page is told, where a chat's words or buttons would not do."""

from random import Random

import pytest

from bot.messages.actions import Lesson
from bot.page import turns
from bot.page.reader import Reader
from games.contract.hands import dealt
from games.presentation import Scene
from tests.support.page import WorldPage, pages_of, play_on, text_of
from tests.support.playouts import Setup

NAMES = ("Mei", "Jon", "Ada")


@pytest.mark.parametrize(
    ("language", "asked"), [("en", "Jon asks to pause."), ("zh", "Jon 提议暂停。")]
)
async def test_a_vote_names_no_command_and_has_a_button_for_the_others(paged, language, asked):
    group, *users = await paged.table("wind", NAMES)
    await users[2].say(users[2], f"/settings language={language}")
    _mei, jon, ada = await pages_of(group, *users)
    await jon.press("Pause")
    assert "control" not in jon.last("news")
    assert text_of(ada.last("news")["line"]) == asked
    await ada.act(ada.last("news")["control"]["data"])
    assert paged.stored().paused
    assert text_of(jon.last("news")["line"]) == "⏸ Paused."


async def test_a_closing_table_offers_to_void_its_hand(paged):
    group, *users = await paged.table("wind", NAMES)
    pages = await pages_of(group, *users)
    await pages[0].press("Close the table")
    for page in pages[:2]:
        await page.press("Void this hand")
    assert pages[2].screen["phase"] == "closed" and paged.records() == []


async def test_a_settlement_does_not_spell_out_the_cards_that_it_shows(paged):
    group, *users = await paged.table("shuiyu", [f"P{n}" for n in range(8)])
    pages = await pages_of(group, *users)
    await play_on(paged, pages, paged.records)
    result = pages[0].screen["result"]
    assert len(result["rows"]) > 4 and " | " not in text_of(*result["lines"])


async def test_a_lesson_comes_with_its_faces_and_refuses_another_move(paged):
    page = await WorldPage(paged, key=await paged.host.pages.welcome("Mei", "en")).open()
    answered = await page.act(Lesson("doudizhu").data)
    table = answered["lesson"]["table"]
    assert {card["face"] for card in table["hand"][0]["cards"]} <= answered["faces"][
        "images"
    ].keys()
    refused = await page.press("No bid", table)
    assert refused["done"]["is_refused"] and "👉 Bid 3" in text_of(refused["news"]["line"])
    assert (await page.act(Lesson("doudizhu", 999, "x").data))["done"]["is_refused"]
    assert (await page.act(Lesson("no such game").data))["done"]["is_refused"]
    assert "step 2" in (await page.press("Bid 3", table))["lesson"]["table"]["subtitle"]


def test_cards_that_make_two_moves_are_offered_under_both_names():
    setup = Setup("wind", 3)
    game, state = setup.game, dealt(setup, Random(0)).replay()
    [seat] = game.waiting_on(state)
    view, scene = game.view(state, seat), Scene(NAMES, (0, 0, 0))
    one, twin, other = game.legal(state, seat)[:3]

    class Ambiguous(type(game.presenter)):
        def picks(self, view, move):
            return super().picks(view, one if move == twin else move)

    legal, presenter = [one, twin, other], Ambiguous()
    decision = turns.Decision(presenter, view, legal, scene, presenter.spread(view, legal, scene))
    first, second, third = turns.offer(decision, 1, str, Reader("en"))[0].picks
    assert first.places == second.places and not third.label
    assert "" != first.label != second.label != ""


@pytest.mark.parametrize("reveal", ["on", "off"])
async def test_a_replay_draws_the_hands_unless_they_stay_secret(paged, reveal):
    group, *users = await paged.table(f"wind hands=1 reveal={reveal}", NAMES)
    pages = await pages_of(group, *users)
    await play_on(paged, pages, paged.records)
    rows = (await pages[0].act("/replay"))["sheet"]["panel"].get("rows", [])
    assert sorted(row["label"] for row in rows) == (sorted(NAMES) if reveal == "on" else [])


async def test_a_forfeit_is_named_and_so_is_what_the_standings_count(paged):
    group, mei, jon = await paged.table("dice hands=1 unit=push-ups")
    [page] = await pages_of(group, mei)
    await mei.say(group, "/move 10 ones")
    await jon.say(group, "/move challenge")
    assert [seat.get("forfeit") for seat in page.screen["seats"]] == ["1 push-up", None]
    assert page.screen["subtitle"] == "#1 · 1 hand · push-ups, fewer is better"
