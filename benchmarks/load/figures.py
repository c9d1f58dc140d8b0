"""What a run's window comes to."""

import math

from benchmarks.load import arrivals
from benchmarks.load.run import NEWCOMERS

PROMPT_SECONDS = 2


def figures(run):
    """The rows of the report, by name."""
    start, end = run.start, run.end

    def is_measured(press):
        return start.at <= press.at < end.at

    def waits(pair):
        pairs = [(move, at) for table in run.tables for move, at in pair(table)]
        found = [(move, at) for move, at in pairs if is_measured(move)]
        seconds = sorted(min(at, run.stopped_at) - move.at for move, at in found)
        missing = sum(at == arrivals.NEVER for _, at in found)
        return seconds, f"({len(found)} in all, {missing} never came)"

    presses = [press for table in run.tables for press in table.presses if is_measured(press)]
    pressed = sum(press.is_move for press in presses)
    lone = sum(start.at <= at < end.at for table in run.tables for at in table.lone_moves)
    moves = pressed + lone
    if not moves:
        raise SystemExit("Nobody moved in the measured window. Try more --seconds.")
    playing = sum(any(map(is_measured, table.presses)) for table in run.tables)
    calls = end.calls - start.calls
    kinds = ", ".join(f"{kind} {count / moves:.2f}" for kind, count in calls.most_common())
    prompts, of_prompts = waits(arrivals.prompts)
    settlements, of_settlements = waits(arrivals.settlements)
    boards, of_boards = waits(arrivals.boards)
    on_time = sum(wait <= PROMPT_SECONDS for wait in prompts)
    acknowledgements = sorted(press.acknowledged_in for press in presses)
    return {
        "Tables, and those that played in the window": f"{len(run.tables)}, {playing}",
        "Moves a second": f"{moves / (end.at - start.at):.1f}",
        "Of them, lone moves made for the player": share(lone, moves),
        "Presses made in the group": share(sum(p.is_hidden for p in presses), len(presses)),
        "Rationed calls a move": f"{calls.total() / moves:.2f} ({kinds})",
        "Calls refused": share(end.refusals - start.refusals, calls.total()),
        "Calls refused with a 429": share(end.flood_refusals - start.flood_refusals, calls.total()),
        "Move to prompt: median, 95th, 99th percentile": percentiles(prompts, 0.5, 0.95, 0.99),
        f"Prompts within {PROMPT_SECONDS} s": f"{share(on_time, len(prompts))} {of_prompts}",
        "Players timed out": sum(len(arrivals.timed_out(table)) for table in run.tables),
        "Presses that made no move": len(presses) - pressed,
        "Last move to settlement: median, worst": (
            f"{percentiles(settlements, 0.5, 1)} {of_settlements}"
        ),
        "Move to board: median, worst": f"{percentiles(boards, 0.5, 1)} {of_boards}",
        "Press to acknowledgement: median, 99th percentile": (
            percentiles(acknowledgements, 0.5, 0.99)
        ),
        "The bot's CPU a move": f"{1000 * (end.host_cpu - start.host_cpu) / moves:.1f} ms",
        "The benchmark's own": f"{1000 * (end.own_cpu - start.own_cpu) / moves:.1f} ms",
        "`/play` told that the host is busy": f"{run.told_busy} of {NEWCOMERS} times",
    }


def percentiles(ordered, *shares):
    if not ordered:
        return "none"
    return ", ".join(f"{ordered[math.ceil(part * len(ordered)) - 1]:.2f} s" for part in shares)


def share(part, whole):
    return f"{part / whole:.1%}" if whole else "none"
