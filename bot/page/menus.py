"""What a page offers beside the moves: a table's menu, reactions, and a guest's home."""

from functools import cache, lru_cache
from typing import NamedTuple

from bot.manager.unit_of_work import UnitOfWork, read_table
from bot.messages import actions, buttons, forecasts
from bot.messages.draft import DraftButton, bold, dotted
from bot.messages.names import names_at
from bot.page import protocol
from bot.page.protocol import Control, Home
from bot.page.reader import Reader
from bot.page.viewer import Viewer
from bot.store import tables
from bot.strings import _
from bot.tables.context import Context
from bot.tables.model import Table
from bot.tables.seat import Seat
from bot.tables.talk import REACTIONS
from games.presentation import Sheet
from games.registry import all_games
from games.text import Text, join

# The page's own verbs, beside a button's data and a `/command`.
GO, SHARE, WHOM = "go", "share", "whom"


class _Situation(NamedTuple):
    """All that a table's menu depends on. Its buttons name no table, as a page has only one."""

    language: str
    last_hand: int
    is_known: bool
    is_guest: bool
    has_chat: bool
    is_seated: bool
    is_playing: bool
    has_plans: bool
    has_clock: bool
    has_company: bool
    is_closing: bool


def of_a_table(table: Table, viewer: Viewer, reader: Reader) -> list[Control]:
    is_seated = table.is_seated(viewer.person) and not table.closed
    situation = _Situation(
        reader.language,
        last_hand=table.dealt - 1 if table.hand and table.played else 0,
        is_known=bool(viewer.person),
        is_guest=viewer.is_guest,
        has_chat=bool(viewer.chat),
        is_seated=is_seated,
        is_playing=is_seated
        and table.is_playing(viewer.person)
        and table.seat(viewer.person).attends,
        has_plans=bool(table.game.plans),
        has_clock=not (table.in_lobby or table.paused),
        has_company=len(table.present) > 1,
        is_closing=bool(table.closing),
    )
    return _menu(situation)


@lru_cache(maxsize=512)
def _menu(now: _Situation) -> list[Control]:
    def item(is_offered: object, label: Text, data: str, confirm: Text = "") -> list[Control]:
        words = Reader(now.language).words
        return [Control(words(label), data, confirm=words(confirm))] if is_offered else []

    seated = [
        *item(True, _("Invite friends"), "/invite"),
        *item(now.has_plans, _("Automatic moves"), actions.Plan(0).data),
        *item(now.is_playing, _("Let a computer stand in"), "/move autoplay"),
        *item(now.has_clock, _("Pause"), "/pause"),
        *item(now.has_company, _("Remove a player"), WHOM),
        *item(True, _("Leave the table"), "/leave", _("Give up your seat?")),
        *item(
            not now.is_closing, _("Close the table"), "/end", _("Close the table after this hand?")
        ),
        *item(now.is_closing, _("Void this hand"), "/end now", _("Close it without this hand?")),
    ]
    return [
        *item(True, _("How to play"), "/rules"),
        *item(now.last_hand, _("The last hand"), actions.ResultDetails(0, now.last_hand).data),
        *item(now.has_chat, _("Scores"), "/scores"),
        *(seated if now.is_seated else ()),
        *item(True, _("Show on a big screen"), SHARE),
        *item(now.is_known, _("Language"), actions.SettingsPage("language").data),
        *item(now.is_guest, _("My tables"), f"{GO} 0"),
    ]


@cache
def reactions(language: str) -> list[Control]:
    faces = [Control(face, actions.React(0, n).data) for n, face in enumerate(REACTIONS)]
    return [*faces, Control("💬", "/say", asks=Reader(language).words(_("Your words")))]


def while_waiting(
    table: Table, seat: Seat, frame: protocol.Table, reader: Reader
) -> list[list[Control]]:
    """At a slow table: answers given in advance, whose question joins the prompt, and a nudge."""
    ahead = forecasts.questions(table, seat)
    frame.prompt += reader.lines(ahead.lines)
    return reader.controls([*ahead.buttons, buttons.nudge(table)])


def whom_to_remove(table: Table, ctx: Context, person: int, reader: Reader) -> protocol.Sheet:
    names, panel = names_at(table, ctx), reader.panel(Sheet([bold(_("Remove a player"))]))
    for place, seat in enumerate(table.present, 1):
        if seat.player != person:
            name = names[seat.player]
            question = reader.words(_("Remove {name}?", name=name))
            data = f"/kick {reader.words(name) if seat.is_person else place}"
            panel.controls.append([Control(reader.words(name), data, confirm=question)])
    return protocol.Sheet(panel)


def home(work: UnitOfWork, viewer: Viewer, reader: Reader) -> Home:
    person = work.chat(viewer.person)
    games = [
        reader.panel(
            Sheet([bold(game.title), game.presenter.summary]),
            [
                [
                    DraftButton(_("Play now"), actions.Menu(game.id, "..", "deal"), primary=True),
                    DraftButton(_("With friends…"), actions.Menu(game.id)),
                    *[DraftButton(_("Learn"), actions.Lesson(game.id))] * bool(game.lesson),
                ]
            ],
        )
        for game in all_games()
    ]
    erase = reader.words(_("Leave all your tables, and erase your name and scores for good?"))
    menu = [
        Control(reader.words(_("Language")), actions.SettingsPage("language").data),
        Control(reader.words(_("Erase me")), "/forget yes", confirm=erase),
    ]
    listed = [_listed(table, work.ctx, person.id, reader) for table in within_reach(work, viewer)]
    return Home(person.name, listed, games, menu)


def within_reach(work: UnitOfWork, viewer: Viewer) -> list[Table]:
    """A guest's own tables. A host that serves one room lets its guests join any."""
    if not work.namespace:
        return work.tables_of(work.chat(viewer.person))
    found = (tables.get(work.tx, number) for number in tables.unclosed(work.tx, work.namespace))
    return [read_table(stored) for stored in found if stored and stored.status == "open"]


def _listed(table: Table, ctx: Context, person: int, reader: Reader) -> Control:
    names, is_asked = names_at(table, ctx), table.turn_of(person) is not None
    company = join([names[seat.player] for seat in table.present], _(", "))
    state = _("👉 **Your turn**") if is_asked else "" if table.is_seated(person) else _("Join")
    label = reader.words(dotted(state, table.game.title, company))
    return Control(label, f"{GO} {table.id}", is_primary=is_asked)
