"""The fault run: real processes and chat libraries on loopback, with everything going wrong.

    python -m tests.faults.run --kills 300 --tables 9 --seed 1 [--postgres] [--keep FOLDER]

The seed fixes the mishaps and the players' dice. Timing and deals still differ from run to run.
"""

import argparse
import asyncio
import itertools
import json
import pickle
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import NamedTuple

from tests.faults import audit, checks, clocks
from tests.faults.evidence import Evidence
from tests.faults.mishaps import Mishaps
from tests.faults.party import Party
from tests.faults.refusals import Refusals
from tests.faults.worker import Worker
from tests.support.discord import DiscordStandIn
from tests.support.postgres import free_port, fresh_database, throwaway_cluster
from tests.support.telegram import TelegramStandIn

# The command, the fewest and most people, and the computers beside them.
GAMES = (
    ("/play shuiyu turn=6s hands=4", 2, 4, 1),
    ("/play wind turn=6s hands=3", 2, 4, 0),
    ("/play changpai turn=6s hands=2", 2, 3, 1),
    ("/play doudizhu turn=6s hands=2", 2, 2, 1),
    ("/play dice turn=6s hands=6 knockout=on", 3, 4, 1),
)


class Report(NamedTuple):
    breaches: list
    figures: dict
    evidence: Evidence


async def fault_run(folder, *, kills, tables, seed, postgres_url=None):
    """One worker on SQLite, or two on PostgreSQL with a webhook and a Discord shard each."""
    dice, evidence, started = Random(seed), Evidence(), time.monotonic()
    switches = {"flood_limits": False, "keep_history": False}
    async with (
        DiscordStandIn(shard_count=2 if postgres_url else 1, **switches) as discord,
        TelegramStandIn(**switches) as telegram,
    ):
        workers = _workers(folder, discord, telegram, postgres_url)
        url = workers[0].database
        audit.install(url)
        parties = _parties(tables, discord, telegram, dice)
        mishaps = Mishaps(workers, discord, telegram, evidence.outages, Random(dice.random()))
        refusals = Refusals(parties, mishaps.counts, evidence.closures, Random(dice.random()))
        evidence.watch(discord)
        evidence.watch(telegram)
        try:
            for worker in workers:
                await mishaps.start(worker)
            await _play(parties, mishaps, refusals, kills)
            found = await _wind_down(url, workers)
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
    figures = _figures(evidence, mishaps, parties) | {"seconds": round(time.monotonic() - started)}
    return Report(found + checks.breaches(evidence), figures, evidence)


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


def _parties(count, discord, telegram, dice):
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
        parties.append(Party(line, groups, users, computers, Random(dice.random())))
    return parties


async def _play(parties, mishaps, refusals, kills):
    mishaps.discord.answer_seconds = 60  # nothing goes wrong until all have sat down
    await asyncio.gather(*(party.sit_down() for party in parties))
    mishaps.discord.answer_seconds, mishaps.telegram.patience = 3, 10
    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(party.play()) for party in parties]
        await mishaps.telegram.until(lambda: len(_accepted_moves(parties)) == 2, 300)
        tasks.create_task(parties[0].walk_out(parties[0].users[1]))  # even the shortest run has one
        await mishaps.strike(kills, refusals)
        for party, task in zip(parties, playing, strict=True):
            party.is_over = True
            task.cancel()


def _accepted_moves(parties):
    """By platform."""
    presses = (press for party in parties for press in party.presses)
    return Counter(p.platform for p in presses if p.accepted and p.data.startswith("move|"))


async def _wind_down(url, workers):
    """Everybody falls silent. Each table must finish its hand by itself, and all be delivered."""
    found, before, since = [], None, 0
    while any(left := await asyncio.to_thread(_unfinished, url)):
        if left != before:
            before, since = left, time.monotonic()
        elif time.monotonic() - since > 90:
            found.append(f"these messages and tables hang: {left}")
            break
        await asyncio.sleep(0.5)
    statuses = [await worker.stop() for worker in workers]
    return found + [f"SIGTERM gave the exit status {status}" for status in statuses if status]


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
        if (at := log.find("Traceback")) >= 0:
            yield f"{log.count('Traceback')} tracebacks; the first:\n{log[at - 300 : at + 3000]}"


def _figures(evidence, mishaps, parties):
    copies = checks.settlement_copies(evidence).values()
    return {
        "mishaps": dict(mishaps.counts),
        "tables": len(evidence.histories),
        "hands": dict(Counter(hand.account[0] for hand in evidence.hands.values())),
        "stored moves": sum(len(hand.record["moves"]) for hand in evidence.hands.values()),
        "seats left": sum(map(checks.departures, evidence.histories.values())),
        "timeouts": len(list(clocks.timeouts(evidence))),
        "429s from the limits": mishaps.discord.flood_refusals + mishaps.telegram.flood_refusals,
        "pictures read": sum(sight.picture is not None for sight in evidence.sights),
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
                for sight in evidence.sights
                if sight.message
            )
        ),
        "settlements": dict(Counter(platforms[0] for platforms in copies if platforms)),
        "settlements posted twice": dict(Counter(c[0] for c in copies if len(c) > 1)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=300)
    parser.add_argument("--tables", type=int, default=9, help="how many are open at once")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgres", action="store_true", help="two workers on PostgreSQL")
    parser.add_argument("--keep", type=Path, help="a new folder for the logs and the evidence")
    given = parser.parse_args()
    if given.tables < len(GAMES):
        parser.error(f"--tables must be at least {len(GAMES)}, one for each game")
    with ExitStack() as stack:
        folder = given.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = None
        if given.postgres:
            url = stack.enter_context(fresh_database(stack.enter_context(throwaway_cluster())))
        sizes = {"kills": given.kills, "tables": given.tables, "seed": given.seed}
        report = asyncio.run(fault_run(folder.resolve(), postgres_url=url, **sizes))
    print(*report.breaches[:50], f"{len(report.breaches)} breaches", sep="\n", file=sys.stderr)
    print(json.dumps(report.figures, indent=2))
    sys.exit(1 if report.breaches else 0)


if __name__ == "__main__":
    main()
