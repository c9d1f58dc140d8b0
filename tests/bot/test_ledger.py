import json
from collections import Counter

import pytest

from tests.support.chat import scores_of
from tests.support.rows import everything


def recomputed(world):
    sums = Counter()
    for chat, game, unit, players, record in world.sql(
        "SELECT chat_id, game, unit, players, record FROM hands JOIN chat_hands ON hand_id = id"
    ):
        for player, amount in zip(json.loads(players), json.loads(record)["result"], strict=True):
            sums[chat, game, unit, player] += amount
    return dict(sums)


def stored_totals(world):
    rows = world.sql("SELECT chat_id, game, unit, player, amount FROM totals WHERE period = 'all'")
    return {row[:4]: row[4] for row in rows}


async def play_table(world, group, users, line):
    closed = group.text.count("is closed")
    await users[0].say(group, f"/play {line}")
    await users[1].say(group, "/join")
    await users[0].say(group, "/addbot easy")
    await users[0].say(group, "/deal")
    await world.play(users, lambda: group.text.count("is closed") > closed)


@pytest.mark.slow
async def test_every_total_can_be_recomputed_and_units_are_kept_apart(world):
    group, users = world.group(), [await world.user("Mei"), await world.user("Jon")]
    for line in ("shuiyu hands=3", "shuiyu hands=2 unit=tea", "wind hands=3"):
        await play_table(world, group, users, line)
    assert stored_totals(world) == recomputed(world)
    assert len(stored_totals(world)) == 9
    await users[0].say(group, "/scores")
    scores = group.last()
    for game, units in (("Shui Yu", ("sips, fewer", "tea, fewer")), ("Wind", ("points",))):
        page = await users[0].press(scores, game)
        assert [page.count(unit) for unit in units] == [2] * len(units)  # tonight, and all time
        assert scores.message.attachment.name.endswith(".png")
        await users[0].press(scores, "Back")
    assert "Hands: 5" in await users[0].say(group, "/scores me")


async def test_equal_totals_share_a_place(lite):
    group, mei, jon = await lite.table("wind hands=1", computers=1)
    await lite.play([mei, jon], lambda: "is closed" in group.text)
    await lite.tamper("UPDATE totals SET amount = CASE WHEN player > 0 THEN 7 ELSE -14 END")
    all_time = (await scores_of("Wind", mei, group)).partition("All time")[2]
    assert [line[:2] for line in all_time.splitlines()[1:4]] == ["1.", "1.", "3."]


async def test_tonight_begins_after_six_idle_hours(world):
    group, users = world.group(), [await world.user("Mei"), await world.user("Jon")]
    for hours in (5.9, 6.1):
        await play_table(world, group, users, "wind hands=1")
        await world.wait(hours * 3600)
    assert "Tonight" not in await users[0].say(group, "/scores")
    assert set(world.sql("SELECT hands FROM totals")) == {(2,)}
    await play_table(world, group, users, "wind hands=1")
    assert set(world.sql("SELECT period, hands FROM totals")) == {("night", 1), ("all", 3)}


async def test_figures_that_would_betray_a_bluff_wait_for_the_close(world):
    group, mei, jon = await world.table("shuiyu")
    await world.play([mei, jon], lambda: any(s.score.secret_figures for s in world.stored().seats))
    seat = next(seat for seat in world.stored().seats if seat.score.secret_figures)
    figure, value = next(iter(seat.score.secret_figures.items()))
    query = f"SELECT value FROM figures WHERE person = {seat.player} AND figure = '{figure}'"
    assert world.sql(query) == []
    await mei.say(group, "/end")
    assert world.sql(query) == [(value,)]


async def test_forget_leaves_no_identity_and_the_others_totals_stand(world):
    group, mei, jon = await world.table("wind", ["Mei", "Jonquil"], world.open, computers=1)
    await jon.say(jon, "/settings zone=Kathmandu")
    await world.play([mei, jon], lambda: world.stored().dealt == 3 and world.stored().hand)
    assert "/forget yes" in await jon.say(jon, "/forget")
    assert "You have been erased" in await jon.say(jon, "/forget yes")
    await world.play([mei], lambda: world.stored().played == 3)
    dump = repr(everything(world.url))
    assert "Mei" in dump
    assert [trace for trace in ("Jonquil", jon.actor.user, "Kathmandu") if trace in dump] == []
    assert world.sql("SELECT * FROM figures WHERE person = 2") == []
    assert stored_totals(world) == recomputed(world)
    assert "Player 2" in await mei.say(group, "/scores")
    assert "not finished a hand" in await jon.say(jon, "/scores me")


async def test_forget_by_button_also_clears_the_database_file(lite, tmp_path):
    jon = await lite.user("Jonquil")
    await jon.say(jon, "/forget")
    assert "erased" in await jon.press(jon.last(), "Erase me")
    await lite.restart()
    assert not any(b"Jonquil" in path.read_bytes() for path in tmp_path.glob("paizhuo.db*"))


@pytest.mark.parametrize(
    ("line", "last_edit"), [("/leave", "You have left"), ("/end now", "The hand is over")]
)
async def test_a_hidden_hand_leaves_no_account_id_behind(world, line, last_edit):
    world.open.hides = True
    group, mei, jon, _ada = await world.table("wind", ["Mei", "Jon", "Ada"], world.open)
    await mei.press(group.with_button("My hand"), "My hand")
    [hand] = [shown for shown in mei.messages if shown.ephemeral]
    assert mei.actor.user in world.stored().dump()
    await jon.say(group, "/end now")
    await mei.say(group, line)
    assert last_edit in hand.text
    assert mei.actor.user not in world.stored().dump()
    await mei.say(mei, "/forget yes")
    assert mei.actor.user not in repr(everything(world.url))


async def test_unused_lobbies_do_not_bury_the_last_hand(world):
    group, mei, jon = await world.table("wind hands=1")
    await world.play([mei, jon], world.records)
    for _ in range(11):
        await mei.say(group, "/play wind")
        await mei.say(group, "/end")
    assert "#1 · hand 1" in await mei.say(group, "/replay")
    assert "1 deal checked" in await mei.say(group, "/verify")


async def test_a_closed_table_of_an_uninstalled_game_is_passed_over(lite):
    group, mei, jon = await lite.table("wind hands=1")
    await lite.play([mei, jon], lite.records)
    await mei.press(group.with_button("Rematch"), "Rematch")
    await jon.say(group, "/join")
    await mei.say(group, "/deal")
    await lite.play([mei, jon], lambda: lite.stored(2).closed)
    table = lite.stored(2)
    table.game_id = "gone"
    await lite.tamper("UPDATE tables SET document = :gone WHERE id = 2", gone=table.dump())
    assert "Liar's Dice" in await mei.say(group, "/rules dice")
    assert "/scores" in await mei.say(group, "/score 123b")
    assert "#1 · hand 1" in await mei.say(group, "/replay")
    assert "1 deal checked" in await mei.say(group, "/verify")
    assert "can no longer load it" in await mei.say(group, "/replay #2")
    assert lite.sql("SELECT text FROM troubles") == []
