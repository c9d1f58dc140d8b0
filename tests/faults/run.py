"""The fault run: real processes and chat libraries on loopback, with everything going wrong.

    python -m tests.faults.run --kills 100 [--jobs 4] [--burst 8] [--postgres] [--keep FOLDER]

The seed fixes the mishaps and the players' dice. Timing and deals still differ from run to run.
"""

import argparse
import asyncio
import itertools
import json
import multiprocessing
import pickle
import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from tests.faults import audit, checks, clocks
from tests.faults.evidence import Evidence
from tests.faults.mishaps import Mishaps
from tests.faults.party import Party
from tests.faults.refusals import Refusals
from tests.faults.visitors import FromAChat, Guest, Watcher
from tests.faults.worker import Worker
from tests.support.discord import DiscordStandIn
from tests.support.page import KEY
from tests.support.postgres import free_port, fresh_database, throwaway_cluster
from tests.support.telegram import TelegramStandIn

# The command, the fewest and most people, and the computers beside them.
GAMES = (
    ("/play shuiyu turn=6s hands=4", 2, 4, 1),
    ("/play wind turn=6s hands=3", 2, 4, 0),
    ("/play changpai turn=6s hands=2", 2, 3, 1),
    ("/play doudizhu turn=6s hands=2", 2, 2, 1),
    ("/play dice turn=6s hands=6 knockout=on", 3, 4, 1),
    ("/play doudizhu grab turn=6s hands=2", 2, 2, 1),
    ("/play dice bar turn=6s hands=4", 2, 3, 1),
)
_PATIENCE = 30  # seconds
_THINK = 0.25  # the longest that a player takes to look again


class Report(NamedTuple):
    breaches: list
    figures: dict
    evidence: Evidence


async def fault_run(folder, *, kills, tables, seed, burst=1, think=_THINK, postgres_url=None):
    """One worker on SQLite, or two on PostgreSQL with a webhook and a Discord shard each."""
    dice, evidence = Random(seed), Evidence()
    switches = {"flood_limits": False, "keep_history": False}
    async with (
        DiscordStandIn(shard_count=2 if postgres_url else 1, **switches) as discord,
        TelegramStandIn(**switches) as telegram,
    ):
        workers = _workers(folder, discord, telegram, postgres_url)
        url = workers[0].database
        audit.install(url)
        parties = _parties(tables, discord, telegram, think, dice)
        visitors = _visitors(parties, [worker.page_root for worker in workers], evidence, dice)
        mishaps = Mishaps(workers, discord, telegram, evidence.outages, Random(dice.random()))
        refusals = Refusals(parties, mishaps.counts, evidence.closures, Random(dice.random()))
        evidence.watch(discord)
        evidence.watch(telegram)
        try:
            for worker in workers:
                await mishaps.start(worker)
            await _sit_down(parties, mishaps)
            async with asyncio.TaskGroup() as tasks:
                visits = [tasks.create_task(visitor.visit()) for visitor in visitors]
                await _play(parties, mishaps, partial(mishaps.strike, kills, burst, refusals))
                found = await _wind_down(url) + await _untrue_pages(visitors)
                for visit in visits:
                    visit.cancel()
            found += await _left_behind(url)
            statuses = [await worker.stop() for worker in workers]
            found += [f"SIGTERM gave the exit status {status}" for status in statuses if status]
        finally:
            for worker in workers:
                await worker.close()
        for server in (discord, telegram):
            found += [f"{server.name} refused: {violation}" for violation in server.violations]
            server.violations.clear()
    found += [f"a worker died:\n{log}" for log in mishaps.deaths]
    found += _log_breaches(workers, discord, telegram)
    evidence.presses = [press for party in parties for press in party.presses]
    evidence.sights += [toast for party in parties for toast in party.toasts]
    evidence.read(url)
    (folder / "evidence.pickle").write_bytes(pickle.dumps(evidence))
    mishaps.counts["double press"] = sum(party.double_presses for party in parties)
    for visitor in visitors:
        mishaps.counts.update(visitor.counts)
    return Report(found + checks.breaches(evidence), _figures(evidence, mishaps, parties), evidence)


def _workers(folder, discord, telegram, postgres_url):
    if not postgres_url:
        return [Worker(folder, discord, telegram)]
    ports = [free_port(), free_port()]
    telegram.updates.workers = [f"http://127.0.0.1:{port}/" for port in ports]
    return [
        Worker(
            folder / f"worker-{shard}",
            discord,
            telegram,
            database=postgres_url,
            DISCORD_SHARD_COUNT=2,
            DISCORD_SHARD_IDS=shard,
            TELEGRAM_WEBHOOK_URL="https://cards.example/telegram",
            TELEGRAM_WEBHOOK_SECRET="the-same-secret-for-all-workers",
            TELEGRAM_WEBHOOK_LISTEN=f"127.0.0.1:{port}",
        )
        for shard, port in enumerate(ports)
    ]


def _parties(count, discord, telegram, think, dice):
    """The games take turns, and so do Discord alone, Telegram alone and both together."""
    names = (f"Player {number:03}" for number in itertools.count(1))
    parties = []
    for number in range(count):
        line, fewest, most, computers = GAMES[number % len(GAMES)]
        both = dice.sample([discord, telegram], 2)
        servers = ([discord], [telegram], both)[(number + number // 3) % 3]
        people = range(dice.randint(fewest, most))
        users = [servers[seat % len(servers)].user(next(names)) for seat in people]
        groups = {
            server: server.thread(server.group(f"Group {number}"), "Cards") for server in servers
        }
        parties.append(Party(line, groups, users, computers, think, Random(dice.random())))
    return parties


def _visitors(parties, roots, evidence, dice):
    """Each party's last, and in every other all but its second. Some have a guest or a watcher."""
    for number, party in enumerate(parties):
        users = party.users[-1:] if number % 2 else [party.users[0], *party.users[2:]]
        kinds = [partial(FromAChat, user) for user in users]
        kinds += [partial(Guest, f"Guest {number}")] * (number % 3 != 2)
        kinds += [Watcher] * (number % 3 != 1)
        party.visitors = [kind(party, roots, evidence, Random(dice.random())) for kind in kinds]
    return [visitor for party in parties for visitor in party.visitors]


async def _sit_down(parties, mishaps):
    mishaps.discord.answer_seconds = 60  # nothing goes wrong until all have sat down
    await asyncio.gather(*(party.sit_down() for party in parties))
    mishaps.discord.answer_seconds, mishaps.telegram.patience = 3, 10


async def _play(parties, mishaps, strike):
    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(party.play()) for party in parties]
        for _second in range(_PATIENCE):  # for a move on each platform and on the page
            if len(_accepted_moves(parties)) < 3:
                await asyncio.sleep(1)
        tasks.create_task(parties[0].walk_out(parties[0].users[1]))  # even the shortest run has one
        await strike()
        for party, task in zip(parties, playing, strict=True):
            party.is_over = True
            task.cancel()


def _accepted_moves(parties):
    """By platform."""
    presses = (press for party in parties for press in party.presses)
    return Counter(p.platform for p in presses if p.accepted and p.data.startswith("move|"))


async def _wind_down(url):
    """Everybody falls silent. Each table must finish its hand by itself, and all be delivered."""
    before, since = None, 0
    while any(left := await asyncio.to_thread(_unfinished, url)):
        if left != before:
            before, since = left, time.monotonic()
        elif time.monotonic() - since > 90:
            return [f"these messages and tables hang: {left}"]
        await asyncio.sleep(0.5)
    return []


async def _untrue_pages(visitors):
    """The tables are at rest. Each page must by now show what a new one would."""

    async def untrue(tab):
        for _try in range(_PATIENCE):
            shown, true = tab.screen, await tab.true_screen() or {"type": "no answer"}
            if shown == true or shown.get("type") == true["type"] == "door":  # which is not live
                return None
            await asyncio.sleep(1)
        return f"a page shows {tab.screen}, and not {true}"

    tabs = [visitor.tabs[0] for visitor in visitors if visitor.tabs]
    return list(filter(None, await asyncio.gather(*map(untrue, tabs))))


async def _left_behind(url):
    """Every page has closed, and so each seat must go back to its chat."""

    def left():
        stored = audit.rows(url, "SELECT document FROM tables")
        seats = [seat for row in stored for seat in audit.summary(row.document)["seats"]]
        return [*audit.rows(url, "SELECT * FROM pages"), *(s for s in seats if s["is_on_page"])]

    for _try in range(_PATIENCE):
        if not (found := await asyncio.to_thread(left)):
            return []
        await asyncio.sleep(1)
    return [f"these are still taken to be on a page: {found}"]


def _unfinished(url):
    """The messages that wait, and the moves of each table that is not closed, paused or a lobby."""
    stored = audit.rows(url, "SELECT document FROM tables WHERE status = 'open'")
    running = {
        table["id"]: (table["dealt"], table["hand"] and len(table["hand"]["moves"]))
        for table in (audit.summary(row.document) for row in stored)
        if not table["is_waiting"]
    }
    return audit.rows(url, "SELECT id FROM outbox ORDER BY id"), running


def _log_breaches(workers, *servers):
    for log in (worker.log for worker in workers):
        yield from (f"the log holds the {s.name} token" for s in servers if s.token in log)
        if key := KEY.search(log) or re.search("auth_date|#j=", log):
            yield f"the log holds a key, launch data or an invitation: {key[0]}"
        if (at := log.find("Traceback")) >= 0:
            yield f"{log.count('Traceback')} tracebacks; the first:\n{log[at - 300 : at + 3000]}"


def _figures(evidence, mishaps, parties):
    copies = checks.settlement_copies(evidence).values()
    in_chats = [sight for sight in evidence.sights if sight.platform != "page"]
    return {
        "mishaps": dict(mishaps.counts),
        "tables": len(evidence.histories),
        "hands": dict(Counter(hand.account[0] for hand in evidence.hands.values())),
        "stored moves": sum(len(hand.record["moves"]) for hand in evidence.hands.values()),
        "seats left": sum(map(checks.departures, evidence.histories.values())),
        "timeouts": len(list(clocks.timeouts(evidence))),
        "429s from the limits": mishaps.discord.flood_refusals + mishaps.telegram.flood_refusals,
        "pictures read": sum(sight.picture is not None for sight in in_chats),
        "frames read": len(evidence.sights) - len(in_chats),
        "hidden prompts": dict(
            Counter(s.platform for s in evidence.sights if s.decision and s.chat != s.reader)
        ),
        "hints": sum(sight.text.startswith("💡") for sight in evidence.sights),
        "presses": len(evidence.presses),
        "moves from boards": sum(p.accepted for p in evidence.presses if p.data.startswith("all|")),
        "acknowledged moves": dict(_accepted_moves(parties)),
        "messages and edits": dict(
            Counter(
                f"{sight.platform} {'private' if sight.reader else 'group'}"
                for sight in in_chats
                if sight.message
            )
        ),
        "settlements": dict(Counter(platforms[0] for platforms in copies if platforms)),
        "settlements posted twice": dict(Counter(c[0] for c in copies if len(c) > 1)),
    }


def _job(folder, seed, postgres_url, **sizes):
    run = fault_run(folder / f"seed-{seed}", seed=seed, postgres_url=postgres_url, **sizes)
    breaches, figures, _evidence = asyncio.run(run)
    return [f"seed {seed}: {breach}" for breach in breaches], figures


def _added_up(figures):
    if not isinstance(figures[0], dict):
        return sum(figures)
    names = dict.fromkeys(name for each in figures for name in each)
    return {name: _added_up([each[name] for each in figures if name in each]) for name in names}


def _as_a_table(given, figures, breaches):
    """For docs/measurements.md."""
    moves, twice = figures["acknowledged moves"], figures["settlements posted twice"]
    options = (
        f"--{name} {getattr(given, name)}" for name in ("kills", "jobs", "burst", "think", "seed")
    )
    cells = {
        "Database": "PostgreSQL, two workers" if given.postgres else "SQLite",
        "Options": f"`{' '.join(options)}`",
        "Kills": f"{figures['mishaps']['kill']:,}",
        "Hands": f"{sum(figures['hands'].values()):,}",
        "Acknowledged moves (on the page)": f"{sum(moves.values()):,} ({moves['page']:,})",
        "Timeouts": f"{figures['timeouts']:,}",
        "Breaches": str(len(breaches)),
        "Settlements posted twice, on Telegram and Discord": ", ".join(
            str(twice.get(name, 0)) for name in ("telegram", "discord")
        ),
    }
    rows = cells.keys(), ["---"] * len(cells), cells.values()
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=100, help="in all")
    parser.add_argument("--jobs", type=int, default=1, help="runs side by side, a seed each")
    parser.add_argument("--burst", type=int, default=1, help="kills after each larger mishap")
    parser.add_argument("--think", type=float, default=_THINK, help="a player's seconds, at most")
    parser.add_argument("--tables", type=int, default=len(GAMES), help="open at once in a run")
    parser.add_argument("--seed", type=int, default=1, help="of the first run")
    parser.add_argument("--postgres", action="store_true", help="two workers on PostgreSQL")
    parser.add_argument("--keep", type=Path, help="a new folder for the logs and the evidence")
    given, started = parser.parse_args(), time.monotonic()
    if given.tables < len(GAMES):
        parser.error(f"--tables must be at least {len(GAMES)}, one for each game and preset")
    seeds = range(given.seed, given.seed + given.jobs)
    with ExitStack() as stack:
        folder = given.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = given.postgres and stack.enter_context(throwaway_cluster())
        urls = [stack.enter_context(fresh_database(server)) if server else None for _ in seeds]
        sizes = {"kills": -(-given.kills // given.jobs), "burst": given.burst, "think": given.think}
        job = partial(_job, folder.resolve(), tables=given.tables, **sizes)
        with ProcessPoolExecutor(given.jobs, multiprocessing.get_context("spawn")) as pool:
            reports = list(pool.map(job, seeds, urls))
    breaches = [breach for found, _figures in reports for breach in found]
    figures = _added_up([figures for _found, figures in reports])
    print(*breaches[:50], f"{len(breaches)} breaches", sep="\n", file=sys.stderr)
    print(json.dumps(figures | {"seconds": round(time.monotonic() - started)}, indent=2))
    print(_as_a_table(given, figures, breaches))
    sys.exit(1 if breaches else 0)


if __name__ == "__main__":
    main()
