"""The safety contract finds each kind of fault, names it, and shows a short hand with it."""

from itertools import count

import pytest

from games import cards, chance
from games.contract.checks import CHECKS, DEALS, ENDS, NOTES, PARTS, REPLAYS, SECRETS
from games.contract.hands import setups
from games.contract.running import check_hands, check_parts, conclude
from games.errors import IllegalMove, Refusal
from games.game import Deal, Game, Outcome, Plan
from games.presentation import Choice, Face, Group, Sheet, Side, Spread
from games.registry import load_game
from games.text import Catalogue, plain
from tests.support.small_game import Small, Wording

MOVES, REFUSALS = "Moves read back, and can be made", "Refused moves change nothing"
VIEWS, RESULTS = "Views are snapshots", "Results fit their hands"
TIMEOUTS, PLAYERS = (
    "Timeout moves are legal, and end a hand",
    "Computer players and plans move legally",
)
MESSAGES, PAGE = "Messages and buttons fit", "The table page can show every view"
SOUND, CALLS, _ = Small(), count(), Catalogue(__file__)


def checked(game):
    report = check_parts(game)
    for setup in () if report.faults else setups(game):
        check_hands(report, setup)
    return conclude(report)


def small(**changes):
    return type("Changed", (Small,), changes)()


def worded(**changes):
    return small(presenter=type("Changed", (Wording,), changes)())


def spreading(extra=lambda view, legal: {}, picks=lambda view, move: ()):
    def spread(self, view, legal, scene):
        hand = (Group(cards.faces(view.cards)),) if view.cards else ()
        return Spread(Sheet(()), hand)._replace(**extra(view, legal))

    return worded(spread=spread, picks=lambda self, view, move: picks(view, move))


def dropped(view, move):
    return [cards.faces([move[5:]])] if move.startswith("drop") else []


def showing(extra):
    def view(self, state, seat):
        return SOUND.view(state, seat)._replace(extra=extra(state, seat))

    return small(view=view)


def spoiling(spoil):
    def apply(self, state, seat, move):
        try:
            SOUND.apply(state, seat, move)
        except Refusal:
            spoil(state)
            raise

    return small(apply=apply)


def refusing(is_refused, reason=lambda state: "No."):
    def apply(self, state, seat, move):
        if is_refused(state, seat, move):
            raise IllegalMove(reason(state))
        SOUND.apply(state, seat, move)

    return small(apply=apply)


def shuffling_deal(self, deck, players, options):
    turn = next(CALLS) % 52
    return SOUND.deal([*deck[turn:], *deck[:turn]], players, options)


def shuffling_start(self, deal, options):
    state = SOUND.start(deal, options)
    state.stock.insert(0, state.stock.pop(next(CALLS) % 40))
    return state


def endless_turns(self, state):
    return (len(state.events) % len(state.hands),)


def crash_at_the_fourth_move(self, state, seat, move):
    SOUND.apply(state, seat, move)
    state.bet * (1 // (len(state.events) - 4))


def take_any_move(self, state, seat, move):
    if move in self.legal(state, seat) or move.startswith("drop"):
        return SOUND.apply(state, seat, move)
    return state.events.append((seat, move))


# By name: the game, the check that it fails, words of the reason, and the moves of the record.
BROKEN = {
    "no strong player": (small(players={"easy": None}), PARTS, "`strong`", 0),
    "shuffles as it deals": (small(deal=shuffling_deal), DEALS, "same shuffled deck", 0),
    "carries into a deal that no record holds": (
        small(
            carry=lambda self, state: [1] * len(state.hands),
            carry_in=lambda self, deal, carried: deal._replace(flips=("joker",)),
        ),
        DEALS,
        "`read_deal`",
        0,
    ),
    "never ends": (
        small(
            waiting_on=endless_turns,
            legal=lambda self, state, seat: ["name 1"] * (seat in self.waiting_on(state)),
            optional_moves=Game.optional_moves,
        ),
        ENDS,
        "goes on after 2,000 moves",
        0,
    ),
    "is stuck": (
        small(legal=lambda self, s, seat: [] if len(s.events) == 3 else SOUND.legal(s, seat)),
        ENDS,
        "has no legal move",
        3,
    ),
    "crashes": (small(apply=crash_at_the_fourth_move), ENDS, "ZeroDivisionError", 4),
    "never ends its match": (
        small(
            ends_own_match=lambda self, options: True,
            carry=lambda self, state: [0] * len(state.hands),
        ),
        ENDS,
        "the match goes on",
        5,
    ),
    "misreads": (
        small(read_move=lambda self, typed: SOUND.read_move(typed).lower()),
        MOVES,
        "`read_move('drop",
        1,
    ),
    "refuses a legal move": (refusing(lambda s, seat, m: m == "draw"), MOVES, "refuses it", 1),
    "spoils the hand as it refuses": (
        spoiling(lambda state: state.hands[0].append("AS")),
        REFUSALS,
        "changes the hand",
        0,
    ),
    "burns a card as it refuses": (
        spoiling(lambda state: state.stock.append(state.stock.pop(0))),
        REFUSALS,
        "how the hand goes on",
        0,
    ),
    "takes illegal moves": (small(apply=take_any_move), REFUSALS, "not a legal move", 0),
    "has dice of its own": (small(start=shuffling_start), REPLAYS, "no dice", 2),
    "shares its list of events": (showing(lambda state, seat: state.events), VIEWS, "copies", 1),
    "has half points": (
        small(result=lambda self, s: SOUND.result(s) and (0.5,) * len(s.hands)),
        RESULTS,
        "an int",
        5,
    ),
    "has a side that half wins": (
        small(outcome=lambda self, state: Outcome((0,), sides=((0, 1),))),
        RESULTS,
        "`sides`",
        5,
    ),
    "scores a hand that does not count": (
        small(outcome=lambda self, state: Outcome((), counts=False)),
        RESULTS,
        "does not count",
        5,
    ),
    "always deals again": (
        small(
            outcome=lambda self, state: Outcome((), counts=False),
            result=lambda self, s: SOUND.result(s) and (0,) * len(s.hands),
        ),
        ENDS,
        "dealt again",
        5,
    ),
    "puts a seat out": (
        small(carry=lambda self, state: [None] * len(state.hands)),
        RESULTS,
        "`ends_own_match`",
        5,
    ),
    "times out illegally": (
        small(timeout_move=lambda self, view, legal: "bet low"),
        TIMEOUTS,
        "`bet low`",
        0,
    ),
    "has a cheating player": (
        small(players=dict.fromkeys(["easy", "strong"], lambda view, legal, dice: "draw")),
        PLAYERS,
        "not legal",
        0,
    ),
    "is long-winded": (
        worded(hand=lambda self, view, legal, scene: Sheet(["x" * 600 * len(view.events)])),
        MESSAGES,
        "characters of 1700",
        3,
    ),
    "has a wide row": (
        worded(choices=lambda self, view, legal, scene: [[Choice(m, m) for m in legal[:6]]]),
        MESSAGES,
        "more than 5",
        2,
    ),
    "spells two moves alike": (
        worded(taps=lambda self, view, move: [move[:6]]),
        MESSAGES,
        "same `taps`",
        2,
    ),
    "puts a name in a template": (
        worded(board=lambda self, view, scene: [_(f"{plain(scene.names[0])} leads")]),
        MESSAGES,
        "markup",
        0,
    ),
    "has a side too few": (
        spreading(lambda view, legal: {"sides": [Side()]}),
        PAGE,
        "1 `sides`",
        0,
    ),
    "leaves a placeholder empty once the hand is over": (
        spreading(lambda view, legal: {} if view.waiting else {"pick_label": _("{card}")}),
        PAGE,
        "no value for 'card'",
        5,
    ),
    "cannot spread the public view": (
        spreading(lambda view, legal: {"prompt": [view.seat + 1]}),
        PAGE,
        "TypeError",
        0,
    ),
    "picks a card that it does not hold": (
        spreading(picks=lambda view, move: [[Face("playing", "joker")]] * (move == "draw")),
        PAGE,
        "`picks` of `draw`",
        1,
    ),
    "picks one card twice": (
        spreading(picks=lambda view, move: [pick * 2 for pick in dropped(view, move)]),
        PAGE,
        "`picks` of `drop",
        1,
    ),
    "makes two moves with one card": (
        spreading(
            picks=lambda view, move: (
                [[Face("playing", view.cards[0][:-1])]]
                if move == "draw" and view.cards
                else dropped(view, move)
            )
        ),
        PAGE,
        "make `draw` and `drop",
        1,
    ),
    "shows a seat the next hand": (
        showing(lambda state, seat: seat == 0 and tuple(state.hands[1])),
        SECRETS,
        "to seat 0, but they differ in its view, whose `extra`",
        0,
    ),
    "shows the public a sum": (
        showing(lambda state, seat: sum(card[-1] == "S" for card in state.hands[0])),
        SECRETS,
        "`extra`",
        0,
    ),
    "shows the stock": (
        showing(lambda state, seat: seat is not None and tuple(state.stock)),
        SECRETS,
        "`extra`",
        0,
    ),
    "shows a secret move": (showing(lambda state, seat: state.bet), SECRETS, "is low", 1),
    "tells too much as it refuses": (
        refusing(
            lambda state, seat, move: move.startswith("drop") and move[5:] not in state.hands[seat],
            lambda state: f"Seat 1 has {state.hands[1]}.",
        ),
        SECRETS,
        "the refusal of `drop",
        0,
    ),
}


def test_the_sound_game_passes_and_what_it_lacks_is_noted():
    report = checked(SOUND)
    assert not report.faults and not report.unchecked
    assert any("knock" in line for record, _seen in report.hands for line in record.moves)
    for part in ("`lesson`", "Chinese", "`hint`", "`picture`"):
        assert sum(part in note for note in report.notes) == 1


def test_a_game_with_sound_picks_passes():
    assert not checked(spreading(picks=dropped)).faults


def test_a_title_that_players_cannot_type_is_noted():
    assert "`/play Wee Game`" in " ".join(check_parts(small(title="Wee Game")).notes)
    assert "/play" not in " ".join(check_parts(small(title="Wee Game", aliases=("weegame",))).notes)


def test_every_check_has_a_broken_game():
    assert {check for _game, check, _words, _moves in BROKEN.values()} == CHECKS.keys() - {NOTES}


@pytest.mark.slow
@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_game_fails_its_check_with_the_shortest_record(name):
    game, check, words, moves = BROKEN[name]
    fault = checked(game).faults[check]
    assert words in fault.why
    assert fault.length == moves


def test_a_game_that_gives_no_cards_to_swap_is_not_checked_for_leaks():
    def view(self, state, seat):
        seen = SOUND.view(state, seat)
        return seen._replace(events=((0, str(state.dealt)), *seen.events))

    def start(self, deal, options):
        state = SOUND.start(deal, options)
        state.dealt = deal
        return state

    report = checked(small(view=view, start=start, secret_verbs=frozenset()))
    assert SECRETS not in report.faults
    assert len(report.unchecked) == 2


def test_a_games_own_lookalikes_are_used_to_the_end_of_the_hand():
    game = showing(lambda state, seat: SOUND.result(state) and state.stock[-1])
    assert not checked(game).faults
    type(game).lookalike = other_stock
    assert checked(game).faults[SECRETS].length == 5


def other_stock(self, record, seat, dice):
    hands, _flips, stock = record.deal
    return record._replace(deal=Deal(hands, stock=(*stock[:-2], stock[-1], stock[-2])))


@pytest.mark.parametrize("lookalike", [Game.lookalike, other_stock, lambda *anything: None])
@pytest.mark.parametrize("after", [1, 3])
def test_a_board_that_prints_a_secret_move_fails_with_any_lookalike(lookalike, after):
    game = showing(lambda state, seat: seat is None and len(state.events) >= after and state.bet)
    type(game).lookalike = lookalike
    assert checked(game).faults[SECRETS].length == after


def test_a_seat_may_learn_of_a_secret_move_only_if_the_game_says_so():
    game = showing(lambda state, seat: seat == 1 and state.bet)
    type(game).lookalike = other_stock
    assert "`learns_of`" in checked(game).faults[SECRETS].why
    type(game).learns_of = lambda self, state, seat, mover: (seat, mover) == (1, 0)
    assert not checked(game).faults


def test_a_plan_waits_unless_told_not_to_and_then_must_show_nothing_of_a_hand():
    def draw_to_a_spade(view, legal):
        return "draw" if "draw" in legal and any("S" in card for card in view.cards) else None

    plan = Plan("spade", "Draw while I hold a spade", draw_to_a_spade)
    assert not checked(small(plans=(plan,))).faults
    faults = checked(small(plans=(plan._replace(is_discreet=False),))).faults
    assert "the plan `spade`, which is not discreet" in faults[SECRETS].why


def test_secret_moves_that_are_checked_do_not_pass_for_cards_that_are_not():
    assert len(checked(small(lookalike=lambda *anything: None)).unchecked) == 2


def test_a_total_of_the_dice_is_a_leak_though_no_swap_changes_it():
    def deal(self, deck, players, options):
        return Deal(tuple((face,) for face in chance.roll(deck)[:players]))

    game = showing(lambda state, seat: sum(int(die) for hand in state.hands for die in hand))
    for name, member in {
        "deck": lambda self, options: chance.deck_of_dice(3),
        "deal": deal,
        "read_deal": lambda self, typed, options: typed,
        "presenter": type("Dice", (Wording,), {"cards": lambda self, view: str(view.cards)})(),
        "legal": lambda self, state, seat: ["name 1"] * (seat in self.waiting_on(state)),
    }.items():
        setattr(type(game), name, member)
    assert checked(game).faults.keys() == {SECRETS}


@pytest.mark.parametrize("game_id", ["shuiyu", "wind"])
def test_swapping_cards_finds_no_leak_in_a_sound_game_with_draws_or_reveals(game_id):
    game = type("Unaided", (type(load_game(game_id)),), {"lookalike": Game.lookalike})()
    report = check_parts(game)
    for setup in setups(game)[-3:]:
        check_hands(report, setup)
    assert not conclude(report).faults and not report.unchecked
