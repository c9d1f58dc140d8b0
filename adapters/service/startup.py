"""What every operator's command starts with."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from adapters.service.redaction import Redactor
from bot.settings import Settings, SettingsError, load_settings
from bot.store.database import StoreError


@contextmanager
def operator_settings() -> Iterator[Settings]:
    """The settings. A fault in them or in the database ends the command plainly, with status 2."""
    secrets: set[str] = set()
    try:
        settings = load_settings()
        secrets = settings.secrets
        yield settings
    except (SettingsError, StoreError) as error:
        typer.echo(Redactor(secrets).without_secrets(str(error)), err=True)
        raise typer.Exit(2) from None
