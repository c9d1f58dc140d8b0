"""The folder in which a database's backups are kept. A file gets its name once it is checked."""

import errno
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from bot.store import files
from bot.store.sqlite_files import is_sound

Occasion: TypeAlias = Literal["daily", "upgrade", "replaced"]

_TIME = "%Y%m%d-%H%M%S"
_NOTE = "last-manual.txt"
_UPGRADES_KEPT, _UPGRADES_KEPT_FOR = 3, 30 * 24 * 3600
_SPARE_BYTES = 20 * 2**20


class Backup(NamedTuple):
    taken_on: float
    path: Path


class BackupFolder:
    """What root puts in it goes to the owner of the file `like`."""

    def __init__(self, path: Path, like: Path | None) -> None:
        self.path, self._like = path.absolute(), like

    def newest(self, *, check_again: bool = False) -> Backup | None:
        """The newest good backup. Checking again reads it whole, in case it has decayed since."""
        known = sorted([*self.kept("daily"), *self.kept("upgrade"), *self._manual()], reverse=True)
        return next((b for b in known if not check_again or is_sound(b.path)), None)

    def kept(self, occasion: Occasion | Literal["*"]) -> list[Backup]:
        """The oldest first."""
        found = []
        with suppress(OSError):  # `obstacle` says why
            for path in self.path.glob(f"{occasion}-*.db"):
                with suppress(ValueError):
                    taken = datetime.strptime(path.stem.partition("-")[2], _TIME)
                    found.append(Backup(taken.replace(tzinfo=UTC).timestamp(), path))
        return sorted(found)

    def obstacle(self, size: int) -> str:
        """What would stop a backup of so many bytes. One that fills the disk stops the game too."""
        if cause := files.obstacle(self.path / _name("daily", 0)):
            return cause
        folder = next(filter(Path.exists, (self.path, *self.path.parents)))
        free, needed = shutil.disk_usage(folder).free, size + _SPARE_BYTES
        if free < needed:
            return f"{folder} has {free // 10**6:,} MB free, and {needed // 10**6:,} MB are needed"
        return ""

    def add(self, occasion: Occasion, now: float, size: int, write: Callable[[Path], None]) -> Path:
        """Leaves nothing behind if it fails."""
        if cause := self.obstacle(size):
            raise OSError(errno.EIO, cause)
        while (path := self.path / _name(occasion, now)).exists():
            now += 1
        draft = self.path / f".{occasion}-{os.getpid()}.part"
        try:
            draft.unlink(missing_ok=True)
            files.create(draft, self._like)
            write(draft)
            with draft.open("rb+") as written:
                os.fsync(written)
            return draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def thin_out(self, daily: int, now: float, since: float = 0) -> None:
        """Keep so many daily backups from `since` on, or with 0 all, and the recent upgrades'."""
        # One from the future was dated by a wrong clock, and must not push out the right ones.
        dailies = sorted(self.kept("daily"), key=lambda backup: backup.taken_on <= now)
        upgrades = self.kept("upgrade")
        expired = [backup for backup in upgrades if backup.taken_on < now - _UPGRADES_KEPT_FOR]
        expired += [backup for backup in dailies if daily and backup.taken_on < since]
        with suppress(OSError):  # then the next backup fails too, and is reported
            for backup in [*dailies[:-daily], *upgrades[:-_UPGRADES_KEPT], *expired]:
                backup.path.unlink(missing_ok=True)
            for draft in self.path.glob(".*.part*"):  # of a host that was killed
                if abs(now - draft.stat().st_mtime) > 3600:
                    draft.unlink()

    def note_manual(self, path: Path) -> None:
        """Remember where `paizhuo backup` has put one. It is good even if that cannot be noted."""
        with suppress(OSError):
            files.create(self.path / _NOTE, self._like)
            (self.path / _NOTE).write_bytes(os.fsencode(path.absolute()))

    def _manual(self) -> list[Backup]:
        try:
            path = Path(os.fsdecode((self.path / _NOTE).read_bytes()))
            return [Backup(path.stat().st_mtime, path)]
        except (OSError, ValueError):
            return []


def _name(occasion: Occasion, now: float) -> str:
    return f"{occasion}-{datetime.fromtimestamp(now, UTC):{_TIME}}.db"
