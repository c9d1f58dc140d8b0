"""Greeting, rules, and counting a hand played with paper cards."""

from collections.abc import Mapping

from bot.commands import learn, page_link, seats, status
from bot.commands.menu import games_menu
from bot.commands.options import read_setup
from bot.commands.pad import handlers as pad
from bot.commands.pad.keeping import LINK
from bot.commands.picks import read_picks, write_picks
from bot.commands.play_arguments import read_play_arguments
from bot.commands.reply import Later, Reply
from bot.commands.request import Request
from bot.commands.table_number import read_table_number
from bot.messages import actions, buttons
from bot.messages.draft import Draft, DraftButton, bold, dotted
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.profiles import Preferences
from games.errors import Refusal
from games.game import AnyGame
from games.options import Options, matching_preset, preset_rules
from games.registry import all_games, find_game, load_game
from games.rows import in_rows
from games.text import Text, excerpt, join, trim

_SHORTEST_HAND = 12  # characters; less was probably meant for `/scores`


def start(request: Request) -> Reply:
    """The first message of a private chat, perhaps by a link, or the bot's arrival in a group."""
    kind, rest = request.text[:1], request.text[1:]
    if request.text == LINK:
        return pad.follow_link(request)
    if kind == "j":
        request.text = rest
        return seats.join(request)
    if kind == "w" and (arrival := page_link.arrive(request, rest)):
        return arrival
    if kind == "t" and rest.isdecimal() and len(rest) < 10:
        request.table_id = int(rest)
        return status.arrive(request)
    greeting = _(
        "**Paizhuo** hosts card games for friends, in a group or in private, live or over days. "
        "Your cards come to you in private, and every move is a button."
    )
    lines = [greeting]
    if trim(request.text):
        lines.append(
            _(
                "`/{name}` takes nothing after it, not `{given}`.",
                name="start",
                given=excerpt(request.text),
            )
        )
    return Reply(Draft(lines, buttons.first_steps()))


def rules(request: Request) -> Reply:
    if number := read_table_number(request.text):
        request.table_id, request.text = number, ""
    game, given = read_play_arguments(request.text)
    if game is None:
        named = request.named_table() if request.page else request.table_id and request.table()
        tables = [named] if named else request.work.tables_of(request.chat)
        here = {table.game_id for table in tables}
        if len(here) != 1:
            return Reply(games_menu(_("The rules of which game?"), actions.RulesPage))
        game = load_game(here.pop())
    return Reply(_page(game, _rules_in_use(request, game, given), 0))


def rules_page(request: Request, button: actions.RulesPage) -> Reply:
    game = find_game(button.game)
    if button.page >= len(game.presenter.rules):
        raise Refused("stale")
    options = _rules_in_use(request, game, read_picks(game.options, button.picks))
    return Reply(_page(game, options, button.page), replaces=True)


def score(request: Request) -> Later:
    game = next((game for game in all_games() if game.count_typed_hand), None)
    count = game.counter_under(_rules_in_use(request, game, {})) if game else None
    if count is None:
        raise Refusal(_("No game here has a hand to count."))
    text = request.text

    def counted() -> Reply:
        try:
            sheet = count(text)
        except Refusal as error:
            if len(text) > _SHORTEST_HAND:
                raise
            note = _("For the standings, send `/scores`.")
            raise Refusal(join([error.reason, note], "\n")) from None
        return Reply(Draft(sheet.lines, picture=sheet.picture), "chat")

    return counted


def _rules_in_use(request: Request, game: AnyGame, given: Mapping[str, object]) -> Options:
    """The given rules come first, then the table's, and then those that the chat remembers."""
    here = [table for table in request.work.tables_of(request.chat) if table.game_id == game.id]
    table = request.named_table() or max(
        here, key=lambda table: (table.is_seated(request.person.id), table.id), default=None
    )
    if table and table.game_id == game.id:
        return read_setup(
            game, given, Preferences(house_rules={game.id: dict(table.options)})
        ).options
    return read_setup(game, given, request.chat.preferences).options


def _page(game: AnyGame, options: Options, shown: int) -> Draft:
    def button(label: Text, page: int, chosen: Options) -> DraftButton:
        return DraftButton(
            label, actions.RulesPage(game.id, page, write_picks(game.options, chosen))
        )

    pages = game.presenter.rules_under(options)
    others = [button(page.title, at, options) for at, page in enumerate(pages) if at != shown]
    if game.lesson:
        others.append(learn.start_button(game))
    current = matching_preset(game.options, game.presets, options)
    presets = [
        button(
            _("{preset} rules", preset=preset.label),
            shown,
            {**options, **preset_rules(game.options, game.presets, preset)},
        )
        for preset in game.presets
        if preset is not current
    ]
    heading = bold(dotted(game.title, pages[shown].title, current.label if current else ""))
    return Draft([heading, *pages[shown].lines], [*in_rows(others, 2), *in_rows(presets, 3)])
