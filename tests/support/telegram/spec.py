"""Checks requests, answers and updates against the published description of the Bot API."""

import json
from functools import cache

from tests.support.shared import shared_file
from tests.support.standin import Attachment

SPEC_FILE = "api-specs/telegram-api.json"

_SCALARS = {"Integer": int, "String": str, "Boolean": bool, "Float": float, "InputFile": Attachment}


@cache
def _spec():
    return json.loads(shared_file(SPEC_FILE).read_bytes())


def request_faults(method, parameters):
    if _is_ephemeral(method):
        return []
    if method not in _spec()["methods"]:
        return [f"{method} is not a method"]
    return _field_faults(parameters, _spec()["methods"][method], method)


def answer_faults(method, result):
    if _is_ephemeral(method):
        return []
    return faults(result, _spec()["methods"][method]["returns"], f"the answer to {method}")


def faults(value, kinds, path):
    """Nothing if the value is of one of these kinds, else what keeps it from the nearest."""
    return min((_kind_faults(value, kind, path) for kind in kinds), key=len)


def _is_ephemeral(name):
    """Ephemeral messages are newer than the description."""
    return "ephemeral" in name.lower()


def _kind_faults(value, kind, path):
    if kind in _SCALARS:
        return [] if type(value) is _SCALARS[kind] else [f"{path} is not a {kind}: {value!r}"]
    if kind.startswith("Array of "):
        if not isinstance(value, list):
            return [f"{path} is not an array"]
        inner = kind.removeprefix("Array of ")
        return [fault for item in value for fault in _kind_faults(item, inner, f"{path}[]")]
    described = _spec()["types"][kind]
    if "subtypes" in described:
        return faults(value, described["subtypes"], path)
    if not isinstance(value, dict):
        return [f"{path} is not a {kind}"]
    return _field_faults(value, described, path)


def _field_faults(value, described, path):
    if described["name"] == "ReplyParameters" and "ephemeral_message_id" in value:
        return []  # it stands in for `message_id`
    fields = {field["name"]: field for field in described.get("fields", ())}
    found = [f"{path} lacks {n}" for n, f in fields.items() if f["required"] and n not in value]
    for name, item in value.items():
        if name in fields:
            found += faults(item, fields[name]["types"], f"{path}.{name}")
        elif not _is_ephemeral(name):
            found.append(f"{path} has no field {name}")
    return found
