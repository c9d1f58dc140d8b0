"""A guided hand. It needs no table: the step that a button names decides everything."""

from bot.commands.course import Course, code_of
from bot.commands.menu import games_menu
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.messages import actions, buttons
from bot.messages.board import event_line
from bot.messages.draft import Draft, DraftButton, bold, dotted, has_tag, tagged, unabridged
from bot.store import chats
from bot.strings import _
from games.composer import FRONT, Composer
from games.errors import Refusal
from games.game import AnyGame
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
    return lesson.answer(step, code_of(spelled))


class _Lesson(Course):
    def __init__(self, request: Request, game: AnyGame) -> None:
        super().__init__(game, request.person.name_in(request.event.server))
        self.request = request

    def answer(self, step: int, code: str) -> Reply:
        if not self.is_answer(step, code):
            route = self.composer(step).route(self.script.steps[step].move)
            on_the_way = [FRONT, *(key.screen for key in route if not key.move)]
            for screen in on_the_way:
                if code == _screen_code(screen):
                    return self.go_on(step, self._seen_before(step), screen)
            raise Refusal(self.correction(step))
        return self.go_on(step + 1, seen=len(self.game.view(self.state_before(step), None).events))

    def go_on(self, start: int, seen: int = 0, screen: str = FRONT) -> Reply:
        """Play the others' moves from this step on, up to the learner's next."""
        steps, game, presenter = self.script.steps, self.game, self.game.presenter
        step = self.next_own_step(start)
        with chats.editing(self.request.work.tx, person := self.request.person):
            person.activity.lesson = (game.id, step) if step < len(steps) else None
        state = self.state_before(step)
        public = game.view(state, None)
        events = tagged(
            [event_line(presenter, e, self.scene) for e in public.events[seen:]], "news"
        )
        if step == len(steps):
            return self._conclude(events)
        view = game.view(state, self.script.learner)
        sheet = presenter.hand(view, game.legal(state, self.script.learner), self.scene)
        lines = [
            dotted(bold(game.title), self.progress(step)),
            join(["💡", steps[step].teach or ""]),
            "",
            *([*events, ""] if events else ()),
            *tagged(presenter.board(public, self.scene), "board"),
        ]
        # The teaching says what to do, so even the question may give way.
        lines += ["", *tagged([line for line in sheet.lines if not has_tag(line, "tip")], "tip")]
        composer = self.composer(step)
        lines += composer.screens[screen].lines
        return Reply(Draft(lines, self._buttons(step, composer, screen), sheet.picture), "secret")

    def details(self) -> Reply:
        lines = [bold(self.game.title), *self.settlement().lines]
        return Reply(Draft(unabridged(lines)), "secret")

    def _conclude(self, events: list[Text]) -> Reply:
        game, sheet = self.game, self.settlement()
        lines = [bold(game.title), *events, "", *sheet.lines, "", join(["💡", self.script.closing])]
        row = [DraftButton(_("Play for real"), actions.Menu(game.id), primary=True)]
        if any(has_tag(line, "detail") for line in sheet.lines):
            row.append(DraftButton(_("Details"), actions.LessonDetails(game.id)))
        return Reply(Draft(lines, [row], sheet.picture), "secret")

    def _seen_before(self, step: int) -> int:
        """How many events there were at the learner's move before this one."""
        steps, learner = self.script.steps, self.script.learner
        last = next((i for i in reversed(range(step)) if steps[i].seat == learner), None)
        return 0 if last is None else len(self.game.view(self.state_before(last), None).events)

    def _buttons(self, step: int, composer: Composer, screen: str) -> list[list[DraftButton]]:
        wanted = composer.route(self.script.steps[step].move, screen)[0]
        return [
            [
                DraftButton(
                    join(["👉", key.label]) if key is wanted else key.label,
                    actions.Lesson(
                        self.game.id,
                        step,
                        code_of(key.move) if key.move else _screen_code(key.screen),
                    ),
                    primary=key is wanted,
                )
                for key in row
            ]
            for row in composer.screens[screen].rows
        ]


def _screen_code(name: str) -> str:
    return f"-{code_of(name)}"
