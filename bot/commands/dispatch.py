"""Reads an event, and runs the function that serves it."""

import inspect
import re
from collections.abc import Callable
from typing import NamedTuple

from bot import limits
from bot.chat import Command, Press, Traits
from bot.commands import (
    control,
    forget,
    guide,
    history,
    inviting,
    learn,
    menu,
    moves,
    scores,
    seats,
    settings,
    status,
)
from bot.commands.reply import Later, Reply, Routed, refusal, route
from bot.commands.request import NEVER_BY_BUTTON, Interruption, Request, number, stale_button
from bot.commands.visitors import meet_group, meet_person
from bot.messages import keys
from bot.messages.draft import Draft
from bot.store import seen
from bot.strings import _
from bot.tables.presence import catch_up
from bot.tables.work import Work
from games.errors import Refusal
from games.text import Text, excerpt

COMMANDS: dict[str, Callable[[Request], Reply | Later]] = {
    "start": guide.start,
    "help": guide.help_,
    "rules": guide.rules,
    "score": guide.score,
    "learn": learn.learn,
    "play": menu.play,
    "join": seats.join,
    "addbot": seats.addbot,
    "deal": seats.deal,
    "leave": seats.leave,
    "invite": inviting.invite,
    "move": moves.typed,
    "hint": moves.hint,
    "hand": status.hand,
    "table": status.table,
    "tables": status.my_tables,
    "pause": control.pause,
    "resume": control.resume,
    "kick": control.kick,
    "end": control.end,
    "scores": scores.scores,
    "replay": history.replay,
    "verify": history.verify,
    "settings": settings.settings,
    "forget": forget.forget,
}
# Each takes the request and the button's arguments.
BUTTONS: dict[str, Callable[..., Reply | Later]] = {
    "move": moves.pressed,
    "all": moves.pressed_on_board,
    "plan": moves.plan,
    "next": seats.next_hand,
    "back": seats.take_seat_back,
    "rematch": seats.rematch,
    "focus": status.focus,
    "menu": menu.pressed,
    "rules": guide.rules_page,
    "learn": learn.pressed,
    "step": history.step,
    "record": history.record,
    "prefs": settings.page,
    "set": settings.pressed,
    "erase": forget.confirmed,
}
_ARITY = {verb: len(inspect.signature(serve).parameters) - 1 for verb, serve in BUTTONS.items()}
_TABLE_NUMBER = re.compile(r"\s*[#＃]([0-9]{1,9})(?:\s|$)")


class Deferred(NamedTuple):
    later: Later
    person: int
    chat: int


def command_in(event: Command | Press) -> str:
    if isinstance(event, Command):
        return event.name
    return event.data.split("|")[1] if event.data.startswith("do|") else ""


def receive(
    work: Work, event: Command | Press, traits: Traits, veto: Text | None
) -> Routed | Deferred | None:
    """None if the event has been dealt with before."""
    if not seen.is_new(work.tx, f"{event.place.platform}:{event.id}", work.wall):
        return None
    if event.actor is None:
        return _to_anonymous(work, event, traits)
    person, person_is_back = meet_person(work, event, event.actor, traits)
    chat, chat_is_back = person, False
    if not event.place.private:
        chat, chat_is_back = meet_group(work, event, person.preferences.language)
    request = Request(work, event, traits, person, chat)
    reply = refusal(veto) if veto else _attempt(request, event)
    for returned in [person] * person_is_back + [chat] * chat_is_back:
        catch_up(work, returned)
    if isinstance(reply, Reply):
        return route(work, reply, event, traits, person, chat)
    return Deferred(reply, person.id, chat.id)


def _attempt(request: Request, event: Command | Press) -> Reply | Later:
    try:
        with request.work.tx.undone_on(Refusal, Interruption):
            if isinstance(event, Press):
                return _press(request, event.data)
            return _command(request, event.name, event.text)
    except Refusal as error:
        reply = refusal(error.reason, secret=request.is_about_a_hand)
    except Interruption as interruption:
        reply = interruption.reply
    request.work.discard()
    return reply


def _command(request: Request, name: str, text: str) -> Reply | Later:
    if len(text) > limits.LONGEST_TEXT:
        raise Refusal(_("That is over {most} characters. Send less.", most=limits.LONGEST_TEXT))
    if name not in COMMANDS:
        raise Refusal(_("There is no command `/{name}`. `/help` lists them.", name=excerpt(name)))
    text = "".join(c if c.isprintable() else " " * c.isspace() for c in text)
    if named := _TABLE_NUMBER.match(text):
        request.table_id, text = int(named[1]), text[named.end() :]
    request.name, request.text = name, text.strip()
    return COMMANDS[name](request)


def _press(request: Request, data: str) -> Reply | Later:
    verb, *arguments = data.split("|")
    if len(data) > 100 or not (data.isascii() and data.isprintable()):
        raise stale_button()
    if verb == "do" and len(arguments) == 3 and arguments[0] not in NEVER_BY_BUTTON:
        request.table_id = number(arguments[1])
        return _command(request, arguments[0], arguments[2])
    if _ARITY.get(verb) != len(arguments):
        raise stale_button()
    return BUTTONS[verb](request, *arguments)


def _to_anonymous(work: Work, event: Command | Press, traits: Traits) -> Routed:
    """Anonymous senders share one id. A press shows who they are, so offer a button."""
    chat, _is_back = meet_group(work, event, "en")
    draft = Draft([_("I cannot tell who sent that. Send it as yourself, not as the group.")])
    if isinstance(event, Command) and _can_be_a_button(event):
        draft = Draft(
            [_("I cannot tell who sent that. Press the button to do it as yourself.")],
            [[keys.command(f"/{event.name}", event.name, text=event.text)]],
        )
    return route(work, Reply(draft, refused=True), event, traits, chat, chat)


def _can_be_a_button(event: Command) -> bool:
    return event.name in COMMANDS and event.name not in NEVER_BY_BUTTON and keys.fits(event.text)
