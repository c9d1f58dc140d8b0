"""The HTTP side: routes, and what every call goes through on its way to one."""

import json
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from tests.support.discord import payloads, rules
from tests.support.discord.refusals import RateLimits, Refusal, refuse_any, too_fast
from tests.support.standin import Attachment

_ROOT = "/api/v10"
_MESSAGE = "/channels/{channel_id}/messages/{message_id}"
_CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"


@dataclass
class Call:
    path: dict
    arrived: float
    body: object = None
    files: tuple = ()
    chat: object = None
    interaction: object = None


class Rest:
    def __init__(self, server):
        self.server = server
        self.limits = RateLimits(server)

    def application(self):
        server = self.server
        messages, interactions = server.messages, server.interactions
        routes = (
            ("POST", _CALLBACK, "answer", interactions.respond),
            ("POST", "/channels/{channel_id}/messages", "send", messages.send),
            ("PATCH", _MESSAGE, "edit", messages.edit),
            ("DELETE", _MESSAGE, "delete", messages.delete),
            ("POST", _WEBHOOK, "follow_up", interactions.follow_up),
            ("PATCH", _WEBHOOK + "/messages/@original", "follow_up", interactions.edit_original),
            ("DELETE", _WEBHOOK + "/messages/@original", "follow_up", interactions.delete_original),
            ("POST", "/users/@me/channels", "open_dm", self._open_dm),
            ("GET", "/users/@me", "login", lambda call: payloads.BOT),
            ("GET", "/oauth2/applications/@me", "application", lambda call: server.app_settings),
            ("GET", "/gateway/bot", "gateway", self._gateway),
            ("PUT", "/applications/{application_id}/commands", "commands", self._register),
            ("GET", "/applications/{application_id}/commands", "read_commands", self._commands),
        )
        application = web.Application(client_max_size=32 * 1024 * 1024)
        for method, route, name, action in routes:
            handler = partial(self._handle, route, name, action)
            application.router.add_route(method, _ROOT + route, handler)
        application.router.add_get("/gateway", server.gateway.handle)
        application.router.add_route("*", "/{anything:.*}", self._unknown)
        return application

    async def _handle(self, route, name, action, request):
        call = Call(dict(request.match_info), self.server.now())
        self.server.count(name)
        try:
            call.body, call.files = await _read(request)
            self.server.uploads += len(call.files)
            self._identify(call, request)
            lose_answer = self._apply_fault(name, call)
            headers = {} if call.interaction else self.limits.spend(name, call.chat)
            if self.server.check_spec and call.body is not None:
                refuse_any(rules.spec_problems(request.method, route, call.body))
            result = action(call)
        except Refusal as refusal:
            self.server.refusals[refusal.body["code"] or refusal.status] += 1
            if refusal.violation:
                self.server.violations.append(f"{name}: {refusal.body['message']}")
            return _response(refusal.status, refusal.body, refusal.headers)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        if lose_answer and request.transport:
            request.transport.abort()
        return _response(204 if result is None else 200, result, headers)

    def _identify(self, call, request):
        token = call.path.get("interaction_token") or call.path.get("webhook_token")
        if token:
            call.interaction = self.server.interactions.by_token[token]
            call.chat = call.interaction.chat
        elif request.headers.get("Authorization") != f"Bot {self.server.token}":
            raise Refusal(401, 0, "401: Unauthorized")
        elif channel := call.path.get("channel_id"):
            call.chat = self.server.channels.get(channel)
            if not call.chat:
                raise Refusal(404, 10003, "Unknown Channel")

    def _apply_fault(self, name, call):
        """Raises an injected refusal, or says whether to act and then hang up."""
        in_a_chat = name in ("send", "edit", "delete", "answer")
        fault = self.server.take_fault(name, call.chat) if in_a_chat else None
        if not fault:
            return False
        if fault.kind == "slow_down":
            raise too_fast(fault.seconds, everywhere=self.server.slow_down_everywhere)
        if fault.kind == "server_error":
            # The library itself retries a 502, after a second, and passes a 503 on.
            raise Refusal(self.server.error_status, 0, "upstream connect error")
        if call.interaction:
            call.interaction.may_retry = True
        return True

    def _open_dm(self, call):
        user = self.server.accounts.get(str(call.body["recipient_id"]))
        if not user:
            raise Refusal(400, 50033, "Invalid Recipient(s)")
        return payloads.channel(user.dm)

    def _gateway(self, call):
        server = self.server
        left = server.logins_a_day - server.calls["identify"]
        limit = {"total": 1000, "remaining": left, "reset_after": 3_600_000, "max_concurrency": 1}
        return {
            "url": server.gateway.url,
            "shards": server.shard_count,
            "session_start_limit": limit,
        }

    def _register(self, call):
        server = self.server
        refuse_any(rules.command_problems(call.body))
        ours = [command for command in call.body if command["type"] != 4]
        if server.commands_refusal:
            raise Refusal(400, server.commands_refusal, "The commands are refused")
        if server.entry_point and len(ours) == len(call.body):
            raise Refusal(400, 50240, "You cannot remove this app's Entry Point command")
        stamp = {"application_id": payloads.BOT_ID, "version": "1"}
        server.commands = {c["name"]: c | stamp | {"id": server.new_id("command")} for c in ours}
        server.changed()
        return self._commands(call)

    def _commands(self, call):
        return [*self.server.commands.values(), *filter(None, [self.server.entry_point])]

    async def _unknown(self, request):
        self.server.violations.append(f"no such route: {request.method} {request.path}")
        return _response(404, {"code": 0, "message": "404: Not Found"}, {})


async def _read(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        uploads = [part for part in form.values() if isinstance(part, web.FileField)]
        body = json.loads(form["payload_json"])
        listed = (body.get("data") or body).get("attachments") or ()
        described = {each.get("filename"): each.get("description", "") for each in listed}
        return body, tuple(
            Attachment(part.filename, part.file.read(), described.get(part.filename, ""))
            for part in uploads
        )
    content = await request.read()
    return json.loads(content) if content else None, ()


def _response(status, body, headers):
    # The library needs this very Content-Type, and takes a 429 without Via for a ban.
    headers = headers | {"Via": "1.1 google"}
    if status == 204:
        return web.Response(status=status, headers=headers)
    headers["Content-Type"] = "application/json"
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)
