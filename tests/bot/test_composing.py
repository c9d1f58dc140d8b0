"""A move composed from taps, in the host alone."""

import pytest

from tests.support.chat import World

pytestmark = pytest.mark.usefixtures("locks")


def labels(shown):
    return [button.label for button in shown.buttons]


def key(shown, label):
    return next(button for button in shown.buttons if button.label == label)


async def tap(user, *taps):
    for label in taps:
        said = await user.press(user.prompts[-1], key(user.prompts[-1], label))
    return said


@pytest.mark.parametrize("platform", ["hidden", "open"])
async def test_taps_lead_on_and_back_and_only_confirm_moves(lite, platform):
    _group, mei, _jon = await lite.table("locks", platform=getattr(lite, platform))
    assert labels(mei.prompts[-1])[:3] == ["Pass", "set", "Hint"]
    await tap(mei, "set", "More ▶", "n25", "n1")
    assert labels(mei.prompts[-1]) == ["n0", "n2", "n3", "◀ Back"]
    await tap(mei, "◀ Back", "n3", "n0")
    assert mei.prompts[-1].text.endswith("Your move: set · n25 · n3 · n0")
    assert len(mei.prompts) == 1 and not lite.stored().hand.moves
    await tap(mei, "✅ Confirm")
    assert lite.stored().hand.moves == ["0 set n25 n3 n0"]


async def test_a_half_made_move_survives_a_restart_and_ends_with_its_turn(world):
    _group, mei, _jon = await world.table("locks", platform=world.open)
    await tap(mei, "set", "n0")
    deadline = world.stored().turns[0].deadline(world.host.clock.now())
    await world.restart(downtime=600)
    await mei.say(mei, "/hand")
    assert "Your move: set · n0" in mei.prompts[-1].text
    await tap(mei, "n1")
    old = mei.prompts[-1]
    onward, confirm = key(old, "n2"), key(old, "✅ Confirm")
    assert world.stored().turns[0].deadline(world.host.clock.now()) == pytest.approx(
        deadline, abs=2
    )
    await world.wait(47)
    assert world.stored().hand.moves == ["0 pass"]
    for button in (onward, confirm):
        assert "decided already" in await mei.press(old, button)
    assert world.stored().hand.moves == ["0 pass"] and not mei.prompts


async def test_a_tap_does_nothing_for_another_player_or_in_a_later_turn(lite):
    _group, mei, jon = await lite.table("locks")
    shown = mei.prompts[-1]
    button = key(shown, "set")
    assert "somebody else's" in await jon.press(shown, button)
    await tap(mei, "Pass")
    await tap(jon, "Pass")
    await mei.say(mei, "/deal")
    await tap(jon, "Pass")
    assert "decided already" in await mei.press(shown, button)
    assert labels(mei.prompts[-1])[:2] == ["Pass", "set"]


async def test_a_typed_move_and_a_hint_work_halfway(lite):
    _group, mei, _jon = await lite.table("locks")
    await tap(mei, "set", "n3")
    assert "set · n29 · n2 · n3" in await mei.say(mei, "/hint")
    await mei.say(mei, "/move set n7 n0 n1")
    assert lite.stored().hand.moves == ["0 set n7 n0 n1"]


@pytest.mark.slow
@pytest.mark.parametrize("platform", ["hidden", "open"])
@pytest.mark.parametrize("in_group", [False, True])
async def test_nobody_else_learns_anything_from_taps(tmp_path, platform, in_group):
    sights = []
    for run, taps in enumerate([(), ("set", "n7", "n1", "◀ Back", "◀ Back", "◀ Back")]):
        async with World(f"sqlite:///{tmp_path}/{run}.db") as world:
            getattr(world, platform).hides = in_group
            group, mei, jon = await world.table("locks", platform=getattr(world, platform))
            for user in (mei, jon) if in_group else ():
                await user.press(group.with_button("My hand"), "My hand")
            for label in taps:
                hand = [m for m in mei.prompts if m.ephemeral == in_group][-1]
                await mei.press(hand, key(hand, label))
                assert "n7" not in world.stored().dump()
            assert ("set · n7 · n1" in mei.all_said) == bool(taps)
            await tap(mei, "Pass")
            sights.append([[v.text for m in r.ever for v in m.versions] for r in (group, jon)])
    assert sights[0] == sights[1]


async def test_a_slow_table_composes_in_the_answers_to_presses_alone(lite):
    group, mei, _jon = await lite.table("hasty turn=1d")
    await mei.press(group.with_button("Set my lock"), "Set my lock")
    calls = lite.hidden.calls
    await tap(mei, "n4", "n1")
    assert mei.prompts[-1].ephemeral and lite.hidden.calls == calls
    await tap(mei, "n2")
    assert lite.stored().hand.moves == ["0 set n4 n1 n2"]


async def test_the_boards_button_is_for_the_awaited_and_falls_back_on_the_private_chat(lite):
    group, mei, jon = await lite.table("hasty", platform=lite.open)
    assert "nothing to decide" in await jon.press(group.with_button("Set my lock"), "Set my lock")
    await mei.press(group.with_button("Set my lock"), "Set my lock")
    assert mei.answer.url
    await tap(mei, "n4", "n1", "n2")
    assert lite.stored().hand.moves == ["0 set n4 n1 n2"]


async def test_a_lesson_points_at_each_tap(lite):
    mei = await lite.user("Mei")
    await mei.say(mei, "/learn locks")
    lesson = mei.last()
    await mei.press(lesson, "👉 set")
    assert "set · n25 · n1 · n2" in await mei.press(lesson, "n3")
    for label in ("◀ Back", "👉 set", "👉 More", "👉 n25", "👉 n1", "👉 n2", "👉 ✅"):
        await mei.press(lesson, label)
    assert "All are set." in lesson.text
