"""托管: a player hands their seat to a computer, and takes it back."""

import pytest


@pytest.mark.parametrize(("away", "back"), [("托管", "取消託管。"), ("Autoplay", "autoplay off")])
async def test_a_stand_in_plays_until_its_player_is_back(lite, away, back):
    group, mei, jon = await lite.table("wind")
    await mei.say(mei, f"/move {away}")
    assert "A computer stands in for Mei" in group.text
    await lite.wait(5)
    assert len(lite.stored().hand.moves) == 1
    assert not mei.prompts
    await mei.say(mei, f"/move {back}")
    await lite.play([jon], until=lambda: len(mei.prompts and mei.prompts[-1].moves) > 1)
    made = len(lite.stored().hand.moves)  # she has a real choice, which is left to her
    await lite.wait(5)
    assert len(lite.stored().hand.moves) == made


async def test_nobody_floods_a_table_by_going_and_coming(lite):
    group, mei, _jon = await lite.table("wind")
    for _time in range(3):
        said = await mei.say(mei, "/move 托管")
        await mei.say(mei, "/move 取消托管")
    assert "Try again in a moment" in said
    assert group.text.count("stands in for Mei") == 1


async def test_only_a_player_in_a_hand_gets_a_stand_in(lite):
    group, mei, _jon = await lite.table("wind", deal=False)
    ada = await lite.user("Ada")
    assert "no cards" in await mei.say(group, "/move 托管")
    assert "not at this table" in await ada.say(group, "/move 托管")
