"""Runs an aiohttp application on an address that a setting names."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from adapters.config.settings import Address, SettingsError


@asynccontextmanager
async def listening(
    application: web.Application, address: Address, setting: str
) -> AsyncIterator[None]:
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, address.host, address.port, backlog=1024).start()
        except (OSError, UnicodeError) as error:
            raise SettingsError(
                f"{setting} cannot be used ({error}). "
                "Choose a free port, and an address of this machine."
            ) from None
        yield
    finally:
        await runner.cleanup()
