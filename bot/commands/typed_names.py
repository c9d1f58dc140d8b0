"""Which player a typed name means."""

from contextlib import suppress

from bot.commands.request import Request
from bot.messages.names import LONGEST_NAME, names_at
from bot.tables.model import Table
from games.errors import UnreadableMove
from games.records import LONGEST_MOVE
from games.text import LANGUAGES, plain, simplify, trim


def squeeze(name: str) -> str:
    return simplify(name).replace(" ", "").lstrip("@🤖")


def spellings_at(request: Request, table: Table) -> dict[int, set[str]]:
    """Each player's name as the asker reads it, in every language."""
    here = request.chat.audience
    return {
        player: {squeeze(plain(name, language, here)) for language in LANGUAGES}
        for player, name in names_at(table, request.work.ctx).items()
    }


def with_seat_number(request: Request, table: Table) -> str:
    """`kill Jon` as `kill 2`. Text that is a move as it stands, or names nobody, is unchanged."""
    game, typed = table.game, trim(request.text[:LONGEST_MOVE])
    if not game.seat_verbs:
        return request.text
    with suppress(UnreadableMove):
        game.read_move(typed)
        return request.text
    spellings = spellings_at(request, table)
    for start in range(max(1, len(typed) - 2 * LONGEST_NAME), len(typed)):
        name = squeeze(typed[start:])
        seats = [n for n, player in enumerate(table.current.players) if name in spellings[player]]
        if len(seats) == 1:
            with suppress(UnreadableMove):
                move = game.read_move(f"{typed[:start]} {seats[0]}")
                if move.partition(" ")[0] in game.seat_verbs:
                    return move
    return request.text
