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
    def stamped(button: Button) -> Button:
        is_at_risk = _has_a_number(button.data)
        return button._replace(data=f"{button.data}~{generation}") if is_at_risk else button

    if generation:
        content.buttons = tuple(tuple(map(stamped, row)) for row in content.buttons)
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
