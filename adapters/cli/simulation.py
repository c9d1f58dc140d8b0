"""Runs a simulated match under a progress bar, and prints its tables."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from rich import box
from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

from bot.store.files import cause_of
from games.assignments import Pairs, once_each, split_assignments
from games.errors import Refusal
from games.options import changed_options, expand_preset, find_preset, read_options
from games.registry import find_game, load_game
from games.simulation import Match, Results, Tally, check_players, play_batches
from games.text import excerpt, plain, trim


def read_match(
    name: str, players: str | None, rules: Sequence[str], hands: int, seed: int
) -> Match:
    game = find_game(name)
    levels = ["easy"] * game.seats[0] if players is None else _words(players)
    check_players(game, levels)
    words: list[str] = []
    pairs: Pairs = []
    for rule in rules:
        more_words, more_pairs = split_assignments(
            rule, lambda _name, rest: find_preset(game.presets, rest) is not None
        )
        words += more_words
        pairs += more_pairs
    for word in words:
        if not find_preset(game.presets, word):
            presets = "".join(f" or `{preset.name}`" for preset in game.presets)
            raise Refusal(f"Write a house rule as NAME=VALUE{presets}, not `{excerpt(word)}`.")
    given = once_each([*pairs, *(("preset", word) for word in words)])
    options = read_options(game.options, expand_preset(game.options, game.presets, given))
    return Match(game.id, options, tuple(levels), hands, seed)


def run(match: Match, jobs: int, records: Path | None) -> Tally:
    cores = os.cpu_count() or 1
    tally = Tally.empty(match)
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with _writing(records) as file, progress:
        task = progress.add_task("Playing", total=match.hands)
        match = match._replace(keep_records=file is not None)
        for batch in play_batches(match, min(jobs or cores, cores)):
            tally.add(batch.tally)
            if file:
                file.writelines(json.dumps(record) + "\n" for record in batch.records)
            progress.update(task, completed=tally.hands)
    return tally


def print_json(match: Match, tally: Tally) -> None:
    summary = {
        "game": match.game_id,
        "options": changed_options(load_game(match.game_id).options, match.options),
        "seed": match.seed,
        "hands": tally.hands,
        "decisions": tally.decisions,
        "real_decisions": tally.real_decisions,
        "seconds": tally.seconds,
        "players": [
            {"name": name, **_figures(tally.players[player]), "p99_ms": tally.p99_ms(player)}
            for player, name in enumerate(match.players)
        ],
        "seats": [_figures(results) for results in tally.seats],
        "kinds": dict(tally.kinds.most_common()),
    }
    print(json.dumps(summary))


def print_tables(match: Match, tally: Tally) -> None:
    game = load_game(match.game_id)
    mean = "Points a hand" if game.tally == "points" else "Drinks a hand"
    sign = "+" if game.tally == "points" else ""

    def cells(results: Results) -> tuple[str, str]:
        return (
            f"{results.mean:{sign}.3f} ± {results.ci95:.3f}",
            f"{results.win_rate:.1%} ± {results.win_ci95:.1%}",
        )

    players = _table("Player", mean, "Wins", "Move, p99")
    for player, name in enumerate(match.players):
        slow = tally.p99_ms(player)
        players.add_row(name, *cells(tally.players[player]), f"{slow:.2f} ms" if slow else "–")
    seats = _table("Seat", mean, "Wins")
    for seat, results in enumerate(tally.seats):
        seats.add_row(str(seat), *cells(results))
    kinds = _table("Decided by", "Times", "Per 100 hands")
    for kind, times in tally.kinds.most_common():
        kinds.add_row(escape(kind), f"{times:,}", f"{100 * times / tally.hands:.1f}")

    rules = [f"{k}={v}" for k, v in changed_options(game.options, match.options).items()]
    heading = [plain(game.title), *rules, f"hands: {tally.hands:,}", f"seed: {match.seed}"]
    console = Console(highlight=False)
    console.print(" · ".join(heading), style="bold", markup=False)
    for table in (players, seats, kinds):
        if table.rows:
            console.print()
            console.print(table)
    hands = max(tally.hands, 1)
    console.print(
        f"\nA hand has {tally.decisions / hands:.1f} moves. A player has a choice of moves"
        f" {tally.real_decisions / hands / len(tally.seats):.1f} times in it."
    )
    console.print(
        f"± is a 95% interval. Seat 0 leads. {tally.decisions:,} moves in {tally.seconds:.2f} s."
    )


def _words(typed: str) -> list[str]:
    return re.sub("[,;、]", " ", trim(typed)).split()


def _figures(results: Results) -> dict[str, float]:
    return {
        "mean": results.mean,
        "ci95": results.ci95,
        "win_rate": results.win_rate,
        "win_ci95": results.win_ci95,
        "hands": results.hands,
    }


def _table(first: str, *figures: str) -> Table:
    columns = [Column(heading, justify="right") for heading in figures]
    return Table(first, *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


@contextmanager
def _writing(path: Path | None) -> Iterator[TextIO | None]:
    if path is None:
        yield None
        return
    try:
        with path.open("w", encoding="utf-8", newline="\n") as file:
            yield file
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {cause_of(error, path)}. Give --records another file."
        ) from None
