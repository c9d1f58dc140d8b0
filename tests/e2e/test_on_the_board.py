"""Liar's Dice from the board, through the chat libraries and the stand-ins."""

from tests.support.picture_reader import cards_in


async def test_a_hand_is_played_in_the_group_and_shows_no_dice_before_the_challenge(night):
    async with night.hosted():
        public = []
        night.server.watchers.append(lambda m: m.only_for or m.chat.owner or public.append(m.text))
        users = mei, jon, _ada = await night.deal("dice hands=1")
        board = night.group.find(button="My dice")
        peeks = [(await night.after(user.press(board, "My dice"))).text for user in users]
        dice = [peek.removeprefix("My dice: ") for peek in peeks]

        await night.after(mei.press(board, "3 fives"))
        await night.after(jon.press(board, "Other bid"))
        hidden = next(m for m in reversed(jon.inbox) if m.button("9 ×"))
        assert hidden.only_for is jon
        await night.after(jon.press(hidden, "9 ×"))
        await night.after(jon.press(hidden, "twos"))
        assert "The bid: 9 twos, by Jon" in board.text
        assert not any(own in text for own in dice for text in public)

        await night.after(mei.press(board, "Challenge"))
        settlement = night.group.find("Totals")
        assert all(own in settlement.text for own in dice) and "2 sips" in settlement.text
        assert sorted(cards_in(settlement.attachment.content)) == sorted(" ".join(dice).split())
        assert not any("Your turn" in message.text for u in users for message in u.dm.messages)


async def test_discord_lists_the_higher_bids_on_the_board(night):
    async with night.hosted():
        mei, _jon, _ada = await night.deal("dice hands=1")
        board = night.group.find(button="My dice")
        jump = board.button("5 fours")
        if night.server.name == "telegram":
            assert jump is None
            return
        assert jump.select == (board.button("Other bid").data,)
        await night.after(mei.press(board, jump))
        assert "The bid: 5 fours, by Mei" in board.text
        assert board.button("6 fours") and not board.button("5 fours")
