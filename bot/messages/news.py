"""One-line news of a table: who came or went, and what was voted."""

from typing import Any

from bot.messages import actions, buttons
from bot.messages.draft import Draft, DraftButton, dotted
from bot.messages.names import name_of
from bot.messages.times import moment
from bot.strings import _
from bot.tables.context import Context
from bot.tables.events import Motion, News, NewsKind, OutageChanged, Voted
from bot.tables.model import Remark, Table
from games.text import Phrase, Text, join

PAUSED = _("⏸ Paused. `/resume` starts the clocks again.")
CLOSING = _("The table closes after this hand. `/end now` votes to void the hand.")

_LEFT, _REMOVED = _("{name} has left."), _("{name} was removed.")
_PLAYED_OUT = _("A computer plays out the hand for them.")
_LINES: dict[NewsKind, list[Phrase]] = {
    "joined": [_("{name} joins from the next hand.")],
    "computer joined": [_("A computer joins from the next hand.")],
    "left": [_LEFT],
    "quit": [_LEFT, _("That counts as quitting this hand.")],
    "left in mid-hand": [_LEFT, _PLAYED_OUT],
    "removed": [_REMOVED],
    "removed in mid-hand": [_REMOVED, _PLAYED_OUT],
    "readmitted": [_("{name} may join again.")],
    "stood in for": [
        _("{name} missed two turns, so a computer stands in until they take the seat back.")
    ],
    "stepped away": [_("A computer stands in for {name} until they take the seat back.")],
    "seat freed": [_("{name} is still away, so the seat is free again. `/join` takes one.")],
    "back": [_("{name} is back.")],
    "paused": [PAUSED],
    "resumed": [_("▶ The clocks are running again.")],
    "pause ran out": [_("The pause has run out. The table closes after this hand.")],
    "closing": [CLOSING],
    "out of reach": [
        _("⏸ Paused, as some players have long been out of my reach. `/resume` plays on.")
    ],
    "went back": [
        _(
            "⏪ I was restored from a backup, so this table went back to where it was then. "
            "Later moves are undone. Use the newest buttons."
        )
    ],
    "retried": [_("▶ The table is back, and goes on where it stopped.")],
    "draining": [_("I will restart soon, and deal no new hand until then. Nothing is lost.")],
}
_MOTIONS = {
    "end": (_("to close the table"), "/end"),
    "void": (_("to void this hand and close"), "/end now"),
    "pause": (_("to pause"), "/pause"),
    "resume": (_("to resume"), "/resume"),
    "kick": (_("to remove {name}"), "/kick"),
}


def line(table: Table, ctx: Context, news: News) -> Draft:
    told = _told(table, _words(table, ctx, news.kind, news.player))
    if news.kind in ("removed", "removed in mid-hand") and news.player > 0:
        undo = DraftButton(_("Let them back"), actions.Readmit(table.id, news.player))
        return told._replace(buttons=[[undo]])
    if news.kind == "went back":
        resealed = [_("Deals from now on have a new seal.")] if table.reveal else []
        return _with_a_way_on(
            table, Draft([*told.lines, *resealed], [buttons.fair_deal(table)], silent=True)
        )
    return told


def vote(table: Table, ctx: Context, voted: Voted) -> Draft:
    return _told(table, _request(table, ctx, voted))


def to_vote(table: Table, ctx: Context, motion: str, whom: int) -> Text:
    """The command that agrees with a motion."""
    _wish, command = _MOTIONS[motion]
    return join([command, name_of(table, ctx, whom)]) if whom else command


def remarked(table: Table, ctx: Context, remark: Remark) -> Text:
    """News that the table has kept for its pages."""
    kind: Any = remark.kind
    if remark.lacking:
        return _request(table, ctx, Voted(remark.player, Motion(kind, remark.whom), remark.lacking))
    return _words(table, ctx, kind, remark.player)


def outage(table: Table, change: OutageChanged) -> Draft:
    if change.is_down:
        text = _("⚠ I cannot reach {platform}. The clocks of its players stand still.")
    else:
        text = _("{platform} is back.")
    return _told(table, text.filled(platform=change.platform.title()))


def set_aside(table_id: int, *, lacks_game: bool) -> Draft:
    if lacks_game:
        text = _(
            "Table #{table} waits: its game is not available on this bot just now. It goes on "
            "when the game is back."
        )
    else:
        text = _(
            "Table #{table} cannot be loaded and has been set aside. Its finished hands still "
            "count. `/play` opens a new one."
        )
    return Draft([text.filled(table=table_id)], silent=True)


def dropped(table_id: int) -> Draft:
    text = _(
        "Whoever runs this bot has closed table #{table}. Its finished hands still count. "
        "`/play` opens a new one.",
        table=table_id,
    )
    return Draft([text], silent=True)


def _words(table: Table, ctx: Context, kind: NewsKind, player: int) -> Text:
    name = name_of(table, ctx, player) if player else ""
    if kind == "away":
        back = moment(ctx.chat(player).preferences.away_until)
        return _("{name} ({note})", name=name, note=_("away, back: {time}", time=back))
    return join([phrase.filled(name=name) for phrase in _LINES[kind]], "\n")


def _request(table: Table, ctx: Context, voted: Voted) -> Text:
    wish, _command = _MOTIONS[voted.motion.kind]
    whom = name_of(table, ctx, voted.motion.player) if voted.motion.player else ""
    return _.plural(
        "{name} asks {wish}. It takes {n} more player to send `{command}`.",
        "{name} asks {wish}. It takes {n} more players to send `{command}`.",
        voted.lacking,
        name=name_of(table, ctx, voted.person),
        wish=wish.filled(name=whom),
        command=to_vote(table, ctx, voted.motion.kind, voted.motion.player),
    )


def _with_a_way_on(table: Table, told: Draft) -> Draft:
    """Any other phase has a message of its own, which is shown anew."""
    is_idle = table.paused == "unattended" and not table.hand
    return told._replace(buttons=[[buttons.take_seat_back(table)]]) if is_idle else told


def _told(table: Table, text: Text) -> Draft:
    return Draft([dotted(f"#{table.id}", text)], silent=True)
