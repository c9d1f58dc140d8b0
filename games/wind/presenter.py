"""Catch the Wind as words, buttons and pictures."""

from collections.abc import Sequence

from games.cards import faces, show
from games.composer import ROOM
from games.options import Options
from games.presentation import (
    Choice,
    Face,
    Group,
    Page,
    Presenter,
    Row,
    Scene,
    Sheet,
    Spread,
    pictured,
)
from games.rows import in_rows
from games.text import Text, join
from games.wind import prompts
from games.wind.pages import PAGES, pages_under
from games.wind.plays import Move, bits_of, play_of
from games.wind.rules import game_score
from games.wind.spread import picks, spread
from games.wind.strings import _
from games.wind.view import Event, WindView
from games.wind.wording import card_count, described, shape_name

_BUTTONS_IN_A_ROW = {1: 5, 2: 3, 3: 2, 4: 2, 5: 1}  # by the cards on each
_PASS = Choice(_("Pass"), "pass")
_EVENTS = {
    "lead": _("{name} leads {cards}"),
    "answer": _("{name} answers {cards}"),
    "catch": _("{name} catches the wind with {cards}"),
    "bomb": _("{name} plays a bomb: {cards}"),
    "pass": _("{name} passes"),
    "quit": _("{name} quits the hand"),
    "take": _("{name} takes the trick"),
    "inherit": _("The lead goes to {name}"),
    "draw": _("{name} draws a card"),
    "refill": _("Everyone draws back up"),
    "last word": _("{name} is out of cards. Whoever beats them now wins!"),
}


class WindPresenter(Presenter[WindView]):
    summary = _("Beat the last play or catch the wind, and be the first one out.")
    rules = PAGES
    confirms_taps = False  # the last tap shows all the cards, as any other button does

    def rules_under(self, options: Options) -> Sequence[Page]:
        return pages_under(options)

    def event(self, event: Event, scene: Scene) -> Text:
        return _EVENTS[event.kind].filled(name=scene.names[event.seat], cards=show(event.cards))

    def board(self, view: WindView, scene: Scene) -> Sequence[Text]:
        seats = [_seat(view, seat, name) for seat, name in enumerate(scene.names)]
        lines: list[Text] = [_("Cards: {counts}", counts=join(seats, " · "))]
        if view.winner is not None:
            return lines
        if view.stock is not None:
            lines.append(_("Stock: {cards}", cards=card_count(view.stock)))
        if table := view.to_beat:
            owner = scene.names[view.owner]
            lines.append(_("To beat: {play} from {name}", play=described(table), name=owner))
        else:
            lines.append(_("New trick: {name} leads", name=scene.names[view.waiting[0]]))
        return lines

    def cards(self, view: WindView) -> Text:
        return show(view.cards) or _("no cards")

    def hand(self, view: WindView, legal: Sequence[str], scene: Scene) -> Sheet:
        if not view.cards:
            return Sheet([_("You have played all your cards.")])
        lines: list[Text] = [pictured(_("Your cards: **{cards}**", cards=show(view.cards)))]
        if view.just_drawn:
            lines.append(pictured(_("You drew {card}.", card=show(view.just_drawn))))
        lines += prompts.notes(view, legal)
        # A waiting seat's picture stays the same, or each play would cost an upload for each seat.
        to_beat = [Row((Group(faces(view.table)),), _("To beat"))] if legal and view.table else []
        return Sheet(lines, (*to_beat, Row((prompts.held(view),))))

    def choices(
        self, view: WindView, legal: Sequence[str], scene: Scene
    ) -> Sequence[Sequence[Choice]]:
        moves = [move for move in view.moves if move.text in legal]
        if len(moves) > ROOM:  # shapes are then chosen by their name first
            moves = [move for move in moves if move.size == 1 or move.text == "catch"]
        rows = [
            [Choice(_("Catch the wind with {cards}", cards=show(move.names)), move.text)]
            for move in moves
            if move.text == "catch"
        ]
        for size, width in _BUTTONS_IN_A_ROW.items():
            plays = [_choice(m) for m in moves if m.size == size and m.text != "catch"]
            rows += in_rows(plays, width)
        return [*rows, [_PASS]] if "pass" in legal else rows

    def taps(self, view: WindView, move: str) -> Sequence[Text]:
        play = play_of(bits_of(move.split()[1:]))
        return (shape_name(play), show(play.names)) if play else (move,)

    def board_choices(self, view: WindView) -> Sequence[Choice]:
        return (_PASS,) if view.table and view.waiting else ()

    def picks(self, view: WindView, move: str) -> Sequence[Sequence[Face]]:
        return picks(move)

    def spread(self, view: WindView, legal: Sequence[str], scene: Scene) -> Spread:
        return spread(view, legal, scene)

    def settlement(self, view: WindView, scene: Scene) -> Sheet:
        assert view.winner is not None and view.result is not None
        name, cards = scene.names[view.winner], show(view.table)
        headline = {
            "going out": _("**{name} wins**, going out with {cards}.", name=name, cards=cards),
            "last word": _(
                "**{name} wins** on the last word, with {cards}.", name=name, cards=cards
            ),
            "last seat left": _("**{name} wins**: everyone else has quit.", name=name),
        }[view.ending]
        seats = sorted(range(len(view.result)), key=view.result.__getitem__, reverse=True)
        changes = [_change(view, seat, view.result[seat], scene) for seat in seats]
        lines = [headline, *changes]
        if view.rules.has_game_score:
            lines.append(
                _(
                    "Game score: {score}, midway between the winner and the losers' average",
                    score=_number(game_score(scene.totals, view.winner)),
                )
            )
        if view.ending == "last seat left":
            return Sheet(lines)
        picture = Row((Group(faces(view.table)),), _("Winning play"))
        return Sheet(lines, (picture,))


def _seat(view: WindView, seat: int, name: Text) -> Text:
    if seat in view.gone:
        return _("{name} (quit)", name=name)
    count = view.counts[seat]
    held = join([name, _("**last card**") if count == 1 else count])
    return _("{name} (passed)", name=held) if seat in view.passed and view.winner is None else held


def _choice(play: Move) -> Choice:
    cards = show(play.names)
    return Choice(_("Bomb {cards}", cards=cards) if play.shape == "bomb" else cards, play.text)


def _change(view: WindView, seat: int, change: int, scene: Scene) -> Text:
    name, signed, total = scene.names[seat], f"{change:+}", scene.totals[seat]
    if seat not in view.gone:
        return _("{name} {change}, now {total}", name=name, change=signed, total=total)
    return _(
        "{name} {change}, now {total} (quit: base {base} + cards {points})",
        name=name,
        change=signed,
        total=total,
        base=view.rules.base,
        points=-change - view.rules.base,
    )


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
