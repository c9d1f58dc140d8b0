"""Standing answers at a slow table, where nobody waits for a claim."""

import json
import sqlite3
from contextlib import closing

import pytest

from benchmarks.slow_claims import DAY, measure
from bot.messages import actions
from bot.store.migrations import tables_0003
from bot.tables import forecasts, plans, play
from bot.tables.errors import Refused
from bot.tables.model import Table
from games.changpai import GAME
from games.changpai.cards import ONE
from tests.support.changpai import WAITS_2B, rigged
from tests.support.shared import ROOT
from tests.support.table import ADA, JON, MEI, Bench

# A peng of 5b brings the one nearer to complete, and would break two runs of the other.
WANTS_5B = "123t 456t 789t 123w 456w 55b RR 9w Q H"
SPARES_5B = "123t 456t 789t 123w 345b 567b RR 89w"


def questions(shown):
    return [button for button in shown.buttons if button.data.startswith("ahead|")]


def dealt(*hands, turn=DAY):
    """Mei deals, and is to discard."""
    bench = Bench("changpai", turn)
    table, deal = bench.table, rigged(*hands, flips="7w 8w", moves="0 discard 5b, 0 2b").deal
    table.lead = 0
    bench.deal()
    table.hand.hands, table.hand.flips, table.hand.stock = [*map(list, deal.hands)], *deal[1:]
    del table.state
    return bench


def discard(bench, card):
    """What Ada answers, if anything."""
    hand = bench.table.hand
    bench.deliver(play.make_move(bench.table, bench.ctx, MEI, f"discard {card}"))
    return hand.moves[1:]


def flip(bench, name, is_yes, hand=1):
    table = bench.table
    code = name if name == forecasts.THE_REST else table.move_code(name)
    forecasts.answer(table, bench.ctx, table.seat(ADA), hand, code, is_yes)


def shown(bench, name):
    standing = plans.for_the_hand(bench.table, bench.table.seat(ADA))
    return next(is_yes for forecast, is_yes in standing if forecast.id == name)


@pytest.mark.parametrize(("hand", "default"), [(WANTS_5B, True), (SPARES_5B, False)])
@pytest.mark.parametrize("given", [None, True, False])
def test_a_claim_is_answered_at_once_as_it_was_shown(hand, default, given):
    bench = dealt("5b", "", hand)
    flip(bench, "peng 5b", given)
    is_yes = default if given is None else given
    assert shown(bench, "peng 5b") is is_yes
    assert discard(bench, "5b") == ["2 peng" if is_yes else "2 pass"]
    assert [(turn.player, turn.secret) for turn in bench.table.turns] == [
        (ADA if is_yes else JON, False)
    ]


@pytest.mark.parametrize(("given", "made"), [(None, "2 pass"), (True, "2 peng")])
def test_the_plan_to_pass_turns_the_defaults_to_no_and_overrules_no_answer(given, made):
    bench = dealt("5b", "", WANTS_5B)
    play.set_plan(bench.table, bench.ctx, ADA, "pass", True)
    flip(bench, "peng 5b", given)
    assert shown(bench, "peng 5b") is bool(given)
    assert discard(bench, "5b") == [made]


def test_no_answer_costs_a_win_and_none_outlasts_its_hand():
    bench = dealt("2b", "", WAITS_2B)
    flip(bench, forecasts.THE_REST, False)
    play.set_plan(bench.table, bench.ctx, ADA, "win", False)
    assert discard(bench, "2b") == ["2 win"]
    bench.deal()
    assert bench.table.hand.part(ADA).forecasts == {}
    with pytest.raises(Refused, match="stale"):
        flip(bench, forecasts.THE_REST, False)


def test_a_player_who_keeps_nobody_waiting_is_asked_and_has_a_whole_turn():
    bench = dealt("5b", "", WANTS_5B)
    for player in (MEI, JON):
        bench.table.seat(player).presence = "gone"
    assert not plans.for_the_hand(bench.table, bench.table.seat(ADA))
    assert discard(bench, "5b") == []
    assert bench.table.turn_of(ADA).clock.limit == DAY


def test_a_claim_that_was_left_open_can_still_be_answered_either_way():
    bench = dealt("5b", "", WANTS_5B, turn=60)
    table = bench.table
    assert discard(bench, "5b") == []
    table.turn = DAY  # as an earlier release left a slow table
    assert table.legal(ADA) == ["peng", "pass"]
    flip(bench, "peng 5b", False)
    assert table.hand.moves[1:] == ["2 pass"]


@pytest.mark.parametrize("kind", ["hidden", "open"])
async def test_the_answers_come_with_the_discard_and_one_tap_flips_one_unnoticed(lite, kind):
    platform = getattr(lite, kind)
    group, *users = await lite.table("changpai daily", ["Mei", "Jon", "Ada"], platform)
    user = next(user for user in users if user.prompts)
    hand = user.prompts[-1]
    assert not questions(hand)
    await user.press(hand, hand.moves[0])
    assert "Peng these" in hand.text
    others = [shown for shown in platform.shown if shown is not hand]
    before = [len(shown.versions) for shown in others]
    marks = [[button.label[0] for button in questions(hand)]]
    for _ in range(2):
        await user.press(hand, questions(hand)[0])
        marks.append([button.label[0] for button in questions(hand)])
    assert {marks[0][0], marks[1][0]} == {"✅", "🚫"} and marks[0][1:] == marks[1][1:]
    assert marks[2] == marks[0]

    # Buttons that only an earlier release sent.
    sent, player = questions(hand)[0], users.index(user) + 1
    rest = actions.Forecast(1, player, 1, forecasts.THE_REST, "no")
    await user.press(hand, sent._replace(data=sent.data.rpartition("|")[0] + "|ask"))
    assert not lite.stored().hand.part(player).forecasts
    await user.press(hand, sent._replace(data=rest.data))
    assert {button.label[0] for button in questions(hand)} == {"🚫"}

    assert [len(shown.versions) for shown in platform.shown if shown is not hand] == before
    assert "Peng these" not in group.all_said
    other = next(other for other in users if other is not user)
    assert "somebody else's" in await other.press(hand, questions(hand)[0])


def test_no_question_is_about_a_card_whose_other_copies_are_generals():
    view = dealt().table.view(MEI)._replace(hand=3 * ONE[0] + 2 * ONE[1])
    assert len(GAME.forecasts(view._replace(flips=(1, 2)))) == 2
    assert [f.id for f in GAME.forecasts(view._replace(flips=(0, 2)))] == ["peng 2t"]
    assert [f.id for f in GAME.forecasts(view._replace(flips=(1, 1)))] == ["kong 1t"]


async def test_a_live_table_asks_nothing_ahead(lite):
    _group, *users = await lite.table("changpai", ["Mei", "Jon", "Ada"])
    assert not any(questions(shown) for user in users for shown in user.ever)


def test_nobody_waits_among_people_who_look_in_three_times_a_day():
    tally, _days = measure(6, DAY, do_flip=False)
    assert tally["claims"] > 15 and not tally["waited for"] and not tally["wins lost"]


async def test_a_computer_leaves_time_to_flip_an_answer(lite):
    _group, *users = await lite.table("changpai daily", ["Mei", "Jon"], computers=1)

    def computer_follows():
        turns = lite.stored().turns
        return turns and turns[0].player < 0

    await lite.play(users, lambda: len(lite.stored().hand.moves) > 1 and computer_follows())
    made = len(lite.stored().hand.moves)
    await lite.wait(15)
    assert len(lite.stored().hand.moves) == made
    await lite.wait(6)
    assert len(lite.stored().hand.moves) > made


def test_the_last_releases_plans_and_forecasts_carry_on():
    dump = (ROOT / "tests/operator/old_databases/schema-0002.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(dump)
        documents = [json.loads(text) for (text,) in old.execute("SELECT document FROM tables")]
    document = next(d for d in documents if d["game_id"] == "changpai" and d["hand"])
    player = next(player for player in document["hand"]["players"] if player > 0)
    [seat] = [seat for seat in document["seats"] if seat["player"] == player]
    seat |= {"plans": ["win"], "forecasts": {"peng 5b": False}}
    table = Table.load(json.dumps(tables_0003._table(document, {})))
    standing = plans.for_the_table(table, table.seat(player))
    assert {plan.id: is_on for plan, is_on in standing} == {"pass": False, "win": True}
    assert table.hand.part(player).forecasts == {"peng 5b": False}
