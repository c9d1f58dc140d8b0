"""Looking back at finished hands: stepping through one, and checking the deals."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from msgspec import to_builtins

from bot.commands.reply import Later, Reply
from bot.commands.request import Request
from bot.messages import actions
from bot.messages.board import event_line
from bot.messages.draft import Draft, DraftButton, unabridged
from bot.messages.names import names_at, title
from bot.store import hands
from bot.store.hands import StoredHand
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.model import Table
from games.composer import Composer
from games.errors import Refusal
from games.numbers import read_whole_number
from games.presentation import Presenter, Row, Scene, Sheet
from games.proof import check_deal
from games.records import Record
from games.shuffle import commitment
from games.text import Text, excerpt, trim

_AROUND_A_HAND = re.compile("^(hand|第)|( hand|[局把盘])$")
_NO_HANDS = _("There is no finished hand to show here.")

_Showing: TypeAlias = Callable[[Presenter[Any], Sequence[Any], Scene], Sheet]  # each seat's hand


def replay(request: Request) -> Later:
    table = _played_table(request)
    typed = _AROUND_A_HAND.sub("", trim(request.text))
    wanted = table.played if typed in ("", "last", "上一") else read_whole_number(typed)
    if wanted is None or not 1 <= wanted <= table.played:
        raise Refusal(
            _(
                "Give a finished hand from 1 to {last}, not `{given}`.",
                last=table.played,
                given=excerpt(request.text),
            )
        )
    return _replay(request, table, wanted, 0, replaces=False)


def step(request: Request, button: actions.ReplayStep) -> Later:
    table = _played_table(request)
    if not 1 <= button.hand <= table.played:
        raise Refused("stale")
    return _replay(request, table, button.hand, button.frame, replaces=True)


def record(request: Request, _button: actions.Records) -> Later:
    table = _played_table(request)
    if not _is_revealed(table):
        raise Refusal(_("The records hold every card, so they come only from a closed table."))
    request.once(f"records {table.id} {request.person.id}")
    stored, heading = hands.of_table(request.work.tx, table.id), title(table, _("records"))
    return lambda: Reply(Draft([heading], file=_file(table, _records(table, stored))))


def verify(request: Request) -> Reply | Later:
    table = request.past_table(lambda t: t.closed and t.played > 0) or request.past_table(bool)
    if table is None:
        raise Refusal(_NO_HANDS)
    if not table.reveal:
        raise Refusal(_("This table has `reveal=off`, so its deals cannot be checked."))
    if not table.closed:
        advice = _("The deals can be checked once the table closes. Until then its secret is kept.")
        return Reply(Draft([title(table), advice, _seal(table)]))
    if not table.played:
        raise Refusal(_NO_HANDS)
    request.once(f"verify {table.id}")
    return partial(_verdict, table, hands.of_table(request.work.tx, table.id))


def _verdict(table: Table, stored: Sequence[StoredHand]) -> Reply:
    records, faults = _records(table, stored), []
    for each in records:
        try:
            check_deal(each)
        except Refusal as error:
            faults.append(_("❌ Hand {n}: {reason}", n=each["hand"], reason=error.reason))
    good = _.plural(
        "✅ {n} deal checked: it follows from the sealed secret.",
        "✅ All {n} deals follow from the sealed secret.",
        len(stored),
    )
    lines = [
        title(table),
        *(faults[:10] or [good]),
        _seal(table),
        *(_("The secret behind the seal: `{secret}`", secret=secret) for secret in table.secrets),
        _(
            "If you saved the seal before the deal, compare it. To check without trusting me, run "
            "`paizhuo verify` on this file. Whoever runs the bot could still see the cards."
        ),
    ]
    return Reply(Draft(lines, file=_file(table, records)), "chat")


def _replay(request: Request, table: Table, hand: int, frame: int, *, replaces: bool) -> Later:
    if (stored := hands.get(request.work.tx, table.id, hand)) is None:
        raise Refusal(_NO_HANDS)
    names = names_at(table, request.work.ctx)
    # In a chat, a picture would have to be drawn and uploaded at every step.
    held = _as_cards if request.page else _in_words
    return lambda: Reply(_frame(table, stored, names, frame, held), replaces=replaces)


def _frame(
    table: Table, hand: StoredHand, names: dict[int, Text], frame: int, held: _Showing
) -> Draft:
    """One step of a hand. A secret move is a step only once revealed."""
    game, presenter = table.game, table.game.presenter
    players, played = hand.seated, hand.as_record()
    state = game.start(played.deal, played.options)
    frames: list[tuple[Any, list[Any], str]] = []
    for line in ("", *played.moves):
        if line:
            played.play(state, line)
        public = game.view(state, None)
        seats = [game.view(state, s) for s in range(len(players))] if _is_revealed(table) else []
        is_over = game.result(state) is not None
        if seats or is_over or not frames or public.events != frames[-1][0].events:
            frames.append((public, seats, line))
    frame = min(frame, len(frames) - 1)
    public, seats, line = frames[frame]
    is_last = frame == len(frames) - 1
    totals = totals_after(table, hand) if is_last else _totals_before(table, hand)
    scene = Scene([names[p] for p in players], totals)
    seen = len(frames[frame - 1][0].events) if frame else 0
    news = [event_line(presenter, e, scene) for e in public.events[seen:]]
    if seats and line and not news:
        news = [_in_secret(played, frame, scene)]
    sheet = presenter.settlement(public, scene) if is_last else None
    progress = _("step {n} of {most}", n=frame + 1, most=len(frames))
    lines = [title(table, _("hand {n}", n=hand.number), progress), *news, ""]
    lines += sheet.lines if sheet else presenter.board(public, scene)
    shown = held(presenter, seats, scene) if seats else Sheet(())
    controls = _controls(table, hand.number, frame, len(frames) - 1)
    return Draft([*unabridged(lines), *shown.lines], controls, shown.picture, silent=True)


def _in_words(presenter: Presenter[Any], views: Sequence[Any], scene: Scene) -> Sheet:
    lines = [
        _("{label}: {value}", label=name, value=presenter.cards(view))
        for name, view in zip(scene.names, views, strict=True)
    ]
    return Sheet(["", *lines])


def _as_cards(presenter: Presenter[Any], views: Sequence[Any], scene: Scene) -> Sheet:
    """In words for a game that draws no hand."""
    held = zip((presenter.spread(view, (), scene).hand for view in views), scene.names, strict=True)
    rows = tuple(Row(groups, name) for groups, name in held if groups)
    return Sheet((), rows) if rows else _in_words(presenter, views, scene)


def _in_secret(played: Record, number: int, scene: Scene) -> Text:
    """The hand's move of this number, as its button was labelled."""
    game, state = played.game, played._replace(moves=played.moves[: number - 1]).replay()
    digits, _space, move = played.moves[number - 1].partition(" ")
    seat = int(digits)
    composer = Composer(game.presenter, game.view(state, seat), game.legal(state, seat), scene)
    return _("› {name}, in secret: {move}", name=scene.names[seat], move=composer.label(move))


def _controls(table: Table, hand: int, frame: int, last: int) -> list[list[DraftButton]]:
    def button(label: Text, to_hand: int, to_frame: int, name: str) -> DraftButton:
        return DraftButton(label, actions.ReplayStep(table.id, to_hand, to_frame, name))

    # All four are always there, so that none shifts under the thumb.
    frames = {"⏮": 0, "◀": max(frame - 1, 0), "▶": min(frame + 1, last), "⏭": last}
    steps = [
        button(label, hand, to, str(place)) for place, (label, to) in enumerate(frames.items())
    ]
    others = [
        button(_("Hand {n}", n=other), other, 0, "hand")
        for other in (hand - 1, hand + 1)
        if 1 <= other <= table.played
    ]
    if _is_revealed(table):
        others.append(DraftButton(_("Records"), actions.Records(table.id)))
    return [steps, others]


def totals_after(table: Table, hand: StoredHand) -> list[int]:
    start = table.game.starting_total(table.options)
    return [start + amount for amount in json.loads(hand.sums)]


def _totals_before(table: Table, hand: StoredHand) -> list[int]:
    gains = zip(totals_after(table, hand), hand.gains.values(), strict=True)
    return [total - gain for total, gain in gains]


def _played_table(request: Request) -> Table:
    table = request.past_table(lambda table: table.played > 0)
    if table is None or not table.played:
        raise Refusal(_NO_HANDS)
    return table


def _is_revealed(table: Table) -> bool:
    return table.closed and table.reveal


def _seal(table: Table) -> Text:
    return _("Seal: `{commitment}`", commitment=" ".join(map(commitment, table.secrets)))


def _records(table: Table, stored: Sequence[StoredHand]) -> list[dict[str, Any]]:
    document = to_builtins(table)
    return [hands.exported(hand, document) for hand in stored]


def _file(table: Table, records: Sequence[dict[str, Any]]) -> tuple[str, str]:
    return f"table-{table.id}.jsonl", "".join(json.dumps(each) + "\n" for each in records)
