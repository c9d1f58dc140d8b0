"""What a table does for Dou Dizhu's sake: sides, a hand dealt again, and a discreet pass."""

from statistics import median

import pytest

from bot.tables import events, moves, play
from bot.tables.model import Table
from games.proof import check_deal
from games.shuffle import commitment
from tests.support.table import ADA, JON, MEI, Bench


def make(bench, move, after=0):
    table = bench.table
    [turn] = table.hand.turns
    bench.deliver()
    bench.now += after
    attempt = moves.Pressed(turn.serial, table.move_code(move))
    return moves.make(table, bench.ctx, table.seat(turn.player), attempt)


def lead_what_jon_cannot_beat(turn=60, thinking=()):
    """Jon has the plan, and only he can know that he has no answer."""
    for deal in range(100):
        bench = Bench("doudizhu", turn)
        table = bench.table
        table.secret = f"{deal:064}"
        bench.deal()
        table.seat(JON).thinking = {"pass": list(thinking)}
        play.set_plan(table, bench.ctx, JON, "pass", True)
        make(bench, "bid 3")
        happened = make(bench, next(m for m in table.legal(MEI)[::-1] if len(m) == len("play A")))
        if table.legal(JON) == ["pass"]:
            return bench, happened
    raise AssertionError("no such deal")


def test_a_hand_that_nobody_bids_for_is_dealt_again_and_not_counted():
    bench = Bench("doudizhu", hands=1)
    table = bench.table
    bench.deal()
    first = table.hand
    happened = [event for _seat in range(3) for event in make(bench, "pass")]
    assert (table.dealt, table.played, table.closed, table.hand.moves) == (1, 0, False, [])
    assert table.hand.players == first.players and table.hand.hands != first.hands
    assert not any(isinstance(event, events.HandSettled) for event in happened)
    assert table.legal(MEI) == ["bid 1", "bid 2", "bid 3", "pass"]
    proof = {"commitment": commitment(table.secret), "fresh": table.hand.fresh}
    proof["secret"] = table.secret
    check_deal(table.record.to_json() | {"table": "1", "hand": 1, "proof": proof})


async def test_the_chat_hears_of_the_new_deal_and_one_hand_is_recorded(world):
    group, *users = await world.table("doudizhu hands=1", ("Mei", "Jon", "Ada"))
    old = users[0].prompts[-1].moves[0]
    for user in users:
        await user.press(user.prompts[-1], "No bid")
    assert "Nobody bid, so the cards are dealt again." in group.text
    assert "decided already" in await users[0].press(users[0].prompts[-1], old)
    await users[0].press(users[0].prompts[-1], "Bid 1")
    await world.play(users, lambda: world.stored().closed)
    [record] = world.records()
    assert record["moves"][0] == "0 bid 1"

    # The peasants win or lose together, in the figures and the ratings.
    result = record["result"]
    ratings = dict(world.sql("SELECT person, points FROM ratings"))
    gains = [ratings[player] - 1000 for player in sorted(ratings)]
    assert sum(gain > 0 for gain in gains) == sum(change > 0 for change in result)
    assert sorted(map(abs, gains)) == pytest.approx([abs(gains[0])] * 3)
    winners = world.sql("SELECT person FROM figures WHERE figure = 'wins'")
    assert len(winners) == sum(change > 0 for change in result)


@pytest.mark.parametrize("turn", [5, 60, 24 * 3600])
def test_a_planned_pass_waits_on_turn_and_rings_nobody(turn):
    bench, happened = lead_what_jon_cannot_beat(turn)
    assert bench.table.view(None).waiting == (1,) and JON not in events.notified(happened)
    bench.table = table = Table.load(bench.table.dump())  # as after a restart
    happened = bench.wake()
    assert table.hand.moves[-1] == "1 pass" and 0 < bench.now < 0.61 * turn
    assert JON not in events.notified(happened)
    assert not table.hand.timeouts and not table.seat(JON).misses


def test_the_pause_is_as_long_as_the_players_own_passes():
    def pauses(thinking):
        bench, _happened = lead_what_jon_cannot_beat(thinking=thinking)
        turn = bench.table.turn_of(JON)
        for _draw in range(50):
            play.turns.hand_over(bench.table, bench.ctx, turn)
            yield turn.clock.alarms["plan"]

    assert median(pauses([1.5, 2, 2.5])) == pytest.approx(2, abs=0.4)
    assert median(pauses([14, 15, 16])) == pytest.approx(15, abs=2)
    assert len(set(pauses([100]))) == 50


def test_only_a_persons_own_moves_teach_the_pause():
    bench, _happened = lead_what_jon_cannot_beat()
    bench.wake()
    make(bench, "pass", after=9)
    assert bench.table.seat(ADA).thinking == {"pass": [9]}
    assert bench.table.seat(JON).thinking == {"pass": []}


def test_a_plan_withdrawn_during_the_pause_calls_its_player():
    bench, _happened = lead_what_jon_cannot_beat()
    turn = bench.table.turn_of(JON)
    play.set_plan(bench.table, bench.ctx, JON, "pass", False)
    happened = bench.wake()
    assert bench.table.turn_of(JON) is turn and events.notified(happened) == {JON}


async def test_alone_with_computers_there_is_nobody_to_wait_for(lite):
    _group, mei = await lite.table("doudizhu hands=1", ("Mei",), computers=2)
    await mei.press(mei.prompts[-1], "Details")
    await mei.press(mei.messages[-1], "Automatic moves")
    if "⬜" in (menu := mei.with_button("no answer")).button("no answer").label:
        await mei.press(menu, "no answer")
    while not (table := lite.stored()).closed:
        assert table.legal(table.seats[0].player) != ["pass"]
        await lite.play([mei], lambda: lite.stored().dump() != table.dump())
