"""`/scores`: the night and the table in hand, with each game's ledger and ratings a tap deeper."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise, takewhile

from bot.commands.figures import own_figures
from bot.commands.pad.results import open_pads
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.manager.ratings import week_of
from bot.manager.unit_of_work import BrokenTable, read_table
from bot.messages import actions, buttons, night
from bot.messages.draft import Draft, DraftButton, bold, dotted
from bot.messages.names import labels, unit_name
from bot.messages.standings import as_a_list, listed, shown_of, start_note
from bot.pictures.specs import PictureSpec, chart_spec
from bot.store import hands, ledger, ratings, tables
from bot.store.hands import StoredHand
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.model import Table
from bot.tables.night import points
from bot.tables.standings import Standing, Tally, by_points, in_order
from games.errors import Refusal
from games.game import AnyGame
from games.registry import all_games
from games.rows import in_rows
from games.text import Text, excerpt, join, plain, trim

_LATEST_HANDS = 60  # for the chart and the best moment
_MOST_GAMES, _MOST_PADS, _MOST_UNITS = 12, 2, 2


def scores(request: Request) -> Reply:
    whose = trim(request.text)
    if whose in ("me", "my", "mine", "我", "我的"):
        return own_figures(request)
    if whose:
        raise Refusal(_("`/scores` takes nothing, or `me`, not `{given}`.", given=excerpt(whose)))
    return Reply(_Scores(request).front(), "asker" if request.is_press else "chat")


def page(request: Request, button: actions.ScoresPage) -> Reply:
    pages = _Scores(request)
    draft = pages.of_game(button.game) if button.game else pages.front()
    return Reply(draft, "asker" if request.event.ephemeral else "chat", replaces=True)


class _Scores:
    """Each list has its first few, and the asker's own place."""

    def __init__(self, request: Request) -> None:
        self._work, self._chat, self._asker = request.work, request.chat, request.person.id
        self._open = [table for table in self._work.tables_of(self._chat) if table.played]
        self._latest = hands.latest_in(self._work.tx, self._chat.id, _LATEST_HANDS)
        self._tonight = _of_one_night(self._latest, self._work.wall)

    def front(self) -> Draft:
        work, pads = self._work, open_pads(self._work, self._chat)[:_MOST_PADS]
        games = ledger.games(work.tx, self._chat.id)[:_MOST_GAMES]
        if not (pads or self._latest or self._open or games):
            raise Refusal(_("No hand has been finished here yet."))
        card = self._night() if self._tonight else Draft([])
        lines = [*card.lines, *[""] * bool(card.lines), *self._last_played(), *pads]
        if not lines:  # the hands have been pruned, and the totals stay
            lines = list(self.of_game(games[0]).lines)
        row = [
            DraftButton(_title(game), actions.ScoresPage(game))
            for game in games
            if actions.fits(game)
        ]
        row.append(buttons.command(_("My figures"), "scores", text="me"))
        return Draft(lines, in_rows(row, 3), chart=card.chart)

    def of_game(self, game_id: str) -> Draft:
        ever = ledger.totals(self._work.tx, self._chat.id, "all", game_id)
        if not ever:
            raise Refused("stale")
        lines = [bold(_title(game_id))]
        for heading, totals in ((_("Tonight"), self._of_tonight(game_id)), (_("All time"), ever)):
            units = Counter(total.unit for total in totals).most_common(_MOST_UNITS)
            for unit, _players in units:
                lines.append(dotted(bold(heading), _unit(game_id, unit)))
                lines += self._list(_placed(game_id, unit, totals))
        back = DraftButton(_("◀ Back"), actions.ScoresPage())
        return Draft([*lines, *self._ratings(game_id)], [[back]], chart=self._chart(game_id))

    def _night(self) -> Draft:
        work, totals = self._work, self._of_tonight(None)
        earned = Counter({t.player: t.amount for t in totals if t.game == ledger.NIGHT})
        for table in self._open:
            if any(hand.table_id == table.id for hand in self._tonight):
                earned.update(points(table))
        forfeits = Counter[tuple[int, str]]()
        for total in totals:
            if total.unit and total.player > 0:
                forfeits[total.player, total.unit] += total.amount
        most = [
            (player, amount, _unit_word(totals, unit))
            for (player, unit), amount in (+forfeits).most_common(1)
        ]
        return night.card(work.ctx, by_points(earned), self._asker, most, self._tables_tonight)

    def _last_played(self) -> list[Text]:
        """An open table, the asker's if they have one, or else the last game's totals."""
        # The ledger does not know who outlasted whom.
        knockout = [table for table in self._tables_tonight[:1] if table.is_knockout]
        if shown := self._open or knockout:
            table = max(shown, key=lambda table: (table.is_seated(self._asker), table.id))
            about = _title(table.game_id), _unit(table.game_id, table.unit), start_note(table)
            heading = dotted(bold(_("Table #{table}", table=table.id)), *about)
            return [heading, *as_a_list(table, self._work.ctx, self._asker)]
        for hand in self._latest[:1]:
            period = "night" if self._tonight else "all"
            totals = ledger.totals(self._work.tx, self._chat.id, period, hand.game)
            when = _("Tonight") if self._tonight else _("All time")
            heading = dotted(bold(_title(hand.game)), when, _unit(hand.game, hand.unit))
            return [heading, *self._list(_placed(hand.game, hand.unit, totals))]
        return []

    def _ratings(self, game_id: str) -> list[Text]:
        rated = ratings.in_chat(self._work.tx, self._chat.id, game_id)
        if not rated:
            return []
        lines = [
            bold(_("Ratings")),
            *self._list(by_points({r.person: round(r.points) for r in rated})),
        ]
        gains = {r.person: r.week_gain for r in rated if r.week == week_of(self._work.wall)}
        if (gain := max(gains.values(), default=0)) > 0:
            risers = [person for person in gains if gains[person] == gain][:3]
            name = join(labels(self._work.ctx, risers).values(), _(", "))
            lines.append(_("🔥 This week's leader: {name}, up {gain}", name=name, gain=gain))
        return lines

    def _list(self, places: Sequence[Standing]) -> list[Text]:
        shown = shown_of(places, self._asker)
        return listed(places, self._names(shown), shown)

    def _names(self, places: Iterable[Standing]) -> dict[int, Text]:
        """Namesakes are numbered as they are on the board."""
        players = {standing.player for standing in places}
        seated = [s.player for table in self._open for s in table.seats if s.player in players]
        return labels(self._work.ctx, dict.fromkeys(seated + sorted(players)))

    def _of_tonight(self, game_id: str | None) -> list[ledger.Total]:
        return (
            ledger.totals(self._work.tx, self._chat.id, "night", game_id) if self._tonight else []
        )

    @cached_property
    def _tables_tonight(self) -> list[Table]:
        found: list[Table] = []
        for table_id in dict.fromkeys(hand.table_id for hand in self._tonight):
            with suppress(BrokenTable):  # its game may have been uninstalled
                found += map(read_table, filter(None, [tables.get(self._work.tx, table_id)]))
        return found

    def _chart(self, game_id: str) -> PictureSpec | None:
        """Tonight's running totals, worked back from the sums."""
        played = [hand for hand in self._tonight if hand.game == game_id]
        played = [hand for hand in played if hand.unit == played[0].unit]
        if len(played) < 2:
            return None
        places = _placed(game_id, played[0].unit, self._of_tonight(game_id))
        shown = [standing for standing in shown_of(places, self._asker) if standing.place]
        lines = {standing.player: [standing.tally.amount] for standing in shown}
        for hand in played[:-1]:
            gains = hand.gains
            for player, line in lines.items():
                line.insert(0, line[0] - gains.get(player, 0))
        language, names = self._chat.preferences.language, self._names(shown)
        labelled = {
            f"{s.place}. {plain(names[s.player], language, self._chat.audience)}": lines[s.player]
            for s in shown
        }
        title = dotted(_("Tonight"), _title(game_id), _unit(game_id, played[0].unit))
        return chart_spec(plain(title, language), labelled) if labelled else None


def _of_one_night(latest: Sequence[StoredHand], now: float) -> list[StoredHand]:
    """Those since the last long gap, the newest first."""
    gaps = pairwise([now, *(hand.finished_on for hand in latest)])
    return list(latest[: len(list(takewhile(lambda g: g[0] - g[1] <= ledger.NIGHT_GAP, gaps)))])


def _placed(game_id: str, unit: str, totals: Iterable[ledger.Total]) -> list[Standing]:
    tallies = (Tally(t.player, t.amount, t.hands, t.stood_in) for t in totals if t.unit == unit)
    return in_order(_game(game_id), tallies)


def _title(game_id: str) -> Text:
    return game.title if (game := _game(game_id)) else game_id


def _unit(game_id: str, unit: str) -> Text:
    return unit_name(game, unit) if (game := _game(game_id)) else unit


def _unit_word(totals: Iterable[ledger.Total], unit: str) -> Text:
    game = _game(next(total.game for total in totals if total.unit == unit))
    return next(
        (o.describe(unit) for o in (game.options if game else ()) if o.name == "unit"), unit
    )


def _game(game_id: str) -> AnyGame | None:
    """None if it has been uninstalled."""
    return next((game for game in all_games() if game.id == game_id), None)
