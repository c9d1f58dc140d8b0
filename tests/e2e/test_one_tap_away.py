"""A hint's button and Details, pressed in a hidden hand on either platform."""

from tests.support.players import move_buttons


async def test_a_hint_and_the_details_leave_the_hidden_hand_in_its_place(night):
    async with night.hosted():
        mei, *_others = await night.deal("wind")
        await night.my_hand(mei)
        hand = next(m for m in reversed(mei.inbox) if m.only_for and move_buttons(m))
        await mei.press(hand, "Details")
        details = await night.server.until(lambda: mei.find(button="Automatic moves"))
        assert details is not hand and details.only_for and "Your cards" in details.text
        await mei.press(hand, "Hint")
        hint = await night.server.until(lambda: mei.find(button="Play this hint"))
        await mei.press(hint, "Play this hint")
        await night.server.until(lambda: "› Mei leads" in hand.text and not hint.buttons)
        assert hint.only_for and not hand.deleted and not move_buttons(hand)
    assert "Your cards" not in night.group.text and "hint" not in night.group.text
