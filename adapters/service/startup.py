"""What every operator's command starts with."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import typer

from adapters.config.location import GIVEN
from adapters.config.settings import Settings, SettingsError, load_settings
from adapters.service.redaction import Redactor
from bot.operating.targets import CannotDo
from bot.store.database import Database
from bot.store.errors import StoreError


class WrongUse(Exception):
    """An argument cannot be used. The text names cause and remedy."""


@contextmanager
def plain_errors(secrets: Iterable[str] = ()) -> Iterator[None]:
    """A fault in the arguments, settings or database ends the command plainly, with status 2."""
    try:
        yield
    except (CannotDo, SettingsError, StoreError, WrongUse) as error:
        typer.echo(Redactor(secrets).without_secrets(str(error)), err=True)
        raise typer.Exit(2) from None


@contextmanager
def operator_settings(more_secrets: Iterable[str] = ()) -> Iterator[Settings]:
    with plain_errors():
        settings = load_settings(GIVEN.get())
    with plain_errors(settings.secrets.union(more_secrets)):
        yield settings


@contextmanager
def operator_database(more_secrets: Iterable[str] = ()) -> Iterator[Database]:
    """The database in the settings, as it is: neither created nor upgraded."""
    with (
        operator_settings(more_secrets) as settings,
        closing(Database(settings.database_url)) as database,
    ):
        yield database
