"""Presets in a chat: `/play`, its menu, `/settings`, `/rules` and `/score`."""

import json

import pytest

from bot.chat import Button
from games.options import changed_options
from games.records import referee
from games.registry import load_game

CHANGPAI = load_game("changpai")
CLASSIC, NANTONG, RUGAO = (preset.options for preset in CHANGPAI.presets)
QING = "123t 456t 789t 456b 123w 456w 789w HH win 1t"


def rules_of(world, table_id=1):
    table = world.stored(table_id)
    return changed_options(table.game.options, table.options)


async def changpai_menu(world, platform=None):
    group, mei = world.group(platform), await world.user("Mei", platform)
    await mei.say(group, "/play")
    menu = (group if platform is world.open else mei).last()
    await mei.press(menu, "Changpai")
    return group, mei, menu


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("changpai rugao", RUGAO),
        ("Rugao", RUGAO),
        ("如皋长牌", RUGAO),
        ("长牌 南通 daily", NANTONG),
        ("Nantong Changpai rugao", RUGAO),
        ("nantong changpai", CLASSIC),  # the game's name, as it always was
        ("changpai generals=2 preset=如皋 limit=300", {**NANTONG, "limit": 300}),
        ("shuiyu high stakes", {"stakes": "high"}),
    ],
)
async def test_a_preset_is_typed_and_the_table_holds_its_rules(lite, typed, rules):
    await lite.table(typed, ["Mei"], deal=False)
    assert rules_of(lite) == rules
    assert "preset" not in lite.stored().options


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("changpai preset=haimen", "no preset haimen. The presets are: classic, nantong, rugao"),
        ("shuiyu rugao", "I do not understand rugao"),
        ("classic", "Name the game first"),
        ("wind preset=rugao", "The presets are: gale, classic"),
    ],
)
async def test_an_unclear_preset_is_refused(lite, typed, reason):
    mei = await lite.user("Mei")
    assert reason in await mei.say(mei, f"/play {typed}")


@pytest.mark.parametrize("platform", ["hidden", "open"])
async def test_the_menu_offers_presets_first_and_single_rules_a_step_deeper(lite, platform):
    group, mei, menu = await changpai_menu(lite, getattr(lite, platform))
    assert [button.label for button in menu.buttons[:3]] == ["✓ Classic", "Nantong", "Rugao"]
    assert "\nRugao: As Nantong, with one general" in menu.text
    for label in ("Rugao", "Live", "House rules", "More rules", "Buying", "Done"):
        await mei.press(menu, label)
        assert all(len(row) <= 3 for row in menu.message.buttons)
    assert menu.button("✓ Rugao")
    await mei.press(menu, "Open the table")
    assert rules_of(lite) == {**RUGAO, "buy": "on"}
    assert "Rugao · Buying: before each hand" in group.last("Seats taken").text
    await mei.say(group, "/play changpai")
    assert rules_of(lite, 2) == RUGAO


@pytest.mark.parametrize("picks", ["22---1210", "-"])
async def test_the_menu_buttons_of_the_first_release_are_stale(lite, picks):
    _group, mei, menu = await changpai_menu(lite)
    assert "out of date" in await mei.press(menu, Button("", f"menu|changpai|{picks}|open"))
    assert not lite.sql("SELECT id FROM tables")


async def test_a_chat_remembers_a_preset_until_another_is_chosen(world):
    group, mei = world.group(), await world.user("Mei")
    await mei.say(group, "/settings changpai.limit=300")
    await mei.say(group, "/play changpai rugao buy=on")
    await mei.say(group, "/end")
    await world.restart()
    for typed in ("changpai spread=off", "changpai", "changpai classic"):
        await mei.say(group, f"/play {typed}")
    assert "spread" not in rules_of(world, 2)
    assert rules_of(world, 3) == {**RUGAO, "limit": 300}
    assert rules_of(world, 4) == {"limit": 300}
    assert "Nantong Changpai: limit=300" in await mei.say(group, "/settings")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("rugao", "Rugao"),
        ("长牌 如皋", "Rugao"),
        ("preset=rugao", "Rugao"),
        ("changpai nantong limit=300", "Nantong · limit=300"),
        ("changpai.generals=2 changpai.preset=rugao", "Nantong"),
    ],
)
async def test_settings_take_a_preset(lite, typed, shown):
    mei = await lite.user("Mei")
    assert f"Nantong Changpai: {shown}\n" in await mei.say(mei, f"/settings {typed}")


async def test_settings_offer_presets_as_buttons(lite):
    mei = await lite.user("Mei")
    await mei.press(mei.last(), "House rules")
    assert "Nantong Changpai: Rugao" in await mei.press(mei.last(), "Rugao")


async def test_rules_and_score_follow_what_is_typed_then_the_table_then_the_chat(lite):
    group, mei = lite.group(), await lite.user("Mei")
    await mei.say(group, "/play changpai")
    lobby = group.last()
    await mei.say(group, "/settings rugao")
    assert "How to play · Classic" in await mei.say(group, "/rules")
    assert "100 hu" in await mei.say(group, f"/score {QING} flips 7b 8b")
    assert "How to play · Nantong" in await mei.say(group, "/rules changpai nantong")
    assert "Rules: Nantong" in await mei.say(group, f"/score {QING} flips 7b 8b 南通")
    await mei.say(group, "/play changpai")
    assert "How to play · Classic" in await mei.press(lobby, "How to play")
    for table in ("#1", "#2"):
        await mei.say(group, f"/end {table}")
    assert "How to play · Rugao" in await mei.say(group, "/rules changpai")
    assert "Rules: Rugao" in await mei.say(group, f"/score {QING} flips 7b")


async def test_rule_pages_keep_their_rules_and_lead_to_the_other_presets(lite):
    mei = await lite.user("Mei")
    await mei.say(mei, "/rules rugao")
    assert "Plain cards: 1 · 2 · 4 · 6 · 8" in await mei.press(mei.last(), "Counting hu")
    assert "Plain cards: 2 · 4 · 8 · 12 · 16" in await mei.press(mei.last(), "Classic rules")
    assert "Counting hu" in await mei.press(mei.last(), Button("", "rules|changpai|3"))


async def test_a_table_stored_before_a_rule_existed_follows_its_default(lite):
    group, mei = await lite.table("changpai", ["Mei"], deal=False)
    [(document,)] = lite.sql("SELECT document FROM tables")
    table = json.loads(document)
    table["options"] = dict(list(table["options"].items())[:5])
    await lite.tamper("UPDATE tables SET document = :d", d=json.dumps(table))
    await lite.restart()
    await mei.say(group, "/settings rugao")
    assert "Classic" in await mei.say(group, "/table")
    assert "How to play · Classic" in await mei.say(group, "/rules")


@pytest.mark.slow
async def test_a_rugao_hand_with_buying_is_played_by_buttons(lite):
    group, mei, jon = await lite.table("changpai rugao buy=on hands=1", computers=1)
    board = group.last("Waiting")
    assert "hand 1 of 1 · Rugao" in board.text
    assert "Strings" not in mei.last().text and "Worth most" not in board.text
    assert "💡" in await mei.say(mei, "/hint")
    await mei.press(board, "Buy")
    assert "Your call is in: Buy" in mei.text and "buys" not in group.all_said
    await lite.wait(90)
    assert "Mei buys" in group.all_said and "Jon stays" in group.all_said
    await lite.play([mei, jon], lite.records)
    [record] = lite.records()
    assert record["options"] == {**RUGAO, "buy": "on"} and len(record["flips"]) == 1
    assert referee(record)["result"] == record["result"]
