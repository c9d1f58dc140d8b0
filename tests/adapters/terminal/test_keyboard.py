import re
import signal
import sqlite3
import time
from contextlib import closing

import pytest

PROMPT = r"\n>"


def open_tables(player):
    with closing(sqlite3.connect(player.folder / "play.db")) as database:
        return database.execute("select count(*) from tables where wake_at is not null").fetchone()[
            0
        ]


@pytest.mark.parametrize("way_out", ["\x03", "\x04", "/quit\r", signal.SIGTERM])
def test_every_way_out_closes_the_table_and_restores_the_terminal(player, way_out):
    with player.sit("play", "wind") as terminal:
        terminal.wait_for("Your turn")
        terminal.wait_for(PROMPT)
        assert (open_tables(player), terminal.echoes) == (1, False)
        if isinstance(way_out, str):
            terminal.type(way_out)
        else:
            terminal.process.send_signal(way_out)
        assert terminal.exit_status() == 0
        assert (open_tables(player), terminal.echoes) == (0, True)
        assert "Traceback" not in terminal.text


def test_closing_the_window_closes_the_table(player):
    with player.sit("play", "wind") as terminal:
        terminal.wait_for("Your turn")
        terminal.close()
        while terminal.process.poll() is None:  # the kernel and the shell each send one
            terminal.process.send_signal(signal.SIGHUP)
            time.sleep(0.002)
        assert open_tables(player) == 0


def test_an_interrupt_ends_plain_play_that_waits_for_a_line(player):
    with player.sit("play", "wind", "--plain", NO_COLOR="1") as terminal:
        terminal.wait_for(PROMPT)
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.exit_status() == 0
        assert open_tables(player) == 0
        assert set(re.findall(r"\x1b\[[0-9;?]*[A-Za-z]", terminal.raw)) <= {"\x1b[0m", "\x1b[1m"}


@pytest.mark.parametrize("style", ["--quick", "--plain"])
def test_a_timed_table_goes_on_by_itself_and_ends_the_program(player, style):
    with player.sit("play", "shuiyu", "turn=1s", "hands=1", "--bots", "1", style) as terminal:
        assert terminal.exit_status() == 0
        assert "The table is closed." in terminal.text
    assert len(player.records()) == 1


def test_tab_completes_a_command_and_a_changpai_hand_fits_24_rows(player):
    with player.sit("play", "changpai", "--quick", rows=24, columns=80) as terminal:
        terminal.wait_for("Your turn")
        terminal.type("/hi\t\r")
        terminal.wait_for("💡")
        assert "scroll up" not in terminal.text


def test_a_window_too_low_for_the_table_keeps_the_choices_in_sight(player):
    with player.sit("learn", "wind", rows=6, columns=40) as terminal:
        terminal.wait_for("scroll up")
        terminal.wait_for(r"\[1\]")
        terminal.type("\r")
        terminal.wait_for("step 1 of")


def test_two_terminals_share_a_database_and_not_a_table(player):
    with player.sit("play", "wind") as first:
        first.wait_for("Your turn")
        assert "Wind" not in player.play("play", "changpai", lines=["/tables"])
        assert open_tables(player) == 1
        first.type("/hint\r")
        first.wait_for("💡")
