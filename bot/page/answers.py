"""Replies and news, as a page shows them."""

import re
from collections.abc import Sequence

import msgspec

from bot.commands.reply import SILENCE, Reply
from bot.manager.unit_of_work import UnitOfWork
from bot.messages import actions, news
from bot.messages.board import Board
from bot.messages.draft import DraftButton
from bot.page import acts, protocol
from bot.page.protocol import Because, Control, Frame, Hint, Line, News
from bot.page.reader import Reader
from bot.page.viewer import Viewer
from bot.strings import _
from bot.tables.context import Context
from bot.tables.model import Remark, Table
from games.picking import faces_in, why_not
from games.presentation import Sheet
from games.text import Span, join

_AFTER_A_SENTENCE = re.compile(r"(?<=[。？])|(?<=[.?])(?=\s|$)")


def shown_for(reply: Reply, viewer: Viewer, reader: Reader) -> Frame | None:
    """None where the table itself shows what was done."""
    draft = reply.draft
    if reply is SILENCE or reply.kind == "ack":
        return None
    if reply.refused or reply.kind != "message":
        return News(_without_commands(reader.line(join(draft.lines))), is_refusal=reply.refused)
    rows = [[button for button in row if _works(button, viewer)] for row in draft.buttons]
    match draft.buttons:
        case [[DraftButton(action=actions.PlayHint() as hint) as button]]:
            move = actions.Move(*msgspec.structs.astuple(hint))
            return Hint(reader.line(draft.lines[0]), reader.control(button._replace(action=move)))
    return protocol.Sheet(
        reader.panel(Sheet(draft.lines, tuple(draft.picture)), rows), file=draft.file
    )


def told(table: Table, ctx: Context, remark: Remark, viewer: Viewer, reader: Reader) -> News | None:
    if not remark.kind:
        return News(reader.line(remark.words), remark.player) if remark.words else None
    frame = News(_without_commands(reader.line(news.remarked(table, ctx, remark))))
    if remark.lacking and viewer.is_seated and viewer.person not in (remark.player, remark.whom):
        motion = news.to_vote(table, ctx, remark.kind, remark.whom)
        frame.control = Control(reader.words(_("Agree")), reader.words(motion), is_primary=True)
    return frame


def because(work: UnitOfWork, viewer: Viewer, picked: Sequence[str]) -> Because | None:
    """Why these cards are no move. None unless they are the viewer's, and it is their turn."""
    table = work.lock(viewer.table)
    if table is None or not (legal := table.legal(viewer.person)):
        return None
    reader, game = viewer.reader(work.ctx), table.game
    spread = game.presenter.spread(table.view(viewer.person), legal, Board(table, work.ctx).scene)
    held = {reader.card(face).face: face for face in faces_in(spread.hand)}
    if not picked or not held.keys() >= set(picked):
        return None
    seat, faces = table.current.players.index(viewer.person), [held[name] for name in picked]
    return Because(list(picked), reader.line(why_not(game, table.record.replay(), seat, faces)))


def _works(button: DraftButton, viewer: Viewer) -> bool:
    if button.app:  # it opens this page
        return False
    return button.action is None or acts.may(viewer, acts.verb_of(button.action.data))


def _without_commands(line: Line) -> Line:
    """A page has nowhere to type, so a sentence that names a command is left out."""
    sentences: list[Line] = [[]]
    for span in line:
        for piece in filter(None, _AFTER_A_SENTENCE.split(span.text)):
            sentences[-1].append(span._replace(text=piece))
            if _AFTER_A_SENTENCE.search(piece):
                sentences.append([])
    kept = [each for each in sentences if not any(map(_is_command, each))]
    return [span for sentence in kept for span in sentence] or line


def _is_command(span: Span) -> bool:
    return span.style == "code" and span.text.startswith("/")
