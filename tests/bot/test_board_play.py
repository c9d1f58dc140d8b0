"""A game that is played on the board: optional moves, prompts in the group, and knockouts."""

import asyncio
import json
import time
from dataclasses import replace

import pytest

from bot.chat import Button
from games.errors import Refusal
from games.proof import check_deal
from games.records import referee

THREE = ("Mei", "Jon", "Ada")


def board(group):
    return group.last("Waiting for")


def moves(world):
    return world.stored().current.moves


async def test_a_hand_needs_no_private_chat(lite):
    group = lite.group(lite.open)
    mei, jon = [await lite.user(name, lite.open, started=False) for name in THREE[:2]]
    await mei.say(group, "/play dice")
    await jon.press(group.last(), "Join")
    assert not jon.answer.url
    await mei.press(group.with_button("Deal"), "Deal")
    dice = [" ".join(sorted(hand)) for hand in lite.stored().current.hands]
    for user, own in zip((mei, jon), dice, strict=True):
        assert await user.press(board(group), "My dice") == f"My dice: {own}"
        assert user.answer.alert
    assert (await mei.press(board(group), "Hint")).startswith("💡") and "💡" not in group.all_said
    await mei.press(board(group), "2 fives")
    await jon.press(board(group), "3 twos")
    assert not any(own in group.all_said for own in dice)
    await mei.press(board(group), "Challenge")
    assert all(own in group.last("Totals").text for own in dice)
    assert group.last("Totals").message.attachment
    assert "private chat" not in group.all_said and not mei.ever and not jon.ever


async def test_the_private_chat_stays_quiet_until_a_turn_is_overdue(lite):
    group, mei, jon = await lite.table("dice")
    await mei.press(board(group), "2 fives")
    await lite.wait(14)
    assert not jon.prompts and "Your turn" not in mei.all_said
    await lite.wait(2)
    await jon.press(jon.prompts[-1], "2 sixes")
    await mei.press(board(group), "3 twos")
    await jon.press(jon.prompts[-1], "3 threes")  # he has chosen to play in private
    assert len(moves(lite)) == 4


async def test_somebody_without_a_private_chat_is_called_in_the_group(lite):
    group = lite.group(lite.open)
    mei = await lite.user("Mei", lite.open, started=False)
    for line in ("/play dice turn=30s", "/addbot", "/deal"):
        await mei.say(group, line)
    await lite.wait(16)
    assert "Mei, your turn: make your move on the board." in group.text
    await mei.press(board(group), "2 twos")
    assert "your turn" not in group.text


async def test_a_challenge_out_of_turn_costs_double_and_has_no_clock(lite):
    group, mei, _jon, ada = await lite.table("dice", THREE)
    await mei.say(group, "/move 15 ones")
    assert len(lite.stored().current.turns) == 1
    assert "nothing to decide" in await mei.press(board(group), "Challenge")
    await ada.press(board(group), "Challenge")
    assert lite.records()[0]["result"] == [2, 0, 0]


async def test_only_the_challenge_is_open_out_of_turn_and_only_if_the_table_allows_it(lite):
    group, mei, _jon, ada = await lite.table("dice", THREE)
    await mei.press(board(group), "3 twos")
    for label in ("3 threes", "Other bid"):
        assert "nothing to decide" in await ada.press(board(group), label)
    assert "not your turn to bid" in await ada.say(group, "/move 4 4")
    await ada.say(group, "/move 开")
    assert lite.records()[0]["moves"] == ["0 bid 3 2", "2 challenge"]

    group, mei, _jon, ada = await lite.table("dice jump_in=off", THREE)
    await mei.press(board(group), "3 twos")
    assert "nothing to decide" in await ada.press(board(group), "Challenge")


async def test_a_press_for_an_earlier_bid_challenges_nothing(lite):
    group, mei, jon, ada, bo = await lite.table("dice", (*THREE, "Bo"))
    await mei.press(board(group), "4 twos")
    await ada.say(ada, "/hand")
    on_board, in_private = board(group).button("Challenge"), ada.last().button("Challenge")
    await jon.press(board(group), "4 threes")
    await lite.restart()
    for user in (ada, bo):  # one is on turn by now
        assert "moved since" in await user.press(board(group), on_board)
    assert "moved since" in await ada.press(ada.last(), in_private)
    assert "moved since" in await bo.say(group, "/move challenge", sent_on=time.time() - 100)
    assert len(moves(lite)) == 2
    await bo.say(bo, "/hand")
    await bo.press(bo.last(), "Challenge")
    assert lite.records()[0]["moves"][-1] == "3 challenge"


async def test_two_challenges_at_once_settle_once(world):
    group, mei, *others = await world.table("dice", THREE)
    await mei.press(board(group), "3 twos")
    shown = board(group)
    await asyncio.gather(*(user.press(shown, "Challenge", settle=False) for user in others))
    await world.host.settled()
    assert sorted(user.answer.refused for user in others) == [False, True]
    [settled] = world.records()
    assert len(settled["moves"]) == 2 and group.text.count("Totals") == 1


@pytest.mark.parametrize("hides", [True, False])
async def test_any_other_bid_is_three_taps(lite, hides):
    lite.open.hides = hides
    group, mei, _jon = await lite.table("dice", platform=lite.open)
    await mei.press(board(group), "Other bid")
    hand = mei.with_button("7 ×")
    assert hand.ephemeral == hides
    await mei.press(hand, "7 ×")
    await mei.press(hand, "fours")
    assert moves(lite) == ["0 bid 7 4"]


@pytest.mark.slow
@pytest.mark.parametrize(("computers", "wait"), [(0, 30), (1, 3)])
async def test_a_turn_starts_only_when_the_board_shows_the_bid(lite, computers, wait):
    group, mei, *others = await lite.table("dice turn=30s", THREE[: 2 - computers], None, computers)
    freed = asyncio.Event()

    async def stall(place):
        if place == group.place:
            await freed.wait()

    lite.hidden.before_call = stall
    await mei.press(board(group), "2 twos", settle=False)
    lite.time.elapsed += 4
    await lite.host.tick()
    assert len(moves(lite)) == 1 and not any(user.prompts for user in others)
    for user in others:
        assert "moved since" in await user.say(group, "/move challenge", settle=False)
    freed.set()
    await lite.wait(wait - 0.5)
    assert len(moves(lite)) == 1 and "2 twos" in board(group).text
    await lite.wait(1)
    assert lite.records() or len(moves(lite)) == 2


async def test_a_computer_that_waited_for_a_board_goes_on_after_a_restart_without_pacing(
    lite, monkeypatch
):
    monkeypatch.setattr("bot.host._DRAIN_SECONDS", 0)
    group, mei = await lite.table("dice", ["Mei"], computers=1)

    async def stall(_place):
        await asyncio.Event().wait()

    lite.hidden.before_call = stall
    await mei.press(board(group), "2 twos", settle=False)
    await lite.__aexit__(None, None, None)
    lite.hidden.before_call, lite.policy = None, replace(lite.policy, pacing=False)
    await lite.__aenter__()
    await lite.wait(4)
    assert lite.records() or len(moves(lite)) == 2


async def lose_a_hand(world, group, users):
    """The opener bids what cannot well be true, and is challenged."""
    hand = world.stored().current
    opener, follower = (users[player] for player in hand.players[:2])
    world.time.elapsed += 20
    face = next(f for f in "23456" if any(die not in (f, "1") for h in hand.hands for die in h))
    await opener.say(group, f"/move {sum(map(len, hand.hands))} {face}")
    await follower.press(board(group), "Challenge")


async def knockout(world, names=THREE, computers=0):
    group, *users = await world.table("dice knockout=on hands=match", names, None, computers)
    return group, dict(zip(world.stored().current.players, users, strict=False))


async def test_a_knockout_carries_dice_ends_itself_and_can_be_verified(lite):
    group, users = await knockout(lite)
    mei, _jon, ada = users.values()
    assert "the last one left wins" in group.text
    for number in range(1, 10):
        await lose_a_hand(lite, group, users)
        if number == 3:
            await lite.restart()
        await ada.say(group, "/deal")
    assert "nobody new can join" in await (await lite.user("Bo")).say(group, "/join")
    assert "nobody new can join" in await mei.say(group, "/addbot")
    await lose_a_hand(lite, group, users)

    sizes = [[len(hand) for hand in each["hands"]] for each in lite.records()]
    assert sizes == [[n, 5, 5] for n in range(5, 0, -1)] + [[n, 5] for n in range(5, 0, -1)]
    assert all(referee(each)["result"] == each["result"] for each in lite.records())
    close = group.last("The table is closed").text
    assert "Ada wins" in close
    assert "2. Jon 5 (out after hand 10)\n3. Mei 5 (out after hand 5)" in close
    assert "2. Jon 5 (out after hand 10)\n3. Mei" in await mei.say(group, "/scores")
    assert "All 10 deals follow" in await mei.say(group, "/verify")
    third = json.loads(group.last("All 10").message.attachment.content.splitlines()[2])
    for carried, reason in (([1, 0, 0], "has 3 cards"), ([2, 0], "each seat"), ("x", "each seat")):
        with pytest.raises(Refusal, match=reason):
            check_deal(third | {"carried": carried})


async def test_sitting_out_of_a_knockout_is_losing_it(lite):
    group, users = await knockout(lite)
    mei, jon, ada = users.values()
    await lose_a_hand(lite, group, users)
    await ada.say(group, "/leave")
    await mei.say(group, "/deal")
    await ada.say(group, "/join")
    await lose_a_hand(lite, group, users)
    await mei.say(group, "/deal")
    assert len(lite.stored().current.players) == 2
    await lose_a_hand(lite, group, users)
    await jon.say(group, "/leave")
    await lite.wait(30)
    assert "Mei wins" in group.last("The table is closed").text


async def test_a_knockout_ends_when_only_computers_are_left(lite):
    group, users = await knockout(lite, ["Mei"], computers=2)
    [mei] = users.values()
    for _number in range(5):
        hand = lite.stored().current
        await mei.say(group, f"/move {sum(map(len, hand.hands))} ones")
        await lite.wait(5)
        await mei.say(group, "/deal")
        lite.time.elapsed += 10
    assert "3. Mei 5 (out after hand 5)" in group.last("The table is closed").text


async def test_a_slow_table_asks_in_private(lite):
    _group, mei, jon = await lite.table("dice daily")
    await mei.press(mei.prompts[-1], "2 fives")
    assert "Bid higher than 2 fives" in jon.prompts[-1].text


async def test_a_pass_from_before_a_timeout_answers_no_later_play(lite):
    group, *users = await lite.table("doudizhu turn=30s", ["Mei", "Jon", "Ada"])
    by_player = {seat.player: user for seat, user in zip(lite.stored().seats, users, strict=True)}

    async def move(text=""):
        player = lite.stored().hand.turns[0].player
        lowest = next(move for move in lite.stored().legal(player) if move != "pass")
        await lite.wait(2)
        await by_player[player].say(by_player[player], f"/move {text or lowest}")

    await move("bid 3")
    await move()
    dozer, board = lite.stored().hand.turns[0].player, group.with_button("Pass")
    old = board.button("Pass")
    await lite.wait(31)
    await move()
    await move("pass")
    await by_player[dozer].press(board, old)
    assert lite.stored().hand.turns[0].player == dozer
    await by_player[dozer].press(board, "Pass")
    assert lite.stored().hand.turns[0].player != dozer


async def test_a_listed_bid_works_after_a_restore(lite):
    group, mei, *_others = await lite.table("dice", THREE)
    lite.sql("UPDATE namespaces SET generation = 'abcd'")
    await lite.restart()
    await mei.say(group, "/table")
    shortcuts = dict(pair for button in board(group).buttons for pair in button.shortcuts)
    await mei.press(board(group), Button("5 fours", shortcuts["5 fours"]))
    assert moves(lite) == ["0 bid 5 4"]
