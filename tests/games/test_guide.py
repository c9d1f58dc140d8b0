"""Follows docs/adding-a-game.md as an author without a checkout would."""

import os
import re
import subprocess
import sys
import zipfile
from inspect import getsource
from pathlib import Path
from textwrap import indent

import pytest

from games import example
from tests.support.page import SocketPage, page_settings
from tests.support.players import Players, is_settlement, open_lobby, refereed_hands
from tests.support.process import HostProcess
from tests.support.shared import ROOT
from tests.support.telegram import TelegramStandIn

GUIDE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)


def test_the_guides_methods_are_those_of_the_example():
    methods = [block for block in blocks("python") if block.startswith("def ")]
    assert methods
    for method in re.split(r"\n(?=def )", "\n".join(methods)):
        assert indent(method, "    ") in getsource(example)


def test_no_link_of_the_guide_leaves_the_docs():
    assert not re.findall(r"\]\(\.\./", GUIDE)


def run(folder, command, **given):
    tools = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    more = {"PATH": tools, "PYTHONPATH": str(folder / "site"), "PYTHONUTF8": "1"}
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=os.environ | more,
        capture_output=True,
        encoding="utf-8",
        **given,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder whose `site` holds the wheel of the package as written."""
    folder = tmp_path_factory.mktemp("guide")
    (folder / "pyproject.toml").write_text(blocks("toml")[0])
    commands = [line.split("  #")[0] for block in blocks("sh") for line in block.splitlines()]
    for command in commands:
        if command.startswith(("mkdir", "python -m inspect games.example", "pybabel")):
            run(folder, command)
    catalogue = folder / "mygame" / "locale" / "zh.po"
    entry = 'msgid "Snap"\nmsgstr "{}"'
    translated = catalogue.read_text("utf-8").replace(entry.format(""), entry.format("抢对"))
    catalogue.write_text(translated, "utf-8")
    run(folder, "python -m hatchling build -t wheel")
    zipfile.ZipFile(next(folder.glob("dist/*.whl"))).extractall(folder / "site")
    (folder / "mygame").rename(folder / "source")
    return folder


@pytest.mark.slow
def test_the_package_as_written_has_its_chinese_passes_the_check_and_plays(built):
    assert "not checked" not in run(built, "paizhuo check mygame --rounds 1")
    shown = run(built, "paizhuo play mygame hands=1 --quick --language zh", input="1\n" * 12)
    assert "抢对" in shown and "Show" in shown


@pytest.mark.slow
async def test_it_is_played_at_one_table_from_a_chat_and_the_page(built, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(built / "site"), prepend=os.pathsep)
    async with (
        TelegramStandIn() as server,
        HostProcess(tmp_path, server, **page_settings()) as host,
    ):
        group, users = server.group("Friday"), [server.user("Mei"), server.user("Jon")]
        lobby = await open_lobby(server, group, users, "/play mygame")
        await users[0].command(group, "/invite")
        link = await server.until(lambda: re.search(r"http\S+#j=\w+", server.transcript(group)))
        async with SocketPage(link[0], name="Ada") as page, Players(server, users):
            await users[0].press(lobby, "Deal")
            turns = await page.play_a_hand()
            await server.until(lambda: any(is_settlement(m.text) for m in group.messages))
        [hand] = await refereed_hands(host)
    assert [turn["pick_label"] for turn in turns if "picks" in turn] == ["Give", "Show"]
    assert all(seat["played"] for seat in page.screen["seats"])
    assert sorted(seat["gain"] for seat in page.screen["seats"]) == sorted(hand["result"])
