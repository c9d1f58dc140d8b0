"""What lies on the table page in each game."""

from random import Random

from games.changpai.cards import size
from games.contract.hands import cut, dealt
from games.contract.moments import Moment
from games.picking import faces_in
from games.text import plain
from tests.support.playouts import Setup, playout


def moment(setup, *moves, top=()):
    """The deck is in its own order, after the cards on top."""
    deck = [*top, *(card for card in setup.game.deck(setup.options) if card not in top)]
    deal = setup.game.deal(deck, setup.players, setup.options)
    return Moment(dealt(setup, Random(0))._replace(deal=deal, moves=moves))


def moments(setup, seed=1):
    record = playout(setup, seed)
    return [Moment(cut(record, length)) for length in range(len(record.moves) + 1)]


def spread_of(at, seat=None):
    return at.presented(seat)["spread"]


def corners(groups):
    return " ".join(face.corner for face in faces_in(groups))


def table(at):
    return [corners(side.played) or plain(side.said) for side in spread_of(at).sides]


DOU_DIZHU = Setup("doudizhu", 3)  # seat 0 has A to K and A to 4, and seat 1 5 to K and A to 8


def test_dou_dizhu_hides_the_stock_and_shows_the_bids_until_a_card_is_played():
    bidding = moment(DOU_DIZHU, "0 bid 1", "1 pass")
    assert table(bidding) == ["Bid 1", "No bid", ""]
    assert {face.shape for face in faces_in(spread_of(bidding).middle.picture[0].groups)} == {
        "back"
    }
    leading = bidding.after(2, "pass")
    assert [plain(side.role) for side in spread_of(leading).sides] == [
        "👑 Landlord",
        "🌾 Peasant",
        "🌾 Peasant",
    ]
    assert corners(spread_of(leading, 0).hand) == "R B 2 2 A A K K Q J 10 9 8 7 6 5 4 4 3 3"
    assert table(leading.after(0, "play 34567")) == ["7 6 5 4 3", "", ""]


def test_dou_dizhu_clears_the_table_for_a_new_trick():
    at = moment(DOU_DIZHU, "0 bid 3", "0 play 3", "1 play 5", "2 pass")
    assert table(at) == ["", "5", "Pass"]
    at = at.after(0, "pass")
    assert table(at) == ["Pass", "", "Pass"]
    assert table(at.after(1, "play 6")) == ["", "6", ""]


def test_a_bomb_has_its_effect_once():
    at = moment(DOU_DIZHU, "0 bid 3", "0 play BR")
    assert (spread_of(at).effect, spread_of(at.after(1, "pass")).effect) == ("bomb", "")


def test_dou_dizhu_ends_with_every_hand_shown():
    end = moments(DOU_DIZHU)[-1]
    view = end.view(None)
    shown = [len(faces_in(side.played)) for side in spread_of(end).sides]
    assert shown == [count or view.to_beat.size for count in view.counts]


def test_a_catch_is_a_button_and_stays_in_sight_until_the_next_lead():
    at = moment(Setup("wind", 3), "0 play 3S")
    assert at.game.presenter.picks(at.view(1), "catch") == ()
    at = at.after(1, "catch")
    assert table(at) == ["3", "6", ""]
    assert table(at.after(1, "play 7S")) == ["", "7", ""]


def test_either_half_makes_a_split_and_only_open_halves_are_shown():
    at = moment(Setup("shuiyu", 3))
    for move in at.legal(1):
        head, tail = at.game.presenter.picks(at.view(1), move)
        assert {*head, *tail} == {*faces_in(spread_of(at, 1).hand)}
    for seat in at.seats:
        at = at.after(seat, at.legal(seat)[0])
    at = at.after(1, "open")
    assert table(at) == ["", "", ""]
    at = at.after(2, "cover")
    assert table(at) == ["", corners(spread_of(at, 1).hand), "covered"]
    assert [side.held for side in spread_of(at).sides] == [4, 0, 4]


def test_the_dice_that_count_are_raised_at_the_showdown():
    *earlier, end = moments(Setup("dice", 4))
    assert not any(side.played for at in earlier for side in spread_of(at).sides)
    dice = [face for side in spread_of(end).sides for face in faces_in(side.played)]
    assert (len(dice), sum(die.raised for die in dice)) == (20, end.view(None).showdown.found)


def test_changpai_counts_each_hand_but_for_a_draw_that_the_table_has_not_seen():
    for at in moments(Setup("changpai", 3))[:-1]:
        for seat, side in enumerate(spread_of(at).sides):
            view = at.view(seat)
            assert side.held == size((view.before_draw() or view).hand)
            raised = [face for face in faces_in(spread_of(at, seat).hand) if face.raised]
            assert len(raised) == (view.drawn is not None)


def test_a_pending_claim_shows_only_in_its_own_prompt():
    pending = [at for at in moments(Setup("changpai", 3)) if at.game.is_waiting_in_secret(at.state)]
    claims = [at for at in pending if "discard" in at.record.moves[-1]]
    assert claims
    for at in claims:
        passed = at
        for seat in at.waiting:
            passed = passed.after(seat, "pass")
        assert spread_of(passed) == spread_of(at)
        [drawer] = passed.waiting
        paused = at.game.paused_view(passed.view(drawer))
        unasked = at.game.presenter.spread(at.view(drawer), (), at.scene)
        assert at.game.presenter.spread(paused, (), at.scene) == unasked
