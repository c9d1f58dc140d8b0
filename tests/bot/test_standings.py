"""A match's length, its standings and its moments, on a table with no host."""

from collections import Counter
from random import Random
from statistics import mean

import pytest

from bot.messages.standings import as_a_list, totals
from bot.tables import match, moves, seating, standings
from bot.tables.events import News
from bot.tables.model import BigHand, Table, Venue
from bot.tables.moments import Comeback, Feat, HandsWon, moments
from bot.tables.seat import Score
from games.registry import all_games
from games.text import plain
from tests.support.table import ADA, GROUP, JON, MEI, Bench


def a_match(game_id, computers=0, turn=60, **options):
    bench = Bench(game_id, turn)
    bench.table.is_match = True
    bench.table.options |= options
    for _ in range(computers):
        seating.seat_computer(bench.table, bench.ctx, "easy")
    return bench


def play(bench, until, absent=(), seed=1):
    """People play as `easy` would, and the absent let their clocks run. Returns each hand's end."""
    table, dice, events = bench.table, Random(seed), []
    while not (table.closed or until()):
        turns = table.hand.turns if table.hand else []
        turn = next(
            (t for t in turns if not table.seat(t.player).attends or t.player not in absent), None
        )
        if turn is None:
            events += bench.wake()
            continue
        move = table.game.players["easy"](table.view(turn.player), table.legal(turn.player), dice)
        attempt = (
            moves.Computed(turn.serial, move)
            if not table.seat(turn.player).attends
            else moves.Pressed(turn.serial, table.move_code(move))
        )
        events += moves.make(table, bench.ctx, table.seat(turn.player), attempt)
    return events


def play_out(bench, **how):
    """Each hand's players and results."""
    bench.deal()
    settled = [e for e in play(bench, lambda: False, **how) if hasattr(e, "result")]
    return [dict(zip(e.table.hand.players, e.result, strict=True)) for e in settled]


@pytest.mark.parametrize(
    ("game_id", "computers", "hands"),
    [("shuiyu", 0, 12), ("shuiyu", 1, 8), ("wind", 0, 9), ("changpai", 0, 6), ("changpai", 1, 4)],
)
def test_everybody_leads_equally_often(game_id, computers, hands):
    played = play_out(a_match(game_id, computers))
    leads = Counter(next(iter(hand)) for hand in played)
    assert list(leads.values()) == [hands // (3 + computers)] * (3 + computers)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_a_slow_match_is_one_round(game):
    bench = a_match(game.id, turn=86400)
    assert match.length(bench.table, bench.ctx) == 3


def test_a_bank_that_stays_leaves_the_length_alone():
    played = play_out(a_match("shuiyu", bank="keep"))
    assert [next(iter(hand)) for hand in played] == [MEI] * 12


def test_resting_is_not_missing_a_hand():
    bench = a_match("changpai", computers=1)
    play_out(bench)
    assert [s.score.hands for s in bench.table.seats] == [4] * 4
    assert all(standing.place for standing in standings.standings(bench.table))


def test_coming_late_or_leaving_early_gains_nothing():
    bench = a_match("shuiyu")
    table = bench.table
    seating.stand_up(table, bench.ctx, ADA)
    bench.deal()
    length = table.most_hands
    events = play(bench, lambda: table.played == 3)
    seating.sit(table, bench.ctx, ADA, Venue(GROUP))
    events += play(bench, lambda: table.played == length - 2)
    seating.stand_up(table, bench.ctx, JON)
    events += play(bench, lambda: False)
    assert table.played == length
    results = [
        dict(zip(e.table.hand.players, e.result, strict=True))
        for e in events
        if hasattr(e, "result")
    ]
    a_hand = {p: mean(hand[p] for hand in results if p in hand) for p in (MEI, JON, ADA)}
    assert [s.player for s in standings.standings(table)] == sorted(a_hand, key=a_hand.get)
    assert [s.score.hands for s in table.seats] == [length, length - 2, length - 3]
    assert table.seat(JON).score.cut_short and not table.seat(ADA).score.cut_short


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
@pytest.mark.parametrize("seed", range(3))
def test_somebody_who_never_moves_wins_nothing_and_loses_the_seat(game, seed):
    bench = a_match(game.id)
    table = bench.table
    bench.deal()
    table.most_hands = max(table.most_hands, 6)  # long enough to lose a seat
    events = play(bench, lambda: False, absent={JON}, seed=seed)
    jon = next(s for s in standings.standings(table) if s.player == JON)
    assert (jon.place, jon.tally.stood_in) == (None, table.seat(JON).score.hands)
    assert JON not in [moment.player for moment in moments(table)]
    assert [e.player for e in events if isinstance(e, News) and e.kind == "seat freed"] == [JON]
    assert 3 <= table.seat(JON).score.hands <= 4
    assert table.played == table.most_hands  # where three must play, a computer sat down


def test_taking_the_seat_back_keeps_it():
    bench = a_match("shuiyu")
    table = bench.table
    bench.deal()
    play(bench, lambda: table.seat(JON).hands_away == 3, absent={JON})
    seating.come_back(table, bench.ctx, table.seat(JON))
    play(bench, lambda: False)
    assert table.seat(JON).score.hands == 12
    assert next(s for s in standings.standings(table) if s.player == JON).place


def test_one_missed_turn_does_not_cost_the_hand():
    bench = a_match("changpai")
    table = bench.table
    bench.deal()
    play(bench, lambda: table.seat(JON).misses, absent={JON})
    play(bench, lambda: table.played)
    assert table.seat(JON).score.stood_in == 0


def test_the_moments_are_true():
    kinds = set()
    for seed in range(12):
        bench = a_match("shuiyu")
        bench.table.fresh = str(seed)
        played = play_out(bench, seed=seed)
        table = Table.load(bench.table.dump())
        for moment in moments(table):
            kinds.add(type(moment))
            if isinstance(moment, BigHand):
                second, first = sorted(amount for hand in played for amount in hand.values())[-2:]
                assert second < first == moment.amount == played[moment.hand - 1][moment.player]
            elif isinstance(moment, Comeback):
                then = sum(map(Counter, played[: moment.low.hand]), Counter())
                best, middle, worst = sorted(then[player] for player in (MEI, JON, ADA))
                assert then[moment.player] == worst == best + moment.low.gap > middle
                assert moment.player in standings.winners(table)
    assert kinds >= {BigHand, Comeback, Feat}


def test_equal_wins_make_no_biggest_hand():
    bench = a_match("wind")
    played = play_out(bench)
    wins = Counter(max(hand, key=hand.get) for hand in played)
    told = moments(bench.table)
    assert BigHand not in map(type, told)
    [most] = [moment for moment in told if isinstance(moment, HandsWon)]
    assert most.hands == wins[most.player] == max(wins.values())


def test_a_table_from_before_the_notes_tells_no_moments():
    bench = a_match("shuiyu")
    bench.table.played = 1
    play_out(bench)
    assert moments(bench.table) == []


def test_the_figures_shown_explain_the_order():
    bench = a_match("dice")
    table = bench.table

    def shown(*scores):
        for seat, score in zip(table.seats, scores, strict=True):
            seat.score = Score(*score)
        return [plain(line) for line in as_a_list(table, bench.ctx)]

    assert shown((4, 8), (3, 8), (3, 8)) == ["1. Jon 3", "1. Ada 3", "3. Mei 4"]
    assert shown((4, 8), (3, 5), (0, 1)) == [
        "1. Mei 4 (0.5 a hand)",
        "2. Jon 3 (5 hands, 0.6 a hand)",
        "Played too few of the hands themselves:",
        "– Ada 0 (1 hand)",
    ]
    assert shown((0, 8, 4), (3, 8, 3), (5, 8))[::3] == [
        "1. Jon 3 (3 hands by 🤖 or hints)",
        "– Mei 0 (4 hands by 🤖 or hints)",
    ]
    assert plain(totals(table, bench.ctx)).endswith(
        ": Jon 3 · Ada 5 · Mei 0 (4 hands by 🤖 or hints)"
    )


def test_whoever_replaces_a_player_takes_their_position_and_their_lead():
    bench = a_match("shuiyu")
    table = bench.table
    bench.deal()
    play(bench, lambda: table.played)
    seating.stand_up(table, bench.ctx, JON)
    seating.seat_computer(table, bench.ctx, "easy")
    bench.deal()
    assert table.hand.players == [-1, ADA, MEI]
