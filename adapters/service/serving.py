"""The life of `paizhuo run`: start, serve until told to stop, drain."""

import asyncio
import gc
import logging
import sys
import time
from contextlib import AsyncExitStack, closing

from adapters.config.settings import Settings, SettingsError
from adapters.service.logs import start_logging
from adapters.service.monitor import monitoring
from adapters.service.platforms import make_platforms, require_token
from adapters.service.redaction import Redactor
from adapters.service.stopping import StopSignal
from adapters.service.supervisor import Supervisor
from adapters.web.platform import WebPlatform
from adapters.web.server import serving as serving_page
from bot.config.policy import Policy
from bot.host import Host
from bot.store.database import Database
from bot.store.errors import ServerAway

log = logging.getLogger(__name__)


def serve_until_stopped(settings: Settings, stop: StopSignal, *, waits: bool) -> None:
    require_token(settings)
    start_logging(settings)
    for remark in settings.remarks:
        log.warning("%s", remark)
    # A move makes thousands of objects that it frees itself. By default each would be inspected.
    gc.set_threshold(10_000)
    # While a computer player thinks, each statement and each write to a socket waits this long.
    sys.setswitchinterval(0.0005)
    with closing(Database(settings.database_url)) as database:
        if _open(database, stop, waits):
            asyncio.run(_serve(settings, database, stop))
    if not stop.requested:
        raise SettingsError("No platform is left to serve. `paizhuo doctor` says what to change.")
    log.info("Stopped.")


def _open(database: Database, stop: StopSignal, waits: bool) -> bool:
    """False if told to stop first."""
    logged = ""
    while not stop.requested:
        try:
            database.migrate(should_stop=lambda: stop.requested)
            return True
        except ServerAway as error:
            if not waits:
                raise
            if str(error) != logged:
                log.warning("Waiting for the database. %s", logged := str(error))
            time.sleep(1)
    return False


async def _serve(settings: Settings, database: Database, stop: StopSignal) -> None:
    platforms = make_platforms(settings)
    supervisor = Supervisor(platforms)
    policy = Policy(
        pacing=settings.pacing,
        unit=settings.unit,
        daily_backups=settings.daily_backups,
        retention_days=settings.retention_days,
        operator=settings.operator_chat,
        page_url=settings.web_url or "",
        redact=Redactor(settings.secrets).without_secrets_or_cards,
    )
    # Left in reverse: events stop coming, the outbox drains, and only then do platforms close.
    async with AsyncExitStack() as stack:
        for platform in platforms:
            stack.push_async_callback(platform.close)
        web = [WebPlatform()] if settings.web_url else []
        host = await stack.enter_async_context(Host(database, [*platforms, *web], policy))
        if url := settings.web_url:
            page = serving_page(host, settings.web_listen, url, settings.telegram_token)
            await stack.enter_async_context(page)
            await web[0].serve(host)
            log.info("Serving the table page at %s.", url)
        if address := settings.monitor_listen:
            await stack.enter_async_context(monitoring(address, host, supervisor.states))
        gc.freeze()  # or each full collection would stop all tables to walk the libraries
        log.info("Serving %s. Ctrl-C stops.", " and ".join(map(str.title, supervisor.states)))
        serving = asyncio.create_task(supervisor.serve(host))
        loop = asyncio.get_running_loop()
        draining = asyncio.create_task(_stop_when_drained(host, stop))
        with stop.calling(lambda: loop.call_soon_threadsafe(serving.cancel)):
            await asyncio.wait([serving])
        draining.cancel()
        if serving.cancelled():
            log.info("Stopping once the waiting messages are sent. Ctrl-C again stops at once.")
        else:
            serving.result()


async def _stop_when_drained(host: Host, stop: StopSignal) -> None:
    await host.drained.wait()
    log.info("Drained, as `paizhuo drain` asked.")
    stop.request()
