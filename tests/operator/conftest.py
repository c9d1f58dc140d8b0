import os

import pytest
from typer.testing import CliRunner

from adapters.cli.main import make_app
from adapters.config.settings import Settings
from tests.support.postgres import fresh_database


@pytest.fixture(autouse=True)
def no_settings(tmp_path, monkeypatch):
    """Keeps the developer's own tokens and database out of every test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)


@pytest.fixture
def paizhuo():
    """Runs a subcommand on a database in this process, which saves a second of start-up."""

    def run(url, *arguments, typed=None, **environment):
        words = list(map(str, arguments))
        environment = {"DATABASE_URL": url} | environment
        return CliRunner().invoke(
            make_app(words), words, typed, environment, catch_exceptions=False
        )

    return run


@pytest.fixture
def second_postgres_url(postgres_server):
    with fresh_database(postgres_server) as url:
        yield url
