"""The data in buttons: a verb and its arguments, joined by `|`. None holds a card.

Buttons that were sent long ago must still work, so a verb keeps its name and its arguments.
"""

from typing import Annotated, Literal, TypeAlias

import msgspec

Number: TypeAlias = Annotated[int, msgspec.Meta(ge=0, lt=10**9)]

_LONGEST = 100


class Action(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """What a press asks for."""

    @property
    def data(self) -> str:
        return "|".join(map(str, msgspec.to_builtins(self)))


class Do(Action, tag="do"):
    """What a command does."""

    command: str
    table: Number = 0
    text: str = ""


class Move(Action, tag="move"):
    table: Number
    player: Number
    serial: Number
    code: str


class Tap(Action, tag="tap"):
    table: Number
    player: Number
    serial: Number
    screen: str


class BoardMove(Action, tag="all"):
    table: Number
    hand: Number
    events: Number
    code: str


class Peek(Action, tag="peek"):
    table: Number


class OpenTable(Action, tag="page"):
    table: Number


class PlayHint(Action, tag="hinted"):
    table: Number
    player: Number
    serial: Number
    code: str


class HandDetails(Action, tag="more"):
    table: Number


class ResultDetails(Action, tag="count"):
    table: Number
    hand: Number


class Plan(Action, tag="plan"):
    table: Number
    plan: str = ""
    switch: str = ""


class Forecast(Action, tag="ahead"):
    table: Number
    player: Number
    hand: Number
    code: str
    answer: Literal["yes", "no", "ask"]


class NextHand(Action, tag="next"):
    table: Number
    after: Number


class TakeSeatBack(Action, tag="back"):
    table: Number


class Rematch(Action, tag="rematch"):
    table: Number


class AnotherGame(Action, tag="another"):
    table: Number
    game: str = ""  # none yet: the games are offered


class OptOut(Action, tag="out"):
    table: Number


class ScoresPage(Action, tag="scores"):
    game: str = ""


class Review(Action, tag="review"):
    table: Number


class Readmit(Action, tag="readmit"):
    table: Number
    player: Number


class React(Action, tag="react"):
    table: Number
    reaction: Number


class Choose(Action, tag="choose"):
    """The table for a command that fitted several."""

    table: Number
    command: str


class Menu(Action, tag="menu"):
    game: str
    picks: str = "-"
    step: str = "show"


class RulesPage(Action, tag="rules"):
    game: str
    page: Number = 0
    picks: str = ""  # the house rules; without them, those in use where it is pressed


class Lesson(Action, tag="learn"):
    game: str
    step: Number = 0
    code: str = ""


class LessonDetails(Action, tag="learnt"):
    game: str


class ReplayStep(Action, tag="step"):
    table: Number
    hand: Number
    frame: Number
    button: str  # keeps apart two buttons that lead to the same frame


class Records(Action, tag="record"):
    table: Number


class SettingsPage(Action, tag="prefs"):
    name: str = ""


class Setting(Action, tag="set"):
    name: str
    value: str


class PadStep(Action, tag="pad"):
    keeper: Number
    serial: Number
    step: str
    code: str = ""


class Erase(Action, tag="erase"):
    person: Number


_KINDS = {kind.__struct_config__.tag: kind for kind in Action.__subclasses__()}


def read(data: str) -> Action | None:
    """None for anything that is not a button of ours. Anybody can forge a press."""
    parts = data.split("|")
    if (
        parts[0] not in _KINDS
        or len(data) > _LONGEST
        or not (data.isascii() and data.isprintable())
    ):
        return None
    try:
        return msgspec.convert(parts, _KINDS[parts[0]], strict=False)
    except msgspec.ValidationError:
        return None


def fits(text: str) -> bool:
    """Whether a command's text can travel in a button."""
    is_plain = text.isascii() and text.isprintable()
    return len(text) <= 32 and is_plain and not {"|", "~"}.intersection(text)  # `~` begins a stamp
