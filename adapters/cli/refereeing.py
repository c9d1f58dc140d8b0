"""What `replay` and `verify` print. Each report says whether every record passed."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

import typer

from adapters.cli.record_files import Entry, UnreadableFile, read_entries
from games.errors import Refusal
from games.options import changed_options
from games.presentation import Scene
from games.proof import Proof, TableAudit, check_deal
from games.records import Record, referee
from games.text import Text, excerpt, join, plain


def check_file(name: str, report: Callable[[Iterator[Entry]], bool]) -> None:
    try:
        passed = report(read_entries(name))
    except UnreadableFile as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(2) from None
    if not passed:
        raise typer.Exit(1)


def report_json(entries: Iterator[Entry]) -> bool:
    passed = True
    for entry in entries:
        verdict = _verdict(entry)
        passed &= "error" not in verdict
        print(json.dumps(verdict), flush=True)
    return passed


def report_hands(entries: Iterator[Entry], moves: bool) -> bool:
    opening = list(islice(entries, 2))
    counts: Counter[str] = Counter()
    for entry in chain(opening, entries):
        verdict = _verdict(entry)
        error = verdict.get("error")
        if (moves or len(opening) == 1) and (not error or error["move"] is not None):
            for line in _story(Record.from_json(entry.data), error and error["move"]):
                print(plain(line))
        if error:
            status, detail = "failed", _explain(error, entry)
        elif verdict["result"] is None:
            status, detail = "unfinished", "Every move so far is legal."
        else:
            status, detail = "finished", f"Result {verdict['result']}."
        counts[status] += 1
        print(f"Line {entry.line}: {status}. {detail}" + "\n" * moves)
    if len(opening) > 1:
        print(", ".join(f"{counts[s]:,} {s}" for s in ("finished", "unfinished", "failed")) + ".")
    return not counts["failed"]


def report_deals(entries: Iterator[Entry], posted: str | None) -> bool:
    tables: dict[str, TableAudit] = {}
    passed: Counter[str] = Counter()
    failed: Counter[str | None] = Counter()
    for entry in entries:
        table, place = None, f"Line {entry.line}"
        try:
            if entry.fault:
                raise Refusal(entry.fault)
            proof = Proof.from_json(entry.data)
            table = proof.table
            place += f", table {excerpt(table)}, hand {proof.hand}"
            tables.setdefault(table, TableAudit(proof.commitment)).add(proof)
            _check_hand(entry, proof, posted)
            passed[table] += 1
        except Refusal as refusal:
            failed[table] += 1
            print(f"{place}: failed. {refusal}")
    for table, audit in tables.items():
        print(f"Table {excerpt(table)}: {passed[table]:,} verified, {failed[table]:,} failed.")
        print(f"  Commitment {audit.commitment}")
        if audit.absent:
            print(f"  Hand numbers skipped: {audit.absent:,} (voided, or left out of this file).")
    if not failed:
        print("Every deal follows from its commitment.")
        if posted is None:
            print("Now compare the commitment with the seal that the lobby showed.")
    return not failed


def _check_hand(entry: Entry, proof: Proof, posted: str | None) -> None:
    if posted is not None and not proof.commitment.startswith(posted):
        raise Refusal("The commitment is not the one given with --commitment.")
    assert isinstance(entry.data, dict)
    check_deal(entry.data)
    if error := referee(entry.data).get("error"):
        raise Refusal(_explain(error, entry))


def _verdict(entry: Entry) -> dict[str, Any]:
    return {"error": {"move": None, "reason": entry.fault}} if entry.fault else referee(entry.data)


def _explain(error: dict[str, Any], entry: Entry) -> str:
    if error["move"] is None:
        return str(error["reason"])
    assert isinstance(entry.data, dict)
    move = excerpt(entry.data["moves"][error["move"]])
    return f'moves[{error["move"]}], "{move}": {error["reason"]}'


def _story(record: Record, stop: int | None) -> Iterator[Text]:
    """The deal, what the table saw before move `stop`, and any settlement."""
    game, options, deal, moves = record
    presenter = game.presenter
    rules = [f"{name}={value}" for name, value in changed_options(game.options, options).items()]
    yield join([game.title, *rules], " · ")
    names = [f"Seat {seat}" for seat in range(len(deal.hands))]
    dealt = game.start(deal, options)
    for seat, name in enumerate(names):
        yield join([name, presenter.cards(game.view(dealt, seat))], ": ")
    yield ""
    state = record._replace(moves=moves[:stop]).replay()
    view, result = game.view(state, None), game.result(state)
    totals = [game.starting_total(options) + change for change in result or [0] * len(names)]
    scene = Scene(names, totals)
    yield from (presenter.event(event, scene) for event in view.events)
    if result is not None:
        yield ""
        yield from presenter.settlement(view, scene).lines
    yield ""
