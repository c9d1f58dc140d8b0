"""The last filter on text that leaves the process for the operator: no tokens, keys or cards.

Our own code logs neither, but the errors of libraries quote URLs, statements and rows.
"""

import re
from collections.abc import Iterable
from urllib.parse import quote

HIDDEN = "[hidden]"

# Each keeps its first group.
_SECRET_SHAPES = re.compile(
    "|".join(
        [
            r"(://[^\s:/@]*:)[^\s@/]+(?=@)",  # a password in a URL
            r"(password=)[^\s&]+",
            r"(/(?:interactions|webhooks)/\d+/)[\w.-]+",  # a Discord interaction's token
            r"()(?<!\d)\d{5,}(?::|%3A)[\w-]{30,}",  # a Telegram token
            r"(\d+-)[0-9a-f]{32}\b",  # a key to a table's page
            r"((?:\d|\blocal)\.)[0-9a-f]{32}\b",  # a guest's key
            r"((?:#|%23)j=)\w+",  # an invitation
            r"(tgWebAppData=)[^\s&]+",  # a Mini App's launch data, or its signatures
            r"(\b(?:hash|signature)=)[\w-]{32,}",
        ]
    )
)
_ROW_DATA = re.compile(r"(?m)(\[parameters: |^[ |]*(?:DETAIL|CONTEXT): +).*")
_CARDS = re.compile(
    r"(?<![\w%.-])(?:(?:10|[2-9AJQK])[SHCD]|[1-9]+[wtb])(?![\w-])"
    r"|(?:10|[2-9AJQK])[♠♥♣♦]|[一二三四五六七八九][万条饼筒萬條餅]"
    r"|[1-9](?:[‖●万]| of (?:strings|coins|myriads))"
)


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        spellings = {form for secret in secrets for form in (secret, quote(secret, safe=""))}
        longest_first = sorted(spellings, key=len, reverse=True)
        self._known = re.compile("|".join(map(_pattern, longest_first)) or "(?!)")

    def without_secrets(self, text: str) -> str:
        shaped = _SECRET_SHAPES.sub(lambda found: found[found.lastindex or 0] + HIDDEN, text)
        return self._known.sub(HIDDEN, shaped)

    def without_secrets_or_cards(self, text: str) -> str:
        return _CARDS.sub("[card]", _ROW_DATA.sub(rf"\1{HIDDEN}", self.without_secrets(text)))


def _pattern(secret: str) -> str:
    """A very short secret counts only as a whole word, or it would riddle every line."""
    return re.escape(secret) if len(secret) > 5 else rf"(?<!\w){re.escape(secret)}(?!\w)"
