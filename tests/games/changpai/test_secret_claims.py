"""Nobody but a claimant can tell that a claim is open."""

import pytest

from games.changpai import GAME
from games.errors import OutOfTurn
from games.text import plain
from tests.support.changpai import SCENE, WAITS_2B, after, decision

NEXT = "11t 22t 44t 55t 77t 88t 44b 66b 99b 11w 44w"
DEALER = "33t 66t 99t 11b 33b 22w 33w 55w 66w 77w QQ 5b"


def tables(**rules):
    """The same discard, with and without a claim in the third seat."""
    how = {"moves": "0 discard 5b", "stock": "* R", **rules}
    return after(DEALER, NEXT, "55b", **how), after(DEALER, NEXT, "", **how)


def refusal(state, seat, move):
    with pytest.raises(OutOfTurn) as raised:
        GAME.apply(state, seat, move)
    return str(raised.value)


@pytest.mark.parametrize("wilds", ["on", "bonus"])
def test_the_table_looks_the_same_with_a_claim_open_passed_or_absent(wilds):
    asked, unasked = tables(wilds=wilds)
    assert GAME.is_waiting_in_secret(asked) and not GAME.is_waiting_in_secret(unasked)
    assert (GAME.waiting_on(asked), GAME.view(asked, None).waiting) == ((2,), (1,))
    for seat in (None, 0):
        assert GAME.view(asked, seat) == GAME.view(unasked, seat)
    assert GAME.view(asked, 1) == GAME.paused_view(GAME.view(unasked, 1)) != GAME.view(unasked, 1)
    assert refusal(asked, 0, "peng") == refusal(unasked, 0, "peng") == refusal(asked, 1, "win")
    GAME.apply(asked, 2, "pass")
    for seat in (None, 0, 1):
        assert GAME.view(asked, seat) == GAME.view(unasked, seat)


def test_a_draw_and_its_bonus_cards_are_shown_when_the_seat_acts():
    _asked, state = tables(wilds="bonus")
    public = GAME.view(state, None)
    assert (public.stock, public.aside) == (56, (0, 0, 0))
    GAME.apply(state, 1, "discard R")
    public = GAME.view(state, None)
    assert (public.stock, public.aside) == (54, (0, 1, 0))
    assert [event.act for event in public.events] == ["discard", "aside", "discard"]


def test_a_beaten_claim_leaves_no_trace():
    beaten, passed = (
        after("2b", "22b", WAITS_2B, moves=f"0 discard 2b, 1 {answer}, 2 win")
        for answer in ("peng", "pass")
    )
    assert GAME.view(beaten, None) == GAME.view(passed, None)


def test_one_claimant_learns_nothing_from_the_answer_of_the_other():
    state = after("2b", "22b", WAITS_2B, moves="0 discard 2b")
    before = decision(state, 2)
    GAME.apply(state, 1, "peng")
    assert decision(state, 2) == before
    assert plain(GAME.presenter.hand(*decision(state, 1), SCENE).lines[-1]).endswith("in: Peng.")


def test_a_seat_that_has_passed_can_be_paused_like_any_other():
    both = after("2b", NEXT[:-3] + "22b", WAITS_2B, moves="0 discard 2b, 1 pass")
    alone = after("2b", NEXT[:-3] + "22b", moves="0 discard 2b, 1 pass")
    assert GAME.view(both, 1) == GAME.paused_view(GAME.view(alone, 1))


@pytest.mark.parametrize("moves", ["", "0 discard *", "0 kong Q", "0 discard 5b, 1 peng"])
def test_there_is_no_pause_where_nobody_could_be_deciding(moves):
    state = after("QQQQ * 5b", "55b", moves=moves)
    assert GAME.paused_view(GAME.view(state, GAME.waiting_on(state)[0])) is None


def test_the_plans():
    plans = {plan.id: plan.choose for plan in GAME.plans}
    claims = after("2b", "22b", WAITS_2B, moves="0 discard 2b")
    moments = [(claims, 1), (claims, 2), (after(), 0), (after(f"{WAITS_2B} 2b"), 0)]
    assert [plans["pass"](*decision(*moment)) for moment in moments] == ["pass", None, None, None]
    assert [plans["win"](*decision(*moment)) for moment in moments] == [None, "win", None, "win"]


def test_every_answer_is_secret_and_is_followed_by_a_full_turn():
    for answer in GAME.legal(
        after("2b", "123t 456t 789t 123w 456w 789w 222b *", moves="0 discard 2b"), 1
    ):
        assert answer in GAME.secret_verbs
        assert not GAME.continues_turn(1, answer)
    assert GAME.continues_turn(1, "kong 5w")
