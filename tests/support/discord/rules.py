"""What Discord refuses in a request's body: its OpenAPI file, and the limits that it omits."""

import json
import re
from functools import cache

from jsonschema_rs import Draft202012Validator

from tests.support.shared import shared_file

SPEC_FILE = "api-specs/discord-openapi.json"

_MESSAGE_KEYS = {
    *("content", "components", "attachments", "allowed_mentions", "embeds"),
    *("flags", "nonce", "enforce_nonce", "tts"),
}
_LINK_STYLE = 5
_UPLOAD_LIMIT = 10 * 1024 * 1024


def spec_problems(method, route, body):
    errors = _validator(method.lower(), route).iter_errors(_with_ids_as_text(body))
    return [f"{error.instance_path} breaks the spec: {error.message[:300]}" for error in errors]


def _with_ids_as_text(value, key=""):
    """The spec has ids as strings only. Discord takes the numbers that the library sends too."""
    if isinstance(value, dict):
        return {name: _with_ids_as_text(part, name) for name, part in value.items()}
    if isinstance(value, list):
        return [_with_ids_as_text(part, key) for part in value]
    return str(value) if key in ("id", "recipient_id", "users") else value


@cache
def spec():
    return json.loads(shared_file(SPEC_FILE).read_bytes())


@cache
def _validator(method, route):
    schema = spec()["paths"][route][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": spec()["components"]})


def message_problems(body, files):
    rows = [row["components"] for row in body.get("components") or ()]
    items = [item for row in rows for item in row]
    ids = [item.get("custom_id", "") for item in items if item.get("style") != _LINK_STYLE]
    selects = [item["options"] for item in items if "options" in item]
    buttons = [each for item in items for each in item.get("options", [item])]
    content = body.get("content") or ""
    broken = {
        "unknown keys": set(body) - _MESSAGE_KEYS,
        "content over 2000 characters": len(content.encode("utf-16-le")) > 4000,
        "content without allowed_mentions": content and "allowed_mentions" not in body,
        "over 5 rows": len(rows) > 5,
        "a row that has not 1 to 5 buttons": any(not 1 <= len(row) <= 5 for row in rows),
        "a select beside something else": any(
            len(row) > 1 and any("options" in item for item in row) for row in rows
        ),
        "a select that has not 1 to 25 different values": any(
            not 1 <= len({option["value"] for option in options}) == len(options) <= 25
            for options in selects
        ),
        "a label not of 1 to 80 characters": any(
            not 1 <= len(button.get("label", "").strip()) <= 80 for button in buttons
        ),
        "a custom id not of 1 to 100 characters": any(not 1 <= len(data) <= 100 for data in ids),
        "a custom id used twice": len(set(ids)) < len(ids),
        "a nonce over 25 characters": len(str(body.get("nonce", ""))) > 25,
        "a file over 10 MiB": any(len(file.content) > _UPLOAD_LIMIT for file in files),
    }
    return [problem for problem, found in broken.items() if found]


def command_problems(commands):
    problems = ["over 100 commands"] if len(commands) > 100 else []
    commands = [command for command in commands if command["type"] != 4]
    for part in [*commands, *(o for command in commands for o in command.get("options", ()))]:
        name = part["name"]
        descriptions = [part["description"], *part.get("description_localizations", {}).values()]
        if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
            problems.append(f"{name!r} cannot be the name of a command or option")
        if any(not 1 <= len(description) <= 100 for description in descriptions):
            problems.append(f"a description of {name} is not of 1 to 100 characters")
    return problems
