"""Whole hands by touch, and how cards are picked."""

import pytest
from playwright.async_api import expect

from bot.commands.course import Course, code_of
from bot.messages.actions import Lesson
from games.registry import all_games
from tests.support.browser import SIDEWAYS
from tests.support.page import text_of
from tests.support.plugins import forget_plugins, install
from tests.support.shared import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]

NAMES = ("Mei", "Jon", "Ada", "Grandma Li", "Sam", "Wen", "Olu", "Bartholomew", "Ivy", "Kai")


def has_picks(turn):
    return "picks" in turn


@pytest.mark.parametrize(
    ("line", "seats", "settings"),
    [
        ("doudizhu", 3, {}),
        ("doudizhu grab", 3, {"size": SIDEWAYS, "language": "zh"}),
        ("changpai", 3, {}),
        ("shuiyu", 8, {}),
        ("wind", 4, {"reduced_motion": "no-preference"}),
        ("dice", 3, {}),
        ("dice bar", 8, {}),
    ],
)
async def test_a_hand_is_played_by_touch_with_everything_in_sight(sit, line, seats, settings):
    sitting = await sit(line, NAMES[:seats], **settings)
    phone = sitting.phone
    assert await sitting.finish_hand() > 0
    [record] = sitting.world.records()
    assert sorted(seat["gain"] for seat in phone.screen["seats"]) == sorted(record["result"])
    settlement = phone.page.locator("#result")
    await expect(settlement).to_contain_text(text_of(phone.screen["result"]["lines"][0]))
    await phone.page.locator("#flip button").tap()
    await expect(settlement).to_be_empty()


@pytest.fixture
def highcard(tmp_path, monkeypatch):
    install(tmp_path / "plugins", "example", ["highcard = highcard:GAME"])
    for folder in (tmp_path / "plugins", ROOT / "examples" / "highcard"):
        monkeypatch.syspath_prepend(folder)
    forget_plugins("highcard")
    yield
    forget_plugins("highcard")


async def test_a_plug_in_that_knows_nothing_of_the_page_is_played_on_it(highcard, sit):
    sitting = await sit("highcard", NAMES[:2])
    await expect(sitting.phone.page.locator("#board")).to_contain_text("The higher card wins")
    assert await sitting.finish_hand() == 1
    await expect(sitting.phone.page.locator("#result")).to_contain_text("Jon: ")


async def test_play_lights_for_a_move_and_otherwise_says_why_not(sit):
    sitting = await sit("doudizhu")
    move, phone = await sitting.next_turn(has_picks), sitting.phone
    play, prompt = phone.button("Play"), phone.page.locator("#prompt")
    await play.tap()
    await expect(prompt).to_have_text("Tap the cards that you want first.")

    await phone.sweep(1, 6)
    await expect(phone.picked).to_have_count(6)
    [because] = await phone.until(lambda: [f for f in phone.frames if f["type"] == "because"])
    await expect(prompt).to_have_text(text_of(because["line"]))
    await expect(play).not_to_contain_class("is-primary")
    await phone.sweep(6, 3)
    await expect(phone.picked).to_have_count(2)
    await phone.button("Put the cards back").tap()
    await expect(phone.picked).to_have_count(0)

    await phone.pick(move)
    await expect(play).to_contain_class("is-primary")


async def test_a_sweep_takes_the_move_that_is_most_of_it(sit):
    sitting = await sit("doudizhu")
    await sitting.next_turn(has_picks)
    phone = sitting.phone
    ranks = [card["face"].split("|")[1] for card in phone.screen["hand"][0]["cards"]]
    first = next(n for n, rank in enumerate(ranks) if ranks.count(rank) == 2)
    await phone.sweep(first, first + 2)
    await expect(phone.picked).to_have_count(2)
    await expect(phone.button("Play")).to_contain_class("is-primary")


async def test_a_hint_raises_its_cards_and_cards_picked_ahead_stay_picked(sit):
    sitting = await sit("doudizhu")
    await sitting.next_turn(has_picks)
    phone = sitting.phone
    await phone.press("Hint")
    hinted = next(frame for frame in phone.frames if frame["type"] == "hint")["move"]["data"]
    places = next(pick["places"] for pick in phone.turn["picks"] if pick["data"] == hinted)
    await expect(phone.picked).to_have_count(len(places))
    await phone.press("Play")
    await expect(phone.cards).to_have_count(20 - len(places))
    await expect(phone.picked).to_have_count(0)

    await phone.tap_cards(3)
    await sitting.next_turn()
    await expect(phone.cards.nth(3)).to_have_attribute("aria-pressed", "true")


async def test_one_long_card_is_picked_at_a_time(sit):
    sitting = await sit("changpai")
    await sitting.next_turn(has_picks)
    phone, before = sitting.phone, sitting.moves_made
    await phone.tap_cards(0, 22)
    await expect(phone.picked).to_have_count(1)
    assert sitting.moves_made == before
    async with phone.acting():
        await phone.tap_cards(22)
    await expect(phone.cards).to_have_count(22)


async def test_any_bid_is_made_with_the_picker(sit):
    sitting = await sit("dice")
    await sitting.next_turn()
    phone = sitting.phone
    highest = [tap for tap in phone.turn["taps"] if "further" in tap][-1]
    await phone.move(highest["further"][-1]["data"])
    await expect(phone.page.locator(".is-mine .said")).to_contain_text("15")


@pytest.mark.parametrize("place", range(5))
async def test_a_lesson_is_played_on_the_felt(served, phones, place):
    game, key = all_games()[place], await served.host.pages.welcome("Mei", "en")
    phone = await phones.open(f"{served.policy.page_url}/#k={key}")
    async with phone.acting():
        await phone.button("Learn").nth(place).tap()
    for number, step in enumerate(Course(game, "Mei").own_steps, 1):
        await expect(phone.page.locator("#titles")).to_contain_text(f"step {number} of")
        assert await phone.out_of_sight() == []
        await phone.move(Lesson(game.id, step, code_of(game.lesson.steps[step].move)).data)
    await expect(phone.page.locator("#result .paper")).to_be_visible()
    assert not any(message["type"] == "shown" for message in phone.sent)
    await phone.button("Leave the lesson").tap()
    await expect(phone.button("Learn").first).to_be_visible()


async def test_a_lesson_answers_wrong_cards_and_a_wrong_button_once(served, phones):
    key = await served.host.pages.welcome("Mei", "en")
    phone = await phones.open(f"{served.policy.page_url}/#k={key}")
    async with phone.acting():
        await phone.button("Learn").first.tap()
    await phone.tap_cards(0, 2)
    await expect(phone.page.locator("#prompt")).to_contain_text("For this lesson, play")
    await phone.tap_cards(2, 1)
    await phone.press("Split")
    for times in (1, 2):
        await phone.button("Cover").tap()
        await phone.until(lambda n=times: sum(f["type"] == "news" for f in phone.frames) == n)
        await expect(phone.page.locator("#table")).not_to_contain_class("is-sending")
    assert await phone.page.locator(".toast").count() == 1
