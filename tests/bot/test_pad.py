"""`/pad`, as its keeper and the group see it."""

import asyncio
import csv
import re
from random import Random

import pytest

from bot.chat import Button
from games.changpai import GAME
from tests.support.chat import LINK
from tests.support.pad import Sitting, Tapper, bare, options_of, played


class Keeper:
    def __init__(self, user, room):
        self.user, self.room = user, room

    @property
    def screen(self):
        return [s for s in self.user.messages if any(b.data[:4] == "pad|" for b in s.buttons)][-1]

    async def say(self, line):
        return await self.user.say(self.room, line)

    async def press(self, shown, button):
        self.user.world.time.elapsed += 0.6  # within the limit on presses a minute
        return await self.user.press(shown, button)

    async def tap(self, *labels):
        for wanted in labels:
            button = next(b for b in self.screen.buttons if wanted in (b.label, bare(b.label)))
            said = await self.press(self.screen, button)
        return said

    async def enter(self, figures, winner):
        await self.say(f"/pad {figures}")
        await self.tap(f"{winner}, self-drawn", "Save the hand")


async def keeper_of(world, platform="hidden", *, alone=False, locale="en"):
    user = await world.user("Kai", getattr(world, platform), locale)
    return Keeper(user, user if alone else world.group(user.platform))


async def started(world, platform="hidden", text="Mei Jon Ada classic", **how):
    keeper = await keeper_of(world, platform, **how)
    await keeper.say(f"/pad {text}")
    await keeper.press(keeper.screen, keeper.screen.buttons[0])  # the first name deals
    return keeper


def table_in(shown):
    return list(csv.reader(shown.message.attachment.content.decode("utf-8-sig").splitlines()))


everywhere = pytest.mark.parametrize(
    ("platform", "alone"), [("hidden", False), ("open", False), ("hidden", True), ("open", True)]
)


@pytest.mark.slow
@everywhere
async def test_a_played_hand_is_tapped_in_across_a_restart(lite, platform, alone):
    keeper = await started(lite, platform, "Mei Jon Ada Bo nantong", alone=alone)
    state = played(options_of("nantong"), 3)
    tapper, taps, before = Tapper(state), 1, len(keeper.room.ever)
    while "Is that right?" not in keeper.screen.text:
        await keeper.tap(
            tapper.choose(keeper.screen.text, [b.label for b in keeper.screen.buttons])
        )
        if (taps := taps + 1) == 9:
            await lite.restart()
    assert len(keeper.room.ever) == before
    await keeper.tap("Save the hand")

    assert taps == Sitting("nantong").tap_in(state)
    result = keeper.room.last("Next hand: Jon deals · Mei rests").text
    for name, gain in zip(("Mei", "Jon", "Ada", "Bo"), (*GAME.result(state), 0), strict=True):
        assert f"{name} {gain}" in result.splitlines()[-2]
    assert "Bottom hu" in result
    assert "hand 2" in keeper.screen.text and keeper.screen is keeper.user.messages[-1]


@everywhere
async def test_a_pad_ends_with_the_totals_and_a_csv_without_formulas(lite, platform, alone):
    keeper = await started(lite, platform, '=1+1, **梅**, @A "B" C, -x classic', alone=alone)
    await keeper.enter("90 20 0", "=1+1")
    await keeper.enter("50 0 10", "**梅**")
    await keeper.tap("Menu", "End the pad", "Yes, end it")
    ended = keeper.room.last("The pad has ended.\n")
    assert '2 hands · Totals: =1+1 160 · **梅** 40 · -x -30 · @A "B" C -170' in ended.text
    heading, first, _second, total = table_in(ended)
    assert heading[:5] == ["Hand", "Dealer", "Generals", "Winner", "'=1+1 (hu)"]
    assert first == ["1", "'=1+1", "", "'=1+1", "90", "20", "0", "", "160", "-50", "-110", "0"]
    assert total[-4:] == ["160", "40", "-170", "-30"]
    assert not any(cell[0] in "=+-@" for cell in heading)

    await keeper.tap("CSV")
    assert table_in(keeper.user.messages[-1])[-1] == total
    await keeper.tap("Reopen")
    assert "hand 3" in keeper.screen.text


async def test_any_hand_can_be_corrected_or_undone_while_the_next_is_half_entered(world):
    keeper = await started(world)
    await keeper.enter("90 20 0", "Mei")
    await keeper.enter("50 0 0", "Jon")
    await keeper.tap("R", "Menu", "hand 1", "Correct", "✏️ Jon")
    await keeper.say("/pad 40")
    await keeper.tap("Save the hand")
    assert "Totals: Mei 90 · Jon 90 · Ada -180" in keeper.room.last("hand 1, corrected").text
    await keeper.tap("Menu", "hand 1", "Undo", "Yes, undo it")
    assert "Totals: Jon 100 · Mei -50 · Ada -50" in keeper.room.last("hand 1, undone").text
    assert all(words in keeper.screen.text for words in ("hand 3", "Ada deals", "general: red"))
    await keeper.tap("Back", "Menu", "hand 2", "Undo", "Yes, undo it")
    assert "Who deals?" in keeper.screen.text


@pytest.mark.parametrize("platform", ["hidden", "open"])
async def test_a_doubled_or_old_tap_enters_nothing(world, platform):
    keeper = await started(world, platform)
    screen, flip = keeper.screen, keeper.screen.button("red flower")
    await asyncio.gather(keeper.press(screen, flip), keeper.press(screen, flip))
    assert "second general?" in keeper.screen.text
    await keeper.tap("Back")  # the very question that the button was made for
    await keeper.press(screen, flip)
    assert "first general?" in keeper.screen.text and "entered nothing" in keeper.screen.text

    await keeper.say("/pad 90 20 0")
    await keeper.tap("Mei, self-drawn")
    screen, save = keeper.screen, keeper.screen.button("Save")
    await asyncio.gather(keeper.press(screen, save), keeper.press(screen, save))
    assert keeper.room.text.count("This hand:") == 1


async def test_the_first_hand_of_a_long_evening_can_be_reached(lite):
    keeper = await started(lite)
    await keeper.say("/pad 2w 3w")
    await keeper.tap("Mei, self-drawn")
    await keeper.say("/pad 123b 456t 789t 456w 999b 55t (777w) [RRRR]! win 2b")
    await keeper.tap("✓ No more", "✓ No more", "Save the hand")
    for _ in range(10):
        await keeper.enter("50 50 50", "Mei")
    await keeper.tap("Menu", "Earlier", "hand 1")
    assert "Mei: 100 hu" in keeper.screen.text


async def test_a_button_of_an_earlier_pad_does_nothing_to_the_next(lite):
    keeper = await keeper_of(lite)
    await keeper.say("/pad Mei Jon Ada")
    screen, rugao = keeper.screen, keeper.screen.button("Rugao")
    await keeper.say("/pad Mei Jon Bo")
    assert "entered nothing" in await keeper.press(screen, rugao)


async def test_others_see_the_totals_and_may_keep_a_pad_of_their_own(lite):
    keeper = await started(lite)
    await keeper.enter("90 20 0", "Mei")
    other, result = Keeper(await lite.user("Lu"), keeper.room), keeper.room.messages[-1]
    assert "Kai's pad: 1 hand · Totals: Mei 160" in await other.press(result, "Open the pad")
    assert "Totals: Mei 160" in await other.say("/scores")
    assert "somebody else's" in await other.press(keeper.screen, "Menu")
    assert "Who deals?" in await other.say("/pad A B C rugao")
    assert "Jon deals" in await keeper.press(result, "Open the pad")
    assert "This hand:" in result.text


async def test_where_nothing_is_hidden_a_link_leads_to_the_private_chat(lite):
    user, group = await lite.user("Kai", lite.open, started=False), lite.group(lite.open)
    await user.say(group, "/pad Mei Jon Aad")
    assert group.messages[-1].buttons[0].url == f"{LINK}pad"
    assert "Which rules" in await user.say(user, "/start pad")
    await user.say(user, "/move Mei Jon Ada")
    await Keeper(user, group).tap("Rugao")
    assert "Kai keeps the score for Mei · Jon · Ada" in group.messages[-1].text


async def test_alone_in_chinese_with_bare_text(lite):
    keeper = await keeper_of(lite, "open", alone=True, locale="zh-CN")
    await keeper.say("/pad")
    await keeper.say("/move 小梅、老张、阿达")
    await keeper.tap("如皋", "小梅")
    await keeper.say("/move 五万")
    await keeper.tap("老张自摸", "5", "5万★ 暗刻", "✓ 1张喜", "下一步", "起手就齐")
    await keeper.say("/move 四十胡")
    await keeper.tap("✓ 0张喜", "保存这一局")
    assert "累计：老张 120 · 小梅 0 · 阿达 -120" in keeper.room.last("下一局").text
    shown = [version for message in keeper.room.ever[1:] for version in message.versions]
    words = [m.text for m in shown] + [b.label for m in shown for row in m.buttons for b in row]
    assert set(re.findall("[A-Za-z]+", " ".join(words))) <= {"pad", "score"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Mei Jon Ada", "Mei · Jon · Ada\n"),
        ("Mei Lin, Jon and Ada", "Mei Lin · Jon · Ada\n"),
        ("changpai Mei，Jon，Ada，Bo。", "Mei · Jon · Ada · Bo\n"),
        ("limit=1,000 Mei, Jon, Ada 如皋", "Rugao · Most hu in a hand: 1000"),
        ("Mei Jon", "I read these names: Mei · Jon\n"),
        ("Mei Lin Jon Lee Ada", "put commas between them"),
        ("Mei Jon MEI", "Two players are called Mei"),
        ("90 20 0", "Send /pad and 3 to 4 names"),
        ("Mei Jon Ada turn=2m", "There is no option turn"),
        ("Mei Jon Ada rugao nantong", "given twice"),
    ],
)
async def test_names_and_rules_are_read_as_meant_or_refused(lite, text, shown):
    assert shown in await (await keeper_of(lite)).say(f"/pad {text}")


async def test_house_rules_are_the_chats_and_can_be_changed_by_buttons(lite):
    keeper = await keeper_of(lite)
    await keeper.say("/settings changpai.limit=300")
    await keeper.say("/pad Mei Jon Ada")
    await keeper.tap("Classic", "Back", "House rules", "Buying: none", "Start the pad", "Mei")
    assert "hand: 300" in keeper.screen.text and "Who bought?" in keeper.screen.text


async def test_new_names_never_wipe_an_open_pad(lite):
    keeper = await started(lite)
    await keeper.enter("90 20 0", "Mei")
    assert "You keep a pad already" in await keeper.say("/pad Lu Bo Xi")
    await keeper.tap("Back")
    assert "Mei 160" in keeper.screen.text
    assert "End the pad?" in await keeper.say("/pad end")
    assert "End the pad?" in await keeper.say("/end")
    await keeper.tap("Yes, end it")
    await keeper.say("/pad")
    assert "Mei · Jon · Ada" in await keeper.tap("Same players again")


async def test_forget_erases_the_pad_with_its_names(world):
    keeper = await started(world)
    await keeper.enter("90 20 0", "Mei")
    await keeper.say("/forget yes")
    assert world.sql("SELECT * FROM pads") == []


@pytest.mark.slow
async def test_random_taps_and_text_always_leave_a_way_on(lite):
    keeper, dice = await started(lite, text="Mei Jon Ada Bo nantong buy=on"), Random(1)
    for _ in range(200):
        screen, luck = keeper.screen, dice.random()
        button = dice.choice([b for b in screen.buttons if b.data[:4] == "pad|"])
        if luck < 0.1:
            await keeper.say(f"/pad {dice.choice(['40', '90 20 0', 'R', '5w 5w', '*', '²'])}")
        elif luck < 0.15:
            steps = dice.choice(["save|", "undo|1", "hands|99", "correct|9", "csv|", "rule|x"])
            await keeper.press(screen, Button("", f"{button.data.rsplit('|', 2)[0]}|{steps}"))
        else:
            primary = [b for b in screen.buttons if b.primary]
            await keeper.press(screen, primary[0] if primary and luck < 0.5 else button)
    assert "This hand:" in keeper.room.text
