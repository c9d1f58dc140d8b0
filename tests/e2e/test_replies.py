"""Words typed in reply to a hidden hand, or to the board."""

import pytest

from tests.support.players import board_moves, move_buttons

telegram = pytest.mark.parametrize("platform", ["telegram"])


async def reply(night, user, message, words):
    """Returns what the group then read from the bot in new messages."""
    before = list(night.group.messages)
    await night.after(night.server.reply(user, message, words))
    await night.after(None)
    return [message.text for message in night.group.messages if message not in before]


async def hand_of(night, user):
    await night.my_hand(user)
    return next(message for message in user.inbox if message.only_for)


@telegram
async def test_a_secret_move_in_reply_to_a_hidden_hand_is_made_unseen(night):
    async with night.hosted():
        _mei, jon, _ada = await night.deal("shuiyu")
        hand, in_private = await hand_of(night, jon), len(jon.dm.messages)
        first, second = hand.text.partition("Your cards: ")[2].split()[:2]
        assert await reply(night, jon, hand, f"split {first} {second}") == []
        assert not hand.deleted and not hand.button("|")
        assert len(jon.dm.messages) == in_private


@telegram
async def test_pass_in_reply_to_a_hidden_hand_is_a_move(night):
    async with night.hosted():
        users = await night.deal("doudizhu")
        bidder = next(user for user in users if move_buttons(user.dm.messages[-1]))
        hand = await hand_of(night, bidder)
        assert await reply(night, bidder, hand, "pass") == []
        assert f"› {bidder.name}" in hand.text and not move_buttons(hand)


@telegram
@pytest.mark.parametrize(
    ("words", "answer"),
    [("/rules", "Catch the Wind"), ("/help", "/play"), ("/hint", "💡"), ("what?", "buttons")],
)
async def test_anything_else_in_reply_to_it_gets_a_hidden_answer(night, words, answer):
    async with night.hosted():
        mei, *_ = await night.deal("wind")
        hand, in_private = await hand_of(night, mei), len(mei.dm.messages)
        assert await reply(night, mei, hand, words) == []
        told = mei.inbox[mei.inbox.index(hand) + 1 :]
        assert answer in "".join(message.text for message in told if message.only_for)
        assert len(mei.dm.messages) == in_private


@telegram
async def test_the_pages_of_a_hidden_answer_stay_hidden(night):
    async with night.hosted():
        mei, *_ = await night.deal("wind")
        await reply(night, mei, await hand_of(night, mei), "/help")
        page, public = mei.inbox[-1], night.group.text
        for button in page.buttons:
            if not button.data.startswith("do|play"):
                await night.after(mei.press(page, button))
        assert night.group.text == public and (page.edits or mei.inbox[-1] is not page)


@telegram
async def test_hand_in_reply_to_it_brings_it_down(night):
    async with night.hosted():
        mei, *_ = await night.deal("wind")
        old = await hand_of(night, mei)
        assert await reply(night, mei, old, "/hand") == []
        [new] = [message for message in mei.inbox if message.only_for]
        assert old.deleted and move_buttons(new)


async def test_a_bid_in_reply_to_the_board_is_made_and_talk_is_left_alone(night):
    async with night.hosted():
        users, stranger = await night.deal("dice"), night.server.user("Sam")
        board = next(filter(board_moves, night.group.messages))
        bidder = next(user for user in users if f"Waiting for {user.name}" in board.text)
        edits, in_private = board.edits, len(bidder.inbox)
        for user, words in ((bidder, "haha"), (bidder, "quit"), (stranger, "8个3")):
            assert await reply(night, user, board, words) == []
        assert (board.edits, len(bidder.inbox), stranger.inbox) == (edits, in_private, [])
        assert await reply(night, bidder, board, "8个3") == []
        assert f"› {bidder.name}" in board.text and f"Waiting for {bidder.name}" not in board.text
    assert b"Sam" not in (night.folder / "paizhuo.db").read_bytes()
