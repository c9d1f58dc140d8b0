"""Reads message content as Discord's clients do: left to right, the first rule that fits."""

import re
import time
from typing import NamedTuple

_RULES = re.compile(
    r"""\\(?P<escape>[^0-9A-Za-z\s])
    | (?P<ticks>`+)(?P<code>[\s\S]*?[^`])(?P=ticks)(?!`)
    | \*\*(?P<bold>(?:\\[\s\S]|[^\\])+?)\*\*(?!\*)
    | __(?P<underline>(?:\\[\s\S]|[^\\])+?)__(?!_)
    | \*(?=\S)(?P<italic>(?:\\[\s\S]|[^\\*])+?)\*
    | _(?P<emphasis>(?:\\[\s\S]|[^\\_])+?)_\b
    | ~~(?P<strike>[\s\S]+?)~~
    | \|\|(?P<spoiler>[\s\S]+?)\|\|
    | \[(?P<masked_link>[^\[]*)\]\([^)]*\)
    | (?P<link>https?://[^\s<]+)
    | <@!?(?P<mention>\d+)>
    | <t:(?P<time>\d+)(?::(?P<form>[tTdDfFR]))?>
    | <(?P<reference>(?:@&|\#|a?:\w+:|/[\w ]+:)\d+)>
    | (?P<everyone>@everyone|@here)
    | (?P<emoji>:[a-z_+-][\w+-]*:)
    | ^[ ]*(?P<block>(?:>|>>>|\#{1,3}|-\#|[-*+]|\d+\.)[ ])
    """,
    re.VERBOSE | re.MULTILINE,
)
_NESTING = ("bold", "underline", "italic", "emphasis", "strike", "spoiler", "masked_link")


class Reading(NamedTuple):
    text: str
    styled: tuple  # (style, text); a mention's text is the user's id, a time's its Unix seconds


def read(content, names):
    """`names` maps a user's id to the name that a mention shows."""
    styled = []

    def shown(match):
        style = "time" if match["time"] else match.lastgroup
        text = match[style]
        if style in _NESTING:
            text = _RULES.sub(shown, text)
        if style != "escape":
            styled.append((style, text))
        if style == "mention":
            return "@" + names.get(text, "unknown-user")
        return _moment(int(text), match["form"]) if style == "time" else text

    return Reading(_RULES.sub(shown, content), tuple(styled))


def _moment(when, form):
    if form != "R":
        return time.strftime("%d %B %Y %H:%M", time.gmtime(when))
    seconds = when - time.time()
    units = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
    unit, size = next((pair for pair in units if abs(seconds) >= pair[1] * 0.9), units[-1])
    count = round(abs(seconds) / size)
    amount = f"{count} {unit}{'' if count == 1 else 's'}"
    return f"in {amount}" if seconds >= 0 else f"{amount} ago"
