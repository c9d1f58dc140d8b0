"""Runs the safety contract under a progress bar, and prints a line for each check."""

import json
from itertools import product
from textwrap import indent

from rich.console import Console
from rich.progress import track
from rich.text import Text

from games.contract.checks import CHECKS, NOTES, PARTS, SECRETS
from games.contract.hands import setups
from games.contract.running import Report, check_hands, check_parts, check_restart, conclude
from games.registry import broken_games, find_game, game_called

_STYLES = {"ok": "green", "FAILED": "bold red", "not checked": "yellow", "note": "cyan"}
_LEAST_ROUNDS, _ROUNDS_IN_ALL = 3, 40
_MARGIN = max(map(len, _STYLES)) + 2


def check(name: str, rounds: int | None, seed: int) -> bool:
    if not game_called(name):
        for fault in broken_games():
            if fault.startswith(f"{name} "):
                _print("FAILED", "The game loads", fault)
                return False
    game = find_game(name)
    report = check_parts(game)
    if report.faults:  # hands could not be set up, or every check would repeat the fault
        _print("FAILED", PARTS, report.faults[PARTS].why)
        return False
    console = Console(stderr=True)
    tables = setups(game)
    rounds = rounds or max(_LEAST_ROUNDS, _ROUNDS_IN_ALL // len(tables))
    work = list(product(range(seed * rounds, (seed + 1) * rounds), tables))
    for turn, setup in track(
        work, "Checking", console=console, transient=True, disable=not console.is_terminal
    ):
        check_hands(report, setup, turn)
    check_restart(report)
    _print_report(conclude(report))
    return not report.faults


def _print_report(report: Report) -> None:
    for check in [check for check in CHECKS if check != NOTES]:
        if fault := report.faults.get(check):
            _print("FAILED", check, fault.why)
            for record in fault.records:
                print(json.dumps(record.to_json()))
        elif not report.hands and check != PARTS:
            _print("not checked", check)
        elif check == SECRETS and report.unchecked:
            _print("not checked", check, _where_unchecked(report))
        else:
            _print("ok", check)
    for note in report.notes:
        _print("note", note)
    print(
        f"\nHands: {len(report.hands):,}. Seat counts and house rules: "
        f"{len(report.secrets_checked)}. Failed checks: {len(report.faults)}."
    )
    if any(fault.records for fault in report.faults.values()):
        print("`paizhuo replay FILE` steps through a record, once its line is saved in a file.")


def _where_unchecked(report: Report) -> str:
    is_everywhere = len(report.unchecked) == len(report.secrets_checked)
    where = "" if is_everywhere else f" at {', '.join(map(str, report.unchecked))}"
    return f"No hidden cards could be swapped{where}. If there are any, define `lookalike`."


def _print(verdict: str, check: str, detail: str = "") -> None:
    line = Text.assemble((verdict.ljust(_MARGIN), _STYLES[verdict]), check)
    Console(soft_wrap=True).print(line)
    if detail:
        print(indent(detail, " " * _MARGIN))
