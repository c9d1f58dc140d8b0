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
    | <t:(?P<time>\d+)(?::[tTdDfFR])?>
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
        style = match.lastgroup
        text = match[style]
        if style in _NESTING:
            text = _RULES.sub(shown, text)
        if style != "escape":
            styled.append((style, text))
        if style == "mention":
            return "@" + names.get(text, "unknown-user")
        if style == "time":
            return time.strftime("%d %B %Y %H:%M", time.gmtime(int(text)))
        return text

    return Reading(_RULES.sub(shown, content), tuple(styled))
