"""A player's private review of a closed table."""

import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from cachetools import LRUCache

from bot.commands.reply import Later, Reply, brief
from bot.commands.request import Request
from bot.messages import actions
from bot.messages.board import cards_line, event_line, hint_line
from bot.messages.draft import Draft, bold
from bot.messages.names import names_at, title
from bot.store import hands
from bot.store.hands import StoredHand
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.model import Table
from games.composer import Composer
from games.errors import Refusal
from games.game import AnyGame
from games.presentation import Scene
from games.review import Finding, decisions, review
from games.text import Text

_MOST_HANDS, _MOST_DECISIONS = 24, 60  # the latest: an endless table may have had thousands


class _Review(NamedTuple):
    looked_at: int
    findings: Sequence[Finding]


_Key: TypeAlias = tuple[int, tuple[StoredHand, ...]]

_lock = threading.Lock()
_reviews: LRUCache[_Key, _Review | None] = LRUCache(200)  # None while it is being worked out


def pressed(request: Request, _button: actions.Review) -> Later:
    table, person = request.named_table(), request.person.id
    if table is None or not table.closed:
        raise Refused("stale")
    own = tuple(hands.latest_of(request.work.tx, table.id, person, _MOST_HANDS))
    if not own:
        raise Refusal(_("You played no hand at that table, so there is nothing to review."))
    names = names_at(table, request.work.ctx)

    def answer() -> Reply:
        if (found := _once(table.game, person, own)) is None:
            return brief(_("Your review is on its way."))
        return Reply(_draft(table, found, own, names), "secret")

    return answer


def _once(game: AnyGame, person: int, own: tuple[StoredHand, ...]) -> _Review | None:
    """None if an earlier request is still at it. Waiting would tie up a thread for each press."""
    key = person, own
    with _lock:
        if key in _reviews:
            return _reviews[key]
        _reviews[key] = None
    try:
        found = _work_out(game, person, own)
    except BaseException:
        with _lock, suppress(KeyError):
            del _reviews[key]
        raise
    with _lock:
        _reviews[key] = found
    return found


def _work_out(game: AnyGame, person: int, own: Sequence[StoredHand]) -> _Review:
    made = [
        decision
        for hand in own
        for decision in decisions(
            hand.as_record(), hand.number, hand.seated.index(person), json.loads(hand.chosen)
        )
    ][-_MOST_DECISIONS:]
    return _Review(len(made), review(game, made))


def _draft(
    table: Table, found: _Review, own: Sequence[StoredHand], names: Mapping[int, Text]
) -> Draft:
    heading = title(table, _("your review"))
    if not found.looked_at:
        return Draft([heading, _("You made no choice of your own, so there is nothing to review.")])
    if not found.findings:
        praise = _.plural(
            "I looked at {n} decision: a strong player would have done much the same.",
            "I looked at {n} decisions: a strong player would have done much the same.",
            found.looked_at,
        )
        return Draft([heading, praise])
    lines = [
        heading,
        _("Seeing only what you saw, a strong player would have done otherwise here."),
    ]
    seated = {hand.number: hand.seated for hand in own}
    for finding in found.findings:
        players = seated[finding.decision.hand]
        scene = Scene([names[player] for player in players], [0] * len(players), hints=False)
        lines += ["", *_finding(table.game, finding, scene)]
    return Draft(lines)


def _finding(game: AnyGame, finding: Finding, scene: Scene) -> list[Text]:
    presenter, (hand, public, view, legal, move) = game.presenter, finding.decision
    composer = Composer(presenter, view, legal, scene)
    return [
        bold(_("Hand {n}", n=hand)),
        *(event_line(presenter, event, scene) for event in public.events[-1:]),
        *presenter.board(public, scene),
        cards_line(presenter, view),
        _("You chose: {move}", move=composer.label(move)),
        hint_line(finding.advice, composer),
    ]
