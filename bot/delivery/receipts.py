"""What has been delivered, and the database does not know yet."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat import Place
from bot.store.outbox import Posted
from bot.tables.prompts import Receipt
from bot.tables.timeouts import Checked


class Report(NamedTuple):
    """What a table is to be told. Its rows stay in the outbox until then, so no kill loses it."""

    table: int
    receipt: Receipt | Checked
    rows: list[int]


@dataclass
class Receipts:
    finished: list[int] = field(default_factory=list)  # rows of the outbox
    posts: dict[tuple[int, str], Posted | None] = field(default_factory=dict)  # by chat and slot
    opened: set[tuple[int, str]] = field(default_factory=set)  # the chat and the thread
    closed_chats: set[int] = field(default_factory=set)
    closed_threads: set[tuple[int, str]] = field(default_factory=set)
    lost_hidden: set[tuple[str, str]] = field(default_factory=set)  # the slot and the handle
    reports: list[Report] = field(default_factory=list)
    moved: list[tuple[Place, str]] = field(default_factory=list)

    def add(self, other: "Receipts") -> None:
        self.finished += other.finished
        self.posts |= other.posts
        self.opened |= other.opened
        self.closed_chats |= other.closed_chats
        self.closed_threads |= other.closed_threads
        self.lost_hidden |= other.lost_hidden
        self.reports += other.reports
        self.moved += other.moved

    def take(self) -> "Receipts":
        taken = Receipts(**vars(self))
        vars(self).update(vars(Receipts()))
        return taken
