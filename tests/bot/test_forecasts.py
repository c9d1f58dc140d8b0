"""Choosing ahead which cards to claim, at a slow table."""

import pytest

from benchmarks.slow_claims import DAY, measure
from bot.tables import forecasts, play
from bot.tables.errors import Refused
from games.changpai import GAME
from games.changpai.cards import ONE
from tests.support.table import Bench


def questions(shown):
    return [button for button in shown.buttons if button.data.startswith("ahead|")]


def at_a_claim(*, wins):
    """A table at which one seat alone can claim the last discard, and the question about it."""
    bench = Bench("changpai", turn=DAY)
    table = bench.table
    while True:
        if table.hand is None:
            bench.deal()
        turn = table.hand.turns[0]
        view, legal = table.view(turn.player), table.legal(turn.player)
        if len(table.hand.turns) == 1 and "peng" in legal and ("win" in legal) == wins:
            card = table.hand.moves[-1].split()[-1]
            [name] = [f.id for f in GAME.forecasts(view) if f.id.split()[1] == card]
            return bench, table.seat(turn.player), name
        move = "pass" if "pass" in legal else GAME.players["easy"](view, legal, bench.policy.dice)
        play.make_move(table, bench.ctx, turn.player, move)


@pytest.mark.parametrize("is_yes", [True, False])
def test_an_answer_settles_its_own_claim_and_no_other(is_yes):
    bench, seat, name = at_a_claim(wins=False)
    table, made = bench.table, len(bench.table.hand.moves)
    table.hand.part(seat.player).forecasts = {
        f.id: True for f in forecasts.open_to(table, seat) if f.id != name
    }
    play.advance(table, bench.ctx)
    assert len(table.hand.moves) == made
    seat.plans = ["pass"]
    forecasts.answer(table, bench.ctx, seat, table.dealt, table.move_code(name), is_yes)
    assert table.hand.moves[made].split()[1] == (name.split()[0] if is_yes else "pass")


@pytest.mark.parametrize("is_yes", [True, False])
def test_no_answer_costs_a_win(is_yes):
    bench, seat, name = at_a_claim(wins=True)
    table, hand = bench.table, bench.table.hand
    forecasts.answer(table, bench.ctx, seat, table.dealt, table.move_code(name), is_yes)
    assert "win" in table.legal(seat.player)
    while table.hand:
        bench.wake()
    assert hand.moves[-1] == f"{hand.players.index(seat.player)} win"
    bench.deal()
    assert table.hand.part(seat.player).forecasts == {}
    with pytest.raises(Refused, match="stale"):
        forecasts.answer(table, bench.ctx, seat, hand.number, forecasts.THE_REST, False)


@pytest.mark.parametrize("kind", ["hidden", "open"])
async def test_the_question_comes_with_the_discard_and_nobody_else_notices(lite, kind):
    platform = getattr(lite, kind)
    group, *users = await lite.table("changpai daily", ["Mei", "Jon", "Ada"], platform)
    user = next(user for user in users if user.prompts)
    hand = user.prompts[-1]
    assert not questions(hand)
    await user.press(hand, hand.moves[0])
    assert "Would you peng" in hand.text
    others = [shown for shown in platform.shown if shown is not hand]
    before = [len(shown.versions) for shown in others]
    marks = []
    for _ in range(4):
        await user.press(hand, questions(hand)[0])
        marks.append(questions(hand)[0].label[0])
    assert marks == ["✅", "🚫", "❔", "✅"]
    await user.press(hand, "No to every")
    assert {button.label[0] for button in questions(hand)[1:]} == {"🚫"}
    assert [len(shown.versions) for shown in platform.shown if shown is not hand] == before
    assert "peng these" not in group.all_said
    other = next(other for other in users if other is not user)
    assert "somebody else's" in await other.press(hand, questions(hand)[0])


def test_no_question_is_about_a_card_whose_other_copies_are_generals():
    bench = Bench("changpai", turn=DAY)
    bench.deal()
    view = bench.table.view(bench.table.hand.players[0])._replace(hand=3 * ONE[0] + 2 * ONE[1])
    assert len(GAME.forecasts(view._replace(flips=(1, 2)))) == 2
    assert [f.id for f in GAME.forecasts(view._replace(flips=(0, 2)))] == ["peng 2t"]
    assert [f.id for f in GAME.forecasts(view._replace(flips=(1, 1)))] == ["kong 1t"]


async def test_a_live_table_asks_nothing_ahead(lite):
    _group, *users = await lite.table("changpai", ["Mei", "Jon", "Ada"])
    assert not any(questions(shown) for user in users for shown in user.ever)


@pytest.mark.slow
def test_few_claims_lapse_among_people_who_look_in_three_times_a_day():
    tally, _days = measure(8, DAY, choosers=3)
    assert tally["lapsed"] < tally["claims"] / 10
    assert not tally["wins lost"]
