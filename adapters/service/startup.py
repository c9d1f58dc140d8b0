"""What every operator's command starts with."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import typer

from adapters.config.settings import Settings, SettingsError, load_settings
from adapters.service.redaction import Redactor
from bot.operating.targets import CannotDo
from bot.store.database import Database
from bot.store.errors import StoreError


class WrongUse(Exception):
    """An argument cannot be used. The text names cause and remedy."""


@contextmanager
def operator_settings(more_secrets: Iterable[str] = ()) -> Iterator[Settings]:
    """The settings. A fault in them or in the database ends the command plainly, with status 2."""
    secrets = set(more_secrets)
    try:
        settings = load_settings()
        secrets |= settings.secrets
        yield settings
    except (CannotDo, SettingsError, StoreError, WrongUse) as error:
        typer.echo(Redactor(secrets).without_secrets(str(error)), err=True)
        raise typer.Exit(2) from None


@contextmanager
def operator_database(more_secrets: Iterable[str] = ()) -> Iterator[Database]:
    """The database in the settings, as it is: neither created nor upgraded."""
    with (
        operator_settings(more_secrets) as settings,
        closing(Database(settings.database_url)) as database,
    ):
        yield database
