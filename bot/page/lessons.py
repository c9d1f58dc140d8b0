"""A lesson, played on the felt. As in a chat, the step that a control names decides everything."""

from bot.commands.course import Course, code_of
from bot.commands.reply import Reply, refusal
from bot.messages import actions
from bot.messages.draft import DraftButton, bold
from bot.messages.refusals import WORDING
from bot.page import protocol, spreads, turns
from bot.page.reader import Reader
from bot.strings import _
from games.forfeits import unit_of
from games.registry import game_called
from games.text import join


def asked_for(data: str) -> actions.Lesson | None:
    match actions.read(data):
        case actions.Lesson() as step:
            return step
        case actions.Do("learn", text=game) if game:
            return actions.Lesson(game)
    return None


def after(
    asked: actions.Lesson, learner: str, reader: Reader, *, may_open_tables: bool
) -> protocol.Lesson | Reply:
    game = game_called(asked.game)
    if game is None or game.lesson is None:
        return refusal(_("This game has no lesson. `/rules` explains it."))
    course = Course(game, learner)
    if asked.code and asked.step not in course.own_steps:
        return refusal(WORDING["stale"])
    if asked.code and not course.is_answer(asked.step, asked.code):
        return refusal(course.correction(asked.step))
    step = course.next_own_step(asked.step + 1 if asked.code else 0)
    frame = _table(course, step, reader)
    if step == course.end and may_open_tables:
        play = DraftButton(_("Play for real"), actions.Menu(game.id, "..", "deal"), primary=True)
        frame.controls = reader.controls([[play]])
    return protocol.Lesson(frame)


def _table(course: Course, step: int, reader: Reader) -> protocol.Table:
    game, script, state = course.game, course.script, course.state_before(step)
    scene = course.last_scene() if step == course.end else course.scene
    seats = [
        protocol.Seat(seat + 1, reader.words(name), total, is_mine=seat == script.learner)
        for seat, (name, total) in enumerate(zip(scene.names, scene.totals, strict=True))
    ]
    frame = protocol.Table(reader.words(game.title), "", "hand", seats, f"lesson.{game.id}")
    view, legal = game.view(state, script.learner), game.legal(state, script.learner)
    spread = game.presenter.spread(view, legal, scene)
    spreads.lay_out(frame, spread, reader)
    public = game.view(state, None)
    frame.events, frame.latest = len(public.events), spreads.latest(game, public, scene, reader)
    if step == course.end:
        frame.phase, frame.notice = "result", reader.line(join(["💡", script.closing]))
        spreads.settle(frame, game, state, scene, reader, unit_of(game, course.options))
    else:
        decision = turns.Decision(game.presenter, view, legal, scene, spread)
        _ask(frame, course, step, decision, reader)
    spreads.turn_to_viewer(frame)
    return frame


def _ask(
    frame: protocol.Table, course: Course, step: int, decision: turns.Decision, reader: Reader
) -> None:
    """Only the lesson's own cards can be played, so the page shades the others."""

    def data(move: str) -> str:
        return actions.Lesson(course.game.id, step, code_of(move)).data

    _seat, move, teach = course.script.steps[step]
    turn, frame.controls = turns.offer(decision, step + 1, data, reader)
    turn.picks = [pick for pick in turn.picks if pick.data == data(move)]
    turn.correction = reader.line(course.correction(step))
    frame.turn, frame.subtitle = turn, reader.words(course.progress(step))
    frame.notice = reader.line(join(["💡", teach or ""]))
    frame.prompt = [reader.line(join(["👉", bold(course.wanted(step))]))]
    for row in frame.controls:
        for control in row:
            control.is_primary = control.data == data(move)
