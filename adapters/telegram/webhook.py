"""Receives updates by webhook. Any number of workers may share one behind a load balancer."""

import asyncio
import hmac
import json
import re
from dataclasses import dataclass, field

from aiohttp import web
from telegram import Bot, Update
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError

from adapters import connection
from adapters.telegram.errors import TOKEN_REFUSED, says, seconds_to_wait
from adapters.telegram.events import UPDATE_KINDS, readable
from adapters.telegram.inbox import Inbox
from adapters.telegram.watchdog import READ_SECONDS, Watchdog
from bot.chat import Misconfigured

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
MAX_BODY = 1024 * 1024
_TICKS_BETWEEN_PROBES = 2


@dataclass(frozen=True)
class Webhook:
    url: str  # where Telegram posts: the public address of a proxy that ends TLS
    secret: str = field(repr=False)
    listen_host: str = "127.0.0.1"
    listen_port: int = 8080


class Listener:
    def __init__(self, webhook: Webhook, bot: Bot, inbox: Inbox, watchdog: Watchdog) -> None:
        if not re.fullmatch(r"[\w-]{1,256}", webhook.secret, re.ASCII):
            raise Misconfigured(
                "TELEGRAM_WEBHOOK_SECRET must be 1 to 256 letters, digits, _ or -. "
                "Make one with: openssl rand -hex 32"
            )
        self._webhook = webhook
        self._bot = bot
        self._inbox = inbox
        self._watchdog = watchdog

    async def run(self) -> None:
        """The webhook stays set afterwards: other workers use it, and Telegram keeps retrying."""
        app = web.Application(client_max_size=MAX_BODY)
        app.router.add_post("/{path:.*}", self._receive)  # a proxy may or may not keep the path
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=5)
        await runner.setup()
        try:
            await self._listen(runner)
            await self._register()
            await self._keep_probing()
        finally:
            await runner.cleanup()

    async def _listen(self, runner: web.AppRunner) -> None:
        host, port = self._webhook.listen_host, self._webhook.listen_port
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise Misconfigured(
                f"The Telegram webhook cannot listen on {host}:{port} ({error.strerror}). "
                "Stop the program that has that port, or choose another address."
            ) from None

    async def _register(self) -> None:
        while True:
            try:
                await self._bot.set_webhook(
                    self._webhook.url,
                    secret_token=self._webhook.secret,
                    allowed_updates=UPDATE_KINDS,
                    max_connections=100,
                )
            except RetryAfter as error:  # workers that start together all ask at once
                await asyncio.sleep(seconds_to_wait(error))
            except BadRequest as error:
                if says(error, "temporary failure"):
                    raise
                raise Misconfigured(
                    f"Telegram refused TELEGRAM_WEBHOOK_URL ({error.message}). It must be a "
                    "public https:// address on port 443, 80, 88 or 8443."
                ) from None
            else:
                return

    async def _keep_probing(self) -> None:
        """No news is no sign of life, so it asks whether Telegram is there and gets through."""
        status, before, trouble = self._watchdog.status, None, ""
        while True:
            received = self._watchdog.arrivals
            await asyncio.sleep(_TICKS_BETWEEN_PROBES * connection.TICK)
            try:
                now = await self._watchdog.watch(
                    self._bot.get_webhook_info(read_timeout=READ_SECONDS)
                )
            except InvalidToken:
                raise Misconfigured(TOKEN_REFUSED) from None
            except TelegramError:
                continue
            if not now.url:
                trouble = "Telegram's webhook has been removed"
            elif self._watchdog.arrivals > received or not now.pending_update_count:
                trouble = ""
            elif before and now.last_error_date != before.last_error_date:
                trouble = f"Telegram cannot reach the webhook ({now.last_error_message})"
            before = now
            await (status.down(trouble) if trouble else status.up())

    async def _receive(self, request: web.Request) -> web.Response:
        shown = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(shown, self._webhook.secret.encode()):
            raise web.HTTPForbidden
        try:
            fields = json.loads(await request.read())
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest(text="The body is not JSON.") from None
        if not isinstance(fields, dict) or not isinstance(fields.get("update_id"), int):
            raise web.HTTPBadRequest(text="The body is not an update.")
        self._watchdog.arrivals += 1
        # Telegram repeats an update until it gets a 200, so that waits for the host's answer.
        await asyncio.shield(self._inbox.take(Update.de_json(readable(fields), self._bot)))
        return web.Response()
