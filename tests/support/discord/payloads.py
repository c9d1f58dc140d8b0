"""The JSON objects that Discord sends."""

BOT_ID = "1180000000000000001"
TOKEN = "MTE4MDAwMDAwMDAwMDAwMDAwMQ.standin.not-a-real-discord-token"

EPHEMERAL, SILENT = 1 << 6, 1 << 12
VIEW_CHANNEL, SEND_MESSAGES, ATTACH_FILES, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 15, 1 << 38
INVITED_WITH = 274877959168
MEMBER, ADMIN = INVITED_WITH, INVITED_WITH | 1 << 3

_LONG_AGO = "2026-01-01T00:00:00+00:00"


def user(user_id, name, *, bot=False):
    return {
        "id": user_id,
        "username": name if bot else f"user{user_id[-6:]}",
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "public_flags": 0,
        "flags": 0,
        "primary_guild": None,
        "bot": bot,
    }


BOT = user(BOT_ID, "Paizhuo", bot=True)


def application():
    return {
        "id": BOT_ID,
        "name": "Paizhuo",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user("1180000000000000002", "Operator"),
        "verify_key": "0" * 64,
        "flags": 0,
    }


def member(**more):
    return {"roles": [], "joined_at": _LONG_AGO, "deaf": False, "mute": False, "flags": 0, **more}


def channel(chat):
    if chat.owner:
        return {"id": chat.id, "type": 1, "recipients": [user(chat.owner.id, chat.owner.name)]}
    common = {"id": chat.id, "guild_id": chat.guild}
    if chat.hidden:
        return common | hidden_channel(chat.guild, 0)
    if not chat.parent:
        denied = str(INVITED_WITH & ~chat.bot_permissions)
        rights = [{"id": BOT_ID, "type": 1, "allow": "0", "deny": denied}]
        return common | {"type": 0, "name": "cards", "position": 0, "permission_overwrites": rights}
    return common | {
        "type": 12 if chat.private else 11,
        "name": chat.title,
        "parent_id": chat.parent.id,
        "owner_id": BOT_ID,
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": chat.archived,
            "locked": chat.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": _LONG_AGO,
        },
    }


def hidden_channel(guild_id, kind):
    """All that Discord tells of a channel that the bot cannot see."""
    denial = {"id": guild_id, "type": 0, "allow": "0", "deny": str(VIEW_CHANNEL)}
    known = {"type": kind, "position": 0, "parent_id": None, "permission_overwrites": [denial]}
    return known | {"name": "___hidden___", "flags": 1 << 17}


def entry_point():
    """The command that Discord makes when Activities are enabled."""
    return {
        "id": "1180000000000000003",
        "application_id": BOT_ID,
        "version": "1",
        "type": 4,
        "name": "launch",
        "description": "",
        "handler": 2,
        "default_member_permissions": None,
    }


def guild(group, threads):
    hidden_voice_channel = {"id": group.guild} | hidden_channel(group.guild, 2)
    return {
        "id": group.guild,
        "name": group.title,
        "unavailable": False,
        "member_count": 2,
        "roles": [{"id": group.guild, "name": "@everyone", "permissions": str(MEMBER)}],
        "members": [member(user=BOT)],
        "channels": [channel(group), hidden_voice_channel],
        "threads": [channel(each) for each in threads if each.has_bot and not each.archived],
    }


def message(message_id, chat, author, **more):
    return {
        "id": message_id,
        "channel_id": chat.id,
        "author": author,
        "type": 0,
        "content": "",
        "components": [],
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "flags": 0,
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        **more,
    }


def attachment(attachment_id, file, origin):
    url = f"{origin}/attachments/{attachment_id}/{file.name}"
    size = len(file.content)
    described = {"description": file.description} if file.description else {}
    named = {"id": attachment_id, "filename": file.name}
    return named | {"size": size, "url": url, "proxy_url": url} | described
