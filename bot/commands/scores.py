"""`/scores`: this table, tonight, all time, ratings, and a person's own figures."""

import json
from collections.abc import Iterable
from itertools import groupby, pairwise, takewhile

from bot.commands.pad.results import open_pads
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.manager.ratings import week_of
from bot.messages import buttons
from bot.messages.draft import Draft, bold, dotted
from bot.messages.names import labels, unit_name
from bot.messages.standings import as_a_list, listed, numbered, start_note
from bot.pictures.specs import PictureSpec, chart_spec
from bot.store import hands, ledger, ratings
from bot.store.ledger import Total
from bot.store.ratings import Rating
from bot.strings import _
from bot.tables.standings import Standing, Tally, in_order, placed
from games.errors import Refusal
from games.game import AnyGame
from games.registry import all_games
from games.text import Text, excerpt, join, plain, trim

_CHARTED_HANDS = 60
_MOST_RATED = 10


def scores(request: Request) -> Reply:
    whose = trim(request.text)
    if whose in ("me", "my", "mine", "我", "我的"):
        return _own_figures(request)
    if whose:
        raise Refusal(_("`/scores` takes nothing, or `me`, not `{given}`.", given=excerpt(whose)))
    work = request.work
    tables = [table for table in work.tables_of(request.chat) if table.played]
    totals = ledger.totals(work.tx, request.chat.id, work.wall)
    rated = ratings.in_chat(work.tx, request.chat.id)
    seated = [seat.player for table in tables for seat in table.seats]
    known = sorted({total.player for total in totals} | {rating.person for rating in rated})
    names = labels(work.ctx, dict.fromkeys(seated + known))  # namesakes numbered as on the board
    lines = [line for pad in open_pads(work, request.chat) for line in (pad, "")]
    for table in tables:
        lines += [dotted(bold(_("Table #{table}", table=table.id)), start_note(table))]
        lines += [_heading(table.game_id, table.unit), *as_a_list(table, names), ""]
    for period, heading in (("night", _("Tonight")), ("all", _("All time"))):
        if accounts := _accounts([total for total in totals if total.period == period], names):
            lines += [bold(heading), *accounts, ""]
    if rated:
        lines += [bold(_("Ratings")), *_ratings(rated, names, week_of(work.wall)), ""]
    if not lines:
        raise Refusal(_("No hand has been finished here yet."))
    chart = _chart(request, [total for total in totals if total.period == "night"], names)
    own = buttons.command(_("My figures"), "scores", text="me")
    return Reply(Draft(lines[:-1], [[own]], chart=chart), "chat")


def _accounts(totals: Iterable[Total], names: dict[int, Text]) -> list[Text]:
    lines = []
    for (game, unit), group in groupby(sorted(totals), lambda total: (total.game, total.unit)):
        lines += [_heading(game, unit), *listed(_placed(game, group), names)]
    return lines


def _placed(game_id: str, totals: Iterable[Total]) -> list[Standing]:
    return in_order(
        _game(game_id), (Tally(t.player, t.amount, t.hands, t.stood_in) for t in totals)
    )


def _ratings(rated: Iterable[Rating], names: dict[int, Text], week: int) -> list[Text]:
    lines: list[Text] = []
    for game_id, group in groupby(sorted(rated), lambda rating: rating.game):
        places, game = placed(group, lambda rating: -round(rating.points)), _game(game_id)
        lines.append(game.title if game else game_id)
        for place, rating in places[:_MOST_RATED]:
            lines.append(numbered(place, names[rating.person], round(rating.points)))
        if risers := [r for _place, r in places if r.week == week and r.week_gain > 0]:
            gain = max(rating.week_gain for rating in risers)
            name = join([names[r.person] for r in risers if r.week_gain == gain], _(", "))
            lines.append(_("🔥 This week's leader: {name}, up {gain}", name=name, gain=gain))
    return lines


def _heading(game_id: str, unit: str) -> Text:
    game = _game(game_id)
    if game is None:
        return dotted(game_id, unit)
    return _("{name} ({note})", name=game.title, note=unit_name(game, unit))


def _game(game_id: str) -> AnyGame | None:
    """None if it has been uninstalled."""
    return next((game for game in all_games() if game.id == game_id), None)


def _chart(request: Request, night: list[Total], names: dict[int, Text]) -> PictureSpec | None:
    """Tonight's running totals in the game last played, worked back from the sums."""
    latest = hands.latest_in(request.work.tx, request.chat.id, _CHARTED_HANDS) if night else []
    if not latest:
        return None
    account = latest[0].game, latest[0].unit
    night = [total for total in night if (total.game, total.unit) == account]
    places = _placed(account[0], night)
    lines = {standing.player: [standing.tally.amount] for standing in places}
    in_a_row = takewhile(
        lambda pair: pair[0].finished_on - pair[1].finished_on <= ledger.NIGHT_GAP, pairwise(latest)
    )
    tonight = [latest[0], *(before for _hand, before in in_a_row)]
    for hand in [hand for hand in tonight if (hand.game, hand.unit) == account][:-1]:
        gains = dict(zip(json.loads(hand.players), json.loads(hand.record)["result"], strict=True))
        for player, line in lines.items():
            line.insert(0, line[0] - gains.get(player, 0))
    if all(len(line) < 2 for line in lines.values()):
        return None
    language = request.chat.preferences.language
    labelled = {
        f"{place}. {plain(names[t.player], language, request.chat.audience)}": lines[t.player]
        for place, t in places
        if place
    }
    return chart_spec(plain(dotted(_("Tonight"), _heading(*account)), language), labelled)


def _own_figures(request: Request) -> Reply:
    stored = ledger.figures(request.work.tx, request.person.id)
    lines: list[Text] = []
    for game in all_games():
        if game.id in stored:
            figures = {"hands": _("Hands"), "wins": _("Wins")}
            # There is no best until there has been one.
            had = [f for f in game.figures if not f.best or f.id in stored[game.id]]
            named = figures | {figure.id: figure.label for figure in had}
            lines += ["", bold(game.title)] + [
                _("{label}: {value}", label=label, value=stored[game.id].get(name, 0))
                for name, label in named.items()
            ]
    if not lines:
        raise Refusal(_("You have not finished a hand yet."))
    note = _("Figures that would give a hand away are added when its table closes.")
    name = request.person.name_in(request.event.server)
    return Reply(Draft([bold(name or _("My figures")), *lines, "", note]))
