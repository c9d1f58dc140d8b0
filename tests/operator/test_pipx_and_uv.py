"""Runs the docs' own commands to install Paizhuo, add a plug-in, and upgrade without losing it."""

import os
import re
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.installing import EXAMPLE, Environment, commit, copy_of_the_checkout, run
from tests.support.shared import ROOT, give_up

INSTALLERS = ("pipx", "uv")


def documented(page, pattern):
    return re.search(pattern, (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE)[1]


class Computer:
    """A new account that has the installers, and no index but a folder of wheels."""

    def __init__(self, home):
        if not all(map(find_spec, INSTALLERS)):
            give_up("needs pipx and uv, from the dev group")
        wheels = Environment(home / "libraries").offer_as_wheels(home / "wheels")
        (home / "uv.toml").write_text(f"no-index = true\nfind-links = ['{wheels}']\n")
        (programs := home / ".local" / "bin").mkdir(parents=True)
        for installer in INSTALLERS:
            (programs / installer).symlink_to(Path(sys.executable).with_name(installer))
        self.environment = {
            "HOME": str(home),
            "PATH": os.pathsep.join([str(programs), os.environ["PATH"]]),
            "PIPX_DEFAULT_BACKEND": "uv",  # with pip, it would first fetch a newer pip
            "UV_CONFIG_FILE": str(home / "uv.toml"),
            "UV_PYTHON": str(Path(sys.executable).resolve()),
            "UV_PYTHON_DOWNLOADS": "never",
        }

    def type(self, line, folder, **blanks):
        for blank, value in blanks.items():
            line = line.replace(blank, shlex.quote(str(value)))
        return run(*shlex.split(line), cwd=folder, env=self.environment)


@pytest.mark.parametrize("installer", INSTALLERS)
def test_a_plug_in_outlasts_an_upgrade(installer, tmp_path):
    install = documented("README.md", rf"({installer}(?: tool)? install \.)")
    add = documented("docs/hosting.md", rf"^\| {installer} \| `(.*?)`")
    upgrade = documented("docs/operating.md", rf"^\| {installer} \| `(.*?)`")
    computer, source = Computer(tmp_path), copy_of_the_checkout(tmp_path / "source")
    plug_in = shutil.copytree(EXAMPLE, tmp_path / "highcard")

    computer.type(install, source)
    computer.type(add, tmp_path, SOURCE=source, PACKAGE=plug_in)

    project = source / "pyproject.toml"
    project.write_text(re.sub('(?m)^version = ".*"', 'version = "99"', project.read_text()))
    commit(source, "v99")
    computer.type(upgrade, tmp_path, URL=source.as_uri(), NEW="v99", PACKAGE=plug_in)
    assert computer.type("paizhuo --version", tmp_path) == "paizhuo 99\n"
    assert '"game": "highcard"' in computer.type("paizhuo simulate highcard --json", tmp_path)
