"""Laws for what a presenter makes: it must fit the smallest platform, in every language."""

from collections.abc import Iterator, Sequence

from games.composer import FRONT, Composer
from games.contract.moments import Moment
from games.presentation import COMPOSE, MOST_SHORTCUTS, Sheet
from games.screen import LINE, ONE_SCREEN, TALLEST_PICTURE, height
from games.text import LANGUAGES, Span, Tagged, Text, join, plain, render

# Discord takes 2,000 characters, and the host adds lines of its own.
LONGEST_MESSAGE, LONGEST_PAGE, LONGEST_LABEL, WIDEST_ROW = 1700, 1500, 60, 5
_ON_THE_BOARD, _LONGEST_ALERT = 15, 150
_MOST_ROWS, _ROW_OF_CARDS, _HOSTS_LINES = 5, 190, 3
_MARKUP = "**{name}`_<b"


def rule_pages_fit(at: Moment) -> Iterator[str]:
    presenter = at.game.presenter
    pages = presenter.rules_under(at.record.options)
    if [page.title for page in pages] != [page.title for page in presenter.rules]:
        yield "`rules_under` must give the pages of `rules`, with their titles and in their order."
    for page in pages:
        if not 0 < (length := _length(page.lines)) <= LONGEST_PAGE:
            yield f"The page “{plain(page.title)}” has {length} characters of {LONGEST_PAGE}."


def messages_fit(at: Moment) -> Iterator[str]:
    public = at.presented(None)
    if not public["board"]:
        yield "`board` is empty."
    if any("\n" in plain(event, tongue) for event in public["events"][-6:] for tongue in LANGUAGES):
        yield "An `event` is more than one line."
    if public["settlement"] and (length := _length(public["settlement"].lines)) > LONGEST_MESSAGE:
        yield f"`settlement` has {length} characters, and {LONGEST_MESSAGE} fit."
    board = _length(public["board"])
    for seat in at.seats:
        private = at.presented(seat)
        if not private["hand"].lines or "\n" in plain(private["cards"]):
            yield f"Seat {seat}'s `hand` is empty, or its `cards` are more than one line."
        if at.game.presenter.peek_label and _length([private["cards"]]) > _LONGEST_ALERT + 1:
            yield f"With a `peek_label`, `cards` must fit an alert of {_LONGEST_ALERT} characters."
        if (length := board + _length(private["hand"].lines)) > LONGEST_MESSAGE:
            yield f"`board` and seat {seat}'s `hand` have {length} characters of {LONGEST_MESSAGE}."


def buttons_fit(at: Moment) -> Iterator[str]:
    for seat in at.seats:
        if legal := at.legal(seat):
            yield from _check_screens(at, seat, legal)
    presenter, public = at.game.presenter, at.view(None)
    offered, shortcuts = presenter.board_choices(public), presenter.board_shortcuts(public)
    if len(offered) > (_ON_THE_BOARD if at.waiting else 0):
        yield f"`board_choices` may offer up to {_ON_THE_BOARD} moves, and none at the end."
    if len(shortcuts) > MOST_SHORTCUTS:
        yield f"`board_shortcuts` may offer up to {MOST_SHORTCUTS} moves."
    for method, choices in (("`board_choices`", offered), ("`board_shortcuts`", shortcuts)):
        yield from _check_labels(method, [choice.label for choice in choices])
        for seat in public.waiting:
            if illegal := {choice.move for choice in choices} - {*at.legal(seat), COMPOSE}:
                yield f"{method} offers `{min(illegal)}`, which seat {seat} may not make."


def _check_screens(at: Moment, seat: int, legal: Sequence[str]) -> Iterator[str]:
    """The buttons as the host lays them out, from `choices` and `taps`."""
    presenter, view = at.game.presenter, at.view(seat)
    screens = Composer(presenter, view, legal, at.scene).screens
    made = {key.move for screen in screens.values() for key in screen.keys if key.move}
    if illegal := made - set(legal):
        yield f"A button offers seat {seat} `{min(illegal)}`, which is not legal."
    if lost := set(legal) - made:
        yield f"No button leads seat {seat} to `{min(lost)}`. Do two moves have the same `taps`?"
    if seat not in at.waiting and len(screens) > 1:
        yield f"Each of seat {seat}'s `optional_moves` needs a button among its `choices`."
    for screen in screens.values():
        if not all(1 <= len(row) <= WIDEST_ROW for row in screen.rows):
            yield f"A row of seat {seat}'s `choices` has more than {WIDEST_ROW} buttons."
        yield from _check_labels(f"seat {seat}'s buttons", [key.label for key in screen.keys])


def _check_labels(where: str, texts: Sequence[Text]) -> Iterator[str]:
    for language in LANGUAGES:
        labels = [plain(text, language) for text in texts]
        for label in labels:
            if labels.count(label) > 1:
                yield f"Two of {where} have the label {label!r}."
            if not label.strip() or len(label) > LONGEST_LABEL:
                yield f"The label {label!r} of {where} must have 1 to {LONGEST_LABEL} characters."


def names_stay_text(at: Moment) -> Iterator[str]:
    def told(name: str, language: str) -> list[Span]:
        presenter, view = at.game.presenter, at.view(None)
        scene = at.scene._replace(names=[name] * len(at.seats))
        lines = [presenter.event(event, scene) for event in view.events[-6:]]
        lines += presenter.board(view, scene)
        lines += presenter.spread(view, (), scene).middle.lines
        lines += [] if at.result is None else presenter.settlement(view, scene).lines
        return render(join(lines, "\n"), language)

    for language in LANGUAGES:
        tame = [s._replace(text=s.text.replace("Qzx", _MARKUP)) for s in told("Qzx", language)]
        try:
            is_literal = told(_MARKUP, language) == tame
        except KeyError:
            is_literal = False
        if not is_literal:
            yield "A player's name becomes markup. Put it in a placeholder, not in the template."


def has_pictures(at: Moment) -> Iterator[str]:
    sheets = [at.presented(seat)["hand"] for seat in at.seats] + [at.presented(None)["settlement"]]
    if at.result is not None and not any(sheet.picture for sheet in sheets):
        yield "A finished hand has no `picture`, so its cards are shown as text."


def fits_one_screen(at: Moment) -> Iterator[str]:
    """The host leaves out news, the board and tagged lines where it must, but nothing else."""
    presenter, advice = at.game.presenter, "Say less, or wrap some lines in `tip` or `detail`."
    for seat in at.waiting:
        view, legal = at.view(seat), at.legal(seat)
        rows = len(Composer(presenter, view, legal, at.scene).screens[FRONT].rows) + 1
        if _least_height(presenter.hand(view, legal, at.scene), min(rows, _MOST_ROWS)) > ONE_SCREEN:
            yield f"A `hand` with its picture and buttons is too tall for a phone. {advice}"
    if (sheet := at.presented(None)["settlement"]) and _least_height(sheet, 1) > ONE_SCREEN:
        yield f"A `settlement` with its picture is too tall for a phone. {advice}"


def _least_height(sheet: Sheet, button_rows: int) -> int:
    kept = join([x for x in sheet.lines if not isinstance(x, Tagged) or x.tag == "pictured"], "\n")
    picture = min(len(sheet.picture) * _ROW_OF_CARDS, TALLEST_PICTURE)
    texts = [plain(kept, language).split("\n") for language in LANGUAGES]
    return max(height(lines, button_rows, picture) for lines in texts) + _HOSTS_LINES * LINE


def _length(lines: Sequence[Text]) -> int:
    return max(sum(len(plain(line, language)) + 1 for line in lines) for language in LANGUAGES)
