"""A table's rules and its messages, without a host."""

import pytest

from bot.messages import actions
from bot.messages.announcements import announce
from bot.messages.refusals import WORDING, explain
from bot.messages.views import Attention, views
from bot.tables import events, motions, moves, seating
from bot.tables.errors import Reason, Refused
from bot.tables.events import Motion
from games.text import plain
from tests.support.table import ADA, GROUP, JON, MEI, Bench


def kinds(happened):
    return [type(event).__name__ for event in happened]


def press(bench, player, serial=None):
    table, seat = bench.table, bench.table.seat(player)
    attempt = moves.Pressed(serial or seat.serial, table.move_code(table.legal(player)[0]))
    moves.check_current(table, seat, attempt)
    return moves.make(table, bench.ctx, seat, attempt)


def play_out(bench):
    happened = []
    while bench.table.hand:
        happened += press(bench, bench.table.hand.turns[0].player)
    return happened


def text_of(message):
    return "".join(span.text for span in message.draft.for_reader(message.chat).spans)


def test_a_deal_ends_the_lobby_and_rings_those_who_are_not_watching():
    happened = Bench("shuiyu").deal()
    assert kinds(happened)[0] == "LobbyEnded"
    assert events.notified(happened) == {JON, ADA}


def test_a_press_for_another_decision_is_refused_and_changes_nothing():
    bench = Bench()
    bench.deal()
    before = bench.table.dump()
    with pytest.raises(Refused, match="decided"):
        press(bench, MEI, serial=2)
    assert bench.table.dump() == before


def test_a_turn_is_warned_and_then_timed_out():
    bench = Bench(turn=60)
    bench.deal()
    assert (kinds(bench.wake()), bench.now) == (["Warned"], 45)
    assert (kinds(bench.wake())[:3], bench.now) == (["Moved", "TurnEnded", "WarningWithdrawn"], 60)
    assert bench.table.seat(MEI).misses == 1


def test_the_last_hand_is_settled_and_then_the_table_closes():
    bench = Bench(hands=1)
    bench.deal()
    *_play, settled, closed = play_out(bench)
    assert kinds([settled, closed]) == ["HandSettled", "TableClosed"]
    assert [seat.score.total - 20 for seat in bench.table.seats] == list(settled.result)


def test_most_players_carry_a_motion_and_the_opener_does_so_alone():
    bench = Bench()
    bench.deal()
    table, pause = bench.table, Motion("pause")
    assert motions.vote(table, bench.ctx, JON, pause, False) == [events.Voted(JON, pause, 1)]
    assert not table.paused
    motions.vote(table, bench.ctx, ADA, pause, False)
    assert table.paused
    motions.vote(table, bench.ctx, MEI, Motion("resume"), False)
    assert not table.paused


def test_views_go_to_each_player_and_the_group_and_only_one_asks_for_a_move():
    bench = Bench()
    bench.deal()
    shown = views(bench.table, bench.ctx, Attention(notified={JON}))
    assert [(view.chat.id, view.action, view.prompt) for view in shown] == [
        (MEI, "update", 1),
        (JON, "post", 0),
        (ADA, "update", 0),
        (GROUP, "update", 0),
    ]
    assert "Waiting for Mei" in text_of(shown[-1])


def test_messages_change_nothing():
    bench = Bench(hands=1)
    happened = bench.deal() + seating.stand_up(bench.table, bench.ctx, ADA)
    before = bench.table.dump()
    told = [m for event in happened for m in announce(event, bench.table, bench.ctx)]
    assert any("Ada has left" in text_of(message) for message in told if message.draft)
    assert views(bench.table, bench.ctx, Attention())
    assert bench.table.dump() == before


def test_every_refusal_has_words():
    bench = Bench()
    assert WORDING.keys() == set(Reason.__args__)
    assert plain(explain(Refused("is playing", bench.table, JON), bench.ctx)).startswith("Jon is")


@pytest.mark.parametrize(
    ("data", "action"),
    [
        ("do|join|12|", actions.Do("join", 12)),
        ("move|1|2|3|00e1ab12", actions.Move(1, 2, 3, "00e1ab12")),
        ("plan|4||", actions.Plan(4)),
        ("menu|wind|-01|rules", actions.Menu("wind", "-01", "rules")),
        ("step|1|2|0|3", actions.ReplayStep(1, 2, 0, "3")),
        ("prefs|", actions.SettingsPage()),
    ],
)
def test_buttons_are_read_and_written_as_they_were_released(data, action):
    assert (actions.read(data), action.data) == (action, data)


@pytest.mark.parametrize(
    "data", ["", "move|1", "back|-1", "back|1|2", "back|x", "nope|1", "back|٣"]
)
def test_forged_buttons_are_not_read(data):
    assert actions.read(data) is None
