"""What is worth telling of a table when it closes. It is noted hand by hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from bot.tables.model import BigHand, LastPlace, Table
from bot.tables.standings import standings, stood_in_for, winners
from games.game import Figure

_MOST_MOMENTS = 3


class Comeback(NamedTuple):
    player: int
    low: LastPlace


class Feat(NamedTuple):
    player: int
    figure: Figure
    value: int


class HandsWon(NamedTuple):
    player: int
    hands: int


Moment: TypeAlias = Comeback | Feat | BigHand | HandsWon


def note(table: Table, result: Sequence[int]) -> None:
    """Call it once the hand is in the standings. A stand-in's deeds are nobody's."""
    notes, absent = table.notes, stood_in_for(table)
    notes.hands += 1
    outcome = table.game.outcome(table.state)
    for index, player in enumerate(table.current.players):
        if player in absent:
            continue
        record = notes.biggest.amount if notes.biggest else 0
        if result[index] >= max(record, 1):
            notes.biggest = BigHand(player, table.dealt, result[index], result[index] == record)
        if index in outcome.winners:
            notes.wins[player] = notes.wins.get(player, 0) + 1
        for figure in _told_figures(table) if outcome.figures else ():
            if value := outcome.figures[index].get(figure.id, 0):
                by_player = notes.feats.setdefault(figure.id, {})
                by_player[player] = figure.merge(by_player.get(player, 0), value)
    *others, last = standings(table)
    if others and last.place and last.place != others[-1].place:
        gap = abs(others[0].tally.amount - last.tally.amount)
        notes.last_places[last.player] = LastPlace(table.dealt, gap)


def moments(table: Table) -> list[Moment]:
    if table.notes.hands != table.played:  # the notes lack its first hands
        return []
    feats, big = _feats(table), table.notes.biggest
    biggest = [big] if big and not big.is_equalled and table.played > 1 else []
    found: list[Moment] = [
        *_comebacks(table),
        *islice(feats, 1),
        *biggest,
        *feats,
        *_most_won(table),
    ]
    return found[:_MOST_MOMENTS]


def _told_figures(table: Table) -> list[Figure]:
    return [f for f in table.game.figures if f.moment and (table.reveal or not f.secret)]


def _comebacks(table: Table) -> Iterator[Comeback]:
    """Being last in the first few hands is no story."""
    for player in winners(table)[:1]:
        low = table.notes.last_places.get(player)
        if low and low.hand > 1 and 3 * low.hand >= table.played:
            yield Comeback(player, low)


def _feats(table: Table) -> Iterator[Feat]:
    for figure in _told_figures(table):
        if by_player := table.notes.feats.get(figure.id):
            player = max(by_player, key=by_player.__getitem__)
            yield Feat(player, figure, by_player[player])


def _most_won(table: Table) -> Iterator[HandsWon]:
    for player, hands in Counter(table.notes.wins).most_common(1):
        if hands > 1:
            yield HandsWon(player, hands)
