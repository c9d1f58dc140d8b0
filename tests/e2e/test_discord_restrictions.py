"""Discord bars the whole bot from DMs."""

import asyncio

import pytest

from tests.support.players import move_buttons

pytestmark = pytest.mark.parametrize("platform", ["discord"])


@pytest.mark.parametrize("code", [20026, 40004])
async def test_players_are_led_to_my_hand_and_the_operator_is_told(night, code):
    server = night.server
    owner = server.user("Olive")
    server.make_owner(owner)
    server.dm_refusal = code
    async with night.hosted(PACING="on"):
        users = await night.deal("wind hands=1")
        await asyncio.sleep(10)
        for user in users:
            call = night.group.find(f"{user.name}, I cannot send you a DM")
            await night.after(user.press(call, "My hand"))
        while not night.group.find(button="Rematch"):
            hands = [user.inbox[-1] for user in users]
            if hand := next(filter(move_buttons, hands), None):
                await night.move(hand.only_for, hand)
            await asyncio.sleep(1)
        first, second = [await owner.command(night.group, "/help") for _ in range(2)]
        await asyncio.sleep(1)
    assert "ran out of time" not in server.transcript()
    assert server.refusals[code] == len(users)
    assert f"code {code}" in night.host.log
    assert [f"code {code}" in reply.text for reply in (first, second)] == [True, False]
    assert server.transcript().count(f"code {code}") == 1
