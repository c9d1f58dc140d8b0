"""Game plug-ins in tests: a developer's own are hidden, and a test can install one by hand."""

import atexit
import os
import shutil
import sys
import tempfile
from importlib.metadata import entry_points
from pathlib import Path

from games import registry


def install(folder, package, games=()):
    """Make `folder`, once it is on the import path, hold a package with these entry points."""
    info = Path(folder, f"{package.replace('-', '_')}-0.dist-info")
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {package}\nVersion: 0\n", encoding="utf-8")
    lines = ["[paizhuo.games]", *games]
    (info / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")


def hide_installed_plugins():
    """From this process and its children: of two packages with one name, the first counts."""
    packages = {point.dist.name for point in entry_points(group="paizhuo.games")} - {"paizhuo"}
    if not packages:
        return
    folder = tempfile.mkdtemp(prefix="paizhuo-plugins-")
    atexit.register(shutil.rmtree, folder)
    for package in packages:
        install(folder, package)
    sys.path.insert(0, folder)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, os.getenv("PYTHONPATH")]))


def forget_plugins(module):
    """As a new process knows nothing of them."""
    sys.modules.pop(module, None)
    for kept in vars(registry).values():
        if hasattr(kept, "cache_clear"):
            kept.cache_clear()
