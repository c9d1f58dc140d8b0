"""托管: words, typed like a move in any game, that ask for a stand-in or send it away."""

from bot.commands import seats
from bot.commands.reply import Reply, ack, brief
from bot.commands.request import Request
from bot.messages import actions
from bot.store import seen
from bot.strings import _
from games.errors import Refusal
from games.spellings import spellings
from games.text import trim

_WORDS = spellings(
    {
        "away": "autoplay|autoplay on|auto-play|托管|我要托管|开启托管",
        "back": "autoplay off|auto-play off|取消托管|解除托管|结束托管|关闭托管|我回来了",
    }
)
_STANDING_IN = _("A computer is standing in for you.")
_AGAIN_AFTER = 20  # seconds


def typed(request: Request) -> Reply | None:
    """None if the text is not one of these words."""
    match _WORDS.get(trim(request.text)):
        case "away":
            return _step_away(request)
        case "back":
            return seats.take_seat_back(request, actions.TakeSeatBack(request.table_id))
    return None


def _step_away(request: Request) -> Reply:
    work, person = request.work, request.person.id
    table = request.table(lambda table: table.is_playing(person))
    if table.seat(person).stand_in:
        return brief(_STANDING_IN)
    # Each change is news for the whole table, and the flood limit lets every typed move through.
    key = f"stepped away:{table.id}:{person}"
    if work.ctx.policy.pacing and not seen.is_new(work.tx, key, work.wall, _AGAIN_AFTER):
        raise Refusal(_("You have only just taken your seat back. Try again in a moment."))
    request.manager.step_away(table.id, person)
    return ack(_STANDING_IN)
