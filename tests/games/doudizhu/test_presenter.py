"""After a change of wording, run this file with REWRITE=1 and read what changed."""

import pytest

from games.doudizhu import GAME
from games.doudizhu.plays import pack, play_of
from games.doudizhu.wording import label
from games.options import read_options
from games.presentation import COMPOSE, Scene
from games.records import Record
from games.text import join, plain
from tests.support.doudizhu import after
from tests.support.stored_text import assert_playthrough_is_as_stored

SCENE = Scene(["Mei", "Jon", "Ada"], [24, -12, -12])
PRESENTER = GAME.presenter


def told(hand):
    state, heard = GAME.start(hand.deal, hand.options), 0
    for line in hand.moves:
        seat = int(line[0])
        view, legal = GAME.view(state, seat), GAME.legal(state, seat)
        if len(legal) > 1:
            yield from ("", *(join(["|", text]) for text in PRESENTER.board(view, SCENE)))
            yield from (join([">", text]) for text in PRESENTER.hand(view, legal, SCENE).lines)
            for row in PRESENTER.choices(view, legal, SCENE):
                yield join(["   ", *(join(["[", choice.label, "]"]) for choice in row)])
        hand.play(state, line)
        events = GAME.view(state, None).events
        yield from (join(["*", PRESENTER.event(event, SCENE)]) for event in events[heard:])
        heard = len(events)
    yield from ("", *PRESENTER.settlement(GAME.view(state, None), SCENE).lines)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_stored_playthrough(language):
    moves = [f"{seat} {move}" for seat, move, _teach in GAME.lesson.steps]
    hand = Record(GAME, read_options(GAME.options, {}), GAME.lesson.deal, moves)
    assert_playthrough_is_as_stored(told(hand), language, __file__)


@pytest.mark.parametrize(
    "ranks", ["3456789TJQKA2222BR33", "33344455566677789TJQ", "33445566778899TTJJQQ"]
)
def test_any_lead_is_two_taps_and_its_kickers(ranks):
    state = after(ranks[:17], stock=ranks[17:], moves="0 bid 3")
    view = GAME.view(state, 0)
    taps = [tuple(map(plain, PRESENTER.taps(view, play.text))) for play in view.plays]
    assert len(set(taps)) == len(taps)
    for play, labels in zip(view.plays, taps, strict=True):
        assert len(labels) == 2 + play.shape.kickers * play.length
    assert len({labels[0] for labels in taps}) <= 9
    assert len(PRESENTER.choices(view, GAME.legal(state, 0), SCENE)) <= 3


def test_every_single_that_answers_is_one_tap():
    state = after("3", "456789TJQKA222BKK", moves="0 bid 3, 0 3")
    legal = GAME.legal(state, 1)
    rows = PRESENTER.choices(GAME.view(state, 1), legal, SCENE)
    assert [choice.move for row in rows for choice in row] == legal and len(legal) == 14


def test_the_table_is_warned_of_the_last_two_cards():
    moves = "0 bid 3, 0 3-A, 1 pass, 2 pass, 0 222233"
    view = GAME.view(after("3456789TJQKA2222B", stock="33R", moves=moves), None)
    assert plain(PRESENTER.board(view, SCENE)[0]).startswith("👑 Mei ⚠️ 2 cards left · ")
    assert plain(PRESENTER.event(view.events[-1], SCENE)).endswith("⚠️ 2 cards left")


def test_the_bombs_and_the_pass_keep_their_buttons_when_the_answers_do_not_fit():
    state = after("3", "456789TJQKA2222BR", moves="0 bid 3, 0 3")
    rows = PRESENTER.choices(GAME.view(state, 1), GAME.legal(state, 1), SCENE)
    moves = {choice.move for row in rows for choice in row}
    assert len(rows) == 3 and {"play 4", "play 2222", "play BR", "pass", COMPOSE} <= moves


@pytest.mark.parametrize(
    ("ranks", "english", "chinese"),
    [
        ("778899TT", "Pairs 7–10", "连对7–10"),
        ("TT", "10 10", "对10"),
        ("44TTT", "10 10 10+44", "三个10带对4"),
        ("3999TTTK", "Plane 9–10+3 K", "飞机9–10带3 K"),
    ],
)
def test_a_play_reads_as_players_say_it(ranks, english, chinese):
    shown = label(play_of(pack(ranks)))
    assert (plain(shown), plain(shown, "zh")) == (english, chinese)


def test_a_settlement_tells_what_doubled_the_stake_and_who_was_left_with_what():
    plays = ", 1 pass, 2 pass, ".join(["0 3-A", "0 2222", "0 BR", "0 33"])
    moves = f"0 call, 1 grab, 2 pass, 0 grab, 0 pass, 1 double, 2 pass, {plays}"
    options = {"bidding": "grab", "doubling": "on", "limit": 48}
    state = after("3456789TJQKA2222B", stock="33R", moves=moves, **options)
    sheet = PRESENTER.settlement(GAME.view(state, None), SCENE._replace(totals=[80, -48, -32]))
    assert [plain(line) for line in sheet.lines[1:]] == [
        "Stake 32: call 1, Jon's grab ×2, Mei's grab ×2, Mei's 💣2222 ×2, Mei's 🚀 Rocket ×2,"
        " spring ×2",
        "Doubled by Jon",
        "The limit is 48 for each peasant.",
        "👑 Mei +80, now 80",
        "🌾 Ada -32, now -32 · left with 99 10 10 10 JJJ QQQ KKK AAA",
        "🌾 Jon -48, now -48 · left with 3 444 555 666 777 888 9",
    ]
    assert [(row.label, len(row.groups[0].faces)) for row in sheet.picture] == [
        ("Ada", 17),
        ("Jon", 17),
    ]


def test_no_hand_is_shown_before_somebody_has_gone_out():
    for moves in ("0 pass, 1 pass, 2 pass", "0 bid 3, 0 3"):
        assert GAME.view(after(moves=moves), None).left == ()


def test_the_play_to_beat_is_drawn_for_the_seat_on_turn_and_shows_no_suits():
    state = after("3TTT", moves="0 bid 3, 0 3TTT")
    on_turn, waiting = (
        PRESENTER.hand(GAME.view(state, seat), GAME.legal(state, seat), SCENE) for seat in (1, 2)
    )
    [table] = on_turn.picture[0].groups
    assert [face.corner + face.name for face in table.faces] == ["10", "10", "10", "3"]
    assert (len(on_turn.picture), len(waiting.picture)) == (2, 1)
