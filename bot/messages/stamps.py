"""After a restore, buttons carry their generation, as their numbers may have been used before.

A database that has never been restored has no generation, and its buttons have no stamp.
"""

import re

from bot.chat import Button
from bot.messages import actions
from bot.messages.content import Content

_STAMP = re.compile(r"~([A-Za-z]{4})$")
_STORED_THINGS = ("table", "keeper", "person")


def stamp(content: Content, generation: str) -> Content:
    def stamped(data: str) -> str:
        return f"{data}~{generation}" if _has_a_number(data) else data

    def with_stamps(button: Button) -> Button:
        shortcuts = tuple((label, stamped(data)) for label, data in button.shortcuts)
        return button._replace(data=stamped(button.data), shortcuts=shortcuts)

    if generation:
        content.buttons = tuple(tuple(map(with_stamps, row)) for row in content.buttons)
    return content


def read(data: str, generation: str) -> tuple[str, str]:
    """A button's data without its stamp, and its generation. One without a number suits any."""
    found = _STAMP.search(data)
    bare, its_generation = (data[: found.start()], found[1]) if found else (data, "")
    return (
        (bare, its_generation)
        if (found or generation) and _has_a_number(bare)
        else (data, generation)
    )


def _has_a_number(data: str) -> bool:
    action = actions.read(data)
    return any(getattr(action, thing, 0) for thing in _STORED_THINGS)
