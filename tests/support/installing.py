"""Installs packages in a virtual environment of their own, without asking any index."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.shared import ROOT, give_up

PACKAGES = ("adapters", "bot", "games")
EXAMPLE = ROOT / "examples" / "highcard"


def copy_of_the_checkout(folder):
    """With its uncommitted changes."""
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def commit(folder, tag="first"):
    if not shutil.which("git"):
        give_up("needs git")
    git = ["git", "-c", "user.name=Mei", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "-m", tag], ["tag", tag]):
        run(*git, *command, cwd=folder)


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
        self._linked = dependencies_of(declared)
        for package in self._linked.values():
            for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                (self.packages / name).symlink_to(package.locate_file(name))

    def install(self, *requirements):
        pip = [sys.executable, "-m", "pip", "--isolated", "--python", self.python, "install"]
        run(*pip, "--no-index", "--no-build-isolation", "--no-cache-dir", *requirements)

    def offer_as_wheels(self, folder):
        """For installers that make their own environments. Each wheel only points back here."""
        folder.mkdir()
        for name, package in self._linked.items():
            stem = f"{name.replace('-', '_')}-{package.version}"
            extras = package.metadata.get_all("Provides-Extra", ())
            metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {package.version}"]
            files = {
                f"{stem}.pth": str(self.packages),
                f"{stem}.dist-info/METADATA": "\n".join(
                    [*metadata, *(f"Provides-Extra: {extra}" for extra in extras)]
                ),
                f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true",
                f"{stem}.dist-info/RECORD": "",
            }
            with ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
                for path, text in files.items():
                    wheel.writestr(path, text + "\n" * bool(text))
        return folder


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
