"""How a game's views read as words, buttons and pictures. A presenter never sees a state."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from games.options import Options
from games.text import Tagged, Text

V = TypeVar("V")

COMPOSE = ""
"""A `Choice` with this for its move makes none, but opens the first screen of `taps`."""

MOST_SHORTCUTS = 24


class Scene(NamedTuple):
    """What the table adds to a view. Sequences go by the seat numbers of the hand."""

    names: Sequence[Text]
    totals: Sequence[int]  # running totals; in a settlement they include that hand
    hints: bool = True


class Choice(NamedTuple):
    label: Text  # up to about 30 characters in a row of its own, 6 in a row of five
    move: str


class Face(NamedTuple):
    """To draw: `Face("playing", "10", "♥")`, `Face("long", "5w", "五万")`, `Face("die", "3")`.

    A long card's picture follows from its name. Chinese readers are not shown its corner.
    """

    shape: Literal["playing", "long", "back", "die"]
    corner: str = ""
    name: str = ""
    mark: Literal["", "general", "family", "wild"] = ""
    raised: bool = False  # just drawn, or the winning card


class Group(NamedTuple):
    """Cards that lie together. Like a row's label, the caption is a few words at most."""

    faces: tuple[Face, ...]
    caption: Text = ""


class Row(NamedTuple):
    """Groups side by side, wrapped when they do not fit."""

    groups: tuple[Group, ...]
    label: Text = ""


class Sheet(NamedTuple):
    """Lines of text, and a picture that shows nothing which the text does not say."""

    lines: Sequence[Text]
    picture: tuple[Row, ...] = ()


def pictured(line: Text) -> Text:
    """A line of a `Sheet` that its picture shows too. It becomes the picture's description."""
    return Tagged(line, "pictured")


def tip(line: Text) -> Text:
    """A rule that a regular knows. After a player's first hands it is behind **Details**."""
    return Tagged(line, "tip")


def detail(line: Text) -> Text:
    """A line that goes behind **Details**, with all its like, if the screen has no room."""
    return Tagged(line, "detail")


class Side(NamedTuple):
    """One seat's side of the table, on the page."""

    role: Text = ""  # a word or two
    held: int = 0  # how many cards or dice it holds
    said: Text = ""  # its last word, such as a bid or a pass
    played: tuple[Group, ...] = ()  # its last play
    laid: tuple[Row, ...] = ()  # what stays before it, such as melds and discards


class Spread(NamedTuple):
    """A view as the table page lays it out. Here a picture stands for its `pictured` lines."""

    middle: Sheet
    hand: tuple[Group, ...] = ()
    prompt: Sequence[Text] = ()  # above the hand: what is asked, or worth knowing
    sides: Sequence[Side] = ()  # by seat
    pick_label: Text = ""  # on the button that plays the picked cards, if not "Play"
    effect: Literal["", "bomb", "reveal"] = ""  # of the latest event
    picks_one: bool = False  # True: one card is picked at a time, and a second tap plays it


class Page(NamedTuple):
    """One phone screen of rules."""

    title: Text
    lines: Sequence[Text]


class Presenter(ABC, Generic[V]):
    """The host adds the title, the latest events, who is awaited and the running totals."""

    # Required

    summary: Text  # the game in one line
    rules: Sequence[Page]  # the first page is enough to start playing

    @abstractmethod
    def event(self, event: Any, scene: Scene) -> Text:
        """One item of a view's `events`, in one line."""

    @abstractmethod
    def board(self, view: V, scene: Scene) -> Sequence[Text]:
        """The public state, from the public view."""

    @abstractmethod
    def hand(self, view: V, legal: Sequence[str], scene: Scene) -> Sheet:
        """A seat's cards and, if it has moves, what it is asked. It is shown under the board."""

    @abstractmethod
    def cards(self, view: V) -> Text:
        """The cards of the view's seat in one line, for replays."""

    @abstractmethod
    def choices(self, view: V, legal: Sequence[str], scene: Scene) -> Sequence[Sequence[Choice]]:
        """The moves that are one tap each, in rows of up to five.

        If they are not all the legal moves, the host adds the first `taps` of the others.
        If they are more than 23, it offers taps alone.
        For a seat that owes no move, `legal` is its `optional_moves`, and each needs a choice.
        """

    @abstractmethod
    def settlement(self, view: V, scene: Scene) -> Sheet:
        """How the hand ended and who gains or owes what, from the public view."""

    # Optional

    confirms_taps: bool = True  # False: the last of a move's `taps` makes it
    board_tells_all: bool = False  # True: a prompt needs no event but the latest
    # With a label, such as "My dice", a live table is played in the group from `board_choices`.
    # That button shows a seat's `cards` in an alert, so they must fit in 150 characters.
    peek_label: Text = ""

    def rules_under(self, options: Options) -> Sequence[Page]:
        """The pages of `rules`, as many and in their order, for a table with these house rules."""
        return self.rules

    def taps(self, view: V, move: str) -> Sequence[Text]:
        """The labels that compose a legal move, in order. No two moves have the same.

        Moves that begin alike share those taps, which are offered in the order of `legal`.
        """
        return move.split()

    def label(self, view: V, move: str) -> Text:
        """How a hint names a move that is none of the `choices`. By default it lists the `taps`."""
        return ""

    def board_choices(self, view: V) -> Sequence[Choice]:
        """Up to 15 moves that the board offers to every awaited seat, from the public view."""
        return ()

    def board_shortcuts(self, view: V) -> Sequence[Choice]:
        """Up to 24 more, which Discord lists in the place of the board's `COMPOSE` choice."""
        return ()

    def picks(self, view: V, move: str) -> Sequence[Sequence[Face]]:
        """The cards to pick on the page for a legal move: usually one set, and none for a button.

        They are faces of the spread's `hand`. One without a `name` stands for any of its `corner`.
        """
        return ()

    def spread(self, view: V, legal: Sequence[str], scene: Scene) -> Spread:
        """The table on the page, from a seat's view or the public one, also once the hand is over.

        By default the `board` lies in the middle, and the picture of the `hand` is held.
        """
        own = (
            self.hand(view, legal, scene) if getattr(view, "seat", None) is not None else Sheet(())
        )
        held = tuple(group for row in own.picture for group in row.groups)
        return Spread(Sheet(self.board(view, scene)), held, own.lines)
