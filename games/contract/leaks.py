"""Laws of secrecy: change what a seat cannot know, and nothing that reaches it changes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from games.contract.hands import moves_of
from games.contract.moments import Fault, Moment
from games.contract.twins import Twin, is_secret, with_other_cards, with_other_secret
from games.errors import Refusal
from games.text import excerpt, plain

_Sight = dict[str, object]
_Look = Callable[[Moment, int | None], _Sight]


def nothing_shown_leaks(at: Moment) -> Iterator[Fault]:
    seats = [*at.waiting[:1], at.dice.choice(at.seats)]
    tried = at.some(at.seen_moves, 15)
    yield from _compare(at, [None, *dict.fromkeys(seats)], lambda m, seat: _sight(m, seat, tried))


def a_new_secret_move_is_hidden(at: Moment) -> Iterator[Fault]:
    if at.record.moves and is_secret(at.game, moves_of(at.record)[-1][1]):
        yield from _secret_is_hidden(at, len(at.record.moves) - 1)


def an_older_secret_move_is_hidden(at: Moment) -> Iterator[Fault]:
    made = [i for i, (_seat, move) in enumerate(moves_of(at.record)) if is_secret(at.game, move)]
    for index in at.some(made, 2):
        yield from _secret_is_hidden(at, index)


def _secret_is_hidden(at: Moment, index: int) -> Iterator[Fault]:
    seats = {*at.waiting[:1], *at.some(at.seats, 2)}
    twins = [
        Twin(twin, [observer for observer in fooled if observer is None or observer in seats])
        for twin, fooled in with_other_secret(at, index)
    ]
    if not any([*at.record.deal.hands, at.record.deal.stock]):  # moves are all that it hides
        at.compared.update(*(twin.fooled for twin in twins))
    tried = at.some(at.seen_moves, 3)
    advice = " If the rules let a seat learn of that secret move, say so in `learns_of`."
    for fault in _differences(at, twins, lambda moment, seat: _sight(moment, seat, tried)):
        yield fault._replace(why=fault.why + advice)


def advice_does_not_leak(at: Moment) -> Iterator[Fault]:
    def advice(moment: Moment, seat: int | None) -> _Sight:
        assert seat is not None
        view, legal = moment.view(seat), moment.legal(seat)
        return {
            "the move of `strong`": at.game.players["strong"](view, legal, Random(1)),
            "`hint`": at.game.hint(view, legal, Random(2)),
        }

    yield from _compare(at, [seat for seat in at.waiting[:1] if len(at.legal(seat)) > 1], advice)


def instant_moves_do_not_leak(at: Moment) -> Iterator[Fault]:
    """The public must be able to foresee a move that is made at once, unless it ends the hand."""
    choosers = {"a `forced_move`": at.game.forced_move} | {
        f"a move from the plan `{plan.id}`, which is not discreet": plan.choose
        for plan in at.game.plans
        if not plan.is_discreet
    }

    def instant(moment: Moment, _public: int | None = None) -> _Sight:
        seats = () if at.game.is_waiting_in_secret(moment.state) else moment.waiting
        return {
            f"who has {name}": [
                seat
                for seat in seats
                if (move := choose(moment.view(seat), moment.legal(seat)))
                and moment.after(seat, move).result is None
            ]
            for name, choose in choosers.items()
        }

    if any(instant(at).values()):
        yield from _compare(at, [None], instant)


def _compare(at: Moment, observers: list[int | None], look: _Look) -> Iterator[Fault]:
    for twin in with_other_cards(at, observers):
        at.compared.update(twin.fooled)
        yield from _differences(at, [twin], look)


def _differences(at: Moment, twins: Iterable[Twin], look: _Look) -> Iterator[Fault]:
    for twin, fooled in twins:
        for observer in fooled:
            one, other = look(at, observer), look(twin, observer)
            for part in one:
                if one[part] != other.get(part):
                    who = "the public" if observer is None else f"seat {observer}"
                    yield Fault(
                        f"These hands should look the same to {who}, but they differ in "
                        f"{part}{_difference(one[part], other.get(part))}.",
                        (at.record, twin.record),
                    )


def _difference(one: object, other: object) -> str:
    for field in getattr(one, "_fields", ()):
        if (mine := getattr(one, field)) != (theirs := getattr(other, field, None)):
            return f", whose `{field}` is {excerpt(mine, 80)} and then {excerpt(theirs, 80)}"
    return ""


def _sight(at: Moment, seat: int | None, tried: Sequence[str]) -> _Sight:
    game, view = at.game, at.view(seat)
    seen: _Sight = {"its view": view, "`result`": at.result}
    seen |= {f"the presenter's `{name}`": made for name, made in at.presented(seat).items()}
    if seat is None:
        return seen
    legal = at.legal(seat)
    seen |= {"`legal`": legal, **_refusals(at, seat, [m for m in tried if m not in legal])}
    seen["`forecasts`"] = [
        (f.id, f.default, f.choose(view, legal, True)) for f in game.forecasts(view)
    ]
    if seat in at.waiting and legal:
        seen |= {
            "`timeout_move`": game.timeout_move(view, legal),
            "`forced_move`": game.forced_move(view, legal),
            "`plans`": [plan.choose(view, legal) for plan in game.plans],
            "`turn_share`": game.turn_share(view, legal),
            "`paused_view`": game.paused_view(view),
            "the move of `easy`": game.players["easy"](view, legal, Random(0)),
        }
    return seen


def _refusals(at: Moment, seat: int, moves: Sequence[str]) -> _Sight:
    """What the seat is told when it tries each move."""
    tried, told = at.again(), _Sight()
    for move in moves:
        answer = None
        try:
            at.game.apply(tried.state, seat, move)
        except Refusal as refusal:
            answer = type(refusal), plain(refusal.reason), plain(refusal.reason, "zh")
        else:
            tried = at.again()
        told[f"the refusal of `{move}`"] = answer
    return told
