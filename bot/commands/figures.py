"""`/scores me`: a person's own figures."""

from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.messages.draft import Draft, bold
from bot.store import ledger
from bot.strings import _
from games.errors import Refusal
from games.registry import all_games
from games.text import Text


def own_figures(request: Request) -> Reply:
    stored = ledger.figures(request.work.tx, request.person.id)
    lines: list[Text] = []
    for game in all_games():
        if game.id in stored:
            figures = {"hands": _("Hands"), "wins": _("Wins")}
            # There is no best until there has been one.
            had = [f for f in game.figures if not f.best or f.id in stored[game.id]]
            named = figures | {figure.id: figure.label for figure in had}
            lines += ["", bold(game.title)] + [
                _("{label}: {value}", label=label, value=stored[game.id].get(name, 0))
                for name, label in named.items()
            ]
    if not lines:
        raise Refusal(_("You have not finished a hand yet."))
    note = _("Figures that would give a hand away are added when its table closes.")
    name = request.person.name_in(request.event.server)
    return Reply(Draft([bold(name or _("My figures")), *lines, "", note]))
