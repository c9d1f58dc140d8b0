"""Moves composed from taps, through the chat libraries and the stand-ins, and in the terminal."""

import pytest

from tests.support.players import Players
from tests.support.terminal import Player

pytestmark = pytest.mark.usefixtures("locks")


async def tap(night, user, message, *labels):
    for label in labels:
        await night.after(user.press(message, next(b for b in message.buttons if b.label == label)))


async def test_a_move_from_the_board_is_three_taps_in_a_hidden_message(night):
    async with night.hosted():
        mei, *_ = await night.deal("hasty")
        await tap(night, mei, night.group.find(button="Set my lock"), "Set my lock")
        [hand] = [message for message in mei.inbox if message.only_for and message.button("n7")]
        elsewhere = []
        night.server.watchers.append(lambda message: message is hand or elsewhere.append(message))
        await tap(night, mei, hand, "n7", "n1")
        assert "set · n7 · n1" in hand.text and not elsewhere
        await tap(night, mei, hand, "n2")
        assert night.group.find("Waiting for Jon")


@pytest.mark.parametrize("in_group", [False, True])
async def test_a_half_made_move_goes_on_after_a_restart(night, in_group):
    async with night.hosted():
        mei, *_ = await night.deal("locks")
        if in_group:
            await night.my_hand(mei)
        hand = [m for m in mei.inbox if m.button("set") and bool(m.only_for) == in_group][-1]
        await tap(night, mei, hand, "set", "n7")
    async with night.hosted():
        await tap(night, mei, hand, "n1", "n2", "✅ Confirm")
        assert night.group.find("Waiting for Jon")


@pytest.mark.parametrize("platform", ["discord"])
async def test_taps_in_private_use_none_of_discords_allowance(night):
    async with night.hosted():
        mei, *_ = await night.deal("locks")
        before = night.server.calls.copy()
        await tap(night, mei, mei.dm.messages[-1], "set", "n7", "n1")
        assert "set · n7 · n1" in mei.dm.messages[-1].text
        assert night.server.calls - before == {"answer": 3, "follow_up": 3}


async def test_random_taps_play_a_hand_to_its_end(night):
    async with night.hosted():
        users = await night.deal("locks hands=1")
        async with Players(night.server, users) as players:
            await night.server.until(lambda: night.group.find(button="Rematch"))
    assert players.presses > len(users)


def test_the_terminal_takes_a_tap_by_its_number_or_its_label(tmp_path):
    player = Player(tmp_path)
    player.play("play", "locks", "hands=1", lines=["2", "n7", "5", "n8", "2", "n3", "1"])
    assert player.records()[0]["moves"][0] == "0 set n8 n1 n3"
