import re
import subprocess

import pytest
from rich.cells import cell_len

from games.registry import all_games
from tests.support.terminal import PAIZHUO, PATIENCE

GAMES = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
FIRST_CHOICES = ["1"] * 300


def answers(output):
    """What follows each prompt, by the line typed there."""
    return dict(part.partition("\n")[::2] for part in re.split(r"(?m)^> ", output)[1:])


@GAMES
def test_numbers_alone_play_hands_that_export_and_verify(player, game):
    arguments = ("play", game.id, "hands=2", "--level", "easy")
    output = player.play(*arguments, lines=FIRST_CHOICES, COLUMNS="32")
    assert "The table is closed." in output
    assert "\x1b" not in output
    assert max(map(cell_len, output.splitlines())) <= 32
    exported = player.run("export").stdout
    assert len(exported.splitlines()) == 2
    assert player.run("verify", "-", lines=[exported]).returncode == 0


@GAMES
def test_a_lesson_takes_typed_moves_and_leads_to_an_untimed_table(player, game):
    moves = [step.move for step in game.lesson.steps if step.seat == game.lesson.learner]
    output = player.play("learn", game.id, lines=[*moves, ""])
    assert f"step {len(moves)} of {len(moves)}" in output
    real = answers(output.partition("Play for real")[2].rpartition("> ")[0])[""]
    assert "hand 1" in real
    assert "1 hour a turn" in real


def test_a_lesson_keeps_its_numbers_while_the_rules_are_read(player):
    said = answers(player.play("learn", "shuiyu", lines=["2", "/rules shuiyu", "a", "1"]))
    assert "For this lesson" in said["2"]
    assert "[a] " in said["/rules shuiyu"]
    assert "How to play" in said["a"].partition("[a] ")[2]
    assert "step 2 of" in said["1"]


def test_the_menu_starts_a_game_with_the_options_given(player):
    output = player.play("play", "turn=20m", "--bots", "4", "--name", "[red]Jo", lines=["2"])
    assert "[2] Play Catch the Wind" in output
    for expected in ("20 min a turn", "Bot C, 🤖 Bot D ", "[red]Jo", "Your cards"):
        assert expected in answers(output)["2"]


def test_mistakes_are_answered_and_change_nothing(player):
    lines = ["99", "banana", "/nonsense", "/play chess", "/learn chess", "x" * 50_000, "", "hint"]
    said = answers(player.play("play", "wind", lines=[*lines, "/help", "quit", "1"]))
    assert "The choices run from 1 to" in said["99"]
    assert "banana" in said["banana"]
    assert "no command /nonsense" in said["/nonsense"]
    assert "no game called chess" in said["/play chess"]
    assert "no game called chess" in said["/learn chess"]
    assert "over 1000 characters" in said["x" * 150 + "…"]
    assert "Cards: Mei 5 " in said[""]
    assert "💡" in said["hint"]
    assert "/quit" in said["/help"]
    assert "1" not in said
    assert player.records() == []


def test_input_from_windows_or_in_no_encoding_is_read(player):
    typed = b"\xef\xbb\xbf1\r\n\xff\xfe\r\n" + "１\r\n".encode()
    output = player.play("learn", "shuiyu", lines=typed, PYTHONIOENCODING="ascii")
    assert "step 3 of 3" in output


def test_another_game_takes_the_place_of_the_first(player):
    said = answers(player.play("play", "wind", lines=["/play changpai", "/tables"]))
    assert "This hand is void." in said["/play changpai"]
    assert "Changpai" in said["/tables"]
    assert "Wind" not in said["/tables"]


def test_with_nothing_left_to_do_the_menu_returns_and_takes_a_name(player):
    said = answers(player.play("play", "wind", lines=["/forget yes", "水鱼"]))
    assert "[1] Play Shui Yu" in said["/forget yes"]
    assert "Shui Yu · #2 · hand 1" in said["水鱼"]


def test_a_rematch_on_postgresql_cannot_be_joined(player, postgres_url):
    lines = ["/end now", "rematch", "/invite", "/deal"]
    said = answers(player.play("play", "wind", lines=lines, DATABASE_URL=postgres_url))
    assert "takes no guests" in said["/invite"]
    assert "Your cards" in said["/deal"]


def test_the_menu_plays_a_match_that_can_be_reviewed(player):
    assert "hand 1 of 12" in player.play("play", lines=["1"])
    lines = ["/end", "/move quit", "review my play"]
    said = answers(player.play("play", "wind", "match", "--bots", "1", lines=lines))
    assert "1 of 14 hands" in said["/move quit"]
    assert "your review" in said["review my play"]


def test_the_language_comes_from_the_locale_unless_it_is_given(player):
    assert "[1] 玩水鱼" in player.play("play", LANGUAGE="zh_CN:en")
    assert "你的牌" in player.play("play", "接风", "--language", "zh")
    assert "Your cards" in player.play("play", "wind", "--language", "en", LANGUAGE="zh_CN")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["play", "chess"], "The games are: Shui Yu (shuiyu), Catch"),
        (["learn", "chess"], "The games are: Shui Yu (shuiyu), Catch"),
        (["play", "wind", "turn=never"], "Give 1s to 7d"),
        (["play", "wind", "colour=red"], "There is no option colour."),
        (["play", "changpai", "--bots", "1"], "takes 2 to 3 computer players"),
    ],
)
def test_wrong_use_is_refused_before_anything_is_stored(player, arguments, reason):
    done = player.run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr
    assert not list(player.folder.glob("*.db"))


def test_a_database_that_cannot_be_used_is_named_plainly(player):
    (player.folder / "play.db").write_text("This is no database. " * 100)
    done = player.run("play", "wind")
    assert done.returncode == 2
    assert "database" in done.stderr
    assert "Traceback" not in done.stderr


def test_play_ends_quietly_when_its_reader_does(player):
    done = subprocess.run(
        ["sh", "-c", 'yes 1 | "$@" play wind | head -n 1', "sh", *PAIZHUO],
        capture_output=True,
        cwd=player.folder,
        env=player.environment,
        timeout=PATIENCE,
    )
    assert done.stdout.startswith(b"Type a choice's number")
    assert done.stderr == b""


def test_a_long_number_is_a_move_and_not_a_choice(player):
    said = answers(player.play("learn", "doudizhu", lines=["bid 3", "9994"]))
    assert "plays 999 + 4" in said["9994"]
