"""Files that hold cards or tokens: who owns them, who may read them, and why one cannot be used."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from stat import S_ISDIR

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("paizhuo", appauthor=False)


def obstacle(file: Path, *, writing: bool = True) -> str:
    """What keeps this user from opening or creating the file, as a clause. Empty if nothing."""
    folder = file = file.absolute()
    for part in [*reversed(file.parents), file]:
        try:
            is_folder = S_ISDIR(part.stat().st_mode)
        except PermissionError:
            return f"the folder {folder} is closed to this user"
        except OSError as error:
            if not isinstance(error, FileNotFoundError) or part == part.parent:
                return f"{part} cannot be reached ({error.strerror})"
            if part.is_symlink():
                return f"{part} is a link to {part.readlink()}, which is missing or not mounted"
            break
        if is_folder == (part == file):
            return f"{part} is a {'folder, not a file' if is_folder else 'file, not a folder'}"
        folder = part if is_folder else folder
    trial = folder / f".paizhuo-{token_hex(8)}"  # tempfile would retry for ever on Windows
    try:
        if writing:
            try:
                trial.write_bytes(b"0")
            finally:
                trial.unlink(missing_ok=True)
    except OSError as error:
        return f"nothing can be written in {folder} ({error.strerror})"
    # Not tried, because closing a file drops the locks that SQLite holds on it.
    if file.exists() and not os.access(file, os.R_OK | os.W_OK * writing):
        return f"this user may not {'write' if writing else 'read'} {file}"
    return ""


def cause_of(error: Exception, file: Path, *, writing: bool = True) -> str:
    """SQLite has one message for many causes, and the system's own do not name the culprit."""
    return obstacle(file, writing=writing) or getattr(error, "strerror", None) or str(error)


def create(path: Path, like: Path | None = None, *, is_folder: bool = False) -> None:
    """Unless it exists. It and any new folders above it are open to their owner alone."""
    if not path.exists():
        create(path.parent, like, is_folder=True)
        path.mkdir(0o700, exist_ok=True) if is_folder else path.touch(0o600)
        hand_over(path, like)


def hand_over(path: Path, like: Path | None = None) -> None:
    """What root makes for a service goes to the owner of `like`, or else of its folder."""
    if os.name == "posix" and os.geteuid() == 0:
        with suppress(OSError):  # some file systems have no owners
            owner = (like if like and like.exists() else path.parent).stat()
            os.lchown(path, owner.st_uid, owner.st_gid)


def make_private(path: Path) -> None:
    """As far as this user may. Root's file stays readable by a group that root has chosen."""
    with suppress(OSError):
        found = path.stat()
        kept = 0o750 if found.st_uid == 0 and found.st_gid else 0o700
        if os.name == "posix" and found.st_mode & 0o777 & ~kept:
            if found.st_uid == found.st_gid == 0:  # a service in this folder may be reading it
                hand_over(path)
            path.chmod(found.st_mode & kept)


def quoted(path: Path, system: str = os.name) -> str:
    """For a command that the user will paste. Both of Windows' shells take double quotes."""
    return f'"{path}"' if system == "nt" else shlex.quote(str(path))
