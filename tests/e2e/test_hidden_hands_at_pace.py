"""My hand with pacing on, whether or not Telegram counts hidden messages in a group's limit."""

import asyncio
import time

import pytest

from tests.support.players import decision_of, move_buttons

SIX = ("Mei", "Jon", "Ada", "Bo", "Li", "Sam")

telegram = pytest.mark.parametrize("platform", ["telegram"])
both_readings = pytest.mark.parametrize("counts", [False, True], ids=["outside", "counted"])


def hidden(user):
    return next((m for m in reversed(user.inbox) if m.only_for and "hand 1" in m.text), None)


def prompt(user, answered=()):
    """In the hidden message, if that has it."""
    messages = filter(None, (hidden(user), *user.dm.messages[-1:]))
    return next((m for m in messages if decision_of(m) not in (None, *answered)), None)


async def press_a_second_apart(night, users):
    """For each, the answer to the press, and their hidden hand three seconds after it."""
    board = night.group.find(button="My hand")

    async def press(delay, user):
        await asyncio.sleep(delay)
        reply, _ = await asyncio.gather(user.press(board, "My hand"), asyncio.sleep(3))
        assert reply.seconds < 3
        return reply, hidden(user)

    return await asyncio.gather(*(press(delay, user) for delay, user in enumerate(users)))


async def play_on(night, users):
    """Each thinks for 2 s. Returns the longest wait for a prompt, and the moves made hidden."""
    answered, longest, in_hidden = set(), 0, 0

    def next_up():
        return next((user for user in users if prompt(user, answered)), None)

    while True:
        since = time.monotonic()
        await night.server.until(lambda: next_up() or night.group.find(button="Rematch"), 200)
        if not (user := next_up()):
            return longest, in_hidden
        longest = max(longest, time.monotonic() - since)
        await asyncio.sleep(2)
        message = prompt(user, answered)
        button = move_buttons(message)[0]
        if button.data.startswith("move|"):
            answered.add(decision_of(message))
        in_hidden += bool(message.only_for)
        await night.after(user.press(message, button), seconds=0)


async def learn_that_they_count(night):
    """In another group, whose 429 is the only one that the test allows for."""
    mei, *_ = await night.deal("wind")
    night.server.inject("slow_down", chat=night.group, call="send")
    await night.server.until(lambda: night.group.find(button="My hand"))
    await asyncio.sleep(30)
    await night.my_hand(mei)
    assert "count ephemeral messages" in night.host.log


@telegram
@both_readings
@pytest.mark.parametrize("game", ["shuiyu", "wind"])
async def test_six_players_who_press_my_hand_each_have_their_cards_in_3_s(night, counts, game):
    night.server.ephemeral.counts = counts
    async with night.hosted(PACING="on"):
        users = await night.deal(game, SIX)
        for _reply, hand in await press_a_second_apart(night, users):
            assert "Your cards" in hand.text
    assert len(night.server.ephemeral.opened) == 6 and night.server.ephemeral.opened.count("…") == 1


async def test_six_play_a_whole_hand_from_their_hidden_messages(night):
    async with night.hosted(PACING="on"):
        users = await night.deal("wind hands=1", SIX)
        await press_a_second_apart(night, users)
        longest, in_hidden = await play_on(night, users)
    assert longest < 1 and in_hidden >= 6
    assert all("The hand is over" in hidden(user).text for user in users)


@telegram
async def test_the_429_that_shows_them_to_count_holds_up_no_turn(night):
    night.server.ephemeral.counts = True
    async with night.hosted(PACING="on"):
        users = await night.deal("wind hands=1", SIX)
        await press_a_second_apart(night, users)
        longest, _in_hidden = await play_on(night, users)
        assert 1 <= night.server.flood_refusals <= 3
        night.server.flood_refusals = 0
    assert longest < 2 and "ran out of time" not in night.server.transcript()


@telegram
async def test_where_they_count_the_player_on_turn_gets_one_and_the_rest_are_told_at_once(night):
    night.server.ephemeral.counts = True
    async with night.hosted(PACING="on"):
        await learn_that_they_count(night)
        on_turn, *waiting = await night.deal("wind", SIX)
        assert prompt(on_turn)
        await asyncio.sleep(5)
        *others, (_reply, hand) = await press_a_second_apart(night, [*waiting, on_turn])
        assert move_buttons(hand)
        for user, (reply, hand) in zip(waiting, others, strict=True):
            assert hand is None and reply.url and reply.seconds < 0.1
            assert "Your cards" in user.dm.messages[-1].text


@telegram
async def test_where_they_count_six_who_are_all_on_turn_each_have_their_cards_in_3_s(night):
    night.server.ephemeral.counts = True
    async with night.hosted(PACING="on"):
        await learn_that_they_count(night)
        users = await night.deal("shuiyu", SIX)
        results = await press_a_second_apart(night, users)
        assert any(hand for _reply, hand in results) and not all(hand for _reply, hand in results)
        for reply, hand in results:
            assert hand or (reply.alert and "Your cards" in reply.text and "private" in reply.text)
        await asyncio.sleep(5)
        assert all(map(prompt, users))


@pytest.mark.parametrize("has_dms", [True, False])
async def test_a_hidden_message_that_is_lost_unnoticed_costs_its_player_no_time(night, has_dms):
    async with night.hosted(PACING="on"):
        mei, jon, _ada = await night.deal("wind turn=45s")
        await night.my_hand(jon)
        night.server.lose(hidden(jon))
        jon.dm.closed = not has_dms
        await night.move(mei, prompt(mei))
        await night.server.until(lambda: night.group.find("Jon, your turn"))
        await asyncio.sleep(44)
        assert any(map(move_buttons, jon.dm.messages)) or not has_dms
        assert "ran out of time" not in night.server.transcript()
        await asyncio.sleep(2)
        assert "Jon ran out of time" in night.server.transcript()


@telegram
async def test_a_hand_that_never_shows_has_its_cards_in_the_answer_to_the_press(night):
    night.server.ephemeral.is_lost = True
    async with night.hosted(PACING="on"):
        _mei, jon, _ada = await night.deal("wind")
        reply = await night.my_hand(jon)
        cards = reply.text.splitlines()[0]
        assert hidden(jon) is None and cards.startswith("Your cards") and cards in jon.dm.text
