"""One Chromium serves every test here, so they all share the session's event loop."""

from functools import partial

import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import Phones, Sitting, chromium, served_world

expect.set_options(timeout=60_000)  # a busy machine may need it
in_the_session_loop = partial(pytest_asyncio.fixture, loop_scope="session")


@in_the_session_loop(scope="package")
async def browser():
    async with chromium() as browser:
        yield browser


@in_the_session_loop()
async def phones(browser):
    async with Phones(browser) as phones:
        yield phones


@in_the_session_loop()
async def served(tmp_path):
    async with served_world(tmp_path) as world:
        yield world


@in_the_session_loop()
async def sit(served, phones):
    """`await sit("doudizhu")` deals a hand, with Mei at a phone."""

    async def sit(line, names=("Mei", "Jon", "Ada"), **settings):
        return await Sitting.at(served, phones, line, names, **settings)

    return sit
