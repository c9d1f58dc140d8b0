"""Carries python-telegram-bot's requests over aiohttp, and keeps the token out of every error."""

import logging
import re
from typing import Any

import aiohttp
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from adapters.network import DIRECT, Connector, Proxies, ProxyFailed
from adapters.telegram.events import readable
from bot.chat import Misconfigured

OFFICIAL_API = "https://api.telegram.org"
TOKEN_REMEDY = (
    "Send /mybots to @BotFather, choose the bot and API Token, and copy the whole token "
    "(digits, a colon, then letters) into `paizhuo init`."
)

_READ_SECONDS = 15.0

# At DEBUG the library logs its URLs, which hold the token, and whole messages, which hold cards.
logging.getLogger("telegram").setLevel(logging.INFO)


class Transport(BaseRequest):
    """The library's default, httpx, logs each URL and costs several times the CPU per call."""

    def __init__(self, token: str, api_url: str | None = None, proxies: Proxies = DIRECT) -> None:
        self._token = token
        self._root = (api_url or OFFICIAL_API).rstrip("/")
        self._proxies = proxies
        self._session: aiohttp.ClientSession | None = None
        self.connection = 0  # goes up at each failure, after which another server may answer

    def bot(self) -> Bot:
        if not re.fullmatch(r"\d+:[\w-]+", self._token, re.ASCII):
            raise Misconfigured(f"TELEGRAM_TOKEN does not look like a bot token. {TOKEN_REMEDY}")
        return Bot(
            self._token,
            base_url=f"{self._root}/bot",
            base_file_url=f"{self._root}/file/bot",
            request=self,
            get_updates_request=self,
        )

    @property
    def read_timeout(self) -> float:
        return _READ_SECONDS

    async def initialize(self) -> None:
        """The session is opened by the first request."""

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        read = read_timeout if isinstance(read_timeout, int | float) else _READ_SECONDS
        try:
            status, body = await self._request(url, method, request_data, read)
        except NetworkError:
            self.connection += 1
            raise
        self.connection += status >= 500
        return status, body

    async def _request(
        self, url: str, method: str, request_data: RequestData | None, read: float
    ) -> tuple[int, bytes]:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=Connector(self._proxies), cookie_jar=aiohttp.DummyCookieJar()
            )
        try:
            async with self._session.request(
                method,
                url,
                data=_form(request_data) if request_data else None,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(total=read + 30, sock_connect=10, sock_read=read),
            ) as response:
                body = await response.read()
        except TimeoutError:
            raise TimedOut from None
        except ProxyFailed as error:
            raise NetworkError(str(error)) from None
        except (aiohttp.ClientError, OSError) as error:
            raise NetworkError(self._redact(f"{type(error).__name__}: {error}")) from None
        # A proxy's error page may quote the path, and the library would log that page.
        if not body.lstrip().startswith(b"{"):
            raise NetworkError(f"HTTP {response.status} {response.reason}, not from the Bot API")
        if response.status >= 300:
            body = self._redact(body.decode(errors="replace")).encode()
        return response.status, body

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """Empties an unreadable update, for which `get_updates` would fail every poll."""
        answer = BaseRequest.parse_json_payload(payload)
        if isinstance(result := answer.get("result"), list):
            answer["result"] = [readable(each) if "update_id" in each else each for each in result]
        return answer

    def _redact(self, text: str) -> str:
        return text.replace(self._token.partition(":")[2], "<token>")


def _form(request: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request.json_parameters)
    for field, (name, content, kind) in request.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return form
