"""Calling people back: to a group's next table, or to their turn."""

from bot.commands.reply import Reply, brief
from bot.commands.request import Request
from bot.config import limits
from bot.messages.draft import Draft
from bot.store import chats, next_game
from bot.strings import _
from games.errors import Refusal
from games.options import read_switch
from games.text import excerpt, trim


def nextgame(request: Request) -> Reply:
    tx, chat, person = request.work.tx, request.chat.id, request.person.id
    word = trim(request.text)
    is_wanted = False if word in ("cancel", "取消") else read_switch(word or "on")
    if is_wanted is None:
        raise Refusal(
            _("`/nextgame` takes nothing, or `off`, not `{given}`.", given=excerpt(request.text))
        )
    if request.chat.private:
        raise Refusal(_("Send `/nextgame` in the group whose next table you want to hear of."))
    if not is_wanted:
        next_game.remove(tx, chat, [person])
        return brief(_("I will not call you."))
    chats.lock_limits(tx, chat)
    if len(next_game.waiting(tx, chat).keys() - {person}) >= limits.WAITING_FOR_A_GAME:
        raise Refusal(_("So many are waiting that the list is full. `/play` opens a table!"))
    next_game.add(tx, chat, person, request.venue.thread)
    return brief(_("I will call you once, when a table opens here. `/nextgame off` cancels."))


def nudge(request: Request) -> Reply:
    """The answer names nobody, and says nothing of their hours."""
    person = request.person.id
    table = request.table(lambda table: table.is_seated(person) and table.hand is not None)
    request.manager.nudge(table.id, person)
    told = _("I will remind whoever is awaited, if their settings allow.")
    return Reply(Draft([told], silent=True), kind="brief")  # in a group it would ring them itself
