"""A game's lesson, step by step, wherever it is shown."""

import zlib
from typing import Any

from bot.messages.names import computer_name
from bot.strings import _
from bot.tables.errors import Refused
from games.composer import Composer
from games.errors import Refusal
from games.game import AnyGame
from games.options import read_options
from games.presentation import Scene, Sheet
from games.text import Text, join


class Course:
    def __init__(self, game: AnyGame, learner: str) -> None:
        if game.lesson is None:
            raise Refusal(_("This game has no lesson. `/rules` explains it."))
        self.game, self.script = game, game.lesson
        self.options = read_options(game.options, {})
        seats = range(len(self.script.deal.hands))
        names: list[Text] = [computer_name(n) for n in seats[1:]]
        names.insert(self.script.learner, learner or _("Player {n}", n=1))
        self.scene = Scene(names, [game.starting_total(self.options) for _seat in seats])
        self.end = len(self.script.steps)
        self.own_steps = [
            step for step, each in enumerate(self.script.steps) if each.seat == self.script.learner
        ]

    def state_before(self, step: int) -> Any:
        state = self.game.start(self.script.deal, self.options)
        for seat, move, _teach in self.script.steps[:step]:
            self.game.apply(state, seat, move)
        return state

    def next_own_step(self, start: int) -> int:
        return next((step for step in self.own_steps if step >= start), self.end)

    def is_answer(self, step: int, code: str) -> bool:
        if step not in self.own_steps:
            raise Refused("stale")
        return code == code_of(self.script.steps[step].move)

    def progress(self, step: int) -> Text:
        n, most = self.own_steps.index(step) + 1, len(self.own_steps)
        return _("lesson, step {n} of {most}", n=n, most=most)

    def composer(self, step: int) -> Composer:
        game, state, learner = self.game, self.state_before(step), self.script.learner
        view, legal = game.view(state, learner), game.legal(state, learner)
        return Composer(game.presenter, view, legal, self.scene)

    def wanted(self, step: int) -> Text:
        return self.composer(step).label(self.script.steps[step].move)

    def correction(self, step: int) -> Text:
        move = join(["👉", self.wanted(step)])
        return _("In a real hand you choose. For this lesson, play: {move}", move=move)

    def last_scene(self) -> Scene:
        result = self.game.result(self.state_before(self.end)) or ()
        totals = [total + gain for total, gain in zip(self.scene.totals, result, strict=True)]
        return self.scene._replace(totals=totals)

    def settlement(self) -> Sheet:
        public = self.game.view(self.state_before(self.end), None)
        return self.game.presenter.settlement(public, self.last_scene())


def code_of(move: str) -> str:
    return f"{zlib.crc32(move.encode()):x}"
