"""What a pad tells its chat: the start, each hand, and the totals with a CSV at the end."""

import csv
import io

from bot.commands.pad.book import Scorebook
from bot.manager.unit_of_work import UnitOfWork
from bot.messages.draft import Draft, bold, dotted
from bot.messages.spreadsheets import inert
from bot.store import pads
from bot.store.pads import PadHand
from bot.strings import _
from bot.tables.profiles import Chat
from games.options import describe_options
from games.text import Text, join, plain

_BYTE_ORDER_MARK = "\ufeff"  # without it Excel misreads Chinese


def title(*details: Text) -> Text:
    return dotted(bold(_("Score pad")), *details)


def terms(book: Scorebook) -> Text:
    game = book.game
    return dotted(game.title, *describe_options(game.options, game.presets, book.pad.options))


def totals(book: Scorebook) -> Text:
    standings = sorted(zip(book.pad.names, book.totals, strict=True), key=lambda pair: -pair[1])
    return _("**Totals**: {totals}", totals=dotted(*map(join, standings)))


def summary(book: Scorebook) -> Text:
    return dotted(_.plural("{n} hand", "{n} hands", len(book.pad.hands)), totals(book))


def open_pads(work: UnitOfWork, chat: Chat) -> list[Text]:
    """How each pad in this chat stands."""
    return [
        _(
            "{keeper}'s pad: {summary}",
            keeper=work.chat(pad.keeper).name,
            summary=summary(Scorebook(pad)),
        )
        for pad in pads.open_in(work.tx, chat.id)
    ]


def gains(book: Scorebook, hand: PadHand) -> Text:
    signed = [f"{gain:+}" if gain else "0" for gain in hand.gains]
    return dotted(*map(join, zip(book.pad.names, signed, strict=True)))


def started(book: Scorebook, keeper: Text) -> Draft:
    news = _(
        "{keeper} keeps the score for {names}. Each hand's result comes here.",
        keeper=keeper,
        names=dotted(*book.pad.names),
    )
    return Draft([title(terms(book)), news])


def saved(book: Scorebook, hand: PadHand, *, is_correction: bool) -> Draft:
    lines = [*book.question(hand).lines, "", totals(book)]
    if is_correction:
        return Draft([title(_("hand {n}, corrected", n=hand.number)), *lines])
    return Draft([title(_("hand {n}", n=hand.number)), *lines, book.score(hand).up_next])


def undone(book: Scorebook, hand: PadHand) -> Draft:
    news = _("This no longer counts: {gains}", gains=gains(book, hand))
    return Draft([title(_("hand {n}, undone", n=hand.number)), news, totals(book)])


def ended(book: Scorebook, language: str) -> Draft:
    file = ("scores.csv", _csv(book, language)) if book.pad.hands else None
    return Draft([title(terms(book)), _("The pad has ended."), summary(book)], file=file)


def _csv(book: Scorebook, language: str) -> str:
    hands = book.pad.hands
    columns = book.score(hands[0]).columns
    rows: list[list[Text]] = [
        [hand.number, *(value for _heading, value in book.score(hand).columns), *hand.gains]
        for hand in hands
    ]
    points = [_("{name} (points)", name=name) for name in book.pad.names]
    headings = [_("Hand"), *(heading for heading, _value in columns), *points]
    last: list[Text] = [_("Total"), *[""] * len(columns), *book.totals]
    out = io.StringIO()
    csv.writer(out).writerows(
        [cell if isinstance(cell, int) else inert(plain(cell, language)) for cell in row]
        for row in (headings, *rows, last)
    )
    return _BYTE_ORDER_MARK + out.getvalue()
