"""`/play`: typed in full, or led by buttons. A menu's whole state is in its buttons."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain

from bot.chat import Press
from bot.commands import admins, seats
from bot.commands.options import HANDS, SHARED_OPTIONS, read_setup
from bot.commands.paces import PACES
from bot.commands.picks import pickable, read_picks, write_picks
from bot.commands.play_arguments import read_play_arguments
from bot.commands.preferences import set_house_rules
from bot.commands.reply import Reply, ack
from bot.commands.request import Request
from bot.messages import actions
from bot.messages.draft import Draft, DraftButton, bold, dotted
from bot.messages.lobby import terms
from bot.store import chats, seen
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.model import SLOW_TURN, Table
from bot.tables.rematch import following
from bot.tables.setup import MATCH
from games.errors import Refusal
from games.game import AnyGame
from games.options import (
    Option,
    Options,
    Value,
    changed_options,
    expand_preset,
    matching_preset,
    preset_rules,
)
from games.registry import all_games, find_game
from games.rows import in_rows
from games.text import Text, join

PACE_LABELS: dict[str, Text] = {
    "live": _("Live"),
    "relaxed": _("Relaxed"),
    "daily": _("By the day"),
}
_PACE = Option("pace", _("Pace"), None, dict(PACE_LABELS.items()))
_RULES_A_PAGE = 8
_FOR_FRIENDS = re.compile(r" (friends|朋友)$", re.IGNORECASE)  # a lobby, even in private


def play(request: Request) -> Reply:
    text, is_for_friends = _FOR_FRIENDS.subn("", request.text)
    game, given = read_play_arguments(text)
    if game is None and not given:
        admins.check_place(request)
        return Reply(_front(request))
    if game is None:
        raise Refusal(
            _(
                "Name the game first, such as `/play {game} turn=2m`, or send `/play` alone.",
                game=all_games()[0].title,
            )
        )
    table = _open(request, game, given, may_deal=not is_for_friends)
    if table.dealt:
        return ack(_("Dealt."))
    return ack(_("Table #{table} is open. Gather the players, then press Deal.", table=table.id))


def _front(request: Request) -> Draft:
    """In private, a tap on a game deals against computers."""
    if not _is_alone(request):
        return games_menu(_("What shall we play?"), actions.Menu)
    menu = games_menu(
        _("Tap a game to play the computers."), partial(actions.Menu, picks="..", step="deal")
    )
    more = DraftButton(_("With friends…"), actions.Menu("", "..", "games"))
    return menu._replace(buttons=in_rows([*chain(*menu.buttons), more], 2))


def _is_alone(request: Request) -> bool:
    """A terminal seats its own computers."""
    return request.chat.private and not request.work.ctx.is_terminal


def games_menu(question: Text, action: Callable[[str], actions.Action]) -> Draft:
    games = all_games()
    lines = [join([_heading(game), game.presenter.summary], "\n") for game in games]
    rows = in_rows([DraftButton(game.title, action(game.id)) for game in games], 2)
    return Draft([join([question, *lines], "\n\n")], rows)


def _heading(game: AnyGame) -> Text:
    least, most = game.seats[0], game.seats[-1]
    count = str(least) if least == most else f"{least}–{most}"
    return dotted(bold(game.title), _("{count} players", count=count))


def pressed(request: Request, button: actions.Menu) -> Reply:
    if "." not in button.picks and button != actions.Menu(button.game):
        raise Refused("stale")
    if button.step == "games":
        return Reply(games_menu(_("What shall we play?"), actions.Menu), replaces=True)
    menu = _Menu(request, find_game(button.game), button.picks)
    if button.step in ("open", "deal"):
        assert isinstance(request.event, Press)
        once = f"{request.chat.id}:{request.event.message}:open"
        if not seen.is_new(request.work.tx, once, request.work.wall):
            raise Refusal(_("That table is open already."))
        return _opened(
            request, _open(request, menu.game, menu.given, may_deal=button.step == "deal")
        )
    if button.step == "keep":
        return menu.remember()
    if button.step in menu.pages:
        return Reply(menu.house_rules(button.step), replaces=True)
    return Reply(menu.overview(), replaces=True)


def another_game(request: Request, button: actions.AnotherGame) -> Reply:
    """At the pace of the last, and with the chat's own rules."""
    old = request.named_table()
    if old is None:
        raise Refused("no rematch")
    if not button.game:
        row = [
            DraftButton(game.title, actions.AnotherGame(old.id, game.id)) for game in all_games()
        ]
        return Reply(Draft([_("Which game next? Everybody keeps their seat.")], in_rows(row, 2)))
    seats.prepare(request)
    there = seats.where_they_sat(request, old)
    admins.check_place(there)
    setup = read_setup(find_game(button.game), {}, there.chat.preferences)
    if old.turn != old.game.turn_seconds:
        setup = setup._replace(turn=old.turn, waits_alone=old.waits_alone)
    menu, next_before = seats.menu_of(request) if there is request else "", following(old)
    table = request.manager.change_game(old.id, setup, request.person.id, there.venue, menu)
    if table.id == next_before:
        return seats.sit_down(there if table.venue_of(there.chat.id) else request, table)
    return _opened(request, table)


def _opened(request: Request, table: Table) -> Reply:
    """The menu has served. Where the lobby has not taken its place, this does."""
    text = _("Table #{table} is open.", table=table.id)
    is_replaced = seats.menu_of(request) and table.venue_of(request.chat.id)
    reply = ack(text) if is_replaced else Reply(Draft([text]), replaces=True)
    return seats.welcome(request, reply, table)


def _open(request: Request, game: AnyGame, given: Mapping[str, object], *, may_deal: bool) -> Table:
    """A preset that was chosen holds for the chat's next tables too. Single rules do not."""
    chat = request.chat
    setup = read_setup(game, given, chat.preferences)
    if may_deal and _is_alone(request) and setup.turn < SLOW_TURN:  # a slow one is for friends
        table = request.manager.open_alone(setup, chat.id, request.venue, seats.menu_of(request))
    else:
        table = seats.open_table(request, setup)
    preset = table.preset
    chosen = expand_preset(game.options, game.presets, given).keys()
    is_chosen = preset and preset_rules(game.options, game.presets, preset).keys() <= chosen
    if preset and is_chosen and admins.may_change_settings(request):
        with chats.editing(request.work.tx, chat):
            set_house_rules(chat.preferences, game, {"preset": preset.name})
    return table


class _Menu:
    def __init__(self, request: Request, game: AnyGame, picks: str) -> None:
        self.request, self.game = request, game
        fixed = "unit" if request.work.ctx.policy.unit else ""
        own = [option for option in game.options if option.name != fixed and option.choices]
        # A button has the picks of each group, with dots between them.
        self.groups = ([_PACE], own, list(SHARED_OPTIONS))
        self.options = [*own, *SHARED_OPTIONS]
        self.given: dict[str, Value] = {}
        for declared, picked in zip(self.groups, picks.split("."), strict=False):
            self.given |= read_picks(declared, picked)
        self.setup = read_setup(game, self.given, request.chat.preferences)
        self.pages = {
            f"rules{start or ''}": self.options[start : start + _RULES_A_PAGE]
            for start in range(0, len(self.options), _RULES_A_PAGE)
        }

    def overview(self) -> Draft:
        game, setup = self.game, self.setup
        current = matching_preset(game.options, game.presets, setup.options)
        presets = [
            self._button(
                _ticked(preset.label, preset is current),
                "preset",
                preset_rules(game.options, game.presets, preset),
            )
            for preset in game.presets
        ]
        paces = [
            self._button(
                _ticked(label, setup.turn == (PACES[pace] or game.turn_seconds)),
                "show",
                {"pace": pace},
            )
            for pace, label in PACE_LABELS.items()
        ]
        lengths = [
            self._button(_ticked(label, self._value(HANDS) == hands), "length", {"hands": hands})
            for hands, label in ((MATCH, _("Match")), (None, _("Endless")))
        ]
        keep = _("Remember this") if self.request.chat.private else _("Remember for this chat")
        rows = [
            *in_rows(presets, 3),
            [self._button(_("Open the table"), "open", primary=True)],
            lengths,
            paces,
            [self._button(_("House rules"), "rules"), self._button(keep, "keep")],
        ]
        offered = [
            _("{label}: {value}", label=bold(p.label), value=p.description) for p in game.presets
        ]
        lines = [bold(game.title), game.presenter.summary]
        return Draft([*lines, *(["", *offered, ""] if offered else ()), terms(setup)], rows)

    def house_rules(self, page: str) -> Draft:
        buttons = []
        for option in self.pages[page]:
            value, choices = self._value(option), pickable(option)
            following = (choices.index(value) + 1) % len(choices) if value in choices else 0
            label = _("{label}: {value}", label=option.label, value=option.describe(value))
            buttons.append(self._button(label, page, {option.name: choices[following]}))
        pages = list(self.pages)
        following_page = pages[(pages.index(page) + 1) % len(pages)]
        last_row = [self._button(_("More rules"), following_page)] if len(pages) > 1 else []
        last_row.append(self._button(_("Done"), "show", primary=True))
        lines = [bold(self.game.title), _("Press a rule to change it."), terms(self.setup)]
        return Draft(lines, [*in_rows(buttons, 1), last_row])

    def remember(self) -> Reply:
        admins.check_may_change_settings(self.request)
        chat, setup = self.request.chat, self.setup
        values = {option.name: self._value(option) for option in self.options}
        rules = changed_options(self.options, values)
        with chats.editing(self.request.work.tx, chat):
            chat.preferences.house_rules[self.game.id] = rules
            chat.preferences.turn = 0 if setup.turn == self.game.turn_seconds else setup.turn
        draft = self.overview()
        lines = [*draft.lines, _("New tables in this chat now start like this.")]
        return Reply(draft._replace(lines=lines), replaces=True)

    def _value(self, option: Option) -> Value:
        return self.setup.all_options()[option.name]

    def _button(
        self, label: Text, step: str, change: Options | None = None, *, primary: bool = False
    ) -> DraftButton:
        chosen = {**self.given, **(change or {})}
        picks = ".".join(write_picks(declared, chosen) for declared in self.groups)
        return DraftButton(label, actions.Menu(self.game.id, picks, step), primary=primary)


def _ticked(label: Text, is_chosen: bool) -> Text:
    return join(["✓", label]) if is_chosen else label
