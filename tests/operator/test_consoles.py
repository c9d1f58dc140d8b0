"""Consoles that are not in UTF-8, as on Windows, and command lines that the host refuses."""

import io
import re
import subprocess

import pytest

from adapters.console import legible
from games.registry import all_games
from tests.support.terminal import PAIZHUO, Player

HAND = "123b 456t 789t 456w 999b 55t (777w) [RRRR]!", "--flips", "2w 3w", "--win", "2b"


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def shown_in(encoding, player, *words, typed=""):
    environment = player.environment | {"PYTHONIOENCODING": encoding}
    done = subprocess.run(
        [*PAIZHUO, *words], input=typed, capture_output=True, encoding=encoding, env=environment
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    ("encoding", "cards"),
    [("cp936", "4万 5万 6万 | 5条 5条"), ("cp437", "4t 5t 6t | 7t 8t 9t | 1b »2b 3b")],
)
def test_a_count_can_be_read_in_chinese_or_else_in_english(player, encoding, cards):
    shown = shown_in(encoding, player, "score", *HAND, "--language", "zh")
    assert cards in shown and "?" not in shown


def test_a_piped_game_has_cards_that_can_be_read_and_takes_the_console_s_chinese(player):
    shown = shown_in("cp936", player, "play", "shuiyu", typed="规则\n")
    assert re.search(r"(\b(10|[2-9AJQK])[SHCD]\b.*){4}", shown)
    assert "> 规则" in shown and not re.search(r"\b(10|[2-9AJQK])\?", shown)


@pytest.mark.parametrize("game", [game.id for game in all_games()])
def test_no_sign_of_any_game_is_lost_in_ascii(paizhuo, monkeypatch, game):
    paizhuo(None, "simulate", game, "--hands", 3, "--records", "hands.jsonl")
    told = paizhuo(None, "replay", "--moves", "hands.jsonl").stdout
    told = re.sub(r"(?<!\d)[\u4e00-\u9fff]+", "", told)  # the games' Chinese names
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert "3 finished" in told and legible(told).count("?") == told.count("?")


def test_a_refused_command_line_starts_nothing_else(player):
    done = player.run("pad", "Mei", "Jon", lines=["1"])
    assert (done.returncode, done.stdout.strip()) == (2, "")
    assert "3 to 4 names" in done.stderr


def test_a_pad_without_names_is_no_game_either(player):
    assert "Shui Yu" not in player.play("pad", lines=["9"])
