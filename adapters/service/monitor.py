"""`/health` and `/metrics`, for load balancers and Prometheus."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from adapters.config.settings import Address
from adapters.listening import listening
from bot.host import Host
from bot.monitoring.metrics import REGISTRY

log = logging.getLogger(__name__)

HEALTH_SECONDS = 5


@asynccontextmanager
async def monitoring(
    address: Address, host: Host, states: Mapping[str, str]
) -> AsyncIterator[None]:
    async def health(_request: web.Request) -> web.Response:
        report = await _report(host)
        platforms = {name: _state(name, state, report) for name, state in states.items()}
        ok = report["ok"] and set(platforms.values()) == {"running"}
        body = report | {"ok": ok, "platforms": platforms}
        return web.json_response(body, status=200 if ok else 503)

    async def metrics(_request: web.Request) -> web.Response:
        await _report(host)  # brings the gauges that come from the database up to date
        body = generate_latest(REGISTRY)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application()
    application.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    async with listening(application, address, "MONITOR_LISTEN"):
        yield


def _state(platform: str, supervised: str, report: Mapping[str, Any]) -> str:
    if supervised != "running":
        return supervised
    if platform not in report.get("platforms", ()):
        return "connecting"
    return "down" if platform in report["down_for"] else "running"


async def _report(host: Host) -> dict[str, Any]:
    try:
        async with asyncio.timeout(HEALTH_SECONDS):
            return dict(await host.health())
    except Exception as error:
        log.warning("The health check failed (%r).", error)
        return {"ok": False}
