"""Laws for what a presenter gives the table page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from games.contract.moments import Moment
from games.picking import faces_in, places
from games.presentation import Face, Group, Spread
from games.text import LANGUAGES, Text, join, plain


def spreads_read(at: Moment) -> Iterator[str]:
    for view, legal in _views(at):
        spread = at.game.presenter.spread(view, legal, at.scene)
        if len(spread.sides) not in (0, len(at.seats)):
            yield f"A `spread` has {len(spread.sides)} `sides` for {len(at.seats)} seats."
        if view.seat is None and spread.hand:
            yield "The `spread` of the public view has a `hand`."
        for language in LANGUAGES:
            try:
                plain(join(_texts(spread)), language)
            except KeyError as error:
                yield f"A text of `spread` has no value for {error} in `{language}`."


def picks_fit(at: Moment) -> Iterator[str]:
    presenter = at.game.presenter
    for seat in at.seats:
        view, legal = at.view(seat), at.legal(seat)
        held = faces_in(presenter.spread(view, legal, at.scene).hand)
        alike = defaultdict[tuple[str, ...], list[tuple[str, Sequence[Face]]]](list)
        picks = [(move, pick) for move in legal for pick in presenter.picks(view, move)]
        for move, pick in picks:
            if not pick or not _is_held(pick, held):
                yield f"The `picks` of `{move}` are not cards of the `hand` in the `spread`."
            rivals = alike[tuple(sorted(face.corner for face in pick))]
            for other, its_pick in rivals:
                if other != move and _overlap(pick, its_pick):
                    yield f"The same cards make `{other}` and `{move}`. Give only one its `picks`."
            rivals.append((move, pick))


def _views(at: Moment) -> Iterator[tuple[Any, Sequence[str]]]:
    yield at.view(None), ()
    for seat in at.seats:
        yield (view := at.view(seat)), ()
        if legal := at.legal(seat):
            yield view, legal
        if seat in at.waiting and (paused := at.game.paused_view(view)) is not None:
            yield paused, ()


def _texts(spread: Spread) -> list[Text]:
    rows = [*spread.middle.picture, *(row for side in spread.sides for row in side.laid)]
    groups: list[Group] = [*spread.hand, *(group for row in rows for group in row.groups)]
    groups += [group for side in spread.sides for group in side.played]
    return [
        *spread.middle.lines,
        *spread.prompt,
        spread.pick_label,
        *(text for side in spread.sides for text in (side.role, side.said)),
        *(row.label for row in rows),
        *(group.caption for group in groups),
    ]


def _is_held(pick: Sequence[Face], held: Sequence[Face]) -> bool:
    """Each face needs a card of its own, and those that are named have the first choice."""
    free = set(range(len(held)))
    for face in sorted(pick, key=lambda face: not face.name):
        if not (fitting := free.intersection(places(face, held))):
            return False
        free.remove(min(fitting))
    return True


def _overlap(one: Sequence[Face], other: Sequence[Face]) -> bool:
    """For two picks with the same corners: whether some cards would make both."""
    mine, theirs = (Counter((f.corner, f.name) for f in pick if f.name) for pick in (one, other))
    named = Counter(corner for corner, _name in (mine | theirs).elements())
    return named <= Counter(face.corner for face in one)
