"""Whole hands without leaving the group, through the chat libraries and the stand-ins."""

import asyncio

import pytest
from cachetools import TTLCache

from tests.support.players import move_buttons


def hidden(user):
    return [message for message in user.inbox if message.only_for and "hand 1" in message.text]


def rings(user):
    return sum(
        "posts" in entry and "Your turn" in entry
        for chat, entry in user.server.history
        if chat is user.dm
    )


@pytest.mark.parametrize("game", ["shuiyu", "wind", "changpai", "doudizhu"])
async def test_a_whole_hand_takes_one_tap_a_move_in_one_hidden_message(night, platform, game):
    public = []
    night.server.watchers.append(lambda m: m.only_for or m.chat.owner or public.append(m.text))
    async with night.hosted():
        users = await night.deal(f"{game} hands=1")
        for user in users:
            await night.my_hand(user)
        hands, rung = {user: hidden(user)[-1] for user in users}, list(map(rings, users))
        assert all(hand.attachment for hand in hands.values()) == (platform == "discord")
        while not night.group.find(button="Rematch"):
            user = next(user for user in users if move_buttons(hands[user]))
            assert not hands[user].button("Refresh")
            await night.move(user, hands[user])
        assert [hidden(user) for user in users] == [[hands[user]] for user in users]
        assert list(map(rings, users)) == rung
        assert all("The hand is over" in hand.text for hand in hands.values())
    assert not any("Your turn" in text or "Your cards" in text for text in public)


async def test_a_missed_turn_is_called_in_the_group_and_a_move_in_private_stays_there(night):
    async with night.hosted():
        mei, jon, _ada = await night.deal("wind")
        await night.my_hand(jon)
        await night.move(mei, mei.dm.messages[-1])
        await night.after(None, seconds=4)
        assert move_buttons(hidden(jon)[-1]) and rings(jon) == 0
        await night.after(None, seconds=12)
        assert night.group.find("Jon, your turn").pinged == (jon,) and rings(jon) == 0
        await night.move(jon, jon.dm.messages[-1])
        assert "playing in the group" not in jon.dm.messages[-1].text
        assert not hidden(jon)  # it would go on saying that it is his turn


@pytest.mark.parametrize("platform", ["telegram"])
async def test_a_prompt_that_is_stuck_behind_the_groups_limit_comes_in_private(night):
    async with night.hosted():
        mei, jon, _ada = await night.deal("wind")
        await night.my_hand(jon)
        night.server.inject("slow_down", chat=night.group, seconds=600)
        prompt = mei.dm.messages[-1]
        await mei.press(prompt, move_buttons(prompt)[0])
        await night.server.until(lambda: "› Mei" in prompt.text)
        assert rings(jon) == 0
        await night.after(None, seconds=1.6)
        assert rings(jon) == 1
        assert move_buttons(jon.dm.messages[-1]) and not move_buttons(hidden(jon)[-1])


@pytest.mark.parametrize("platform", ["telegram"])
async def test_no_clock_runs_while_a_hidden_prompt_is_held_up(night):
    async with night.hosted():
        mei, jon, _ada = await night.deal("wind turn=30s")
        await night.my_hand(jon)
        night.server.inject("slow_down", chat=night.group, seconds=2)
        prompt = mei.dm.messages[-1]
        await mei.press(prompt, move_buttons(prompt)[0])
        await night.server.until(lambda: "› Mei" in prompt.text)
        await night.server.until(lambda: move_buttons(hidden(jon)[-1]))
        await night.after(None, seconds=29)
        assert "› Jon" not in prompt.text
        await night.after(None, seconds=2)
        assert "› Jon" in prompt.text


@pytest.mark.parametrize("platform", ["discord"])
async def test_each_move_brings_a_new_token_and_none_is_used_once_it_is_old(night, monkeypatch):
    def kept_on_the_stand_ins_clock(size, seconds):
        return TTLCache(size, seconds, night.server.now)

    monkeypatch.setattr("adapters.discord.tokens.TTLCache", kept_on_the_stand_ins_clock)
    async with night.hosted():
        mei, jon, ada = await night.deal("wind")
        for user in (mei, ada):
            await night.my_hand(user)
        night.server.skip(10 * 60)
        await night.move(mei, hidden(mei)[-1])
        night.server.skip(6 * 60)
        await night.move(jon, jon.dm.messages[-1])
        assert "› Jon" in hidden(mei)[-1].text and "› Jon" not in hidden(ada)[-1].text
        assert "› Jon" in ada.dm.messages[-1].text


@pytest.mark.parametrize("platform", ["telegram"])
async def test_old_messages_that_have_vanished_do_not_turn_new_ones_off(night):
    async with night.hosted():
        users = await night.deal("wind")
        for user in users:
            await night.my_hand(user)
        for _ in users:  # each move is made from the hidden message, which gets a lasting handle
            user = next(user for user in users if move_buttons(hidden(user)[-1]))
            await night.move(user, hidden(user)[-1])
        for user in users:
            night.server.remove(hidden(user)[-1])
        await night.after(users[0].command(night.group, "/pause"))
        await night.my_hand(users[0])
        assert hidden(users[0])


async def test_a_second_press_of_my_hand_leaves_one_hidden_message(night):
    async with night.hosted():
        mei, *_ = await night.deal("wind")
        await night.my_hand(mei)
        first = hidden(mei)[-1]
        await night.my_hand(mei)
        assert first.deleted and len(hidden(mei)) == 1


@pytest.mark.parametrize("mishap", ["dismissed", "restart"])
async def test_a_hidden_message_that_is_lost_falls_back_to_the_private_chat(night, mishap):
    async with night.hosted():
        mei, jon, _ada = await night.deal("wind")
        await night.my_hand(jon)
        if mishap == "dismissed":
            night.server.remove(hidden(jon)[-1])
    await asyncio.sleep(60)
    async with night.hosted():
        await night.move(mei, mei.dm.messages[-1])
        assert move_buttons(jon.dm.messages[-1]) and not jon.dm.messages[-1].silent
        await night.my_hand(jon)
        await night.move(jon, hidden(jon)[-1])
        assert "› Jon" in hidden(jon)[-1].text


async def test_nothing_changes_at_a_slow_table(night, platform):
    async with night.hosted():
        mei, *_ = await night.deal("wind daily")
        reply = await night.my_hand(mei)
        assert bool(reply.url) == (platform == "telegram")
        assert move_buttons(mei.dm.messages[-1])


@pytest.mark.parametrize("platform", ["telegram"])
@pytest.mark.parametrize("why", ["old server", "turned off"])
async def test_without_ephemeral_messages_no_card_is_public_and_an_alert_has_them(night, why):
    night.server.ephemeral.is_known, public = why != "old server", []
    async with night.hosted(TELEGRAM_EPHEMERAL="off" if why == "turned off" else None):
        mei, *_ = await night.deal("wind")
        night.server.watchers.append(lambda m: m.chat.owner or public.append(m.text))
        await night.my_hand(mei)
        assert move_buttons(mei.dm.messages[-1])
        assert (await night.my_hand(mei)).url
        peek = await night.after(mei.press(night.group.find(button="Peek"), "Peek"))
    assert peek.alert and peek.text.startswith("Your cards:")
    assert [text for text in public if "Waiting for" not in text] == ["…"] * (why == "old server")
    assert "…" not in [message.text for message in night.group.messages]


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_late_answer_to_my_hand_never_puts_cards_on_the_board(night, monkeypatch):
    async with night.hosted():
        mei, *_ = await night.deal("wind")
        board = night.group.find(button="My hand")
        monkeypatch.setattr("adapters.discord.answers._SECONDS_BEFORE_DEFERRING", 0)
        await night.my_hand(mei)
        await night.server.until(lambda: hidden(mei))
        await night.move(mei, hidden(mei)[-1])
        assert "Your cards" not in board.text and not board.attachment
        assert "Waiting for Jon" in hidden(mei)[-1].text
