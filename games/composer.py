"""Lays out any number of legal moves as screens of buttons, each of which fits a message."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.presentation import COMPOSE, Choice, Presenter, Scene
from games.rows import in_rows
from games.strings import _
from games.text import Text, join, plain

ROOM = 23  # five rows of five, less two for the host's aids, or for Back and Confirm
FRONT = ""  # the name of the screen on which a decision begins

_BACK, _MORE, _CONFIRM = _("◀ Back"), _("More ▶"), _("✅ Confirm")
_OTHER = _("Other move…")


class Key(NamedTuple):
    """A button. It makes its `move`, or without one it shows the `screen` of that name."""

    label: Text
    move: str = ""
    screen: str = FRONT

    @property
    def confirms(self) -> bool:
        return self.label is _CONFIRM

    @property
    def goes_back(self) -> bool:
        return self.label is _BACK


class Screen(NamedTuple):
    rows: Sequence[Sequence[Key]]
    chosen: Sequence[Text] = ()  # the taps so far

    @property
    def keys(self) -> list[Key]:
        return [key for row in self.rows for key in row]

    @property
    def lines(self) -> list[Text]:
        return [_("Your move: **{taps}**", taps=_spelled(self.chosen))] if self.chosen else []


@dataclass
class _Branch:
    """The moves that begin with the same taps."""

    name: str = "/"
    taps: tuple[Text, ...] = ()
    move: str = ""  # the move that these taps complete, if there is one
    further: dict[str, "_Branch"] = field(default_factory=dict)

    def add(self, taps: Sequence[Text], move: str) -> None:
        branch = self
        for tap in taps:
            word = plain(tap)
            if word not in branch.further:
                branch.further[word] = _Branch(f"{branch.name}\n{word}", (*branch.taps, tap))
            branch = branch.further[word]
        branch.move = move


class Composer:
    """The screens of one decision, by name. A name may hold cards, so it must not be shown."""

    def __init__(
        self, presenter: Presenter[Any], view: Any, legal: Sequence[str], scene: Scene
    ) -> None:
        self._presenter, self._view = presenter, view
        self.screens: dict[str, Screen] = {}
        self.first_taps = FRONT  # where a `COMPOSE` choice leads
        rows = presenter.choices(view, legal, scene) if legal else ()
        self._labels = {move: label for row in rows for label, move in row}
        has_all = all(move in self._labels for move in legal)
        if has_all and len(self._labels) - (COMPOSE in self._labels) <= ROOM:
            self.screens[FRONT] = Screen([keys for row in rows if (keys := _one_tap(row))])
        elif 0 < len(self._labels.keys() - {COMPOSE}) < ROOM:
            self._add_beside(rows, legal)
        else:
            self._add(self._skip_ahead(self._tree(legal)), back=None)

    def label(self, move: str) -> Text:
        """A legal move in the words of its buttons."""
        label = self._labels.get(move) or self._presenter.label(self._view, move)
        return label or _spelled(self._presenter.taps(self._view, move))

    def route(self, move: str, start: str = FRONT) -> list[Key]:
        """The keys that make a move without going back. Empty if there are none."""
        keys = self.screens[start].keys
        if direct := [key for key in keys if key.move == move]:
            return direct[:1]
        for key in keys:
            if not key.move and not key.goes_back and (rest := self.route(move, key.screen)):
                return [key, *rest]
        return []

    def _tree(self, moves: Sequence[str]) -> _Branch:
        root = _Branch()
        for move in moves:
            root.add(self._presenter.taps(self._view, move), move)
        return root

    def _add_beside(self, choices: Sequence[Sequence[Choice]], legal: Sequence[str]) -> None:
        """The first taps follow the one-tap moves if there is room, or else get a button."""
        root = self._tree(legal)
        wanted = self._tree([move for move in legal if move not in self._labels])
        root.further = {word: one for word, one in root.further.items() if word in wanted.further}
        if COMPOSE not in self._labels and len(self._labels) + len(root.further) <= ROOM:
            keys = [self._key(branch, back=FRONT) for branch in root.further.values()]
            self.screens[FRONT] = Screen([*map(_one_tap, choices), *_fitted_rows(keys)])
            return
        self.first_taps = self._add(self._skip_ahead(root), back=FRONT)
        if COMPOSE not in self._labels:
            choices = [*choices, [Choice(_OTHER, COMPOSE)]]
        self.screens[FRONT] = Screen(
            [[Key(*choice, self.first_taps) for choice in row] for row in choices]
        )

    def _add(self, branch: _Branch, back: str | None) -> str:
        """Make a branch's screens and those beyond, and name its first. The front has no `back`."""
        first = name = FRONT if back is None else branch.name
        waiting = list(branch.further.values())
        while True:
            count = ROOM if len(waiting) <= ROOM else ROOM - 1
            keys = [self._key(one, back=name) for one in waiting[:count]]
            waiting, following = waiting[count:], f"+{name}"
            confirm = [Key(_CONFIRM, branch.move)] if branch.move else []
            paging = [] if back is None else [Key(_BACK, screen=back)]
            if waiting:
                paging.append(Key(_MORE, screen=following))
            rows = [row for row in (*_fitted_rows(keys), confirm, paging) if row]
            self.screens[name] = Screen(rows, branch.taps)
            if not waiting:
                return first
            back, name = name, following

    def _key(self, branch: _Branch, back: str) -> Key:
        if self._is_made_at_once(branch):
            return Key(branch.taps[-1], branch.move)
        return Key(branch.taps[-1], screen=self._add(self._skip_ahead(branch), back))

    def _skip_ahead(self, branch: _Branch) -> _Branch:
        """Skip the taps that have no alternative, but stop before one that would make the move."""
        while len(branch.further) == 1 and not branch.move:
            [only] = branch.further.values()
            if self._is_made_at_once(only):
                break
            branch = only
        return branch

    def _is_made_at_once(self, branch: _Branch) -> bool:
        return not branch.further and not self._presenter.confirms_taps


def _one_tap(row: Sequence[Choice]) -> list[Key]:
    return [Key(label, move) for label, move in row if move != COMPOSE]


def _spelled(taps: Sequence[Text]) -> Text:
    return join(taps, " · ")


def _fitted_rows(keys: list[Key]) -> list[list[Key]]:
    """As many to a row as a phone shows in full."""
    longest = max((len(plain(key.label)) for key in keys), default=0)
    width = 5 if longest <= 6 else 3 if longest <= 11 else 2
    return in_rows(keys, width)
