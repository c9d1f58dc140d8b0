"""Answers that a player may give in advance."""

from collections.abc import Sequence

from games.game import Plan
from games.shuiyu.strings import _
from games.shuiyu.view import View


def _believe_go_doubt_kill(view: View, legal: Sequence[str]) -> str | None:
    if view.seat is None or "doubt" not in legal:
        return None
    return "doubt" if view.calls[view.seat] == "kill" else "believe"


def _open(view: View, legal: Sequence[str]) -> str | None:
    return "open" if "open" in legal else None


# Neither looks at the cards, so a move made at once gives nothing away.
PLANS = (
    Plan("wary", _("Believe a go, doubt a kill"), _believe_go_doubt_kill, is_discreet=False),
    Plan("open", _("Always open after splitting"), _open, is_discreet=False),
)
