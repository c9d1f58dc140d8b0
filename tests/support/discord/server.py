"""The stand-in as a test sees it: the shared driver, and what only Discord has."""

import math
import time
import zlib
from collections import Counter
from datetime import UTC, datetime

from tests.support.discord import payloads, rules
from tests.support.discord.channels import Channel, Messages
from tests.support.discord.gateway import GUILDS, Gateway
from tests.support.discord.interactions import COMMAND, PRESS, Interactions
from tests.support.discord.rest import Rest
from tests.support.standin import Posted, StandIn

_YEAR_2026 = 347_155_200_000  # in milliseconds since Discord's epoch
_BUTTON, _SELECT, _STRING_OPTION = 2, 3, 3


class DiscordStandIn(StandIn):
    """Each group is a server with one channel, #cards. Groups go to the shards in turn."""

    name = "discord"
    free_calls = frozenset({"answer", "follow_up", "identify", "resume"})
    spec_file = rules.SPEC_FILE

    def __init__(self, *, shard_count=1, **switches):
        super().__init__(**switches)
        self.token = payloads.TOKEN
        self.shard_count = shard_count
        self.app_settings = payloads.application()
        self.answer_seconds = 3.0
        self.logins_a_day = 1000
        self.error_status = 503
        self.slow_down_everywhere = False

        self.dm_refusal = None  # 20026 or 40004: the code with which every DM is refused
        self.old_edits_left = math.inf  # of messages over an hour old
        self.entry_point = None  # the command that Activities bring
        self.commands_refusal = None  # the code with which every registration is refused

        self.commands = {}
        self.refusals = Counter()  # by Discord's code, else by status
        self.uploads = 0
        self.groups = []
        self.channels = {}
        self.accounts = {}
        self.names = {}

        self.gateway = Gateway(self)
        self.messages = Messages(self)
        self.interactions = Interactions(self)
        self._skipped = 0.0
        self._issued = Counter()

    def application(self):
        return Rest(self).application()

    @property
    def env(self):
        return {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_URL": f"{self.url}/api/v10",
            "DISCORD_GATEWAY_URL": self.gateway.url,
        }

    @property
    def connected(self):
        return bool(self.commands and self.gateway.shards)

    def now(self):
        return time.monotonic() + self._skipped

    def skip(self, seconds):
        """Age every message, nonce and interaction's token."""
        self._skipped += seconds

    def new_id(self, kind, shard=0):
        """The same in every run, because an event's id goes into the next shuffle."""
        self._issued[kind] += 1
        milliseconds = (_YEAR_2026 // self.shard_count + self._issued[kind]) * self.shard_count
        return str((milliseconds + shard) << 22 | zlib.crc32(kind.encode()) % (1 << 22))

    def group(self, title):
        guild = self.new_id("guild", shard=len(self.groups) % self.shard_count)
        group = self._add(Channel(self.new_id("channel"), title, guild=guild))
        self.groups.append(group)
        self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(group, ()), GUILDS)
        return group

    def thread(self, group, title, *, private=False):
        """The bot is not in a private thread until somebody mentions it there."""
        thread = self._add(Channel(self.new_id("channel"), title, parent=group, guild=group.guild))
        group.threads.append(thread)
        thread.private, thread.has_bot = private, not private
        if not private:
            created = payloads.channel(thread) | {"newly_created": True}
            self.gateway.dispatch(group.guild, "THREAD_CREATE", created, GUILDS)
        return thread

    def update(self, chat, **changes):
        """Change a channel or thread, and tell the bot."""
        vars(chat).update(changes)
        event = "THREAD_UPDATE" if chat.parent else "CHANNEL_UPDATE"
        self.gateway.dispatch(chat.guild, event, payloads.channel(chat), GUILDS)

    def make_private_chat(self, user):
        self.accounts[user.id], self.names[user.id] = user, user.name
        return self._add(Channel(self.new_id("channel"), f"{user.name}'s private chat", user))

    def lose(self, hidden):
        """Its reader dismisses it, or reloads. Only their app knows, so edits go on succeeding."""
        hidden.only_for.inbox[hidden.only_for.inbox.index(hidden)] = Posted("", hidden.chat)

    def enable_activities(self):
        self.entry_point = payloads.entry_point()

    def make_owner(self, user):
        self.app_settings["owner"] = payloads.user(user.id, user.name)

    def remove_bot(self, group):
        self.groups.remove(group)
        for chat in (group, *group.threads):
            del self.channels[chat.id]
        self.gateway.dispatch(group.guild, "GUILD_DELETE", {"id": group.guild}, GUILDS)

    def add_bot(self, group):
        self.groups.append(group)
        for chat in (group, *group.threads):
            self._add(chat)
        joined = payloads.guild(group, group.threads)
        del joined["unavailable"]
        self.gateway.dispatch(group.guild, "GUILD_CREATE", joined, GUILDS)

    async def drop_connections(self):
        await self.gateway.drop()

    async def go_silent(self):
        self.gateway.go_silent()

    async def deliver_command(self, user, chat, line, reply_to):
        """Each option takes a word, and the last takes the rest. A command cannot be a reply."""
        name, _, text = line.removeprefix("/").partition(" ")
        assert name in self.commands, f"/{name} is not registered, so no client offers it"
        names = [option["name"] for option in self.commands[name]["options"]]
        assert names or not text, f"/{name} has no option to hold {text!r}"
        given = zip(names, text.split(maxsplit=len(names) - 1), strict=False)
        return await self.slash(user, chat, name, **dict(given))

    async def slash(self, user, chat, name, **values):
        options = [{"type": _STRING_OPTION, "name": n, "value": v} for n, v in values.items()]
        data = {"id": self.commands[name]["id"], "name": name, "type": 1, "options": options}
        return await self.interactions.deliver(user, chat, COMMAND, data)

    async def deliver_press(self, user, message, button):
        assert message.only_for in (None, user), f"{user.name} cannot see {message}"
        assert not button.url, "a link is opened by the client, and the bot hears nothing"
        data = {"custom_id": button.data, "component_type": _BUTTON}
        for select in button.select:
            data = {"custom_id": select, "component_type": _SELECT, "values": [button.data]}
        return await self.interactions.deliver(user, message.chat, PRESS, data, message)

    async def reply(self, user, message, text):
        self.note(message.chat, f"{user.name}: {text}")
        await self.deliver_chatter(user, message.chat, text, message)

    async def deliver_chatter(self, user, chat, text, reply_to=None):
        """Without the privileged intent, a bot reads only its DMs and what mentions it."""
        self.messages.reopen(chat)
        mentions_bot = f"<@{payloads.BOT_ID}>" in text
        if mentions_bot and not chat.has_bot:
            chat.has_bot = True
            self.gateway.dispatch(chat.guild, "THREAD_CREATE", payloads.channel(chat), GUILDS)
        author = payloads.user(user.id, user.name)
        raw = payloads.message(self.new_id("message"), chat, author, content="")
        raw |= (
            {"member": payloads.member(nick=user.nicknames.get(chat.guild))} if chat.guild else {}
        )
        raw |= {"content": text} if mentions_bot or not chat.guild else {}
        if reply_to:  # which pings its author
            reference = {"message_id": reply_to.id, "channel_id": chat.id}
            raw |= {"content": text, "mentions": [payloads.BOT], "message_reference": reference}
        user.last_typed = raw
        for _ in range(2 if self.take_fault("event", chat) else 1):
            self.messages.announce("MESSAGE_CREATE", chat, raw)

    async def deliver_edit(self, user, chat, text):
        edit = {"content": text, "edited_timestamp": datetime.now(UTC).isoformat()}
        self.messages.announce("MESSAGE_UPDATE", chat, user.last_typed | edit)

    def _add(self, chat):
        self.channels[chat.id] = chat
        return chat
