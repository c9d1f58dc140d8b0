"""What cards, sets and wins are called, in words and in pictures."""

from collections.abc import Iterable
from itertools import cycle, islice
from typing import Literal

from games.changpai.cards import HONOURS, NAMES, WILD, Flips, Kind, is_family, number
from games.changpai.holdings import Form, Laid
from games.changpai.melds import Style
from games.changpai.strings import _
from games.presentation import Face, Group
from games.text import Text, join

_Mark = Literal["", "general", "family", "wild"]

STYLE_NAMES: dict[Style, Text] = {"piao": _("piao"), "qing": _("qing"), "ta": _("ta")}
COMMA = _(", ")

_NUMBERS = range(1, 10)
_SPELLED: tuple[Text, ...] = (
    *(_("{number} of strings", number=n) for n in _NUMBERS),
    *(_("{number} of coins", number=n) for n in _NUMBERS),
    *(_("{number} of myriads", number=n) for n in _NUMBERS),
    _("thousand"),
    _("red flower"),
    _("white flower"),
    _("wild"),
)
# Each suit's sign is what its cards show: strings of cash, round coins, and the character 万.
_SHORT: tuple[Text, ...] = (
    *(_("{number}‖", number=n) for n in _NUMBERS),
    *(_("{number}●", number=n) for n in _NUMBERS),
    *(_("{number}万", number=n) for n in _NUMBERS),
    _("thousand"),
    _("red"),
    _("white"),
    _("wild"),
)
_TYPED: tuple[Text, ...] = (
    *(_("{number}t", number=n) for n in _NUMBERS),
    *(_("{number}b", number=n) for n in _NUMBERS),
    *(_("{number}w", number=n) for n in _NUMBERS),
    _("Q"),
    _("R"),
    _("H"),
    _("*"),
)
_UNSUITED_FACES = ("千字", "红花", "白花", "百搭")
_WILD_FACES = "福禄寿喜财"
_STARS = {"general": "★", "family": "☆"}


def card(kind: Kind) -> Text:
    """In words, for a sentence."""
    return _SPELLED[kind]


def sign(kind: Kind) -> Text:
    """In short, for a button or a row of cards."""
    return _SHORT[kind]


def cards(kinds: Iterable[Kind]) -> Text:
    return join(map(sign, kinds))


def as_typed(kinds: Iterable[Kind]) -> Text:
    """For an example of a command, or a file."""
    return join(_TYPED[kind] for kind in kinds)


def marked(kind: Kind, flips: Flips) -> Text:
    return join([sign(kind), _STARS.get(_mark(kind, flips), "")], "")


def laid_set(laid: Laid, flips: Flips) -> Text:
    return join([laid_form(laid), marked(laid.kind, flips)])


def laid_form(laid: Laid) -> Text:
    if laid.form is Form.PENG:
        return _("peng")
    return _("concealed kong") if laid.form is Form.FOUR else _("kong")


def face(kind: Kind, flips: Flips, raised: bool = False) -> Face:
    return _face(kind, _mark(kind, flips), raised)


def with_five_wilds(groups: Iterable[Group], flips: Flips) -> tuple[Group, ...]:
    """Gives each wild a face of its own. The rules do not tell them apart, so the flips choose."""
    names = islice(cycle(_WILD_FACES), sum(flips) % len(_WILD_FACES), None)

    def named(shown: Face) -> Face:
        return shown._replace(name=next(names)) if shown.corner == NAMES[WILD] else shown

    return tuple(Group(tuple(map(named, group.faces)), group.caption) for group in groups)


def _face(kind: Kind, mark: _Mark, raised: bool) -> Face:
    if kind >= HONOURS:
        name = _UNSUITED_FACES[kind - HONOURS]
    else:
        name = "一二三四五六七八九"[number(kind) - 1] + "条饼万"[kind // 9]
    return Face("long", NAMES[kind], name, mark, raised)


def _mark(kind: Kind, flips: Flips) -> _Mark:
    if kind == WILD:
        return "wild"
    if kind in flips:
        return "general"
    return "family" if is_family(kind, flips) else ""
