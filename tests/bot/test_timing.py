"""How long something takes tells nothing about a hand."""

import pytest

from benchmarks.live_claims import MOST_REAL, measure
from bot.tables import play
from bot.tables.phases import Held
from tests.bot.test_forecasts import SPARES_5B, WANTS_5B, dealt, discard
from tests.support.table import ADA, JON, MEI, Bench


def real_share(tally, lengths):
    return sum(tally.real[n] for n in lengths) / sum(tally.waits[n] for n in lengths)


@pytest.mark.slow
def test_at_most_a_third_of_short_waits_are_real_and_of_long_ones():
    tally = measure(tables=50, hands=4)
    assert real_share(tally, range(5)) <= MOST_REAL >= real_share(tally, range(5, 30))
    assert tally.held / tally.seconds < 0.15


@pytest.mark.slow
def test_false_pauses_follow_the_habits_of_the_table():
    slow = measure(tables=4, hands=20, declined=0.6, thought=(9, 11))
    assert real_share(slow, range(9, 12)) < 0.42  # its first hands are met by a guess
    eager = measure(tables=2, hands=20, declined=0)
    assert eager.held / eager.seconds < 0.075  # half of what is allowed above


def pauses(hands, card, then=lambda bench: None):
    """Of a hundred tables, those that are in a false pause after this discard."""
    for seed in range(100):
        bench = dealt(*hands, turn=60)
        bench.policy.dice.seed(seed)
        discard(bench, card)
        then(bench)
        if isinstance(bench.table.phase, Held):
            yield bench


def test_whoever_passes_cannot_tell_that_nobody_else_was_asked():
    def pass_at_once(bench):
        play.make_move(bench.table, bench.ctx, JON, "pass")

    held = list(pauses(("5b", SPARES_5B), "5b", pass_at_once))
    assert 3 < len(held) < 30
    assert all(bench.table.view(JON).drawn is None for bench in held)


def test_there_is_no_pause_after_a_card_that_nobody_could_claim():
    assert not list(pauses(("*",), "*"))


@pytest.mark.parametrize(("turn", "claim"), [(5, 5), (60, 12), (600, 50)])
def test_a_claim_has_its_games_share_of_a_turn(turn, claim):
    bench = dealt("5b", "", WANTS_5B, turn=turn)
    assert bench.table.turn_of(MEI).clock.limit == turn
    discard(bench, "5b")
    assert bench.table.turn_of(ADA).clock.limit == claim


def lead_what_jon_cannot_beat(wants_to_pass_himself=False):
    bench = Bench("wind")
    table = bench.table
    bench.deal()
    table.hand.hands = [
        hand.split() for hand in ("AS 3D 4D 6C 9C", "3C 5S 6H QD KD", "2D 4S 5C 7S 8S")
    ]
    del table.state
    if wants_to_pass_himself:
        play.set_plan(table, bench.ctx, JON, "pass", False)
    bench.deliver(play.make_move(table, bench.ctx, MEI, "play AS"))
    assert table.legal(JON) == ["pass"]
    return bench


def test_at_catch_the_wind_a_pass_is_made_for_you_and_waits_as_a_person_would():
    bench = lead_what_jon_cannot_beat()
    bench.wake()
    assert bench.table.hand.moves[-1] == "1 pass" and 2 <= bench.now <= 7


def test_a_player_who_turns_that_off_is_asked_for_every_pass():
    bench = lead_what_jon_cannot_beat(wants_to_pass_himself=True)
    assert "plan" not in bench.table.turn_of(JON).clock.alarms


@pytest.mark.parametrize("has_moved", [True, False])
def test_in_any_game_the_only_move_is_made_after_a_wait_for_somebody_who_is_there(has_moved):
    bench = Bench("dice")
    table = bench.table
    table.lead = 0
    bench.deal()
    hand = table.hand
    hand.part(JON).own_turns = int(has_moved)
    bench.deliver(play.make_move(table, bench.ctx, MEI, table.legal(MEI)[-1]))
    assert table.legal(JON) == ["challenge"]
    bench.wake()
    assert (hand.moves[-1] == "1 challenge") is has_moved is (2 <= bench.now <= 7)
