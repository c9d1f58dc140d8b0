"""A recording of the calls that the host made for a table, and of the presses that led to them."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Call(NamedTuple):
    kind: str  # send, edit or delete
    chat: str
    message: str  # its id in the recorded run
    text: str = ""
    rows: tuple = ()  # of (label, data)
    upload: tuple | None = None  # (name, content)
    has_file: bool = False


@dataclass
class Step:
    """A press, and the calls that came after it and before the table's next press."""

    user: str = ""
    chat: str = ""
    after: int = 0  # the press was on the chat's nth send or edit
    think: float = 0  # and this many seconds later
    toast: str = ""
    calls: list = field(default_factory=list)
