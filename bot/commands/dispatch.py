"""Reads an event, and runs its handler, all in one transaction."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.chat import Command, Press, Traits
from bot.commands import door, gate
from bot.commands.catalogue import BUTTONS, BY_NAME, TABLE, CommandSpec
from bot.commands.reply import Later, Reply, Routed, refusal, route
from bot.commands.request import Interruption, Request, WhichTable
from bot.commands.senders import meet_group, meet_person, own_menu
from bot.commands.settings import ask_for_zone
from bot.commands.table_number import read_table_number, split_table_number
from bot.config import limits
from bot.manager.contacts import catch_up
from bot.manager.table_manager import TableManager
from bot.manager.unit_of_work import BrokenTable, UnitOfWork
from bot.messages import actions, buttons, stamps
from bot.messages.draft import Draft
from bot.messages.outgoing import Outgoing
from bot.messages.refusals import explain
from bot.reading.text import printable
from bot.store import chats, seen, tables
from bot.strings import _
from bot.tables.errors import Refused
from games.errors import Refusal
from games.registry import game_called
from games.text import Text, excerpt, trim

_JOINER_IN_AN_EMOJI = re.compile("\u200d(?=[\u2190-\u2bff\U0001f000-\U0001faff])")
_UNDONE = _(
    "That button is from before I was restored from a backup. Use the newest message, or send "
    "the command again."
)
_ASIDE = _(
    "Table #{table} is set aside, so it cannot be played, left or ended. I try it again every "
    "hour, and whoever runs this bot can close it. `/play` opens a new one."
)
_GONE = _("Table #{table} has closed, and I can no longer load it. Its hands still count.")
# No flood stops anybody from moving, leaving or being erased.
_UNGATED_BUTTONS = actions.Move | actions.BoardMove | actions.Tap | actions.Choose | actions.Erase
_POSTING_COMMANDS = ("scores", "replay", "play", "rules", "learn", "verify", "settings", "help")
_TIME_TO_CHOOSE = 600
_UNGATED_COMMANDS = ("move", "leave", "forget")


class Deferred(NamedTuple):
    later: Later
    person: int
    chat: int


def command_in(event: Command | Press) -> CommandSpec | None:
    """The command that was sent, or that a pressed button stands for."""
    if isinstance(event, Command):
        return BY_NAME.get(event.name)
    action = actions.read(event.data)
    return BY_NAME.get(action.command) if isinstance(action, actions.Do) else None


def receive(
    work: UnitOfWork, event: Command | Press, traits: Traits, veto: Text | None
) -> Routed | Deferred | None:
    """None if the event has been dealt with before."""
    if not seen.is_new(work.tx, f"{event.place.platform}:{event.id}", work.wall):
        return None
    generation = work.worker.generation
    if isinstance(event, Press):
        data, generation = stamps.read(event.data, generation)
        event = replace(event, data=data)
    standing = door.standing_of(work, event)
    if turned_away := door.turn_away(work, event, traits, standing):
        return turned_away
    if event.actor is None:
        return _to_anonymous(work, event, traits)
    person, person_is_back = meet_person(work, event, event.actor, traits)
    chat, chat_is_back = person, False
    if not event.place.private:
        chat, chat_is_back = meet_group(work, event, person.preferences.language)
    if standing.is_listed:
        door.note_entry(work, person, chat)
    work.sender = person.id
    if (
        isinstance(event, Press)
        and generation != work.worker.generation
        and not _still_holds(work, event, generation)
    ):
        veto = _UNDONE
    reply = refusal(veto) if veto else admit(Request(work, event, traits, person, chat))
    outcome: Routed | Deferred
    if isinstance(reply, Reply):
        answer, content = route(work, reply, event, traits, person, chat)
        outcome = Routed(answer._replace(menu=own_menu(work, chat)), content)
    else:
        outcome = Deferred(reply, person.id, chat.id)
    for returned in [person] * person_is_back + [chat] * chat_is_back:
        catch_up(work, returned)
    ask_for_zone(work, person)
    return outcome


def _still_holds(work: UnitOfWork, press: Press, generation: str) -> bool:
    """A button from before a restore works only if its decision was open in the backup."""
    action = actions.read(press.data)
    if not isinstance(action, actions.Move | actions.Tap):
        return False
    return TableManager(work).was_open(action.table, generation, action.player, action.serial)


def admit(request: Request) -> Reply | Later:
    """Run its handler, unless it is late or part of a flood. A refusal changes nothing."""
    work, event, spec = request.work, request.event, command_in(request.event)
    if isinstance(event, Command) and (reply := gate.turn_away_late(request, event, spec)):
        return reply
    action = actions.read(event.data) if isinstance(event, Press) else None
    if isinstance(action, _UNGATED_BUTTONS):
        return _attempt(request, is_gated=False)
    is_gated = not (spec and spec.name in _UNGATED_COMMANDS)
    if not gate.is_flooding(work, event.place.platform):
        return _attempt(request, is_gated=is_gated)
    outcome = gate.FLOODING if is_gated else _attempt(request, is_gated=False)
    # Each refusal would add to the flood. "Which table?" is let through, as the outbox holds
    # only one copy of it.
    is_refusal = isinstance(outcome, Reply) and outcome.refused and not outcome.draft.buttons
    return gate.FLOODING if is_refusal else outcome


def _attempt(request: Request, *, is_gated: bool) -> Reply | Later:
    event = request.event
    try:
        with request.work.undone_on(Refusal, Refused, Interruption, BrokenTable):
            if isinstance(event, Press):
                outcome = _press(request, event.data)
            elif event.edited:
                raise Refusal(_("I do not act on an edit. Send it as a new message."))
            else:
                outcome = _command(request, event.name, event.text)
            _post_once(request, outcome)
            if is_gated:
                gate.check_other_platforms(request)
            return outcome
    except Refusal as error:
        return refusal(error.reason, secret=request.is_about_a_hand)
    except Refused as error:
        return refusal(explain(error, request.work.ctx), secret=request.is_about_a_hand)
    except Interruption as interruption:
        if isinstance(interruption, WhichTable):
            with chats.editing(request.work.tx, request.person):
                request.person.activity.pending = request.command, request.text, request.work.wall
        return interruption.reply
    except BrokenTable as broken:
        stored = tables.get(request.work.tx, broken.table_id)
        if stored is None or stored.status == "open":
            raise  # the responder sets the table aside
        return refusal((_ASIDE if stored.status == "aside" else _GONE).filled(table=stored.id))


def _post_once(request: Request, outcome: Reply | Later) -> None:
    """Where an answer is a post for the whole group, an old button must not fill the chat."""
    event = request.event
    if not isinstance(event, Press) or request.chat.private or request.traits.answers_directly:
        return
    spec = command_in(event)
    is_post = not isinstance(outcome, Reply) or (outcome.kind == "message" and not outcome.replaces)
    if spec and spec.name in _POSTING_COMMANDS and is_post:
        request.refuse_repeat(f"{event.message} {event.data}")


def _command(request: Request, name: str, text: str) -> Reply | Later:
    if len(text) > limits.LONGEST_TEXT:
        raise Refusal(_("That is over {most} characters. Send less.", most=limits.LONGEST_TEXT))
    if name == "move" and _names_a_game(request, text):
        name = "play"
    if (spec := BY_NAME.get(name)) is None:
        raise Refusal(_("There is no command `/{name}`. `/help` lists them.", name=excerpt(name)))
    if request.is_press and not spec.by_button:
        raise Refused("stale")
    request.text = _visible(text)
    request.who = spec.who
    if spec.of_a_table:
        _take_table_number(request, spec)
    elif not spec.arguments and trim(request.text) and not request.is_press:
        raise Refusal(
            _("`/{name}` takes nothing after it, not `{given}`.", name=name, given=excerpt(text))
        )
    request.command = spec.name
    return spec.handler(request)


def _names_a_game(request: Request, text: str) -> bool:
    """Bare text in private is a move, unless no hand is under way there."""
    if not request.is_in_private_chat or game_called(trim(text)) is None:
        return False
    return not any(table.hand for table in request.work.tables_of(request.chat))


def _visible(text: str) -> str:
    """One line with no invisible characters, except the joiners that hold an emoji together."""
    return "\u200d".join(map(printable, _JOINER_IN_AN_EMOJI.split(text))).strip()


def _take_table_number(request: Request, spec: CommandSpec) -> None:
    number, request.text = split_table_number(request.text)
    if spec.arguments == (TABLE,) and trim(request.text):
        if number or not (number := read_table_number(request.text)):
            raise Refusal(
                _(
                    "`/{name}` takes nothing, or a table's number like `#12`, not `{given}`.",
                    name=spec.name,
                    given=excerpt(request.text),
                )
            )
        request.text = ""
    request.table_id = number or request.table_id


def _press(request: Request, data: str) -> Reply | Later:
    if (action := actions.read(data)) is None:
        raise Refused("stale")
    request.table_id = getattr(action, "table", 0)
    if isinstance(action, actions.Do):
        return _command(request, action.command, action.text)
    if isinstance(action, actions.Choose):
        return _choose(request, action)
    handler, request.who = BUTTONS[type(action)]
    return handler(request, action)


def _choose(request: Request, button: actions.Choose) -> Reply | Later:
    """Do the command that its sender typed, as if it had named this table."""
    work, press, person = request.work, request.event, request.person
    name, text, asked_on = person.activity.pending or ("", "", 0)
    if name != button.command or abs(work.wall - asked_on) > _TIME_TO_CHOOSE:
        raise Refusal(_("That was asked of somebody else, or a while ago. Send the command again."))
    assert isinstance(press, Press)
    request.event = press.as_command(name, text)
    try:
        outcome = _command(request, name, text)
    finally:
        request.event = press
    with chats.editing(work.tx, person):
        person.activity.pending = None
    if (
        isinstance(outcome, Reply)
        and request.traits.answers_directly
        and outcome.audience != "chat"
    ):
        return outcome._replace(kind="message", replaces=True) if outcome.draft.lines else outcome
    if not press.ephemeral:
        chosen = Draft([_("Table #{table}", table=button.table)])
        work.send(Outgoing(request.chat, chosen, press.place.thread, press.message, "replace"))
    return outcome


def _to_anonymous(work: UnitOfWork, event: Command | Press, traits: Traits) -> Routed:
    """Anonymous senders share one id. A press shows who they are, so offer a button."""
    chat, _is_back = meet_group(work, event, "en")
    draft = Draft([_("I cannot tell who sent that. Send it as yourself, not as the group.")])
    spec, work.sender = command_in(event), chat.id
    if gate.is_flooding(work, event.place.platform):
        draft = gate.FLOODING.draft
    elif isinstance(event, Command) and spec and _fits_a_button(spec, event.text):
        draft = Draft(
            [_("I cannot tell who sent that. Press the button to do it as yourself.")],
            [[buttons.command(f"/{event.name}", event.name, text=event.text)]],
        )
    return route(work, Reply(draft, refused=True), event, traits, chat, chat)


def _fits_a_button(spec: CommandSpec, text: str) -> bool:
    return spec.by_button and actions.fits(text)
