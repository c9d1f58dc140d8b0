"""Whole hands in the group with pacing on, and with the platform's own flood limits in force."""

import asyncio
import time
from functools import partial
from random import Random

import pytest

from tests.support.players import awaits, board_moves, move_buttons

SIX = ("Mei", "Jon", "Ada", "Bo", "Kai", "Lin")
THINKING = 2  # seconds a move, which is faster than a Telegram group takes messages
GROUP_PACE = {"discord": 0, "telegram": 3.75}  # seconds between two messages to a busy group


def offers(users):
    """Each player's message with a move to make. Of two, the hidden one."""
    found = [(user, message) for user in users for message in user.inbox if move_buttons(message)]
    return dict(sorted(found, key=lambda offer: bool(offer[1].only_for)))


def board_for(user, group):
    return next((m for m in group.messages if board_moves(m) and awaits(m, user)), None)


async def seconds_until(night, condition):
    began = time.monotonic()
    await night.server.until(condition)
    return time.monotonic() - began


async def gather_in_the_group(night, line, seats):
    users = await night.deal(line, SIX[:seats])
    for user in users:
        await night.my_hand(user)
    return users


@pytest.mark.parametrize(
    ("game", "seats", "longest_wait"),
    # Changpai pauses by itself after a discard, so as not to betray a claim.
    [("shuiyu", 4, 1), ("wind", 6, 1), ("doudizhu", 3, 1), ("changpai", 3, 20)],
)
async def test_a_brisk_hand_stays_in_the_group_and_keeps_nobody_waiting(
    night, platform, game, seats, longest_wait
):
    public, dice = [], Random(1)
    night.server.watchers.append(lambda m: m.only_for or m.chat.owner or public.append(m.text))

    def is_over():
        return any("The hand is over" in message.text for user in users for message in user.inbox)

    async with night.hosted(PACING="on"):
        users = await gather_in_the_group(night, f"{game} hands=1", seats)
        while not is_over():
            await asyncio.sleep(THINKING)
            for user, message in offers(users).items():
                assert message.only_for
                if buttons := move_buttons(message):  # another's move may have ended the choice
                    await night.after(user.press(message, dice.choice(buttons)), seconds=0)
            assert await seconds_until(night, lambda: offers(users) or is_over()) < longest_wait
        settling = await seconds_until(night, lambda: night.group.find("Totals"))
    assert settling < GROUP_PACE[platform] + 1
    assert "ran out of time" not in night.server.transcript()
    assert not any("Your turn" in text or "Your cards" in text for text in public)


async def test_a_silent_player_in_the_group_gets_a_whole_turn_and_no_second_one(night):
    async with night.hosted(PACING="on"):
        mei, jon, _ada = users = await gather_in_the_group(night, "wind turn=30s", 3)
        await night.move(mei, offers(users)[mei])
        assert len(move_buttons(offers(users)[jon])) > 1  # a lone pass would be made for him
        waited = await seconds_until(night, lambda: "Jon ran out" in night.server.transcript())
    # A hidden message may have been lost unseen, so the private one after 10 s can start afresh.
    assert 29.9 < waited < 41


async def test_six_bid_from_the_board_and_its_lag_uses_up_nobodys_turn(night, platform):
    async with night.hosted(PACING="on"):
        users = await night.deal("dice hands=1 turn=5s", SIX)
        # A quick round uses up the group's allowance, and the next uses nearly all of each turn.
        for user, thinking in zip(users * 2, [0.5] * 6 + [4.5] * 6, strict=True):
            board = partial(board_for, user, night.group)
            assert await seconds_until(night, board) < 2 * GROUP_PACE[platform] + 1
            bid = next(button for button in board_moves(board()) if button.label[0].isdigit())
            await night.after(user.press(board(), bid), thinking)
        await night.server.until(partial(board_for, users[0], night.group))
    assert "ran out of time" not in night.server.transcript()
