"""Installs packages in a virtual environment of their own, without asking any index."""

import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.shared import ROOT


def dependencies_of(requirements):
    """The installed distributions that these requirements bring, directly or not, by name."""
    found, seen = {}, set()
    pending = [(Requirement(line), "") for line in requirements]
    while pending:
        requirement, extra = pending.pop()
        if requirement.marker and not requirement.marker.evaluate({"extra": extra}):
            continue
        name = canonicalize_name(requirement.name)
        found[name] = distribution(name)
        for extra in {"", *requirement.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                pending += [(Requirement(line), extra) for line in found[name].requires or ()]
    return found


class Environment:
    """Starts with links to what pyproject.toml declares for users, and to the build backend.

    So an import of anything undeclared fails here as it would for them.
    """

    def __init__(self, folder):
        venv.create(folder, symlinks=True)
        self.folder = folder
        self.packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        self.python, self.paizhuo = str(folder / "bin/python"), str(folder / "bin/paizhuo")
        pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        declared = pyproject["project"]["dependencies"] + pyproject["build-system"]["requires"]
        for package in dependencies_of(declared).values():
            for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                (self.packages / name).symlink_to(package.locate_file(name))

    def install(self, *requirements):
        pip = [sys.executable, "-m", "pip", "--isolated", "--python", self.python, "install"]
        run(*pip, "--no-index", "--no-build-isolation", "--no-cache-dir", *requirements)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
