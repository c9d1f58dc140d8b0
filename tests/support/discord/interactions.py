"""Commands and presses: one response within three seconds, then a token for fifteen minutes."""

import asyncio
from dataclasses import dataclass, field

from tests.support.discord import payloads
from tests.support.discord.refusals import Refusal
from tests.support.standin import Chat, Posted, Reply, User

COMMAND, PRESS = 2, 3
_MESSAGE, _THINKING, _ACKNOWLEDGE, _UPDATE = 4, 5, 6, 7
_TOKEN_SECONDS = 15 * 60


@dataclass(eq=False)
class Interaction:
    id: str
    user: User
    chat: Chat
    pressed: Posted | None
    created: float
    reply: Reply = field(default_factory=lambda: Reply(acknowledged=False))
    responded: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)  # "thinking…" is over too
    original: Posted | None = None
    thinking: int | None = None  # the flags that it will give to the message in its place
    may_retry: bool = False  # the bot was not told that its response had arrived


class Interactions:
    def __init__(self, server):
        self.server = server
        self.by_token = {}
        self.refuses_tokens = False  # for edits and deletions, before their time is up

    async def deliver(self, user, chat, kind, data, pressed=None):
        server = self.server
        event = self._event(user, chat, kind, data, pressed)
        interaction = Interaction(event["id"], user, chat, pressed, server.now())
        self.by_token[event["token"]] = interaction
        if delay := server.hold_back:
            server.hold_back = 0
            await asyncio.sleep(delay)
        for _ in range(2 if server.take_fault("event", chat) else 1):
            server.gateway.dispatch(chat.guild, "INTERACTION_CREATE", event)
        try:
            await asyncio.wait_for(interaction.responded.wait(), server.answer_seconds + 0.5)
            await asyncio.wait_for(interaction.answered.wait(), 60)
        except TimeoutError:
            server.note(chat, f"Discord tells {user.name}: The application did not respond")
        return interaction.reply

    def respond(self, call):
        interaction = call.interaction
        if interaction.responded.is_set():
            message = "Interaction has already been acknowledged."
            raise Refusal(400, 40060, message, violation=not interaction.may_retry)
        if call.arrived - interaction.created > self.server.answer_seconds:
            raise Refusal(404, 10062, "Unknown interaction")
        kind, data = call.body["type"], call.body.get("data") or {}
        if kind == _MESSAGE:
            interaction.original = self._create(interaction, data, call.files)
        elif kind == _THINKING:
            interaction.thinking = data.get("flags", 0)
        elif kind in (_ACKNOWLEDGE, _UPDATE) and interaction.pressed:
            if interaction.pressed.deleted:
                raise Refusal(404, 10008, "Unknown Message")
            interaction.original = interaction.pressed
            if kind == _UPDATE:
                self._change(interaction, data, call.files)
        else:
            raise Refusal(400, 50035, f"Response type {kind} does not fit", violation=True)
        interaction.reply.acknowledged = True
        interaction.reply.seconds = call.arrived - interaction.created
        interaction.responded.set()
        if kind != _THINKING:
            interaction.answered.set()
        resource = {"type": kind}
        if kind in (_MESSAGE, _UPDATE):
            resource["message"] = interaction.original.raw
        about = {
            "id": call.path["interaction_id"],
            "type": PRESS if interaction.pressed else COMMAND,
        }
        return {"interaction": about, "resource": resource}

    def follow_up(self, call):
        interaction = self._valid(call)
        if interaction.thinking is not None:
            return self.edit_original(call)
        return self._create(interaction, call.body, call.files).raw

    def edit_original(self, call):
        interaction = self._valid_for_a_change(call)
        if interaction.thinking is None:
            self._change(interaction, call.body, call.files)
        else:
            body = call.body | {"flags": interaction.thinking}
            interaction.original = self._create(interaction, body, call.files)
            interaction.thinking = None
            interaction.answered.set()
        return interaction.original.raw

    def delete_original(self, call):
        interaction = self._valid_for_a_change(call)
        if interaction.original:
            self.server.messages.remove(interaction.original)
        interaction.thinking = None
        interaction.answered.set()
        _tell(interaction)

    def _valid(self, call):
        interaction = call.interaction
        if not interaction.responded.is_set():
            raise Refusal(404, 10015, "Unknown Webhook", violation=True)
        if call.arrived - interaction.created > _TOKEN_SECONDS:
            raise Refusal(401, 50027, "Invalid Webhook Token", violation=True)
        return interaction

    def _valid_for_a_change(self, call):
        interaction = self._valid(call)
        if self.refuses_tokens and interaction.pressed:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        if interaction.original and interaction.original.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        if interaction.original:
            interaction.original.changed_through = "token"
        return interaction

    def _create(self, interaction, body, files):
        reader = interaction.user if (body.get("flags") or 0) & payloads.EPHEMERAL else None
        message = self.server.messages.create(interaction.chat, body, files, only_for=reader)
        message.raw["interaction_metadata"] = {
            "id": interaction.id,
            "type": PRESS if interaction.pressed else COMMAND,
            "user": payloads.user(interaction.user.id, interaction.user.name),
            "authorizing_integration_owners": {},
        }
        _tell(interaction, message)
        return message

    def _change(self, interaction, body, files):
        _tell(interaction, self.server.messages.change(interaction.original, body, files))

    def _event(self, user, chat, kind, data, pressed):
        number = self.server.new_id("interaction")
        account = payloads.user(user.id, user.name)
        event = {
            "id": number,
            "application_id": payloads.BOT_ID,
            "type": kind,
            "data": data,
            "token": f"interaction-token-{number}",
            "version": 1,
            "locale": user.locale,
            "channel_id": chat.id,
            "channel": payloads.channel(chat),
            "app_permissions": str(chat.bot_permissions),
            "attachment_size_limit": 10 * 1024 * 1024,
            "entitlements": [],
            "authorizing_integration_owners": {"0": chat.guild or "0"},
            "context": 0 if chat.guild else 1,
        }
        if pressed:
            event["message"] = pressed.raw
        if not chat.guild:
            return event | {"user": account}
        rights = payloads.ADMIN if user in (chat.parent or chat).admins else payloads.MEMBER
        nick = user.nicknames.get(chat.guild)
        member = payloads.member(user=account, nick=nick, permissions=str(rights))
        return event | {"guild_id": chat.guild, "guild_locale": "en-US", "member": member}


def _tell(interaction, *new):
    reply = interaction.reply
    reply.messages = [m for m in dict.fromkeys([*reply.messages, *new]) if not m.deleted]
    reply.text = "\n".join(message.text for message in reply.messages)
