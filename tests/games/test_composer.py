"""Whatever the moves and their taps, the screens fit a message and lead to just those moves."""

from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from games.composer import FRONT, Composer
from games.presentation import COMPOSE, Choice
from games.text import plain


def composer_of(moves, one_tap=(), *, confirms=True):
    presenter = SimpleNamespace(
        choices=lambda view, legal, scene: [[Choice(f"[{move}]", move)] for move in one_tap],
        taps=lambda view, move: move.split(),
        label=lambda view, move: "",
        confirms_taps=confirms,
    )
    return Composer(presenter, None, moves, None)


def labels(keys):
    return [plain(key.label) for key in keys]


_TAPS = st.lists(st.sampled_from([*map(str, range(60))]), min_size=1, max_size=3).map(" ".join)


@settings(max_examples=60)
@given(st.sets(_TAPS, min_size=1, max_size=90), st.integers(0, 30), st.booleans(), st.booleans())
def test_every_move_can_be_reached_and_no_tap_is_a_dead_end(moves, few, has_button, confirms):
    moves = sorted({*moves, *map(str, range(few * 2))})
    composer = composer_of(moves, [*moves[:few], *[COMPOSE] * has_button], confirms=confirms)
    assert all(composer.route(move) for move in moves)
    for name, screen in composer.screens.items():
        onward = [key for key in screen.keys if not key.goes_back]
        assert len(screen.keys) <= (23 if name == FRONT else 25)
        assert len(screen.keys) - len(onward) == (name != FRONT)
        assert len({key.move or f"to {key.screen}" for key in screen.keys}) == len(screen.keys)
        assert onward and all(k.move in moves or k.screen in composer.screens for k in onward)


def test_twenty_three_choices_are_one_tap_each_and_more_are_composed():
    moves = [f"play {n}" for n in range(24)]
    assert labels(composer_of(moves[:23], moves[:23]).route("play 22")) == ["[play 22]"]
    assert labels(composer_of(moves, moves).route("play 23")) == ["More ▶", "23", "✅ Confirm"]


def test_a_tap_with_no_alternative_is_skipped_unless_it_would_make_the_move():
    moves = ["pair 3 3", "run 3 4 5", "run 3 4 5 6"]
    assert labels(composer_of(moves).route("pair 3 3")) == ["pair", "✅ Confirm"]
    hasty = composer_of(moves, confirms=False)
    assert labels(hasty.route("pair 3 3")) == ["pair", "3"]
    assert labels(hasty.route("run 3 4 5")) == ["run", "✅ Confirm"]
    assert plain(hasty.label("run 3 4 5")) == "run · 3 · 4 · 5"


def test_the_first_taps_leave_out_what_is_one_tap_anyway():
    composer = composer_of(["pass", "bid 3", "bid 4"], ["pass", "bid 3"])
    assert labels(composer.screens[FRONT].keys) == ["[pass]", "[bid 3]", "bid"]
    assert labels(composer.screens[composer.route("bid 4")[0].screen].keys) == ["3", "4", "◀ Back"]
