import asyncio

import pytest

from bot.chat import Button, ChatMoved, DeliveryError, Rejected, SlowDown
from bot.delivery.fitting import fit
from bot.messages.content import Content
from bot.pictures.renderer import Renderer
from bot.store.outbox import Priority
from games.text import Span
from tests.support.chat import LINK


def fail_once(platform, place, error):
    pending = [error]

    async def before_call(called):
        if called == place and pending:
            raise pending.pop()

    platform.before_call = before_call


def hold(platform, place):
    freed = asyncio.Event()

    async def stall(called):
        if called == place:
            await freed.wait()

    platform.before_call = stall
    return freed


async def test_a_refusal_that_cannot_be_stored_at_once_is_acted_on_later(lite):
    group, mei, jon = await lite.table("wind", deal=False)
    lite.hidden.closed.add(mei.place.chat)
    await lite.tamper(
        "CREATE TRIGGER full BEFORE UPDATE OF reachable ON chats WHEN NOT NEW.reachable "
        "BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    )
    await jon.say(group, "/deal")
    assert "Mei, I cannot send you a DM" in group.text
    assert not lite.sql("SELECT name FROM chats WHERE NOT reachable")
    await lite.tamper("DROP TRIGGER full")
    await lite.tick()
    assert lite.sql("SELECT name FROM chats WHERE NOT reachable") == [("Mei",)]


async def test_a_reopening_that_cannot_be_stored_at_once_is_acted_on_later(lite):
    group, mei, jon = await lite.table("wind", platform=lite.open, deal=False)
    lite.open.closed.add(mei.place.chat)
    await jon.say(group, "/deal")
    await lite.tamper(
        "CREATE TRIGGER full BEFORE UPDATE OF reachable ON chats "
        "BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    )
    lite.open.closed.clear()
    await lite.host.chat_opened(mei.place)
    await lite.host.settled()
    assert not mei.prompts
    await lite.tamper("DROP TRIGGER full")
    await lite.tick()
    assert mei.prompts


async def test_a_player_with_closed_dms_plays_through_hidden_replies(world):
    group, mei, jon = await world.table("wind hands=1", deal=False)
    world.hidden.closed.add(mei.place.chat)
    await jon.say(group, "/deal")
    assert "Mei, I cannot send you a DM" in group.text
    while not world.records():
        await mei.press(group.with_button("My hand"), "My hand")
        shown = mei.last()
        assert shown.ephemeral
        user = mei if shown.moves else jon
        world.time.elapsed += 1
        await user.press(user.prompts[-1], user.prompts[-1].moves[0])
    assert "Mei, your turn" in group.all_said
    assert "Mei, your" not in group.text, "the notice goes when the hand does"


async def test_a_newcomer_is_led_to_the_private_chat_and_gets_the_cards_there(world):
    group, mei = await world.table("shuiyu", ["Mei"], world.open, deal=False)
    jon, lobby = await world.user("Jon", world.open, started=False), group.last()
    await jon.press(lobby, "Join")
    assert jon.answer.url == f"{LINK}t1"
    assert "Jon (still has to open the private chat)" in lobby.text
    await mei.say(group, "/deal")
    assert group.last("Jon, open our private chat").buttons[0].url == f"{LINK}t1"
    assert jon.ever == []
    await jon.say(jon, "/start t1")
    assert len(jon.prompts) == 1


@pytest.mark.parametrize("error", [DeliveryError(), SlowDown(0.01), RuntimeError()], ids=repr)
async def test_a_failed_send_is_tried_again_and_the_move_stands(lite, error):
    _group, mei, jon = await lite.table("wind")
    fail_once(lite.hidden, jon.place, error)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    assert len(jon.prompts) == 1


async def test_a_rejected_message_does_not_block_the_next(lite):
    group, mei = lite.group(lite.open), await lite.user("Mei", lite.open)
    fail_once(lite.open, group.place, Rejected())
    await mei.say(group, "/help")
    assert "Seats taken" in await mei.say(group, "/play wind")


async def test_a_stalled_chat_holds_up_no_other_and_gets_its_messages_merged_and_in_order(world):
    group, mei, jon = await world.table("wind hands=1")
    board, freed = group.last(), hold(world.hidden, group.place)
    while not world.records():
        await world.until(lambda: mei.prompts or jon.prompts or world.records())
        for user in (user for user in (mei, jon) if user.prompts):
            await user.press(user.prompts[-1], user.prompts[-1].moves[0], settle=False)
            await asyncio.sleep(0.01)
    # One edit of the board, the removal of it and of the lobby, the settlement and the close.
    await world.until(lambda: len(world.sql("SELECT id FROM outbox")) <= 5)
    freed.set()
    await world.host.settled()
    assert len(board.versions) <= 3 < len(world.records()[0]["moves"])
    assert "Totals" in group.messages[-2].text
    assert "is closed" in group.messages[-1].text


async def test_letters_left_by_a_stopped_host_are_delivered_by_the_next(world, monkeypatch):
    monkeypatch.setattr("bot.host._DRAIN_SECONDS", 0)
    group, mei = world.group(), await world.user("Mei")

    async def down(_place):
        raise DeliveryError

    world.hidden.before_call = down
    await mei.say(group, "/play wind", settle=False)
    await world.__aexit__(None, None, None)
    world.hidden.before_call = None
    await world.__aenter__()
    assert len(group.messages) == 1


async def test_a_board_is_posted_anew_when_buried_or_deleted(lite):
    group, mei, jon = await lite.table("wind")
    buried = group.last()
    lite.host.saw_messages(group.place, 8)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    assert buried.deleted
    group.last("Waiting for Jon").deleted = True
    await jon.press(jon.prompts[-1], "Pass")
    assert group.last("Waiting for Mei").message.silent


@pytest.mark.slow
@pytest.mark.parametrize("told_by", ["notice", "error", "new message first"])
async def test_a_table_follows_its_group_to_a_new_id(world, told_by):
    group, mei, jon = await world.table("wind", platform=world.open)
    await world.play([mei, jon], lambda: world.stored().dealt == 2)
    old, group.place = group.place, group.place._replace(chat="super")
    if told_by == "error":
        fail_once(world.open, old, ChatMoved("super"))
        await world.play([mei, jon], lambda: group.messages)
    else:
        if told_by != "notice":
            await mei.say(group, "/help")
        for _ in range(2):
            await world.host.chat_moved("open", old.chat, "super")
    assert "Tonight" in await mei.say(group, "/scores")
    assert "Jon has left" in await jon.say(group, "/leave")


async def test_a_group_that_threw_the_bot_out_is_tried_once_a_hand_until_it_speaks(lite):
    group, mei, jon = await lite.table("wind")
    lite.hidden.closed.add(group.place.chat)
    await lite.host.chat_closed(group.place)
    tried = []

    async def note(place):
        tried.append(place)

    lite.hidden.before_call = note
    await lite.play([mei, jon], lite.records)
    assert tried.count(group.place) == 1
    assert "Totals" in mei.text
    lite.hidden.closed.clear()
    await mei.say(group, "/deal")
    assert "hand 2" in group.last().text


@pytest.mark.parametrize("thread", ["", "7"])
async def test_a_group_or_topic_that_opened_unheard_gets_its_settlement_and_boards(lite, thread):
    group, mei, jon = lite.group(), await lite.user("Mei"), await lite.user("Jon")
    group.place = group.place._replace(thread=thread)
    for user, line in ((mei, "/play wind"), (jon, "/join"), (mei, "/deal")):
        await user.say(group, line)
    lite.hidden.closed.add(group.place if thread else group.place.chat)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    lite.hidden.closed.clear()
    await lite.play([mei, jon], lambda: lite.stored().dealt == 2)
    assert "Totals" in group.text
    assert "hand 2" in group.last().text


async def test_a_hidden_prompt_that_is_lost_waits_in_the_outbox_until_another_is_on_its_way(lite):
    lite.hidden.hides = True
    group, mei, jon = await lite.table("wind")
    await jon.press(group.with_button("My hand"), "My hand")
    await lite.tamper("CREATE TABLE gaps (n INTEGER)")
    await lite.tamper(
        "CREATE TRIGGER gap AFTER DELETE ON outbox WHEN OLD.action = 'hide' AND OLD.priority = 0 "
        "BEGIN INSERT INTO gaps SELECT count(*) FROM outbox WHERE priority = 0; END"
    )
    lite.hidden.hides = False
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    assert lite.sql("SELECT n FROM gaps") == [(1,)]
    assert [shown.ephemeral for shown in jon.prompts] == [False]


@pytest.mark.parametrize("text", ["a line of text\n" * 700, "x" * 9000, "😀" * 3000])
async def test_long_text_is_split_and_nothing_is_cut(lite, text):
    content = Content((Span(text, "bold"),), ((Button("A", "a"),),), silent=False)
    messages = await fit(content, lite.hidden, Renderer(), 0)
    assert "".join(message.text for message in messages) == text
    assert all(lite.hidden.measure(message.spans) <= 2000 for message in messages)
    assert [bool(message.buttons) for message in messages] == [False] * (len(messages) - 1) + [True]


async def test_pictures_come_with_hands_unless_a_person_chooses_text(lite):
    group, mei = await lite.table("shuiyu", ["Mei"], deal=False)
    jon = await lite.user("Jon", pictures=True)
    await jon.say(group, "/join")
    await jon.say(group, "/deal")
    assert jon.prompts[-1].message.attachment.content.startswith(b"\x89PNG")
    assert mei.prompts[-1].message.attachment is None


async def test_at_a_large_table_a_move_costs_no_edit_for_each_waiting_player(lite):
    _group, *users = await lite.table("wind", "ABCDEFGH")
    before = lite.hidden.calls
    await users[0].press(users[0].prompts[-1], users[0].prompts[-1].moves[0])
    assert lite.hidden.calls - before == 3  # the board, the mover, and the next player


async def test_my_hand_takes_a_player_to_the_private_chat(lite):
    group, mei, _jon = await lite.table("wind", platform=lite.open)
    await mei.press(group.last(), "My hand")
    assert mei.answer.url == f"{LINK}t1"


async def test_the_message_of_a_seat_with_a_stand_in_does_not_grow_with_the_hand(lite):
    _group, mei = await lite.table("changpai turn=5s", ["Mei"], computers=2)
    await lite.wait(600)
    standing_in = [v.text for shown in mei.ever for v in shown.versions if "standing in" in v.text]
    assert len(standing_in) > 8
    assert max(text.count("›") for text in standing_in) == 4


@pytest.mark.slow
async def test_a_worker_wrongly_given_up_for_dead_strands_no_letters(world):
    group, mei, _jon = await world.table("wind", deal=False)
    freed = hold(world.hidden, mei.place)
    await mei.say(group, "/deal", settle=False)
    await world.until(lambda: "Waiting" in group.text)
    await world.tamper("DELETE FROM workers")
    await world.until(lambda: world.sql("SELECT * FROM workers"))
    await world.until(lambda: len(world.sql("SELECT * FROM outbox")) == 1)
    await asyncio.sleep(0.2)
    freed.set()
    await world.until(lambda: mei.prompts)


async def test_your_turn_still_rings_after_a_merge_and_a_restart(lite, monkeypatch):
    monkeypatch.setattr("bot.host._DRAIN_SECONDS", 0)
    _group, mei, jon, ada = await lite.table("wind", "MJA")
    hold(lite.hidden, jon.place)
    await jon.say(jon, "/settings zone=+1 language=zh", settle=False)
    await lite.until(lambda: lite.sql("SELECT * FROM outbox WHERE worker != ''"))
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0], settle=False)
    await ada.say(ada, "/move quit", settle=False)
    await lite.until(lambda: not lite.sql("SELECT * FROM outbox WHERE worker = ''"))
    await lite.__aexit__(None, None, None)
    lite.hidden.before_call = None
    await lite.__aenter__()
    assert not jon.prompts[-1].versions[0].silent


async def test_a_table_opened_under_the_new_id_before_the_notice_stays_in_its_group(world):
    group, mei = await world.table("wind", ["Mei"], world.open, deal=False)
    old, group.place = group.place, group.place._replace(chat="super")
    await mei.say(group, "/play shuiyu")
    await world.host.chat_moved("open", old.chat, "super")
    await world.host.settled()
    await (await world.user("Jon", world.open)).press(group.last("#2"), "Join")
    assert len(world.stored(2).seats) == 2


async def test_unreadable_letters_that_merge_hold_up_no_other(lite):
    mei, jon = await lite.user("Mei"), await lite.user("Jon")
    good = Content((Span("for Jon"),), (), silent=False).dump()
    rows = [(mei, "s", "post", "{}"), (mei, "s", "update", "{}"), (jon, "", "post", good)]
    for user, slot, action, content in rows:
        await lite.tamper(
            "INSERT INTO outbox (namespace, platform, worker, chat_id, thread, slot, action, "
            "prompt, queued_at, content) "
            "SELECT '', platform, 'held', id, '', :slot, :action, 0, 0, :content "
            "FROM chats WHERE address = :address",
            **{"slot": slot, "action": action, "content": content, "address": user.place.chat},
        )
    await lite.tamper("UPDATE outbox SET worker = ''")
    await lite.tick()
    assert jon.last().text == "for Jon"
    assert lite.sql("SELECT id FROM outbox") == []


async def test_a_player_in_the_group_with_no_private_chat_is_called_to_my_hand(lite):
    lite.open.hides = True
    group, mei = await lite.table("wind turn=30s", ["Mei"], lite.open, deal=False)
    jon = await lite.user("Jon", lite.open, started=False)
    await jon.say(group, "/join")
    await mei.say(group, "/deal")
    await jon.press(group.with_button("My hand"), "My hand")
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    await lite.wait(15)
    assert "Jon, your turn: press My hand" in group.last().text


async def test_going_to_private_before_a_hidden_prompt_has_arrived_costs_no_time(lite):
    lite.hidden.hides = True
    group, mei, jon = await lite.table("wind turn=30s")
    await jon.press(group.with_button("My hand"), "My hand")
    freed = hold(lite.hidden, group.place)
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0], settle=False)
    lite.time.elapsed += 8
    await jon.say(jon, "/hand", settle=False)
    freed.set()
    await lite.wait(29)
    [turn] = lite.stored().turns
    assert (lite.stored().seat(turn.player).hidden, len(lite.stored().hand.moves)) == ("", 1)


async def test_a_turn_that_a_closed_topic_never_showed_waits_for_the_private_prompt(lite):
    group, mei, jon = await lite.table("dice turn=30s", platform=lite.open)
    lite.open.closed.add(group.place)
    freed = hold(lite.open, jon.place)
    await mei.say(mei, "/move 2 fives", settle=False)
    await lite.until(lambda: lite.stored().turns[0].surface == "private")
    lite.time.elapsed += 20
    prompts = lite.sql(f"SELECT id FROM outbox WHERE priority = {Priority.PROMPT:d}")
    freed.set()
    await lite.wait(29)
    assert prompts and jon.prompts and len(lite.stored().hand.moves) == 1
