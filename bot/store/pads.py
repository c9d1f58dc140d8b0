"""Score pads. A person keeps one at a time, and it stays until their next one or `/forget`."""

from typing import Literal

import msgspec
from sqlalchemy import delete, select

from bot.store.schema import PadRow, table_of
from bot.store.transaction import Transaction
from games.options import Value


class PadHand(msgspec.Struct):
    number: int
    entry: str  # see `games.scorekeeper`
    gains: tuple[int, ...]


class Pad(msgspec.Struct, omit_defaults=True):
    """Stored as JSON, so a new field needs a default."""

    keeper: int
    serial: int = 0  # rises with every change, so that a button works once
    stage: Literal["blank", "rules", "open", "ended"] = "blank"
    names_asked_on: float = 0
    chat: int = 0  # where its results go
    thread: str = ""
    game: str = ""
    options: dict[str, Value] = {}
    names: list[str] = []
    hands: list[PadHand] = []
    steps: list[str] = []  # the next hand's entry after each answer, for Back
    correcting: int = 0  # the number of a saved hand
    corrections: list[str] = []  # like `steps`, for that hand


_pads = table_of(PadRow)
_p = _pads.c


def kept_by(tx: Transaction, keeper: int) -> Pad:
    """Blank if they have never kept one. Only their own requests change it, and those queue."""
    document = tx.execute(select(_p.document).where(_p.keeper == keeper)).scalar()
    return _load(document) if document else Pad(keeper)


def open_in(tx: Transaction, chat_id: int) -> list[Pad]:
    query = select(_p.document).where(_p.chat_id == chat_id).order_by(_p.keeper)
    return [pad for pad in map(_load, tx.execute(query).scalars()) if pad.stage == "open"]


def save(tx: Transaction, pad: Pad) -> None:
    values = {"chat_id": pad.chat, "document": msgspec.json.encode(pad).decode()}
    new = tx.upsert(_pads).values(keeper=pad.keeper, **values)
    tx.execute(new.on_conflict_do_update(index_elements=_pads.primary_key, set_=values))


def erase(tx: Transaction, keeper: int) -> None:
    tx.execute(delete(_pads).where(_p.keeper == keeper))


def _load(document: str) -> Pad:
    return msgspec.json.decode(document, type=Pad)
