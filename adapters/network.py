"""How both platforms are reached: through which proxy, and trusting which certificates."""

import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self
from urllib.request import getproxies, proxy_bypass, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import certifi
from aiohttp.connector import Connection
from aiohttp_socks import (
    ProxyConnectionError,
    ProxyConnector,
    ProxyError,
    ProxyTimeoutError,
    ProxyType,
)
from yarl import URL

from adapters.config.settings import Settings, read_proxy_url

_SOCKS_PORT = 1080
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class ProxyFailed(aiohttp.ClientConnectionError):
    """Its text is for the operator, and holds no address or password."""


@dataclass(frozen=True)
class Proxies:
    by_setting: Mapping[str, str] = field(default_factory=dict, repr=False)
    no_proxy: str = ""

    @classmethod
    def of(cls, settings: Settings) -> Self:
        system = getproxies()  # macOS and Windows keep these outside the environment too
        given = {
            "PROXY": settings.proxy,
            "HTTPS_PROXY": settings.https_proxy or system.get("https"),
            "HTTP_PROXY": settings.http_proxy or system.get("http"),
            "ALL_PROXY": settings.all_proxy,
        }
        return cls({name: url for name, url in given.items() if url}, settings.no_proxy or "")

    @property
    def reminder(self) -> str:
        """Follows the remedy for a failed connection."""
        return f" Check {' and '.join(self.by_setting)} too." if self.by_setting else ""

    def setting_for(self, target: URL) -> str | None:
        """The name of the setting whose proxy leads to the target, if one does."""
        if not self.by_setting:
            return None
        host = target.host or ""
        # The standard matching knows `.example.org`, but not `*.example.org`, as Windows writes it.
        listed = ",".join(self.no_proxy.replace("*.", ".").split())
        if proxy_bypass_environment(f"{host}:{target.port}", {"no": listed}):
            return None
        if "PROXY" in self.by_setting:
            return "PROXY"
        usual = ("HTTPS_PROXY" if target.scheme in ("https", "wss") else "HTTP_PROXY", "ALL_PROXY")
        name = next((name for name in usual if name in self.by_setting), None)
        return None if name is None or host in _LOOPBACK or proxy_bypass(host) else name


DIRECT = Proxies()


class Connector(aiohttp.TCPConnector):
    """Chooses the proxy for each request, since discord.py has one session for API and gateway."""

    def __init__(self, proxies: Proxies) -> None:
        super().__init__(ssl=_trusted(), limit=0)
        self._proxies = proxies
        self._tunnels: dict[str, ProxyConnector] = {}

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Any],
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109
    ) -> Connection:
        setting = self._proxies.setting_for(req.url)
        if setting is None:
            return await super().connect(req, traces, timeout)
        if setting not in self._tunnels:
            self._tunnels[setting] = _tunnel(setting, self._proxies.by_setting[setting])
        try:
            return await self._tunnels[setting].connect(req, traces, timeout)
        except ProxyError as error:
            raise ProxyFailed(f"the proxy in {setting} answered: {error}") from None
        except (ProxyConnectionError, ProxyTimeoutError, EOFError):
            raise ProxyFailed(f"the proxy in {setting} cannot be reached") from None

    async def close(self, *, abort_ssl: bool = False) -> None:
        for tunnel in self._tunnels.values():
            await tunnel.close(abort_ssl=abort_ssl)
        await super().close(abort_ssl=abort_ssl)


def _tunnel(setting: str, address: str) -> ProxyConnector:
    try:
        proxy = URL(read_proxy_url(address))
    except ValueError as error:
        raise ProxyFailed(f"{setting} {error}".rstrip(".")) from None
    return ProxyConnector(
        proxy.host or "",
        proxy.port or _SOCKS_PORT,
        ProxyType[proxy.scheme.upper().replace("HTTPS", "HTTP")],
        proxy.user,
        proxy.password,
        rdns=True,  # where a platform is blocked, its DNS records often are too
        proxy_ssl=_trusted() if proxy.scheme == "https" else None,
        ssl=_trusted(),
        limit=0,
    )


@cache
def _trusted() -> ssl.SSLContext:
    """The system's certificates, which some Pythons lack, and certifi's."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
