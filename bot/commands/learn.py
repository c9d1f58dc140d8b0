"""A guided hand. It needs no table: the step that a button names decides everything."""

import zlib
from typing import Any

from bot.commands.menu import games_menu
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.messages import actions, buttons
from bot.messages.board import event_line
from bot.messages.draft import Draft, DraftButton, bold, dotted, has_tag, tagged, unabridged
from bot.messages.names import computer_name
from bot.store import chats
from bot.strings import _
from bot.tables.errors import Refused
from games.composer import FRONT, Composer
from games.errors import Refusal
from games.game import AnyGame
from games.options import read_options
from games.presentation import Scene, Sheet
from games.registry import find_game
from games.text import Text, join, trim


def start_button(game: AnyGame) -> DraftButton:
    return buttons.command(_("Learn by playing"), "learn", text=game.id)


def learn(request: Request) -> Reply:
    if not trim(request.text):
        return Reply(games_menu(_("Which game shall I teach you?"), actions.Lesson), "secret")
    return _Lesson(request, find_game(request.text)).go_on(0)


def pressed(request: Request, button: actions.Lesson) -> Reply:
    lesson = _Lesson(request, find_game(button.game))
    reply = lesson.answer(button.step, button.code) if button.code else lesson.go_on(0)
    return reply._replace(replaces=True)


def details(request: Request, button: actions.LessonDetails) -> Reply:
    return _Lesson(request, find_game(button.game)).details()


def is_under_way(request: Request) -> bool:
    """Whether a typed move is meant for a lesson. A table that waits for the person comes first."""
    person = request.person
    if not person.activity.lesson or request.table_id:
        return False
    return not any(table.hand for table in request.work.tables_of(person))


def typed(request: Request) -> Reply:
    assert request.person.activity.lesson
    game_id, step = request.person.activity.lesson
    lesson = _Lesson(request, find_game(game_id))
    move = lesson.game.read_move(request.text)
    spelled = lesson.game.spell_out(lesson.state_before(step), lesson.script.learner, move)
    return lesson.answer(step, _code(spelled))


class _Lesson:
    def __init__(self, request: Request, game: AnyGame) -> None:
        if game.lesson is None:
            raise Refusal(_("This game has no lesson. `/rules` explains it."))
        self.request, self.game, self.script = request, game, game.lesson
        self.options = read_options(game.options, {})
        seats = range(len(self.script.deal.hands))
        names: list[Text] = [computer_name(n) for n in seats[1:]]
        own = request.person.name_in(request.event.server)
        names.insert(self.script.learner, own or _("Player {n}", n=1))
        self.scene = Scene(names, [game.starting_total(self.options) for _seat in seats])

    def state_before(self, step: int) -> Any:
        state = self.game.start(self.script.deal, self.options)
        for seat, move, _teach in self.script.steps[:step]:
            self.game.apply(state, seat, move)
        return state

    def answer(self, step: int, code: str) -> Reply:
        steps = self.script.steps
        if step >= len(steps) or steps[step].seat != self.script.learner:
            raise Refused("stale")
        if code != _code(steps[step].move):
            composer = self._composer(step)
            route = composer.route(steps[step].move)
            on_the_way = [FRONT, *(key.screen for key in route if not key.move)]
            for screen in on_the_way:
                if code == _screen_code(screen):
                    return self.go_on(step, self._seen_before(step), screen)
            label = join(["👉", composer.label(steps[step].move)])
            raise Refusal(_("In a real hand you choose. For this lesson, play: {move}", move=label))
        return self.go_on(step + 1, seen=len(self.game.view(self.state_before(step), None).events))

    def go_on(self, start: int, seen: int = 0, screen: str = FRONT) -> Reply:
        """Play the others' moves from this step on, up to the learner's next."""
        steps, game, presenter = self.script.steps, self.game, self.game.presenter
        step = next(
            (i for i in range(start, len(steps)) if steps[i].seat == self.script.learner),
            len(steps),
        )
        with chats.editing(self.request.work.tx, person := self.request.person):
            person.activity.lesson = (game.id, step) if step < len(steps) else None
        state = self.state_before(step)
        public = game.view(state, None)
        events = tagged(
            [event_line(presenter, e, self.scene) for e in public.events[seen:]], "news"
        )
        mine = [i for i, each in enumerate(steps) if each.seat == self.script.learner]
        if step == len(steps):
            return self._conclude(events)
        progress = _("lesson, step {n} of {most}", n=mine.index(step) + 1, most=len(mine))
        view = game.view(state, self.script.learner)
        sheet = presenter.hand(view, game.legal(state, self.script.learner), self.scene)
        lines = [
            dotted(bold(game.title), progress),
            join(["💡", steps[step].teach or ""]),
            "",
            *([*events, ""] if events else ()),
            *tagged(presenter.board(public, self.scene), "board"),
        ]
        # The teaching says what to do, so even the question may give way.
        lines += ["", *tagged([line for line in sheet.lines if not has_tag(line, "tip")], "tip")]
        composer = self._composer(step)
        lines += composer.screens[screen].lines
        return Reply(Draft(lines, self._buttons(step, composer, screen), sheet.picture), "secret")

    def details(self) -> Reply:
        lines = [bold(self.game.title), *self._settlement().lines]
        return Reply(Draft(unabridged(lines)), "secret")

    def _conclude(self, events: list[Text]) -> Reply:
        game, sheet = self.game, self._settlement()
        lines = [bold(game.title), *events, "", *sheet.lines, "", join(["💡", self.script.closing])]
        row = [DraftButton(_("Play for real"), actions.Menu(game.id), primary=True)]
        if any(has_tag(line, "detail") for line in sheet.lines):
            row.append(DraftButton(_("Details"), actions.LessonDetails(game.id)))
        return Reply(Draft(lines, [row], sheet.picture), "secret")

    def _settlement(self) -> Sheet:
        game, state = self.game, self.state_before(len(self.script.steps))
        result = game.result(state) or ()
        totals = [total + gain for total, gain in zip(self.scene.totals, result, strict=True)]
        return game.presenter.settlement(game.view(state, None), self.scene._replace(totals=totals))

    def _seen_before(self, step: int) -> int:
        """How many events there were at the learner's move before this one."""
        steps, learner = self.script.steps, self.script.learner
        last = next((i for i in reversed(range(step)) if steps[i].seat == learner), None)
        return 0 if last is None else len(self.game.view(self.state_before(last), None).events)

    def _composer(self, step: int) -> Composer:
        game, state, learner = self.game, self.state_before(step), self.script.learner
        view, legal = game.view(state, learner), game.legal(state, learner)
        return Composer(game.presenter, view, legal, self.scene)

    def _buttons(self, step: int, composer: Composer, screen: str) -> list[list[DraftButton]]:
        wanted = composer.route(self.script.steps[step].move, screen)[0]
        return [
            [
                DraftButton(
                    join(["👉", key.label]) if key is wanted else key.label,
                    actions.Lesson(
                        self.game.id,
                        step,
                        _code(key.move) if key.move else _screen_code(key.screen),
                    ),
                    primary=key is wanted,
                )
                for key in row
            ]
            for row in composer.screens[screen].rows
        ]


def _screen_code(name: str) -> str:
    return f"-{_code(name)}"


def _code(move: str) -> str:
    return f"{zlib.crc32(move.encode()):x}"
