"""Answers that a player may give in advance."""

from collections.abc import Sequence

from games.game import Plan
from games.shuiyu.strings import _
from games.shuiyu.view import View


def _believe_go_doubt_kill(view: View, legal: Sequence[str]) -> str | None:
    return {"go": "believe", "kill": "doubt"}.get(_call_to_answer(view, legal))


def _believe(view: View, legal: Sequence[str]) -> str | None:
    return "believe" if _call_to_answer(view, legal) else None


def _doubt(view: View, legal: Sequence[str]) -> str | None:
    return "doubt" if _call_to_answer(view, legal) else None


def _call_to_answer(view: View, legal: Sequence[str]) -> str:
    return view.calls[view.seat] if view.seat is not None and "doubt" in legal else ""


PLANS = (
    Plan("wary", _("Believe a go, doubt a kill"), _believe_go_doubt_kill),
    Plan("believe", _("Believe either call"), _believe),
    Plan("doubt", _("Doubt either call"), _doubt),
)
