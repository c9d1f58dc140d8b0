"""What the database raises to the rest of the program."""

from pathlib import Path


class StoreError(Exception):
    """The database cannot be used just now. The text is for the operator."""


class DamagedDatabase(StoreError):
    """It will not get better by waiting. The text says how to get the data back."""


class ServerAway(StoreError):
    """PostgreSQL takes no connection, or has stopped answering."""


class BackupFailed(StoreError):
    def __init__(self, folder: Path, cause: str) -> None:
        super().__init__(f"No backup can be written in {folder}: {cause}.")
        self.cause = cause
