"""`/say` and reactions."""

from bot.commands.reply import Reply, ack, brief
from bot.commands.request import Request
from bot.config import limits
from bot.messages import actions
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.talk import REACTIONS, is_carried
from games.errors import Refusal


def say(request: Request) -> Reply:
    if not request.text:
        return brief(_("Send `/say` and your words, and the table's other chats read them."))
    if len(request.text) > limits.LONGEST_TALK:
        raise Refusal(_("That is over {most} characters. Send less.", most=limits.LONGEST_TALK))
    # Where a command is hidden from its group, that group needs the words as well.
    is_heard = request.chat.private or request.is_overheard
    return _carry(request, request.text, is_heard)


def react(request: Request, button: actions.React) -> Reply:
    if button.reaction >= len(REACTIONS):
        raise Refused("stale")
    return _carry(request, REACTIONS[button.reaction], request.chat.private)


def _carry(request: Request, words: str, is_heard: bool) -> Reply:
    person = request.person.id
    table = request.table(lambda table: table.is_seated(person) and is_carried(table))
    request.manager.say(table.id, person, words, request.chat.id if is_heard else 0)
    return brief(_("Passed on.")) if request.is_press and is_heard else ack(_("Passed on."))
