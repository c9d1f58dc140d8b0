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
from tests.support.shared import ROOT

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


@pytest.mark.slow
def test_the_package_as_written_has_its_chinese_passes_the_check_and_plays(tmp_path):
    def run(command, **given):
        tools = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        more = {"PATH": tools, "PYTHONPATH": str(tmp_path / "site"), "PYTHONUTF8": "1"}
        done = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=os.environ | more,
            capture_output=True,
            encoding="utf-8",
            **given,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (tmp_path / "pyproject.toml").write_text(blocks("toml")[0])
    commands = [line.split("  #")[0] for block in blocks("sh") for line in block.splitlines()]
    for command in commands:
        if command.startswith(("mkdir", "python -m inspect games.example", "pybabel")):
            run(command)
    catalogue = tmp_path / "mygame" / "locale" / "zh.po"
    entry = 'msgid "Snap"\nmsgstr "{}"'
    translated = catalogue.read_text("utf-8").replace(entry.format(""), entry.format("抢对"))
    catalogue.write_text(translated, "utf-8")
    run("python -m hatchling build -t wheel")
    zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))).extractall(tmp_path / "site")
    (tmp_path / "mygame").rename(tmp_path / "source")

    assert "not checked" not in run("paizhuo check mygame --rounds 1")
    shown = run("paizhuo play mygame hands=1 --quick --language zh", input="1\n" * 12)
    assert "抢对" in shown and "Show" in shown
