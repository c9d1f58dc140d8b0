"""`replay`, `verify` and `simulate`, run as a user runs them."""

import json
import re
import shlex

import pytest

from tests.support import launching
from tests.support.exports import exported, swap_cards
from tests.support.playouts import GAMES, Setup
from tests.support.shared import ROOT, cases, shared_file

PAGE = (ROOT / "docs" / "records.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
WIND = Setup("wind", 3)


def paizhuo(line, given="", **environment):
    command, environment = [launching.PAIZHUO, *shlex.split(line)], environment | {"COLUMNS": "100"}
    run = launching.run(command, cwd=ROOT, env=environment, typed=given.encode())
    assert "Traceback" not in run.stderr
    return run


def lines_of(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("game", ["shuiyu", "wind", "changpai"])
def test_replay_agrees_with_every_case(game):
    run = paizhuo(f"replay --json '{shared_file(f'cases/{game}.jsonl')}'")
    printed = [json.loads(line) for line in run.stdout.splitlines()]
    for line in printed:
        assert line.get("error", {"reason": "none needed"}).pop("reason")
    assert printed == [case["expect"] for case in cases(game)]
    assert run.returncode == 1


def test_replay_tells_the_documented_record_as_documented():
    run = paizhuo("replay -", EXAMPLE)
    assert run.returncode == 0
    assert f"```text\n{run.stdout}```" in PAGE


def test_replay_tells_every_game_even_on_a_console_without_symbols():
    records = [exported(Setup(game.id, game.seats[0])) for game in GAMES]
    run = paizhuo("replay --moves -", lines_of(*records), PYTHONIOENCODING="ascii")
    assert run.stdout.count("Seat 1: ") >= len(GAMES)
    assert run.stdout.endswith(f"{len(GAMES)} finished, 0 unfinished, 0 failed.\n")


def test_replay_names_the_line_and_move_of_each_failure_and_goes_on():
    good = json.loads(EXAMPLE)
    illegal = good | {"moves": ["0 play 4D", "1 play 3C"]}
    run = paizhuo("replay -", "oops\n" + lines_of(illegal, good))
    first, second, *rest = run.stdout.splitlines()
    assert first.startswith("Line 1: failed. This is not JSON")
    assert second.startswith('Line 2: failed. moves[1], "1 play 3C": 3♣ does not beat 4♦.')
    assert rest == ["Line 3: finished. Result [10, -10].", "1 finished, 0 unfinished, 2 failed."]
    assert run.returncode == 1


def test_verify_passes_closed_tables_and_counts_skipped_hands():
    other = exported(Setup("changpai", 3), secret="f" * 64, table="13")
    run = paizhuo("verify -", lines_of(exported(WIND, 1), other, exported(WIND, 4)))
    assert run.returncode == 0
    for part in ("Table 12: 2 verified, 0 failed", "skipped: 2", "Table 13: 1 verified", "lobby"):
        assert part in run.stdout


def test_verify_fails_each_kind_of_tampering_and_goes_on():
    unrevealed = exported(WIND, 4)
    del unrevealed["proof"]["secret"]
    failures = {
        "the shuffle gives": swap_cards(exported(WIND, 2)),
        "commitment differs": exported(WIND, 3, secret="f" * 64),
        "there twice": exported(WIND, 1),
        "not revealed": unrevealed,
        "its moves give": exported(WIND, 5) | {"result": [0, 0, 0]},
        "no proof": json.loads(EXAMPLE),
    }
    run = paizhuo("verify -", lines_of(exported(WIND, 1), *failures.values(), exported(WIND, 6)))
    for reason, line in zip(failures, run.stdout.splitlines(), strict=False):
        assert reason in line
    assert "Table 12: 2 verified, 5 failed" in run.stdout
    assert "Every deal" not in run.stdout
    assert run.returncode == 1


@pytest.mark.parametrize(("posted", "status"), [("A8AE6E6EE929ABEA", 0), ("0" * 16, 1), ("a8", 2)])
def test_verify_compares_the_commitment_from_the_lobby(posted, status):
    assert paizhuo(f"verify - --commitment {posted}", lines_of(exported(WIND))).returncode == status


def test_simulate_prints_json_and_writes_records_that_replay(tmp_path):
    path = tmp_path / "hands.jsonl"
    line = "simulate wind --hands 25 --seed 3 --players easy,random -o base=5 -o draw=on --jobs 2"
    summary = json.loads(paizhuo(f"{line} --records '{path}' --json").stdout)
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert summary["hands"] == len(records) == 25
    assert summary["decisions"] == sum(len(record["moves"]) for record in records)
    assert summary["seconds"] > 0
    assert [player["name"] for player in summary["players"]] == ["easy", "random"]
    assert all(0 < player["mean"] ** 2 <= 25 and player["ci95"] for player in summary["players"])
    assert records[0]["options"] == {"base": 5, "draw": "on"}
    assert paizhuo(f"replay '{path}'").returncode == 0


def test_simulate_reads_numbers_and_rules_as_they_are_typed(tmp_path):
    line = f"simulate wind --hands 五 --players easy、random --records '{tmp_path}/hands'"
    assert paizhuo(f"{line} -o 'base = 1,000, Draw=yes'").returncode == 0
    records = map(json.loads, (tmp_path / "hands").read_text().splitlines())
    assert [record["options"] for record in records] == [{"base": 1000, "draw": "on"}] * 5


def test_simulate_prints_its_tables():
    run = paizhuo("simulate 接风 --hands 20 --players 'Easy, random'")
    assert re.search(r"easy +[+-][\d.]+ ± [\d.]+ +[\d.]+% ± [\d.]+% +[\d.]+ ms", run.stdout)
    assert "Seat" in run.stdout and "out with a single" in run.stdout
    assert (run.returncode, run.stderr) == (0, "")


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("replay nowhere.jsonl", "Name a file of records"),
        ("verify .", "Name a file of records"),
        ("replay -", "no records in standard input"),
        ("simulate poker", "The games are"),
        ("simulate wind --players easy", "2 to 10 players, not 1"),
        ("simulate wind --players easy,clever", "random, easy, strong"),
        ("simulate wind -o draw", "NAME=VALUE"),
        ("simulate wind -o draw=twice", "Choose one of: off, on"),
        ("simulate wind -o draw=on -o draw=off", "draw is given twice"),
        ("simulate wind -o 'base=5 big'", "cannot be 5 big"),
        ("simulate wind --hands 5 --hands 6", "--hands is given twice"),
        ("simulate wind --hands 1.000", "--hands"),
        ("simulate wind --records .", "Give --records another file"),
    ],
)
def test_wrong_use_exits_with_2_and_a_remedy(line, remedy):
    run = paizhuo(line)
    assert (run.returncode, run.stdout) == (2, "")
    assert remedy in run.stderr
