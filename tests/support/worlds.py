"""Fixtures: a host in this process, on a clock that is moved by hand."""

import pytest

from tests.support.chat import World
from tests.support.new_database import prepare
from tests.support.page import URL


@pytest.fixture
async def world(database_url):
    """A host on each database in turn."""
    async with World(prepare(database_url)) as world:
        yield world


@pytest.fixture
async def lite(tmp_path):
    """A host on SQLite alone, for what does not depend on the database."""
    async with World(prepare(f"sqlite:///{tmp_path}/paizhuo.db")) as world:
        yield world


@pytest.fixture
async def paged(tmp_path):
    """A host with a table page, on SQLite."""
    async with World(prepare(f"sqlite:///{tmp_path}/paizhuo.db"), page_url=URL) as world:
        yield world
