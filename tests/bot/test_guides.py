"""Menus, rules, lessons and settings."""

import re

import pytest

from bot.commands.catalogue import COMMANDS
from games.registry import all_games
from games.text import plain
from tests.support.chat import World

each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)


@pytest.mark.parametrize("platform", ["hidden", "open"])
async def test_help_explains_a_few_commands_first_and_the_rest_at_a_press(lite, platform):
    mei = await lite.user("Mei", getattr(lite, platform))
    await mei.say(mei, "/help")
    shown = mei.last()
    first, _gap, rest = shown.text.partition("\n\n")
    assert re.findall(r"/(\w+) ", first) == ["play", "join", "hand", "learn", "rules", "help"]
    assert re.findall(r"/(\w+)", shown.text) == [spec.name for spec in COMMANDS]
    assert len(rest.splitlines()) <= 6
    await mei.press(shown, "Explain every command")
    assert all(f"/{spec.name} {plain(spec.description)}" in shown.text for spec in COMMANDS)


async def test_the_menu_of_games_fits_a_phone_and_our_own_three_lead(lite):
    mei = await lite.user("Mei")
    await mei.say(mei, "/play")
    menu = mei.last()
    labels = [button.label for button in menu.buttons]
    assert labels[:3] == ["Shui Yu", "Catch the Wind", "Nantong Changpai"]
    assert "Shui Yu · 2–8 players" in menu.text
    assert len(menu.text) <= 650 and len(menu.message.buttons) <= 3


async def test_buttons_lead_to_any_game_pace_and_house_rule(lite):
    group, mei = lite.group(lite.open), await lite.user("Mei", lite.open)
    await mei.say(group, "/play")
    menu = group.last()
    for label in ("Catch the Wind", "By the day", "House rules", "Hints", "Hands", "Hands", "Done"):
        await mei.press(menu, label)
    button = menu.button("Open the table")
    await mei.press(menu, button)
    assert "open already" in await mei.press(menu, button)
    table = lite.stored()
    assert (table.game_id, table.turn, table.hints, table.most_hands) == ("wind", 86400, False, 1)


@each_game
async def test_the_menu_reaches_every_choice_of_every_house_rule(lite, game):
    mei = await lite.user("Mei")
    await mei.say(mei, "/play")
    menu = mei.last()
    await mei.press(menu, "With friends")
    await mei.press(menu, menu.buttons[all_games().index(game)])
    await mei.press(menu, "House rules")
    for at, option in enumerate(game.options):
        labels, position = set(), at % 8
        if at and not position:
            await mei.press(menu, "More rules")
        for _ in option.choices:
            await mei.press(menu, menu.buttons[position])
            labels.add(menu.buttons[position].label)
        assert len(labels) == len(option.choices) > 1


async def test_a_chat_remembers_its_defaults(world):
    group, mei = world.group(), await world.user("Mei")
    await mei.say(group, "/settings pace=relaxed unit=tea cap=3 wind.base=5")
    await world.restart()
    for line in ("/play shuiyu", "/play wind turn=30s"):
        await mei.say(group, line)
    first, second = world.stored(1), world.stored(2)
    assert (first.turn, first.unit, first.options["cap"]) == (600, "tea", 3)
    assert (second.turn, second.options["base"]) == (30, 5)


async def test_the_operator_can_fix_the_unit(tmp_path):
    async with World(f"sqlite:///{tmp_path}/a.db", unit="stars") as world:
        group, mei = await world.table("shuiyu unit=sips", ["Mei"], deal=False)
        assert world.stored().unit == "stars"
        assert "fixed the unit" in await mei.say(group, "/settings unit=tea")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("zone=Mars", "no time zone Mars"),
        ("zone=../../etc", "no time zone"),
        ("quiet=20:00-08:01", "at most 12"),
        ("away=15d", "up to 14 days"),
        ("away=2020-01-01", "up to 14 days"),
        ("language=fr", "en, zh or zh-Hant"),
        ("reminders=maybe", "on or off"),
        ("colour=red", "no setting colour"),
        ("wind.base=x", "whole number"),
    ],
)
async def test_a_wrong_setting_changes_none(lite, change, cause):
    mei = await lite.user("Mei")
    before = lite.sql("SELECT preferences FROM chats")
    assert cause in await mei.say(mei, f"/settings pace=daily {change}")
    assert lite.sql("SELECT preferences FROM chats") == before


async def test_every_setting_can_be_changed_by_buttons(lite):
    mei = await lite.user("Mei")
    await mei.say(mei, "/settings")
    menu = mei.last()
    for position in reversed(range(len(menu.buttons))):
        before = menu.text
        await mei.press(menu, menu.buttons[position])
        await mei.press(menu, menu.buttons[0 if "Pictures" in menu.text else 1])
        assert menu.text != before
    assert "语言：简体中文" in menu.text


async def test_language_follows_the_client_until_it_is_chosen(lite):
    li = await lite.user("Li", locale="zh-CN")
    assert "开一桌" in await li.say(li, "/help")
    await li.say(li, "/settings language=en")
    assert "Open a table" in await li.say(li, "/help")


@pytest.mark.parametrize("platform", ["hidden", "open"])
async def test_every_command_answers_in_chinese(lite, platform):
    platform = getattr(lite, platform)
    group, li = lite.group(platform), await lite.user("李", platform, "zh")
    for spec in COMMANDS:
        answer = await li.say(group, f"/{spec.name}")
        assert re.search("[一-鿿]", answer), spec.name
        assert not re.search(r"\b(the|you|is)\b", answer), spec.name


@each_game
async def test_the_rules_are_one_screen_with_buttons_for_more(lite, game):
    mei = await lite.user("Mei")
    first = await mei.say(mei, f"/rules {game.id}")
    shown = mei.last()
    assert len(shown.buttons) == len(game.presenter.rules) + len(game.presets[1:])
    await mei.press(shown, shown.buttons[0])
    assert mei.last() is shown
    assert shown.text != first


@pytest.mark.slow
@each_game
@pytest.mark.parametrize(("platform", "locale"), [("hidden", "en"), ("open", "zh")])
async def test_a_lesson_is_played_to_its_end(lite, game, platform, locale):
    mei = await lite.user("Mei", getattr(lite, platform), locale)
    await mei.say(mei, f"/learn {game.id}")
    steps = [step for step in game.lesson.steps if step.seat == game.lesson.learner]
    for number, step in enumerate(steps):
        shown, text = mei.last(), mei.last().text
        for wrong in [button for button in shown.buttons if not button.primary]:
            lite.time.elapsed += 1
            assert "👉" in await mei.press(shown, wrong)
            assert shown.text == text
        if number % 2:
            await mei.say(mei, f"/move {step.move}")
        else:
            await mei.press(shown, "👉")
    assert mei.last().buttons[0].data.startswith("menu|")
    assert lite.sql("SELECT * FROM tables") == []


async def test_score_counts_a_paper_hand(lite):
    group, mei = lite.group(), await lite.user("Mei")
    hand = "123b 456t 789t 456w 999b 55t (777w) [RRRR]! --flips 2w 3w --win 2b --self-drawn"
    assert "100 hu" in await mei.say(group, f"/score {hand}")
    await mei.say(group, "/score 11111w --flips 2w 3w")
    assert mei.answer.refused


async def test_an_anonymous_sender_is_offered_a_button(lite):
    group, mei = lite.group(lite.open), await lite.user("Mei", lite.open)
    assert "cannot tell who" in await mei.say(group, "/play wind", actor=None)
    await mei.press(group.last(), "/play")
    assert "• Mei" in group.last().text
