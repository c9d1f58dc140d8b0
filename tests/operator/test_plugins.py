"""A broken plug-in costs only its own game."""

import os
import sys
from pathlib import Path

import pytest

from games.registry import GameUnavailable, load_game
from tests.support import launching
from tests.support.discord import DiscordStandIn
from tests.support.plugins import install
from tests.support.process import PAIZHUO, HostProcess
from tests.support.shared import ROOT

BROKEN = {
    "raises": ("raise RuntimeError('no cards')", "no cards"),
    "exits": ("raise SystemExit(3)", "SystemExit(3)"),
    "typo": ("def (", "SyntaxError"),
    "empty": ("", "has no attribute 'GAME'"),
    "nogame": ("GAME = object()", "must be an instance of Game"),
    "misnamed": ("from games.wind import GAME", "must be named as the game's id, wind"),
}


@pytest.fixture(autouse=True)
def plugins(tmp_path, monkeypatch):
    """Installed for child processes only: the broken ones, and the example."""
    folder = tmp_path / "plugins"
    games = [f"{name} = plugin_{name}:GAME" for name in BROKEN]
    install(folder, "some-games", [*games, "highcard = highcard:GAME"])
    for name, (source, _cause) in BROKEN.items():
        (folder / f"plugin_{name}.py").write_text(source)
    path = [folder, ROOT / "examples" / "highcard", *filter(None, sys.path)]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, path)))


def run(*command):
    return launching.run(command, cwd=Path.cwd(), env=dict(os.environ))


def test_doctor_fails_and_names_each_with_its_cause():
    done = run(PAIZHUO, "doctor")
    assert (done.returncode, done.stderr) == (1, "")
    assert "FAIL Games" in done.stdout
    assert "changpai, dice, doudizhu, highcard, shuiyu, wind" in done.stdout
    for name, (_source, cause) in BROKEN.items():
        [line] = [line for line in done.stdout.splitlines() if f"{name} cannot be loaded" in line]
        assert cause in line


async def test_the_other_games_go_on_and_each_fault_is_logged_once(tmp_path):
    async with DiscordStandIn() as server, HostProcess(tmp_path, server) as host:
        group, mei = server.group("Friday"), server.user("Mei")
        await mei.command(group, "/play raises")
        await server.until(lambda: "There is no game called" in server.transcript(group))
        await mei.command(group, "/play highcard")
        await server.until(lambda: group.find(button="Join"))
    assert [host.log.count(f"{name} cannot be loaded") for name in BROKEN] == [1] * len(BROKEN)
    assert "Traceback" not in host.log


def test_a_broken_game_is_unavailable():
    done = run(sys.executable, "-c", "import games.registry as r; r.load_game('exits')")
    assert "GameUnavailable: exits cannot be loaded" in done.stderr


def test_a_game_that_is_not_installed_is_unavailable():
    with pytest.raises(GameUnavailable, match="chess is not installed"):
        load_game("chess")


def test_the_suite_sees_only_the_games_that_ship():
    listing = "import tests.conftest, games.registry as r; print(*[g.id for g in r.all_games()])"
    done = run(sys.executable, "-c", listing)
    assert (done.stdout, done.stderr) == ("shuiyu wind changpai doudizhu dice\n", "")


def test_check_passes_the_example_and_notes_what_it_lacks():
    done = run(PAIZHUO, "check", "highcard")
    assert (done.returncode, done.stderr) == (0, "")
    assert {line.split()[0] for line in done.stdout.splitlines()[:-2]} == {"ok", "note"}


def test_check_fails_with_a_record_that_replay_takes(tmp_path):
    source = """from highcard import HighCard
class Late(HighCard):
    id = "late"
    def timeout_move(self, view, legal):
        return "fold" if view.events else "hold"
GAME = Late()"""
    install(tmp_path / "plugins", "late", ["late = late:GAME"])
    (tmp_path / "plugins" / "late.py").write_text(source)
    done = run(PAIZHUO, "check", "late")
    assert done.returncode == 1
    assert "FAILED       Timeout moves are legal" in done.stdout
    [record] = [line for line in done.stdout.splitlines() if line.startswith("{")]
    (tmp_path / "hand.json").write_text(record)
    assert run(PAIZHUO, "replay", "--json", tmp_path / "hand.json").stdout == '{"result": null}\n'


def test_check_names_why_a_game_does_not_load_or_that_there_is_none():
    done = run(PAIZHUO, "check", "raises")
    assert done.returncode == 1 and "no cards" in done.stdout
    done = run(PAIZHUO, "check", "poker")
    assert done.returncode == 2 and "There is no game called" in done.stderr


def test_check_finds_rules_that_change_with_a_restart(tmp_path, monkeypatch):
    source = """from highcard import HighCard
class Fickle(HighCard):
    id = "fickle"
    def result(self, state):
        return super().result(state) and (hash(state[0].hands) % 5, 0)
GAME = Fickle()"""
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    install(tmp_path / "plugins", "fickle", ["fickle = fickle:GAME"])
    (tmp_path / "plugins" / "fickle.py").write_text(source)
    done = run(PAIZHUO, "check", "fickle", "--rounds", "1")
    assert done.returncode == 1
    assert done.stdout.count("FAILED") == 1 and "After a restart" in done.stdout
