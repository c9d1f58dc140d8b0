"""Moves that are made by picking cards on the table page."""

from collections.abc import Sequence
from typing import Any

from games.cards import SUIT_SYMBOLS
from games.errors import Refusal, UnreadableMove
from games.game import AnyGame
from games.presentation import Face, Group
from games.strings import _
from games.text import Text


def faces_in(hand: Sequence[Group]) -> list[Face]:
    return [face for group in hand for face in group.faces]


def places(wanted: Face, held: Sequence[Face]) -> list[int]:
    """The positions of the cards that a face of a pick stands for."""
    return [
        at
        for at, face in enumerate(held)
        if face.corner == wanted.corner and wanted.name in ("", face.name)
    ]


def why_not(game: AnyGame, state: Any, seat: int, faces: Sequence[Face]) -> Text:
    """Why these cards of the seat's hand make no move. It may change the state.

    The cards are typed for the player, so the answer is the game's own refusal.
    """
    view = game.view(state, seat)
    picks = {move: game.presenter.picks(view, move) for move in game.legal(state, seat)}
    verbs = dict.fromkeys(move.split()[0] for move, sets in picks.items() if sets)
    cards = " ".join(map(_typed, faces))
    for typed in (cards, *(f"{verb} {cards}" for verb in verbs)):
        try:
            game.apply(state, seat, game.spell_out(state, seat, game.read_move(typed)))
        except UnreadableMove:
            continue  # its reason is about typing
        except Refusal as refusal:
            return refusal.reason
        break
    sizes = {len(pick) for sets in picks.values() for pick in sets}
    if len(sizes) == 1 and len(faces) not in sizes:
        return _.plural("Pick one card.", "Pick {n} cards.", sizes.pop())
    return _("You cannot play these cards.")


def _typed(face: Face) -> str:
    return face.corner + face.name if face.name in SUIT_SYMBOLS.values() else face.corner
