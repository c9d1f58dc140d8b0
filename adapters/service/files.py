"""Output files that replace nothing and are never seen half written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from adapters.service.startup import WrongUse
from bot.store.files import cause_of, create, obstacle


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """An empty file that only this user can read. It gets its name if the block succeeds."""
    if os.access(path, os.F_OK):
        raise WrongUse(f"{path} exists already, and is left as it is. Name a new file.")
    if cause := obstacle(path):
        raise WrongUse(f"{path} cannot be written: {cause}.")
    try:
        create(path.parent, is_folder=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".paizhuo-", suffix=".part")
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                yield draft
                os.fsync(file)
            draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WrongUse(f"{path} cannot be written: {cause_of(error, path)}.") from None
