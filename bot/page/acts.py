"""What a page's controls do: the chats' own commands and buttons, for the page's table alone."""

from dataclasses import replace
from typing import NamedTuple

from bot.chat import Command, Press, Traits
from bot.commands import dispatch
from bot.commands.reply import SILENCE, Later, Reply, refusal
from bot.commands.request import Request
from bot.manager.table_manager import TableManager
from bot.manager.unit_of_work import UnitOfWork
from bot.messages.refusals import WORDING, explain
from bot.page import door, lessons, menus, sharing
from bot.page.protocol import Act, Frame
from bot.page.reader import Reader
from bot.page.viewer import Viewer, as_event
from bot.store import chats
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.model import Table, Venue

TRAITS = Traits(
    text_limit=100_000,
    caption_limit=100_000,
    button_rows=100,
    buttons_per_row=100,
    answers_directly=True,
    user_opens_private_chat=True,
)

# A command by its name, and a button by its tag. Each kind of viewer may do what the last may.
_WATCHING = {"rules", "count"}
_PERSONAL = {"prefs", "set", "learn", "learnt"}
_AT_A_TABLE = {
    *("move", "all", "hint", "plan", "ahead", "back", "next", "out", "react", "say", "nudge"),
    *("join", "addbot", "deal", "invite", "pause", "resume", "kick", "readmit", "leave", "end"),
    *("rematch", "another", "scores", "replay", "step", "record", "review", "verify"),
}
_AT_HOME = {"menu", "play", "forget"}  # a seat's key must not open more than its table


class Outcome(NamedTuple):
    viewer: Viewer  # as they are afterwards
    reader: Reader
    answer: Reply | Later | Frame


def may(viewer: Viewer, verb: str) -> bool:
    if verb in _AT_A_TABLE:
        return bool(viewer.table and viewer.chat)
    is_personal = verb in _PERSONAL and viewer.person
    return bool(verb in _WATCHING or is_personal or (verb in _AT_HOME and viewer.is_guest))


def verb_of(data: str) -> str:
    if data.startswith("/"):
        return data[1:].partition(" ")[0]
    tag, _bar, rest = data.partition("|")
    return rest.partition("|")[0] if tag == "do" else tag


def is_move(data: str) -> bool:
    return data.startswith(("move|", "all|"))


def perform(work: UnitOfWork, viewer: Viewer, act: Act) -> Outcome:
    work.meet_all_at(viewer.table)
    person = work.chat(viewer.person)
    chats.lock_person(work.tx, person.platform, person.address)
    # A move needs the table only in its handler, which would read it a second time.
    table = work.lock(viewer.table) if viewer.table and not is_move(act.data) else None
    verb, work.sender = verb_of(act.data), person.id
    reader = viewer.reader(work.ctx, table)
    if verb != "forget" and (reason := door.reason_against(work, viewer, table)):
        return Outcome(viewer, reader, refusal(reason))
    answer: Reply | Later | Frame
    match act.data.split(" "):
        case [menus.GO, number] if viewer.is_guest and number.isascii() and number.isdecimal():
            return _go(work, viewer, int(number), reader)
        case [menus.SHARE] if table:
            answer = sharing.for_watching(work, table, reader)
        case [menus.WHOM] if table:
            answer = menus.whom_to_remove(table, work.ctx, person.id, reader)
        case _ if may(viewer, verb) and (step := lessons.asked_for(act.data)):
            lesson = lessons.after(step, person.name, reader, may_open_tables=viewer.is_guest)
            return Outcome(viewer, reader, lesson)  # this reader knows its cards
        case _ if may(viewer, verb):
            answer = dispatch.admit(_request(work, viewer, table, act))
        case _:
            answer = refusal(_("That cannot be done from this page."))
    if verb == "invite" and table and isinstance(answer, Reply) and not answer.refused:
        answer = sharing.for_joining(work, table, reader) or answer
    if verb in ("menu", "play"):
        opened = (each.id for each in work.tables if each.id != viewer.table)
        viewer = viewer._replace(table=next(opened, viewer.table))
    return Outcome(viewer, viewer.reader(work.ctx, table), answer)  # the language may be new


def _request(work: UnitOfWork, viewer: Viewer, table: Table | None, act: Act) -> Request:
    person, verb = work.chat(viewer.person), verb_of(act.data)
    chat = person if verb in _PERSONAL | _AT_HOME else work.chat(viewer.chat)
    venue = table.venue_of(chat.id) if table else None
    sent = replace(as_event(work, viewer, chat, venue.thread if venue else ""), id=act.id)
    event: Command | Press
    if verb == "join":  # with no code, which would lead to another table
        event = sent.as_command(verb)
    elif act.data.startswith("/"):
        event = sent.as_command(verb, act.data.partition(" ")[2])
    else:
        event = sent.as_press(act.data, message=act.id)
    return Request(work, event, TRAITS, person, chat, page=viewer.table)


def _go(work: UnitOfWork, viewer: Viewer, table_id: int, reader: Reader) -> Outcome:
    table = next((t for t in menus.within_reach(work, viewer) if t.id == table_id), None)
    if table_id and table is None:
        return Outcome(viewer, reader, refusal(WORDING["closed"]))
    if table and not table.is_seated(viewer.person):
        try:
            with work.undone_on(Refused):
                TableManager(work).join(table_id, viewer.person, Venue(viewer.person, private=True))
        except Refused as error:
            return Outcome(viewer, reader, refusal(explain(error, work.ctx)))
    return Outcome(viewer._replace(table=table_id), reader, SILENCE)
